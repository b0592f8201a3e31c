/* A board that was found in a picture, by a theme's templates or by the networks. */
#ifndef XSAPPER_VISION_FIND_H
#define XSAPPER_VISION_FIND_H

#include "vision/grid/extent.h"
#include "vision/skin.h"

typedef struct {
    Edges edges; /* none when there is no board */
    Skin *skin;  /* NULL for a look that no theme describes */
    OpenSides open;
    int readable;      /* cells */
    int marked;        /* of those, the ones with a glyph */
    int zeros;         /* likewise */
    int near_misses;   /* of the others, the ones that nothing seems to cover */
    float strain;      /* the mean over the cells */
    bool theme_is_tie; /* so far the board shows nothing that another of the clone's themes lacks */
    bool breaks_rules; /* no layout of mines fits it */
} Find;

static inline bool find_exists(const Find *find)
{
    return edges_cells(&find->edges) > 0;
}

static inline int find_unreadable(const Find *find)
{
    return edges_cells(&find->edges) - find->readable;
}

/* Whether at least half of the cells are read. Bare ground counts neither way. */
static inline bool find_is_mostly_read(const Find *find)
{
    int bare = find->skin && find->skin->theme.bare_zeros ? find->zeros : 0;
    int shown = find->readable - bare;
    return shown > 0 && 2 * shown >= edges_cells(&find->edges) - bare;
}

/* The one score on which grids, themes and the networks compete. */
bool find_beats(const Find *find, const Find *other);

/* Matches the stale cells of a theme's board, or with NULL all of them. A loss changes some themes'
 * tiles, so `*lost` tells whether the matches are those of a lost game. */
void find_match_cells(Find *find, const Image *image, bool *stale, bool *lost, Match *matches);

/* Counts the cells of each kind. */
void find_take_stock(Find *find, const Match *matches);

#endif
