/* Outlines and details of cells, and how they are compared. */
#include "vision/look.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"

enum {
    LEVELS = 256,
    STEPS_IN_LEVEL = 4, /* of the stored values */
    FAINTEST_GLYPH = 16,
    FAINTEST_COLOURED_INK = 36,
};

static const float hue_weight = 0.16F; /* of each of the four points that share a hue */

static float brightness(const Colour *colour)
{
    return 0.114F * colour->channel[0] + 0.587F * colour->channel[1] + 0.299F * colour->channel[2];
}

/* Inlined, so that the compiler knows the count and uses vector instructions. */
static inline int dot_product(const int16_t *a, const int16_t *b, int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static inline float covariance(const int16_t *a, const int16_t *b, int side)
{
    return (float)dot_product(a, b, side * side * 3 / 2) /
           (side * side * STEPS_IN_LEVEL * STEPS_IN_LEVEL);
}

static inline Tone pack(const Colour *colours, int side, int step, int stride, int16_t *values)
{
    Colour sum = {0};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            colour_add(&sum, &colours[(y * stride + x) * step], 1);
    Tone tone = {0};
    colour_add(&tone.mean, &sum, 1.0F / (side * side));
    float mean = brightness(&tone.mean);
    int16_t *hues = &values[side * side];
    for (int y = 0; y < side; y += 2)
        for (int x = 0; x < side; x += 2) {
            Colour four = {0};
            colour_add(&four, &tone.mean, -4);
            for (int i = 0; i < 4; i++) {
                const Colour *colour = &colours[((y + i / 2) * stride + x + i % 2) * step];
                values[(y + i / 2) * side + x + i % 2] =
                    (int16_t)((brightness(colour) - mean) * STEPS_IN_LEVEL);
                colour_add(&four, colour, 1);
            }
            *hues++ =
                (int16_t)((four.channel[0] - brightness(&four)) * hue_weight * STEPS_IN_LEVEL);
            *hues++ =
                (int16_t)((four.channel[2] - brightness(&four)) * hue_weight * STEPS_IN_LEVEL);
        }
    tone.variance = covariance(values, values, side);
    return tone;
}

float colour_distance(const Colour *a, const Colour *b)
{
    float sum = 0;
    for (int c = 0; c < CHANNELS; c++)
        sum += (a->channel[c] - b->channel[c]) * (a->channel[c] - b->channel[c]);
    return sum / CHANNELS;
}

void outline_of_colours(const Colour *colours, int step, int stride, Outline *outline)
{
    outline->tone = pack(colours, OUTLINE_SIDE, step, stride, outline->values);
}

void outline_of_cell(const Image *image, Box cell, Outline *outline)
{
    Colour colours[OUTLINE_SIDE * OUTLINE_SIDE];
    resample(image, &(Resampling){cell, OUTLINE_SIDE, OUTLINE_SIDE, 1, cell, NULL}, colours);
    outline_of_colours(colours, 1, OUTLINE_SIDE, outline);
}

float outline_misfit(const Outline *seen, const Outline *sample, Slack slack)
{
    /* Lines of fixed width fade as a cell grows, so the contrast is fitted, within bounds. */
    const float least_gain = 0.6F, most_gain = 1.6F, colour_noise = 300, flat = 0.5F;
    float variance = sample->tone.variance;
    /* A bare wall must not pass for a faint tile, but may for one that is itself bare. */
    float noise = variance < flat ? 4 : 0.01F;
    noise += slack.noise;
    float off_colour = colour_distance(&seen->tone.mean, &sample->tone.mean) /
                       (slack.colour * (colour_noise + variance / 2));
    if (off_colour > 1)
        return off_colour;
    float shared = covariance(seen->values, sample->values, OUTLINE_SIDE);
    float gain = (shared + noise) / (variance + noise);
    gain = gain < least_gain ? least_gain : gain > most_gain ? most_gain : gain;
    float expected = gain * gain * variance;
    return off_colour + (seen->tone.variance - 2 * gain * shared + expected) / (expected + noise);
}

float detail_distance(const Detail *a, const Detail *b, float colour_weight)
{
    float shape =
        a->tone.variance + b->tone.variance - 2 * covariance(a->values, b->values, DETAIL_SIDE);
    return (shape > 0 ? shape : 0) + colour_weight * colour_distance(&a->tone.mean, &b->tone.mean);
}

static int median_level(const int histogram[LEVELS], int count)
{
    int level = 0;
    for (int below = histogram[0]; 2 * below < count;)
        below += histogram[++level];
    return level;
}

/* The median colour along the picture's sides. */
static uint32_t rim_colour(const Image *part)
{
    int histograms[CHANNELS][LEVELS] = {0}, count = 0;
    for (int y = 0; y < part->height; y++) {
        int step = y == 0 || y == part->height - 1 ? 1 : max_int(part->width - 1, 1);
        for (int x = 0; x < part->width; x += step, count++)
            for (int c = 0; c < CHANNELS; c++)
                histograms[c][pixel_channel(image_row(part, y)[x], c)]++;
    }
    uint32_t colour = 0;
    for (int c = 0; c < CHANNELS; c++)
        colour |= (uint32_t)median_level(histograms[c], count) << (8 * c);
    return colour;
}

/* Mostly brightness, which JPEG keeps sharp. */
static int ink_strength(uint32_t pixel, uint32_t ground)
{
    return (abs(pixel_channel(pixel, 0) - pixel_channel(ground, 0)) +
            2 * abs(pixel_channel(pixel, 1) - pixel_channel(ground, 1)) +
            abs(pixel_channel(pixel, 2) - pixel_channel(ground, 2))) /
           4;
}

/* A square about the ink's centre that grows with its spread. False when there is no ink. */
static bool frame_ink(const Image *part, uint32_t ground, Box *frame)
{
    const float sides_in_spread = 3.6F, least_side = 0.4F;
    int peak = 0;
    for (int y = 0; y < part->height; y++)
        for (int x = 0; x < part->width; x++)
            peak = max_int(peak, ink_strength(image_row(part, y)[x], ground));
    if (peak < FAINTEST_GLYPH)
        return false;
    int64_t mass = 0, sum_x = 0, sum_y = 0, squares = 0;
    for (int y = 0; y < part->height; y++)
        for (int x = 0; x < part->width; x++) {
            int64_t ink = max_int(ink_strength(image_row(part, y)[x], ground) - peak / 4, 0);
            mass += ink;
            sum_x += ink * x;
            sum_y += ink * y;
            squares += ink * (x * x + y * y);
        }
    double x = (double)sum_x / mass, y = (double)sum_y / mass;
    float spread = sqrtf(fmaxf((double)squares / mass - x * x - y * y, 0));
    float side = fmaxf(sides_in_spread * spread, least_side * part->height);
    *frame = (Box){x + 0.5 - side / 2, y + 0.5 - side / 2, side, side};
    return true;
}

static void draw_glyph(const Image *part, Colour *colours)
{
    uint32_t rim = rim_colour(part);
    Colour ground = {{pixel_channel(rim, 0), pixel_channel(rim, 1), pixel_channel(rim, 2)}};
    Box whole = {0, 0, part->width, part->height}, frame;
    if (!frame_ink(part, rim, &frame))
        frame = whole;
    resample(part, &(Resampling){frame, DETAIL_SIDE, DETAIL_SIDE, 1, whole, &ground}, colours);
}

/* The mean of the colours that are nearly the brightest. */
static Colour light_colour(const Colour *colours, int count)
{
    const float nearly = 12;
    float brightest = 0;
    for (int i = 0; i < count; i++)
        brightest = fmaxf(brightest, brightness(&colours[i]));
    Colour sum = {0};
    int summed = 0;
    for (int i = 0; i < count; i++)
        if (brightness(&colours[i]) >= brightest - nearly) {
            colour_add(&sum, &colours[i], 1);
            summed++;
        }
    Colour mean = {0};
    colour_add(&mean, &sum, 1.0F / summed);
    return mean;
}

/* The ink's hue at full strength, so that thin strokes and thick ones give the same. */
static Colour ink_colour(const Colour *colours, int count, const Colour *ground)
{
    const float faintest_fringe = 8;
    Colour taken = {0}, ink = *ground;
    float peak = 0, most = 0;
    for (int i = 0; i < count; i++) {
        if (colour_distance(&colours[i], ground) < faintest_fringe * faintest_fringe)
            continue;
        for (int c = 0; c < CHANNELS; c++) {
            taken.channel[c] += ground->channel[c] - colours[i].channel[c];
            peak = fmaxf(peak, ground->channel[c] - colours[i].channel[c]);
        }
    }
    for (int c = 0; c < CHANNELS; c++)
        most = fmaxf(most, taken.channel[c]);
    for (int c = 0; peak >= FAINTEST_COLOURED_INK && c < CHANNELS; c++)
        ink.channel[c] -= (LEVELS - 1) * fmaxf(taken.channel[c], 0) / most;
    return ink;
}

/* Half the picture takes the ground's colour and half the ink's. */
static void draw_colours(const Image *part, Colour *colours)
{
    enum { SIDE = MAX_RESAMPLED_SIDE, SMOOTHING = 2 /* pixels, which turns a chequer grey */ };
    int columns = min_int(part->width, SIDE), rows = min_int(part->height, SIDE);
    Box whole = {0, 0, part->width, part->height};
    Colour smooth[SIDE * SIDE];
    float blur = fmaxf(1, (float)SMOOTHING * columns / part->width);
    resample(part, &(Resampling){whole, columns, rows, blur, whole, NULL}, smooth);
    Colour ground = light_colour(smooth, columns * rows);
    Colour ink = ink_colour(smooth, columns * rows, &ground);
    for (int i = 0; i < DETAIL_SIDE * DETAIL_SIDE; i++)
        colours[i] = i < DETAIL_SIDE * DETAIL_SIDE / 2 ? ink : ground;
}

/* Hides how edges fall on the pixels, and most of what rescaling does to thin lines. */
static void soften(Colour *colours)
{
    const int last = DETAIL_SIDE - 1;
    for (int step = 1; step <= DETAIL_SIDE; step += last)
        for (int line = 0; line <= last; line++) {
            Colour *at = &colours[line * (DETAIL_SIDE / step)], before = *at;
            for (int i = 0; i <= last; i++, at += step) {
                Colour soft = {0};
                colour_add(&soft, &before, 0.25F);
                colour_add(&soft, at, 0.5F);
                colour_add(&soft, i < last ? at + step : at, 0.25F);
                before = *at;
                *at = soft;
            }
        }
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
        draw_glyph(&part, colours);
    else if (match == MATCH_COLOUR)
        draw_colours(&part, colours);
    else
        resample(image, &(Resampling){window, DETAIL_SIDE, DETAIL_SIDE, 1, cell, NULL}, colours);
    soften(colours);
    detail->tone = pack(colours, DETAIL_SIDE, 1, DETAIL_SIDE, detail->values);
}

float outline_brightness(const Outline *outline, int x, int y)
{
    return brightness(&outline->tone.mean) +
           (float)outline->values[y * OUTLINE_SIDE + x] / STEPS_IN_LEVEL;
}

float outline_difference(const Outline *a, const Outline *b, int x, int y)
{
    const int hues = OUTLINE_SIDE * OUTLINE_SIDE + y / 2 * OUTLINE_SIDE + x / 2 * 2;
    float light = outline_brightness(a, x, y) - outline_brightness(b, x, y), sum = light * light;
    for (int i = 0; i < 2; i++) {
        float mean = a->tone.mean.channel[2 * i] - brightness(&a->tone.mean) -
                     b->tone.mean.channel[2 * i] + brightness(&b->tone.mean);
        float hue = (float)(a->values[hues + i] - b->values[hues + i]) / STEPS_IN_LEVEL +
                    4 * hue_weight * mean;
        sum += hue * hue / 4;
    }
    return sum;
}
