/* The sites of a lattice: the places where cells would lie, on the board or beyond it. Whether a
 * blank one is covered, a 0 or no cell at all shows only beside the others, so the board network is
 * told how each compares with its neighbours and with the cells that speak for themselves. */
#ifndef XSAPPER_VISION_SITES_H
#define XSAPPER_VISION_SITES_H

#include "clone/theme.h"
#include "vision/cell/glyph.h"
#include "vision/grid/edges.h"

enum { SITE_FEATURES = 64 };

typedef struct {
    float outside;                    /* the probability that the board does not reach here */
    float tiles[TILE_UNREADABLE + 1]; /* if it does, that of each tile */
} Belief;

/* Starts zeroed, but for the edges. */
typedef struct {
    Edges edges;
    Sighting *sightings;
    int *looks; /* the first site that looks just like each */
    float *features;
    Belief *beliefs;
} Sites;

/* Both are false when memory ran out. The second needs the first. */
bool sites_describe(Sites *sites, const Image *image);
bool sites_judge(Sites *sites);
void sites_free(Sites *sites);

#endif
