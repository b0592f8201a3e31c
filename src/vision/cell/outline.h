/* The coarse look of a whole cell, at any size: it says that a cell lies here. */
#ifndef XSAPPER_VISION_OUTLINE_H
#define XSAPPER_VISION_OUTLINE_H

#include "clone/theme.h"
#include "vision/cell/tone.h"

enum { OUTLINE_SIDE = 8, OUTLINE_VALUES = OUTLINE_SIDE * OUTLINE_SIDE * 3 / 2 };

typedef struct {
    Tone tone;
    int16_t values[OUTLINE_VALUES];
} Outline;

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

#endif
