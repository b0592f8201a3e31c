/* A square of colours as its mean and its differences from that: the brightness of each point, then
 * two values for the hue of each four points, because JPEG keeps no more of it than that. All is
 * inline, so that the compiler knows the square's side and uses vector instructions. */
#ifndef XSAPPER_VISION_TONE_H
#define XSAPPER_VISION_TONE_H

#include <string.h>

#include "image/resample.h"

enum { STEPS_IN_LEVEL = 4 /* of the stored values */ };

static const float hue_weight = 0.16F; /* of each of the four points that share a hue */

typedef struct {
    Colour mean;
    float variance; /* about the mean, in levels squared */
} Tone;

#define BRIGHTNESS(blue, green, red) (0.114F * (blue) + 0.587F * (green) + 0.299F * (red))

static inline float colour_brightness(const Colour *colour)
{
    return BRIGHTNESS(colour->channel[0], colour->channel[1], colour->channel[2]);
}

/* The mean square difference of the channels. */
static inline float colour_distance(const Colour *a, const Colour *b)
{
    Lanes apart = a->lanes - b->lanes, squares = apart * apart;
    return (squares[0] + squares[1] + squares[2]) * (1.0F / CHANNELS);
}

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
static inline __attribute__((always_inline)) Tone tone_pack(const Colour *colours, int side,
                                                            int step, int stride, int16_t *values)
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

#endif
