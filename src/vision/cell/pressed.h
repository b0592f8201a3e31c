/* Tells a true 0 from a covered cell that looks like one: pressed, or under a cursor. */
#ifndef XSAPPER_VISION_PRESSED_H
#define XSAPPER_VISION_PRESSED_H

#include "vision/cell/tileset.h"

/* For a cell that matched a 0. Only the size of `board` is used. */
bool pressed_cell_is_covered(const Position *board, const Match *matches, int cell);

#endif
