/* Every look that a live game's cells have had, and what is known of each. */
#ifndef XSAPPER_LEARN_ALBUM_H
#define XSAPPER_LEARN_ALBUM_H

#include "learn/meanings.h"
#include "learn/swatch.h"
#include "vision/reader.h"

enum { NO_LOOK = -1 };

/* The pixels at each side of a cell on which its neighbours may draw. */
typedef struct {
    int left, top, right, bottom;
} Insets;

typedef struct {
    Swatch swatch;
    Image picture; /* of the whole cell where it was first seen */
    Tile shown;    /* what the game's response showed it to be, or TILE_UNREADABLE */
    int sightings; /* on boards that were certainly in play */
} AlbumLook;

/* Starts zeroed. */
typedef struct {
    AlbumLook *looks;
    int count;
    Meanings meanings;
    Insets insets;
    bool translucent;
} Album;

Rect album_focus(const Album *album, Rect cell);

/* The look of a cell. One not seen before is added, as an open cell of any number. */
int album_find(Album *album, const Image *frame, Rect cell, Error *error);
/* Names a look, unless it is already known as something else. */
void album_name(Album *album, int look, Tile tile);

/* TILE_UNREADABLE while it is not certain. */
Tile album_tile(const Album *album, int look);
/* Whether the look has neither a name nor been seen in play. */
bool album_is_strange(const Album *album, int look);
bool album_has(const Album *album, Tile tile);

/* Forgets the looks, and keeps the settings. */
void album_clear(Album *album);

#endif
