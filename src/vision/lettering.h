/* Reads the digits and slashes in lines of small print, dark on light or light on dark. */
#ifndef XSAPPER_VISION_LETTERING_H
#define XSAPPER_VISION_LETTERING_H

#include "clone/theme.h"
#include "vision/image.h"

typedef struct Glyph Glyph;

typedef struct {
    Glyph *glyphs;
    int count;
} Font;

/* From the theme's [glyphs]. Call font_free whatever this returns. */
bool font_load(Font *font, const Theme *theme, Error *error);
void font_free(Font *font);

/* How far the print stands out. Faint print can be told from noise only in a lossless picture. */
typedef enum { CONTRAST_CLEAR, CONTRAST_FAINT, CONTRAST_COUNT } Contrast;

/* The text holds digits, '/', '-', a space between words, and '?' for all else. */
typedef void TakeLine(void *context, const char *text, Rect place);

void lettering_read(const Font *font, const Image *image, Rect area, Contrast contrast,
                    TakeLine *take, void *context);

#endif
