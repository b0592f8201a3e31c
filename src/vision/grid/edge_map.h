/* A picture's edges, summed so that their profile along either axis of any area is quickly had. */
#ifndef XSAPPER_VISION_EDGE_MAP_H
#define XSAPPER_VISION_EDGE_MAP_H

#include "vision/grid/edges.h"

typedef struct {
    const Image *image;
    int *sums[AXES]; /* for each band of lines, over all the bands before it */
} EdgeMap;

/* The picture must outlive the map. Call edge_map_free whatever this returns. */
bool edge_map_make(EdgeMap *map, const Image *image);
void edge_map_free(EdgeMap *map);

/* How much edge lies across the axis at each pixel of the area, less the local trend. */
void edge_map_ridges(const EdgeMap *map, Rect area, int axis, float *ridges);

#endif
