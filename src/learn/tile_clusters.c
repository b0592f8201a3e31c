/* The looks of a live game's cells. */
#include "learn/tile_clusters.h"

#include <stdlib.h>

Rect clusters_focus(const Clusters *clusters, Rect cell)
{
    const Insets *in = &clusters->insets;
    return (Rect){cell.x + in->left, cell.y + in->top, cell.width - in->left - in->right,
                  cell.height - in->top - in->bottom};
}

static bool add_look(Clusters *clusters, const Swatch *swatch, const Image *picture, Error *error)
{
    if (clusters->count == MAX_LOOKS)
        return FAIL(error, "the cells have too many looks to be a set of tiles");
    if (!clusters->looks && !(clusters->looks = calloc(MAX_LOOKS, sizeof *clusters->looks)))
        return OUT_OF_MEMORY(error);
    Cluster *look = &clusters->looks[clusters->count];
    *look = (Cluster){.swatch = *swatch, .shown = TILE_UNREADABLE};
    if (!image_copy(&look->picture, picture, error))
        return false;
    clusters->meanings.of[clusters->count++] = MEANS_NUMBER;
    return true;
}

int clusters_find(Clusters *clusters, const Image *frame, Rect cell, Error *error)
{
    Swatch swatch;
    swatch_take(&swatch, frame, clusters_focus(clusters, cell));
    for (int look = 0; look < clusters->count; look++)
        if (swatch_alike(&swatch, &clusters->looks[look].swatch, clusters->translucent))
            return look;
    Image picture = image_view(frame, cell);
    return add_look(clusters, &swatch, &picture, error) ? clusters->count - 1 : NO_LOOK;
}

void clusters_name(Clusters *clusters, int look, Tile tile)
{
    if (!clusters_is_strange(clusters, look))
        return;
    clusters->looks[look].shown = tile;
    clusters->meanings.of[look] = tile >= TILE_COVERED ? MEANS_COVERED : 1 << tile;
}

Tile clusters_tile(const Clusters *clusters, int look)
{
    Meaning meaning = clusters->meanings.of[look];
    if (clusters->looks[look].shown != TILE_UNREADABLE || !meaning_is_settled(meaning))
        return clusters->looks[look].shown;
    return (Tile)meaning_cell(meaning);
}

bool clusters_is_strange(const Clusters *clusters, int look)
{
    return clusters->looks[look].shown == TILE_UNREADABLE && clusters->looks[look].sightings == 0;
}

bool clusters_has(const Clusters *clusters, Tile tile)
{
    for (int look = 0; look < clusters->count; look++)
        if (clusters_tile(clusters, look) == tile)
            return true;
    return false;
}

void clusters_clear(Clusters *clusters)
{
    for (int look = 0; look < clusters->count; look++)
        image_free(&clusters->looks[look].picture);
    free(clusters->looks);
    clusters->looks = NULL;
    clusters->count = 0;
}
