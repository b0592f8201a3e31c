/* Grows a grid outwards from one cell, line by line, for as long as the theme's tiles go on. */
#ifndef XSAPPER_VISION_GROWTH_H
#define XSAPPER_VISION_GROWTH_H

#include "vision/grid/align.h"

/* False when no board surrounds the seed. The grid goes on across whatever covers a part of it. */
bool growth_find_edges(const Tileset *tileset, const Image *image, Box seed, Edges *edges);

/* Whether the tiles reach a side of the grid (left, right, top, bottom), and go no further. */
bool growth_ends_at(Tileset *tileset, const Image *image, const Edges *edges, int side);

/* A bit for each Side beyond which the beginnings of more cells show. */
unsigned growth_cut_sides(const Tileset *tileset, const Image *image, const Edges *edges);

#endif
