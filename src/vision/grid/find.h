/* Finds the grids of any look in a picture. */
#ifndef XSAPPER_VISION_GRID_FIND_H
#define XSAPPER_VISION_GRID_FIND_H

#include "vision/grid/extent.h"
#include "vision/grid/lattice.h"

/* A lattice whose lines lie between its cells. */
typedef struct {
    Edges edges;
    float promise; /* from 0 to 1: how much its sites look like cells */
} Placement;

#define LEAST_PROMISE 0.1F

/* A glance at a few of the lattice's sites. */
Placement grid_place(const Lattice *lattice, const EdgeMap *map);

/* Judges the sites round the edges, and further as long as the board goes on, unless that takes
 * more than `*budget` sites, which is reduced. Free the sites whatever the extent is. */
Extent grid_survey(const Edges *edges, const EdgeMap *map, int *budget, Sites *sites);

/* Adds the sites round a grid that are judged with it, and returns where its cells then lie. */
Rect grid_add_margin(Edges *edges, const Image *image);

/* The lines of a rectangle of sites. */
Edges edges_of_part(const Edges *edges, Rect part);

/* The largest grid of any look in a window, whatever its cells mean. False if there is none. */
bool grid_find(const Image *image, Grid *grid, bool *is_cut);

#endif
