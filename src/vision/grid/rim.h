/* Settles where a board ends, by reading the tiles along its sides. */
#ifndef XSAPPER_VISION_RIM_H
#define XSAPPER_VISION_RIM_H

#include "vision/grid/align.h"

enum { WIDEST_COVER = 24 }; /* lines that a popup or dialog may hide from side to side */

/* Drops the outer lines that hold no tile: a board's frame can have the outline of more cells. */
void rim_drop_frame(Edges *edges, Tileset *tileset, const Image *image);

/* Takes in the lines of tiles that lie beyond the sides. False when there are none. */
bool rim_take_in_more(Edges *edges, Tileset *tileset, const Image *image);

/* Whether the line so many cells beyond a side holds tiles; 0 is the grid's own last line. */
bool rim_has_tiles(const Edges *edges, Tileset *tileset, const Image *image, int side, int beyond);

#endif
