/* All that the reader knows of one theme of one clone. */
#ifndef XSAPPER_VISION_SKIN_H
#define XSAPPER_VISION_SKIN_H

#include "clone/profile.h"
#include "vision/cell/tileset.h"
#include "vision/signs.h"

typedef struct {
    const Profile *profile;
    Theme theme;
    Tileset tiles;
    Signs signs;
} Skin;

typedef struct {
    Skin **items; /* those of one clone stand together */
    int count;
} Skins;

/* Loads every theme of the clones. Call skins_free whatever this returns. */
bool skins_load(Skins *skins, const Profile *profiles, int count, Error *error);
void skins_free(Skins *skins);

/* The skin one of whose signs the picture shows, or NULL. */
const Skin *skins_find_sign(const Skins *skins, const Image *image, Sign *sign);
/* The same for the signs of a dialog: those of the clone of `like`, or with NULL of any. */
const Skin *skins_find_dialog(const Skins *skins, const Skin *like, const Image *image);

#endif
