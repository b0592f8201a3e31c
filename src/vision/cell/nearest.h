/* Finds the nearest sample of each tile, without trying all those of a theme that has hundreds. */
#ifndef XSAPPER_VISION_NEAREST_H
#define XSAPPER_VISION_NEAREST_H

#include "vision/cell/detail.h"
#include "vision/cell/outline.h"

typedef struct {
    Tile tile;
    Outline outline;
    Detail detail;
    /* For a theme's fine digits only. The rough details are made when they are first needed. */
    Image picture;
    Detail *rough;
    int rough_count;
} Sample;

typedef struct {
    const Detail *detail; /* NULL for a tile that has no sample */
    Tile tile;
    float distance;
} Nearest;

/* The samples of either a live game or a lost one. */
typedef struct {
    const Theme *theme;
    float colour_weight;
    Sample **samples;               /* by tile; fine digits then by size */
    int first[TILE_UNREADABLE + 1]; /* where each tile's begin */
} Shelves;

/* What has become of a cell since it was drawn, and so which fine digits it is compared with. */
typedef enum { FATE_AS_DRAWN, FATE_ROUGHENED, FATE_RESCALED } Fate;

/* Sorts the samples onto shelves whose theme and weight are set. False when memory ran out. */
bool shelves_fill(Shelves *shelves, Sample *samples, int count);

/* Fills in `nearest` for a cell of this pitch, and returns the nearest of all, or NULL. */
const Nearest *shelves_find_nearest(const Shelves *shelves, const Detail *seen, float pitch,
                                    Fate fate, Nearest nearest[TILE_UNREADABLE]);

#endif
