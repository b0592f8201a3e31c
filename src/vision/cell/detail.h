/* The fine look of a cell's middle, at any size: it says which tile the cell shows. */
#ifndef XSAPPER_VISION_DETAIL_H
#define XSAPPER_VISION_DETAIL_H

#include "clone/theme.h"
#include "vision/cell/ink.h"

enum { DETAIL_VALUES = DETAIL_SIDE * DETAIL_SIDE * 3 / 2, SKETCH_SIDE = 4 };

typedef struct {
    Tone tone;
    /* The brightness in a few blocks, and the contrast of all that those leave out. */
    int16_t sketch[SKETCH_SIDE * SKETCH_SIDE];
    float fine_contrast;
    int16_t values[DETAIL_VALUES];
} Detail;

void detail_of_cell(const Image *image, Box cell, MatchMode match, Percentages focus,
                    Detail *detail);
/* The mean square difference, with that of the mean colours weighed by `colour_weight`. */
float detail_distance(const Detail *seen, const Detail *sample, float colour_weight);
/* A quick lower bound on that, from the sketches. */
float detail_least_distance(const Detail *seen, const Detail *sample, float colour_weight);
/* For MATCH_COLOUR: the brightness of the ground under the ink. */
float detail_ground(const Detail *detail);

#endif
