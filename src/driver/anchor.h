/* Holds on to the grid of a game. In an unknown look the reader may take a blank margin
 * for one more line of cells, or lose a line under a banner, from one frame to the next. */
#ifndef XSAPPER_DRIVER_ANCHOR_H
#define XSAPPER_DRIVER_ANCHOR_H

#include "vision/reading.h"

/* Starts zeroed, which holds nothing. */
typedef struct {
    Reading reading; /* its grid is the one that is held */
    int frame_width, frame_height;
    bool proved; /* until then a reading that lacks a line is believed */
} GridAnchor;

/* Fails only for lack of memory. */
bool anchor_hold(GridAnchor *anchor, const Reading *reading, const Image *frame, Error *error);
void anchor_release(GridAnchor *anchor);

/* The reading on the grid that is held, if it has other bounds on the same lines and shows nothing
 * more; cells that it lacks are unreadable. Else the reading itself. */
const Reading *anchor_apply(GridAnchor *anchor, const Reading *reading, const Image *frame);

#endif
