/* Reads a line of print in any font, LED digits among them. */
#ifndef XSAPPER_VISION_PRINT_H
#define XSAPPER_VISION_PRINT_H

#include "image/image.h"

/* The capitals are icons: a flag, a mine and a clock. */
#define PRINT_ALPHABET "0123456789abcdefghijklmnopqrstuvwxyz:/-. FMC"

enum { LONGEST_PRINT = 95 };

typedef struct {
    Rect box;
    char text[LONGEST_PRINT + 1]; /* with any icon that stands just outside the box */
    int x[LONGEST_PRINT];         /* where each character lies */
    float sureness[LONGEST_PRINT];
} Print;

void print_read(const Image *image, Rect line, Print *print);

#endif
