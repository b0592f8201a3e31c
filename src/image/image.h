/* A picture in memory. */
#ifndef XSAPPER_IMAGE_IMAGE_H
#define XSAPPER_IMAGE_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"
#include "base/rect.h"

enum { MAX_IMAGE_PIXELS = 50 * 1000 * 1000, MAX_IMAGE_SIDE = 32767 };

typedef struct {
    int width, height;
    int stride;       /* pixels from one row to the next */
    uint32_t *pixels; /* 0x00RRGGBB, as cairo's RGB24; the top byte means nothing */
} Image;

static inline uint32_t *image_row(const Image *image, int y)
{
    return image->pixels + (ptrdiff_t)y * image->stride;
}

/* A part that lies wholly within the picture. It shares the pixels, and is not freed. */
static inline Image image_view(const Image *image, Rect part)
{
    return (Image){part.width, part.height, image->stride, image_row(image, part.y) + part.x};
}

/* Makes a black picture. */
bool image_init(Image *image, int width, int height, Error *error);
/* Leaves the image zeroed; harmless on one that already is. */
void image_free(Image *image);
/* Makes `copy`, which is zeroed or holds an earlier picture, equal to `original`. */
bool image_copy(Image *copy, const Image *original, Error *error);
/* Draws `part`, which must fit, with its top left corner at x,y. */
void image_paste(Image *image, int x, int y, const Image *part);

/* Whether these bytes begin as a PNG, JPEG, WebP, GIF, BMP or TIFF file does. */
bool image_has_signature(const void *bytes, size_t size);
/* The right way up. A damaged picture is ERROR_INVALID; so is an oversized one, before decoding. */
bool image_decode(Image *image, const void *bytes, size_t size, Error *error);
/* As image_decode; the error names the file. */
bool image_load(Image *image, const char *path, Error *error);
bool image_write_png(const Image *image, FILE *file, Error *error);
bool image_save_png(const Image *image, const char *path, Error *error);

#endif
