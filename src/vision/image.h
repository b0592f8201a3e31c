/* A picture in memory. */
#ifndef XSAPPER_VISION_IMAGE_H
#define XSAPPER_VISION_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { MAX_IMAGE_PIXELS = 50 * 1000 * 1000 };

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    int width, height;
    int stride;       /* pixels from one row to the next */
    uint32_t *pixels; /* 0x00RRGGBB, as cairo's RGB24; the top byte means nothing */
} Image;

bool image_init(Image *image, int width, int height, Error *error);
void image_free(Image *image);

/* Whether these bytes begin as a PNG or JPEG file does. */
bool image_has_signature(const void *bytes, size_t size);
/* PNG or JPEG. A damaged or oversized picture is ERROR_INVALID, refused before allocating. */
bool image_decode(Image *image, const void *bytes, size_t size, Error *error);
bool image_load(Image *image, const char *path, Error *error);
bool image_save_png(const Image *image, const char *path, Error *error);

#endif
