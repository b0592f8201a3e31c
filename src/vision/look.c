/* Outlines and details of cells, and how they are compared. */
#include "vision/look.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"

enum {
    STEPS_IN_LEVEL = 4, /* of the stored values */
    FAINTEST_GLYPH = 16,
    FAINTEST_COLOURED_INK = 17,
};

static const float hue_weight = 0.16F; /* of each of the four points that share a hue */

/* Lines of fixed width fade as a cell grows, so an outline's contrast is fitted, within bounds. */
static const float least_gain = 0.6F, most_gain = 1.6F;
/* Rescaling takes some of the contrast out of a detail's thin lines. */
static const float least_contrast = 0.8F;

#define BRIGHTNESS(blue, green, red) (0.114F * (blue) + 0.587F * (green) + 0.299F * (red))

static float brightness(const Colour *colour)
{
    return BRIGHTNESS(colour->channel[0], colour->channel[1], colour->channel[2]);
}

/* Inlined, so that the compiler knows the count and uses vector instructions. */
static inline int dot_product(const int16_t *a, const int16_t *b, int count)
{
    int sum = 0;
#pragma GCC unroll 12
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static inline float covariance(const int16_t *a, const int16_t *b, int side)
{
    return (float)dot_product(a, b, side * side * 3 / 2) /
           (side * side * STEPS_IN_LEVEL * STEPS_IN_LEVEL);
}

/* Four neighbouring colours, channel by channel. */
typedef struct {
    Lanes blue, red, brightness;
} Quartet;

typedef int32_t WholeLanes __attribute__((vector_size(4 * sizeof(int32_t))));
typedef int16_t ValueLanes __attribute__((vector_size(4 * sizeof(int16_t))));

static inline Quartet quartet_less(const Colour *first, int step, const Colour *mean)
{
    Lanes a = first[0].lanes - mean->lanes, b = first[step].lanes - mean->lanes;
    Lanes c = first[2 * step].lanes - mean->lanes, d = first[3 * step].lanes - mean->lanes;
    Lanes blue = {a[0], b[0], c[0], d[0]}, green = {a[1], b[1], c[1], d[1]};
    Lanes red = {a[2], b[2], c[2], d[2]};
    return (Quartet){blue, red, BRIGHTNESS(blue, green, red)};
}

static inline void store_values(Lanes levels, int16_t *values)
{
    WholeLanes steps = __builtin_convertvector(levels * (float)STEPS_IN_LEVEL, WholeLanes);
    ValueLanes narrow = __builtin_convertvector(steps, ValueLanes);
    memcpy(values, &narrow, sizeof narrow);
}

/* Takes two rows of four points at a time, which share two hues. */
static inline __attribute__((always_inline)) Tone pack(const Colour *colours, int side, int step,
                                                       int stride, int16_t *values)
{
    Colour sum = {0};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x += 4) {
            const Colour *at = &colours[(y * stride + x) * step];
            sum.lanes += at[0].lanes + at[step].lanes + (at[2 * step].lanes + at[3 * step].lanes);
        }
    Tone tone = {.mean.lanes = sum.lanes / (float)(side * side)};
    int16_t *hues = &values[side * side];
    for (int y = 0; y < side; y += 2)
        for (int x = 0; x < side; x += 4, hues += 4) {
            Quartet top = quartet_less(&colours[(y * stride + x) * step], step, &tone.mean);
            Quartet low = quartet_less(&colours[((y + 1) * stride + x) * step], step, &tone.mean);
            store_values(top.brightness, &values[y * side + x]);
            store_values(low.brightness, &values[(y + 1) * side + x]);
            Lanes light = top.brightness + low.brightness;
            Lanes blue = top.blue + low.blue - light, red = top.red + low.red - light;
            Lanes left = {blue[0], red[0], blue[2], red[2]};
            Lanes right = {blue[1], red[1], blue[3], red[3]};
            store_values(hue_weight * (left + right), hues);
        }
    tone.variance = covariance(values, values, side);
    return tone;
}

float colour_distance(const Colour *a, const Colour *b)
{
    Lanes apart = a->lanes - b->lanes, squares = apart * apart;
    return (squares[0] + squares[1] + squares[2]) * (1.0F / CHANNELS);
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

/* Brightness, which JPEG keeps sharp, or else a hue that is strong enough to last. */
static int ink_strength(uint32_t pixel, uint32_t ground)
{
    if (pixel == ground)
        return 0;
    int blue = abs(pixel_channel(pixel, 0) - pixel_channel(ground, 0));
    int green = abs(pixel_channel(pixel, 1) - pixel_channel(ground, 1));
    int red = abs(pixel_channel(pixel, 2) - pixel_channel(ground, 2));
    return max_int((blue + 2 * green + red) / 4, max_int(blue, red) / 2);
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

/* The mean of the colours that are nearly the brightest. A few are passed over: rescaling can raise
 * light blotches in a chequer, which would make the rest of it ink. */
static Colour light_colour(const Colour *colours, int count)
{
    enum { PASSED_OVER_ONE_IN = 6 };
    const float nearly = 12;
    int histogram[LEVELS] = {0}, brightest = LEVELS - 1;
    for (int i = 0; i < count; i++)
        histogram[clamp_int((int)brightness(&colours[i]), 0, LEVELS - 1)]++;
    for (int above = histogram[brightest]; PASSED_OVER_ONE_IN * above < count;)
        above += histogram[--brightest];
    Colour sum = {0};
    int summed = 0;
    for (int i = 0; i < count; i++)
        if (fabsf(brightness(&colours[i]) - brightest) <= nearly) {
            colour_add(&sum, &colours[i], 1);
            summed++;
        }
    Colour mean = {0};
    colour_add(&mean, &sum, 1.0F / summed);
    return mean;
}

/* What the ink takes from the ground in all, and in `depth` the most brightness at one point. */
static Colour sum_ink(const Colour *colours, int count, const Colour *ground, float *depth)
{
    const float faintest_fringe = 6;
    Colour taken = {0};
    *depth = 0;
    for (int i = 0; i < count; i++)
        if (colour_distance(&colours[i], ground) > faintest_fringe * faintest_fringe) {
            colour_add(&taken, ground, 1);
            colour_add(&taken, &colours[i], -1);
            float darker = brightness(ground) - brightness(&colours[i]);
            *depth = darker > *depth ? darker : *depth;
        }
    return taken;
}

/* The ink's hue at full strength, so that thin strokes and thick ones give the same. JPEG washes
 * the colour out of thin ones, so any clear tint counts for much. */
static Colour ink_hue(Colour taken)
{
    const float no_tint = 0.06F, clear_tint = 0.2F, worth_of_tint = 0.55F;
    float most = fmaxf(fmaxf(taken.channel[0], taken.channel[1]), fmaxf(taken.channel[2], 1));
    float least = fminf(fminf(taken.channel[0], taken.channel[1]), taken.channel[2]);
    float tint = fminf(1 - least / most, 1);
    float clearness = fmaxf(fminf((tint - no_tint) / (clear_tint - no_tint), 1), 0);
    float shown = worth_of_tint * clearness + (1 - worth_of_tint) * tint;
    Colour hue;
    for (int c = 0; c < CHANNELS; c++)
        hue.channel[c] = (LEVELS - 1) * shown * (most - taken.channel[c]) / (most - least + 1);
    return hue;
}

/* Bands of the ink's hue, of how deep the ink is, and of the ground's colour. */
static void draw_colours(const Image *part, Colour *colours)
{
    enum { SIDE = MAX_RESAMPLED_SIDE, SMOOTHING = 2 /* pixels, which turns a chequer grey */ };
    enum { HUE_ROWS = 8, DEPTH_ROWS = 2 };
    const float deep = 110;
    int columns = min_int(part->width, SIDE), rows = min_int(part->height, SIDE);
    Box whole = {0, 0, part->width, part->height};
    Colour smooth[SIDE * SIDE];
    float blur = fmaxf(1, (float)SMOOTHING * columns / part->width), depth;
    resample(part, &(Resampling){whole, columns, rows, blur, whole, NULL}, smooth);
    Colour ground = light_colour(smooth, columns * rows), shade = {0};
    Colour taken = sum_ink(smooth, columns * rows, &ground, &depth);
    Colour hue = depth < FAINTEST_COLOURED_INK ? ground : ink_hue(taken);
    colour_add(&shade, &ground, depth < FAINTEST_COLOURED_INK ? 1 : 1 - fminf(depth / deep, 1));
    for (int i = 0; i < DETAIL_SIDE * DETAIL_SIDE; i++) {
        int row = i / DETAIL_SIDE;
        colours[i] = row < HUE_ROWS ? hue : row < HUE_ROWS + DEPTH_ROWS ? shade : ground;
    }
}

float detail_ground(const Detail *detail)
{
    return brightness(&detail->tone.mean) +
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
        draw_glyph(&part, colours);
    else if (match == MATCH_COLOUR)
        draw_colours(&part, colours);
    else
        resample(image, &(Resampling){window, DETAIL_SIDE, DETAIL_SIDE, 1, cell, NULL}, colours);
    soften(colours);
    detail->tone = pack(colours, DETAIL_SIDE, 1, DETAIL_SIDE, detail->values);
    draw_sketch(detail);
}

/* How two outlines' mean colours differ, in the units of their values. */
typedef struct {
    float light, hue[2];
} Offsets;

static Offsets offsets_between(const Outline *a, const Outline *b)
{
    Colour apart = a->tone.mean;
    colour_add(&apart, &b->tone.mean, -1);
    float light = brightness(&apart), hue_unit = 4 * hue_weight * STEPS_IN_LEVEL;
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
