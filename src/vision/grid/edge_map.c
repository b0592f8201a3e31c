/* Pixels two apart are compared, which is blind to a chequer of single pixels. */
#include "vision/grid/edge_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BAND = 8, QUAD = 4 /* pixels at once */, TREND_RADIUS = 8 };
enum { STRONGEST_STEP = 30 }; /* levels; so that faint lines count beside bold glyphs */

typedef uint8_t Bytes __attribute__((vector_size(QUAD * sizeof(uint32_t)), aligned(1), may_alias));
typedef int Words __attribute__((vector_size(QUAD * sizeof(int)), aligned(sizeof(int))));

static inline Words edges_between(const uint32_t *before, const uint32_t *after)
{
    Bytes a = *(const Bytes *)before, b = *(const Bytes *)after;
    Bytes falls = (Bytes)(a > b), step = ((a - b) & falls) | ((b - a) & ~falls);
    Bytes is_strong = (Bytes)(step > STRONGEST_STEP);
    Words steps = (Words)((step & ~is_strong) | (is_strong & STRONGEST_STEP));
    return (steps & 0xff) + (steps >> 8 & 0xff) + (steps >> 16 & 0xff);
}

static int bands_of(int lines)
{
    return (lines + BAND - 1) / BAND;
}

static void sum_row(const EdgeMap *map, int y)
{
    const Image *image = map->image;
    const uint32_t *row = image_row(image, y);
    const uint32_t *above = image_row(image, max_int(y - 1, 0));
    const uint32_t *below = image_row(image, min_int(y + 1, image->height - 1));
    int *across = &map->sums[ACROSS][(size_t)(y / BAND + 1) * image->width];
    if (y % BAND == 0)
        memcpy(across, across - image->width, image->width * sizeof *across);
    for (int x = 1; x + QUAD < image->width; x += QUAD)
        *(Words *)&across[x] += edges_between(&row[x - 1], &row[x + 1]);
    int *down = &map->sums[DOWN][(size_t)y * (bands_of(image->width) + 1)];
    for (int x = 0; x < image->width; x += BAND, down++) {
        Words sum = {0};
        if (x + BAND <= image->width)
            sum = edges_between(&above[x], &below[x]) +
                  edges_between(&above[x + QUAD], &below[x + QUAD]);
        down[1] = down[0] + sum[0] + sum[1] + sum[2] + sum[3];
    }
}

bool edge_map_make(EdgeMap *map, const Image *image)
{
    *map = (EdgeMap){image,
                     {calloc((size_t)(bands_of(image->height) + 1) * image->width, sizeof(int)),
                      calloc((size_t)(bands_of(image->width) + 1) * image->height, sizeof(int))}};
    for (int y = 0; map->sums[ACROSS] && map->sums[DOWN] && y < image->height; y++)
        sum_row(map, y);
    return map->sums[ACROSS] && map->sums[DOWN];
}

void edge_map_free(EdgeMap *map)
{
    free(map->sums[ACROSS]);
    free(map->sums[DOWN]);
    *map = (EdgeMap){0};
}

/* The few long edges of a window's frame would outweigh all the cells. */
static void clip_peaks(float *ridges, int length)
{
    const float most_deviations = 1.5F;
    float squares = 0;
    for (int at = 0; at < length; at++)
        squares += ridges[at] * ridges[at];
    float limit = most_deviations * sqrtf(squares / length);
    for (int at = 0; at < length; at++)
        ridges[at] = ridges[at] > limit ? limit : ridges[at] < -limit ? -limit : ridges[at];
}

void edge_map_ridges(const EdgeMap *map, Rect area, int axis, float *ridges)
{
    bool down = axis == DOWN;
    int length = down ? area.height : area.width, first = down ? area.x : area.y;
    ptrdiff_t step = down ? bands_of(map->image->width) + 1 : 1;
    ptrdiff_t band_step = down ? 1 : map->image->width;
    const int *start = map->sums[axis] + (down ? area.y : area.x) * step;
    const int *from = start + first / BAND * band_step;
    const int *to = start + bands_of(first + (down ? area.width : area.height)) * band_step;
    for (int at = 0, low = 0, high = 0, sum = 0; at < length; at++) {
        for (; high < length && high <= at + TREND_RADIUS; high++)
            sum += to[high * step] - from[high * step];
        for (; low < at - TREND_RADIUS; low++)
            sum -= to[low * step] - from[low * step];
        ridges[at] = to[at * step] - from[at * step] - (float)sum / (high - low);
    }
    clip_peaks(ridges, length);
    clip_peaks(ridges, length);
}
