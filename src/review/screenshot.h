/* The review of a lost game from its last picture alone. */
#ifndef XSAPPER_REVIEW_SCREENSHOT_H
#define XSAPPER_REVIEW_SCREENSHOT_H

#include "review/review.h"
#include "vision/reading.h"

/* The reading has a position. `mines` and `fatal` override it, unless they are MINES_UNKNOWN and
 * NO_CELL. The review is zeroed, and is to be freed whatever the result. */
bool review_screenshot(Review *review, const Reading *reading, int mines, int fatal, Error *error);

#endif
