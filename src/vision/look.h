/* What a cell looks like, in a form that does not depend on its size. The coarse outline of the
 * whole cell says that a cell lies here; the detail of its middle says which tile it shows. */
#ifndef XSAPPER_VISION_LOOK_H
#define XSAPPER_VISION_LOOK_H

#include "clone/theme.h"
#include "vision/resample.h"

enum {
    OUTLINE_SIDE = 8,
    OUTLINE_VALUES = OUTLINE_SIDE * OUTLINE_SIDE * 3 / 2,
    DETAIL_SIDE = 16,
    DETAIL_VALUES = DETAIL_SIDE * DETAIL_SIDE * 3 / 2,
    SKETCH_SIDE = 4,
};

typedef struct {
    Colour mean;
    float variance; /* about the mean, in levels squared */
} Tone;

/* In both, the values are differences from the mean: the brightness of each point, then two for
 * the hue of each four points, because JPEG keeps no more of it than that. */
typedef struct {
    Tone tone;
    int16_t values[OUTLINE_VALUES];
} Outline;

typedef struct {
    Tone tone;
    /* The brightness in a few blocks, and the contrast of all that those leave out. */
    int16_t sketch[SKETCH_SIDE * SKETCH_SIDE];
    float fine_contrast;
    int16_t values[DETAIL_VALUES];
} Detail;

void outline_of_cell(const Image *image, Box cell, Outline *outline);
/* From every `step`th colour of every `step`th row of a resampled picture. */
void outline_of_colours(const Colour *colours, int step, int stride, Outline *outline);
/* The variance of the brightness within each column, or else within each row. */
float outline_variation(const Outline *outline, bool within_columns);
/* The mean square difference along the sides, where no glyph reaches. */
float outline_rim_distance(const Outline *a, const Outline *b);
/* Whether the two are alike in the quarter along one side. */
bool outline_begins_like(const Outline *seen, const Outline *sample, Side side);
/* As outline_misfit, but only of the brightness along the middle of the cell, from top to bottom or
 * else from left to right. A frame along either other side does not reach into that. */
float outline_band_misfit(const Outline *seen, const Outline *sample, bool downwards);

typedef struct {
    float colour; /* multiplies how far the mean colours may differ */
    float noise;  /* a variance that is too small to matter */
} Slack;

/* 0 for the same picture, even at another contrast; about 1 or more for an unrelated one. May give
 * `to_beat` for anything higher. */
float outline_misfit(const Outline *seen, const Outline *sample, Slack slack, float to_beat);

void detail_of_cell(const Image *image, Box cell, MatchMode match, Percentages focus,
                    Detail *detail);
/* The mean square difference, with that of the mean colours weighed by `colour_weight`. */
float detail_distance(const Detail *seen, const Detail *sample, float colour_weight);
/* A quick lower bound on that, from the sketches. */
float detail_least_distance(const Detail *seen, const Detail *sample, float colour_weight);
/* For MATCH_COLOUR: the brightness of the ground under the ink. */
float detail_ground(const Detail *detail);

/* The mean square difference of the channels. */
float colour_distance(const Colour *a, const Colour *b);

#endif
