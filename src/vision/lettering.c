/* Reads small print. */
#include "vision/lettering.h"
bool font_load(Font *font, const Theme *theme, Error *error)
{
    (void)theme;
    (void)error;
    *font = (Font){0};
    return true;
}
void font_free(Font *font)
{
    *font = (Font){0};
}
void lettering_read(const Font *font, const Image *image, Rect area, Contrast contrast,
                    TakeLine *take, void *context)
{
    (void)font;
    (void)image;
    (void)area;
    (void)contrast;
    (void)take;
    (void)context;
}
