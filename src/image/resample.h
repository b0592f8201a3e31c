/* Shrinks or enlarges a part of a picture whose corners need not lie on whole pixels. */
#ifndef XSAPPER_IMAGE_RESAMPLE_H
#define XSAPPER_IMAGE_RESAMPLE_H

#include "image/image.h"

enum { CHANNELS = 3, LEVELS = 256, MAX_RESAMPLED_SIDE = 64 };

typedef struct {
    float x, y, width, height;
} Box;

static inline bool box_holds_middle_of(Box box, Box other)
{
    float x = other.x + other.width / 2, y = other.y + other.height / 2;
    return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
}

typedef float Lanes __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float))));

/* Blue, green and red, from 0 to 255. The fourth lane, which means nothing, lets the processor
 * work on all three at once. */
typedef union {
    float channel[CHANNELS + 1];
    Lanes lanes;
} Colour;

static inline void colour_add(Colour *sum, const Colour *colour, float weight)
{
    sum->lanes += weight * colour->lanes;
}

static inline int pixel_channel(uint32_t pixel, int channel)
{
    return (int)(pixel >> (8 * channel) & 0xff);
}

static inline int median_level(const int histogram[LEVELS], int count)
{
    int level = 0;
    for (int below = histogram[0]; 2 * below < count;)
        below += histogram[++level];
    return level;
}

static inline int pixel_brightness(uint32_t pixel)
{
    return (pixel_channel(pixel, 0) + 2 * pixel_channel(pixel, 1) + pixel_channel(pixel, 2)) / 4;
}

/* The whole pixels nearest to the box, less those outside the picture; at least one. */
Rect box_pixels(Box box, const Image *image);

typedef struct {
    Box window;
    int columns, rows; /* of the result, at most MAX_RESAMPLED_SIDE */
    float blur;        /* each value averages this many of the result's steps; 1 is sharp */
    Box clip;          /* nothing outside it is looked at */
    /* What stands for all that lies outside the clip. With none, the nearest inside does. */
    const Colour *ground;
} Resampling;

/* Writes columns * rows colours, row by row. */
void resample(const Image *image, const Resampling *how, Colour *out);

#endif
