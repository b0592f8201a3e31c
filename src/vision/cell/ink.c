/* The shape and the colour of the ink in a cell. */
#include "vision/cell/ink.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"

enum { FAINTEST_GLYPH = 16, FAINTEST_COLOURED_INK = 17 };

/* A large glyph can take over half of the rim, and so the median; but only the ground is flat. */
static int ground_level(const int histogram[LEVELS], int count)
{
    int median = median_level(histogram, count), commonest = median;
    if (2 * histogram[median] >= count)
        return median;
    for (int level = 0; level < LEVELS; level++)
        if (histogram[level] > histogram[commonest])
            commonest = level;
    return 3 * histogram[commonest] > count ? commonest : median;
}

/* The colour of the ground along the picture's sides. */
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
        colour |= (uint32_t)ground_level(histograms[c], count) << (8 * c);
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

void ink_draw_glyph(const Image *part, Colour *colours)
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
        histogram[clamp_int((int)colour_brightness(&colours[i]), 0, LEVELS - 1)]++;
    for (int above = histogram[brightest]; PASSED_OVER_ONE_IN * above < count;)
        above += histogram[--brightest];
    Colour sum = {0};
    int summed = 0;
    for (int i = 0; i < count; i++)
        if (fabsf(colour_brightness(&colours[i]) - brightest) <= nearly) {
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
            float darker = colour_brightness(ground) - colour_brightness(&colours[i]);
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

void ink_draw_colours(const Image *part, Colour *colours)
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
