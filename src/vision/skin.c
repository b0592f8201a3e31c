/* Finds and loads the themes in the clones' folders. */
#include "vision/skin.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool add_skin(Skins *skins, const Profile *profile, const char *folder, Error *error)
{
    Skin **items = reallocarray(skins->items, skins->count + 1, sizeof(Skin *));
    if (!items)
        return OUT_OF_MEMORY(error);
    skins->items = items;
    Skin *skin = calloc(1, sizeof *skin);
    if (!skin)
        return OUT_OF_MEMORY(error);
    items[skins->count++] = skin;
    skin->profile = profile;
    return theme_load(&skin->theme, folder, error) &&
           tileset_load(&skin->tiles, &skin->theme, error) &&
           signs_load(&skin->signs, &skin->theme, error);
}

static bool add_clone(Skins *skins, const Profile *profile, Error *error)
{
    struct dirent **entries;
    int count = scandir(profile->folder, &entries, NULL, alphasort), before = skins->count;
    if (count < 0)
        return INVALID(error, "%s: %s", profile->folder, strerror(errno));
    bool loaded = true;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s/" THEME_FILE, profile->folder, entries[i]->d_name);
        if (loaded && entries[i]->d_name[0] != '.' && access(path, F_OK) == 0) {
            *strrchr(path, '/') = '\0';
            loaded = add_skin(skins, profile, path, error);
        }
        free(entries[i]);
    }
    free(entries);
    if (loaded && skins->count == before)
        return INVALID(error, "%s has no theme: no folder in it holds a " THEME_FILE,
                       profile->folder);
    return loaded;
}

bool skins_load(Skins *skins, const Profile *profiles, int count, Error *error)
{
    *skins = (Skins){0};
    for (int i = 0; i < count; i++)
        if (!add_clone(skins, &profiles[i], error))
            return false;
    return true;
}

void skins_free(Skins *skins)
{
    for (int i = 0; i < skins->count; i++) {
        Skin *skin = skins->items[i];
        signs_free(&skin->signs);
        tileset_free(&skin->tiles);
        theme_free(&skin->theme);
        free(skin);
    }
    free(skins->items);
    *skins = (Skins){0};
}

const Skin *skins_find_sign(const Skins *skins, const Image *image, Sign *sign)
{
    for (int i = 0; i < skins->count; i++)
        if (signs_find(&skins->items[i]->signs, false, image, sign))
            return skins->items[i];
    return NULL;
}

const Skin *skins_find_dialog(const Skins *skins, const Skin *like, const Image *image)
{
    Sign sign;
    for (int i = 0; i < skins->count; i++)
        if ((!like || like->profile == skins->items[i]->profile) &&
            signs_find(&skins->items[i]->signs, true, image, &sign))
            return skins->items[i];
    return NULL;
}
