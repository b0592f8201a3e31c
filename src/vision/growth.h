/* Grows a grid outwards from one cell, line by line, for as long as the theme's tiles go on. */
#ifndef XSAPPER_VISION_GROWTH_H
#define XSAPPER_VISION_GROWTH_H

#include "vision/tileset.h"

enum { ACROSS, DOWN, AXES };

/* As a Grid, but to a fraction of a pixel: a rescaled picture's edges fall between pixels. */
typedef struct {
    int count[AXES]; /* columns and rows */
    float at[AXES][MAX_BOARD_SIDE + 1];
} Edges;

static inline int edges_cells(const Edges *edges)
{
    return edges->count[ACROSS] * edges->count[DOWN];
}

static inline Box edges_cell(const Edges *edges, int cell)
{
    const float *x = &edges->at[ACROSS][cell % edges->count[ACROSS]];
    const float *y = &edges->at[DOWN][cell / edges->count[ACROSS]];
    return (Box){x[0], y[0], x[1] - x[0], y[1] - y[0]};
}

static inline Box edges_bounds(const Edges *edges)
{
    const float *x = edges->at[ACROSS], *y = edges->at[DOWN];
    return (Box){x[0], y[0], x[edges->count[ACROSS]] - x[0], y[edges->count[DOWN]] - y[0]};
}

/* False when no board surrounds the seed. The grid goes on across whatever covers a part of it. */
bool growth_find_edges(Tileset *tileset, const Image *image, Box seed, Edges *edges);

/* Whether the tiles still reach each side of the grid, and go no further. */
bool growth_still_fits(const Tileset *tileset, const Image *image, const Edges *edges);

/* Whether the beginnings of more cells show just beyond a side. */
bool growth_is_cut_short(const Tileset *tileset, const Image *image, const Edges *edges);

#endif
