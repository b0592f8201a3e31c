/* Reads a picture of a Minesweeper that no profile describes. */
#ifndef XSAPPER_LEARN_INFER_H
#define XSAPPER_LEARN_INFER_H

#include "vision/reader.h"

/* Fills in a reading with no profile and no theme, whose sight is playing or lost, and whose
 * mine count is unknown. A picture with no board, or with one that can be read in more than one
 * way, is ERROR_INVALID and leaves nothing to free. */
bool infer_reading(Reading *reading, const Image *image, Error *error);
void infer_free(Reading *reading);

#endif
