/* Finds what may be lines of print, in any colour on any ground. */
#ifndef XSAPPER_VISION_PRINT_LINES_H
#define XSAPPER_VISION_PRINT_LINES_H

#include "image/image.h"

enum { MOST_PRINT_LINES = 48 };

typedef struct {
    Rect area, board; /* the board is left out, and the lines nearest to it come first */
    int contrast;     /* the least step between two pixels that counts as a glyph's edge */
    int tallest;
} PrintSearch;

/* Returns how many lines there are. A box that is filled by its print counts as one. */
int print_lines_find(const Image *image, const PrintSearch *search, Rect lines[MOST_PRINT_LINES]);

/* In pixels, along both axes together; 0 for two that touch. */
int rect_gap(Rect a, Rect b);

#endif
