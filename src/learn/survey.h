/* Finds the grids in a picture, with no knowledge of what their cells look like. */
#ifndef XSAPPER_LEARN_SURVEY_H
#define XSAPPER_LEARN_SURVEY_H

#include "vision/grid.h"

enum { MAX_PLOTS = 6, SMALLEST_SIDE = 4 };

typedef struct {
    Grid grid;
    bool clipped; /* its lines run on into cells that are not wholly in view */
    float merit;
} Plot;

/* Lists grids of square cells that do not overlap, the most convincing first. Returns their number.
 */
int survey_picture(const Image *image, Plot plots[MAX_PLOTS]);

#endif
