/* Where a board ends, among lines that are ruled over more than the board. */
#ifndef XSAPPER_LEARN_EXTENT_H
#define XSAPPER_LEARN_EXTENT_H

#include "vision/grid.h"

/* Cuts the grid down to the board, which may leave no cell. */
void extent_crop(const Image *image, Grid *grid);

/* Whether the board's lines run on into cells that are not wholly in view. */
bool extent_is_clipped(const Image *image, const Grid *grid);

#endif
