/* Scraps of a window that tell why it shows no board: a pause, a start screen, other cells. */
#ifndef XSAPPER_VISION_SIGNS_H
#define XSAPPER_VISION_SIGNS_H

#include "clone/theme.h"
#include "image/image.h"

typedef struct {
    Sign sign;
    Image picture;
} SignSample;

typedef struct {
    SignSample *samples;
    int count;
} Signs;

/* Call signs_free whatever this returns. */
bool signs_load(Signs *signs, const Theme *theme, Error *error);
void signs_free(Signs *signs);

/* Any sign that the picture shows, at the sign's own scale: either those of a dialog, or all the
 * others. */
bool signs_find(const Signs *signs, bool dialogs, const Image *image, Sign *sign);

#endif
