/* Digits that a learned theme has no sample of. They are open cells of unknown value until the
 * rules leave them only one; a shape never gives a value. */
#ifndef XSAPPER_LEARN_UNMET_H
#define XSAPPER_LEARN_UNMET_H

#include "learn/shapes.h"
#include "vision/tileset.h"

/* Whether a cell that matches no sample plainly shows a digit, on a ground that allows one. */
bool unmet_shows_digit(const Tileset *tileset, const Image *frame, Rect cell);

/* Gives its number to each open cell of unknown value that the board itself settles. */
void unmet_work_out(Reading *reading, const Image *frame);

#endif
