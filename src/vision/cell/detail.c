/* Details of cells, and how they are compared. */
#include "vision/cell/detail.h"

#include <math.h>

/* Rescaling takes some of the contrast out of a detail's thin lines. */
static const float least_contrast = 0.8F;

static inline float distance_given(float shared, const Detail *seen, const Detail *sample,
                                   float colour_weight)
{
    float variance = sample->tone.variance, gain = shared / (variance + 1e-3F);
    gain = gain < least_contrast ? least_contrast : gain > 1 ? 1 : gain;
    float shape = seen->tone.variance - 2 * gain * shared + gain * gain * variance;
    return (shape > 0 ? shape : 0) +
           colour_weight * colour_distance(&seen->tone.mean, &sample->tone.mean);
}

float detail_distance(const Detail *seen, const Detail *sample, float colour_weight)
{
    return distance_given(covariance(seen->values, sample->values, DETAIL_SIDE), seen, sample,
                          colour_weight);
}

static inline float sketch_covariance(const Detail *a, const Detail *b)
{
    return (float)dot_product(a->sketch, b->sketch, SKETCH_SIDE * SKETCH_SIDE) /
           (DETAIL_SIDE * DETAIL_SIDE * STEPS_IN_LEVEL * STEPS_IN_LEVEL);
}

/* As if the two agreed in all that their sketches leave out. */
float detail_least_distance(const Detail *seen, const Detail *sample, float colour_weight)
{
    float shared = sketch_covariance(seen, sample) + seen->fine_contrast * sample->fine_contrast;
    return distance_given(shared, seen, sample, colour_weight);
}

static void draw_sketch(Detail *detail)
{
    enum { BLOCK = DETAIL_SIDE / SKETCH_SIDE };
    for (int i = 0; i < SKETCH_SIDE * SKETCH_SIDE; i++) {
        const int16_t *corner =
            &detail->values[(i / SKETCH_SIDE * DETAIL_SIDE + i % SKETCH_SIDE) * BLOCK];
        int sum = 0;
#pragma GCC unroll 16
        for (int point = 0; point < BLOCK * BLOCK; point++)
            sum += corner[point / BLOCK * DETAIL_SIDE + point % BLOCK];
        detail->sketch[i] = (int16_t)(sum / BLOCK); /* its square is then that of the whole block */
    }
    float fine = detail->tone.variance - sketch_covariance(detail, detail);
    detail->fine_contrast = sqrtf(fine > 0 ? fine : 0);
}

float detail_ground(const Detail *detail)
{
    return colour_brightness(&detail->tone.mean) +
           (float)detail->values[DETAIL_SIDE * DETAIL_SIDE - 1] / STEPS_IN_LEVEL;
}

/* Weighs each point and its two neighbours 1, 2, 1; an end stands in for what lies beyond it. */
static inline void soften_line(Colour *at, int step)
{
    Lanes before = at->lanes + at->lanes;
#pragma GCC unroll 16
    for (int i = 0; i < DETAIL_SIDE; i++, at += step) {
        Lanes after = at->lanes + at[i < DETAIL_SIDE - 1 ? step : 0].lanes;
        at->lanes = 0.25F * (before + after);
        before = after;
    }
}

/* Hides how edges fall on the pixels, and most of what rescaling does to thin lines. */
static void soften(Colour *colours)
{
    for (int row = 0; row < DETAIL_SIDE; row++)
        soften_line(&colours[row * DETAIL_SIDE], 1);
    for (int column = 0; column < DETAIL_SIDE; column++)
        soften_line(&colours[column], DETAIL_SIDE);
}

void detail_of_cell(const Image *image, Box cell, MatchMode match, Percentages focus,
                    Detail *detail)
{
    float across = cell.width / 100, down = cell.height / 100;
    Box window = {cell.x + focus.left * across, cell.y + focus.top * down,
                  (focus.right - focus.left) * across, (focus.bottom - focus.top) * down};
    Image part = image_view(image, box_pixels(window, image));
    Colour colours[DETAIL_SIDE * DETAIL_SIDE];
    if (match == MATCH_GLYPH)
        ink_draw_glyph(&part, colours);
    else if (match == MATCH_COLOUR)
        ink_draw_colours(&part, colours);
    else
        resample(image, &(Resampling){window, DETAIL_SIDE, DETAIL_SIDE, 1, cell, NULL}, colours);
    soften(colours);
    detail->tone = tone_pack(colours, DETAIL_SIDE, 1, DETAIL_SIDE, detail->values);
    draw_sketch(detail);
}
