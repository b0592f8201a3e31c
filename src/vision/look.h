/* What a cell looks like, in a form that does not depend on its size. The coarse outline of the
 * whole cell says that a cell lies here; the detail of its middle says which tile it shows. */
#ifndef XSAPPER_VISION_LOOK_H
#define XSAPPER_VISION_LOOK_H

#include "clone/theme.h"
#include "vision/resample.h"

enum {
    OUTLINE_SIDE = 8,
    OUTLINE_VALUES = OUTLINE_SIDE * OUTLINE_SIDE * CHANNELS,
    DETAIL_SIDE = 16,
    DETAIL_VALUES = DETAIL_SIDE * DETAIL_SIDE * CHANNELS,
};

typedef struct {
    Colour mean;
    float variance; /* about the mean, in levels squared */
} Tone;

/* In both, the values are differences from the mean. */
typedef struct {
    Tone tone;
    int16_t values[OUTLINE_VALUES];
} Outline;

typedef struct {
    Tone tone;
    int16_t values[DETAIL_VALUES];
} Detail;

void outline_of_cell(const Image *image, Box cell, Outline *outline);
/* From every `step`th colour of every `step`th row of a resampled picture. */
void outline_of_colours(const Colour *colours, int step, int stride, Outline *outline);
Colour outline_colour(const Outline *outline, int x, int y);
/* 0 for the same picture, even at another contrast; about 1 or more for an unrelated one.
 * `colour_slack` multiplies how far the mean colours may differ. */
float outline_misfit(const Outline *seen, const Outline *sample, float colour_slack);

void detail_of_cell(const Image *image, Box cell, MatchMode match, Percentages focus,
                    Detail *detail);
/* The mean square difference, with that of the mean colours weighed by `colour_weight`. */
float detail_distance(const Detail *a, const Detail *b, float colour_weight);

/* The mean square difference of the channels. */
float colour_distance(const Colour *a, const Colour *b);

#endif
