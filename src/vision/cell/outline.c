/* Outlines of cells, and how they are compared. */
#include "vision/cell/outline.h"

#include <math.h>

/* Lines of fixed width fade as a cell grows, so an outline's contrast is fitted, within bounds. */
static const float least_gain = 0.6F, most_gain = 1.6F;

void outline_of_colours(const Colour *colours, int step, int stride, Outline *outline)
{
    outline->tone = tone_pack(colours, OUTLINE_SIDE, step, stride, outline->values);
}

void outline_of_cell(const Image *image, Box cell, Outline *outline)
{
    Colour colours[OUTLINE_SIDE * OUTLINE_SIDE];
    resample(image, &(Resampling){cell, OUTLINE_SIDE, OUTLINE_SIDE, 1, cell, NULL}, colours);
    outline_of_colours(colours, 1, OUTLINE_SIDE, outline);
}

float outline_misfit(const Outline *seen, const Outline *sample, Slack slack, float to_beat)
{
    const float colour_noise = 300, flat = 0.5F;
    float variance = sample->tone.variance;
    /* A bare wall must not pass for a faint tile, but may for one that is itself bare. */
    float noise = variance < flat ? 4 : 0.01F;
    noise += slack.noise;
    float apart = colour_distance(&seen->tone.mean, &sample->tone.mean);
    float allowed = slack.colour * (colour_noise + variance / 2);
    if (apart > to_beat * allowed)
        return to_beat;
    float off_colour = apart / allowed;
    if (off_colour > 1)
        return off_colour;
    float shared = covariance(seen->values, sample->values, OUTLINE_SIDE);
    float gain = (shared + noise) / (variance + noise);
    gain = gain < least_gain ? least_gain : gain > most_gain ? most_gain : gain;
    float expected = gain * gain * variance;
    return off_colour + (seen->tone.variance - 2 * gain * shared + expected) / (expected + noise);
}

/* How two outlines' mean colours differ, in the units of their values. */
typedef struct {
    float light, hue[2];
} Offsets;

static Offsets offsets_between(const Outline *a, const Outline *b)
{
    Colour apart = a->tone.mean;
    colour_add(&apart, &b->tone.mean, -1);
    float light = colour_brightness(&apart), hue_unit = 4 * hue_weight * STEPS_IN_LEVEL;
    return (Offsets){
        light * STEPS_IN_LEVEL,
        {(apart.channel[0] - light) * hue_unit, (apart.channel[2] - light) * hue_unit}};
}

/* The square of the difference at one point. */
static inline float difference_at(const Outline *a, const Outline *b, const Offsets *offsets, int x,
                                  int y)
{
    int at = y * OUTLINE_SIDE + x,
        hues = OUTLINE_SIDE * OUTLINE_SIDE + y / 2 * OUTLINE_SIDE + x / 2 * 2;
    float light = a->values[at] - b->values[at] + offsets->light;
    float blue = a->values[hues] - b->values[hues] + offsets->hue[0];
    float red = a->values[hues + 1] - b->values[hues + 1] + offsets->hue[1];
    return (light * light + (blue * blue + red * red) / 4) / (STEPS_IN_LEVEL * STEPS_IN_LEVEL);
}

float outline_rim_distance(const Outline *a, const Outline *b)
{
    const int last = OUTLINE_SIDE - 1;
    Offsets offsets = offsets_between(a, b);
    float sum = 0;
    for (int i = 0; i < last; i++)
        sum += difference_at(a, b, &offsets, i, 0) + difference_at(a, b, &offsets, last, i) +
               difference_at(a, b, &offsets, last - i, last) +
               difference_at(a, b, &offsets, 0, last - i);
    return sum / (4 * last);
}

/* The sum of squares about the mean, of the brightness in one column or row. */
static float line_variation(const Outline *outline, bool is_column, int line)
{
    int sum = 0, squares = 0;
    for (int i = 0; i < OUTLINE_SIDE; i++) {
        int value = outline->values[is_column ? i * OUTLINE_SIDE + line : line * OUTLINE_SIDE + i];
        sum += value;
        squares += value * value;
    }
    return (squares - (float)sum * sum / OUTLINE_SIDE) / (STEPS_IN_LEVEL * STEPS_IN_LEVEL);
}

bool outline_begins_like(const Outline *seen, const Outline *sample, Side side)
{
    enum { DEPTH = 2 };
    const float most_misfit = 0.3F, noise = 2;
    bool is_column = side == SIDE_LEFT || side == SIDE_RIGHT;
    int first = side == SIDE_LEFT || side == SIDE_ABOVE ? 0 : OUTLINE_SIDE - DEPTH;
    Offsets offsets = offsets_between(seen, sample);
    float allowed = -noise * DEPTH * OUTLINE_SIDE;
    for (int line = first; line < first + DEPTH; line++)
        allowed += most_misfit * line_variation(sample, is_column, line);
    for (int i = 0; i < DEPTH * OUTLINE_SIDE && allowed > 0; i++) {
        int line = first + i % DEPTH, along = i / DEPTH;
        allowed -= difference_at(seen, sample, &offsets, is_column ? line : along,
                                 is_column ? along : line);
    }
    return allowed > 0;
}

/* Differences from their own mean. */
static void take_band(const Outline *outline, bool downwards, float band[OUTLINE_SIDE])
{
    enum { FIRST = OUTLINE_SIDE / 4, LINES = OUTLINE_SIDE / 2 };
    float mean = 0;
    for (int i = 0; i < OUTLINE_SIDE; i++) {
        int sum = 0;
        for (int line = FIRST; line < FIRST + LINES; line++)
            sum += outline->values[downwards ? i * OUTLINE_SIDE + line : line * OUTLINE_SIDE + i];
        band[i] = (float)sum / (LINES * STEPS_IN_LEVEL);
        mean += band[i] / OUTLINE_SIDE;
    }
    for (int i = 0; i < OUTLINE_SIDE; i++)
        band[i] -= mean;
}

float outline_band_misfit(const Outline *seen, const Outline *sample, bool downwards)
{
    const float flat = 2;
    float a[OUTLINE_SIDE], b[OUTLINE_SIDE], own = 0, shared = 0, expected = 0;
    take_band(seen, downwards, a);
    take_band(sample, downwards, b);
    for (int i = 0; i < OUTLINE_SIDE; i++) {
        own += a[i] * a[i];
        shared += a[i] * b[i];
        expected += b[i] * b[i];
    }
    if (expected < flat)
        return 1;
    float gain = fminf(fmaxf(shared / expected, least_gain), most_gain);
    return (own - 2 * gain * shared) / (gain * gain * expected) + 1;
}

float outline_variation(const Outline *outline, bool within_columns)
{
    float sum = 0;
    for (int line = 0; line < OUTLINE_SIDE; line++)
        sum += line_variation(outline, within_columns, line);
    return sum / (OUTLINE_SIDE * OUTLINE_SIDE);
}
