/* Spaces a grid's lines as the picture's edges repeat, whatever they belong to. */
#ifndef XSAPPER_VISION_SPACING_H
#define XSAPPER_VISION_SPACING_H

#include "vision/grid/edge_map.h"

/* The grid keeps its middle and its number of lines. Its pitch must be right to about a pixel. */
void spacing_fit(Edges *edges, const EdgeMap *map);

#endif
