/* Which of a lattice's sites are the board, and whether the board is seen to end there. */
#ifndef XSAPPER_VISION_EXTENT_H
#define XSAPPER_VISION_EXTENT_H

#include "vision/cell/sites.h"

/* A bit for each Side. A side that is in neither is closed. */
typedef struct {
    unsigned cut;    /* the board is seen to go on */
    unsigned unseen; /* too little shows beyond it to tell */
} OpenSides;

typedef struct {
    Rect cells; /* in sites, less the outer lines that cannot be read; empty for no board */
    OpenSides open;
} Extent;

Extent extent_of_board(const Sites *sites, const Image *image);
OpenSides extent_open_sides(const Sites *sites, Rect cells, const Image *image);

#endif
