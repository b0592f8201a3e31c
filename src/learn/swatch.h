/* A cell's picture at one fixed size, whatever the pitch, as brightness and two colour axes. */
#ifndef XSAPPER_LEARN_SWATCH_H
#define XSAPPER_LEARN_SWATCH_H

#include <math.h>

#include "image/image.h"

enum { SWATCH_SIDE = 32 };

/* Luma runs from 0 to 255. The colour axes count for less, as JPEG smears them. */
typedef struct {
    float luma, blue, red;
} Shade;

typedef struct {
    Shade at[SWATCH_SIDE][SWATCH_SIDE];
} Swatch;

static inline Shade shade_of(uint32_t pixel)
{
    float red = pixel >> 16 & 255, green = pixel >> 8 & 255, blue = pixel & 255;
    float luma = 0.299F * red + 0.587F * green + 0.114F * blue;
    return (Shade){luma, 0.4F * (blue - luma), 0.55F * (red - luma)};
}

/* sum + weight * shade */
static inline Shade shade_add(Shade sum, Shade shade, float weight)
{
    return (Shade){sum.luma + weight * shade.luma, sum.blue + weight * shade.blue,
                   sum.red + weight * shade.red};
}

static inline float shade_distance(Shade a, Shade b)
{
    Shade step = shade_add(a, b, -1);
    return sqrtf(step.luma * step.luma + step.blue * step.blue + step.red * step.red);
}

/* The cell lies wholly within the image. */
void swatch_take(Swatch *swatch, const Image *image, Rect cell);

/* The commonest shade: the ground on which any glyph is drawn. */
Shade swatch_face(const Swatch *swatch);

/* Whether anything is drawn in its middle, a dither aside. */
bool swatch_is_inked(const Swatch *swatch);

/* Whether two lossless swatches show one tile. With `any_backdrop` they may differ by an even
 * tint, as a translucent tile does over different parts of a picture. */
bool swatch_alike(const Swatch *a, const Swatch *b, bool any_backdrop);

#endif
