/* The looks of a live game's cells. */
#include "learn/album.h"

#include <stdlib.h>

Rect album_focus(const Album *album, Rect cell)
{
    const Insets *in = &album->insets;
    return (Rect){cell.x + in->left, cell.y + in->top, cell.width - in->left - in->right,
                  cell.height - in->top - in->bottom};
}

static bool add_look(Album *album, const Swatch *swatch, const Image *picture, Error *error)
{
    if (album->count == MAX_LOOKS)
        return FAIL(error, "the cells have too many looks to be a set of tiles");
    if (!album->looks && !(album->looks = calloc(MAX_LOOKS, sizeof *album->looks)))
        return OUT_OF_MEMORY(error);
    AlbumLook *look = &album->looks[album->count];
    *look = (AlbumLook){.swatch = *swatch, .shown = TILE_UNREADABLE};
    if (!image_copy(&look->picture, picture, error))
        return false;
    album->meanings.of[album->count++] = MEANS_NUMBER;
    return true;
}

int album_find(Album *album, const Image *frame, Rect cell, Error *error)
{
    Swatch swatch;
    swatch_take(&swatch, frame, album_focus(album, cell));
    for (int look = 0; look < album->count; look++)
        if (swatch_alike(&swatch, &album->looks[look].swatch, album->translucent))
            return look;
    Image picture = image_view(frame, cell);
    return add_look(album, &swatch, &picture, error) ? album->count - 1 : NO_LOOK;
}

void album_name(Album *album, int look, Tile tile)
{
    if (!album_is_strange(album, look))
        return;
    album->looks[look].shown = tile;
    album->meanings.of[look] = tile >= TILE_COVERED ? MEANS_COVERED : 1 << tile;
}

Tile album_tile(const Album *album, int look)
{
    Meaning meaning = album->meanings.of[look];
    if (album->looks[look].shown != TILE_UNREADABLE || !meaning_is_settled(meaning))
        return album->looks[look].shown;
    return (Tile)meaning_cell(meaning);
}

bool album_is_strange(const Album *album, int look)
{
    return album->looks[look].shown == TILE_UNREADABLE && album->looks[look].sightings == 0;
}

bool album_has(const Album *album, Tile tile)
{
    for (int look = 0; look < album->count; look++)
        if (album_tile(album, look) == tile)
            return true;
    return false;
}

void album_clear(Album *album)
{
    for (int look = 0; look < album->count; look++)
        image_free(&album->looks[look].picture);
    free(album->looks);
    album->looks = NULL;
    album->count = 0;
}
