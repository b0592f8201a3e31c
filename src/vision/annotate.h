/* Shows a reading on the picture that it came from. */
#ifndef XSAPPER_VISION_ANNOTATE_H
#define XSAPPER_VISION_ANNOTATE_H

#include "vision/reader.h"

/* Makes `picture`, which the caller frees: the frame with its grid, each cell's label, and a
 * border round the doubtful and the unreadable cells. Small cells are enlarged to fit a label. */
bool annotate_reading(Image *picture, const Image *frame, const Reading *reading, Error *error);

#endif
