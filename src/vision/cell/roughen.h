/* What Qt makes of a tile at a fractional scale. */
#ifndef XSAPPER_VISION_ROUGHEN_H
#define XSAPPER_VISION_ROUGHEN_H

#include "vision/cell/detail.h"

enum { MOST_ROUGH_DETAILS = 12, LARGEST_ROUGH_SIDE = 112 };

/* Writes the tile's detail, before any line is doubled, at each scale and place at which Qt would
 * begin from a picture of this size, and returns how many there are. */
int roughen_tile(const Image *tile, const Theme *theme, Detail details[MOST_ROUGH_DETAILS]);

typedef struct {
    Image image; /* of `pixels` */
    Box cell;    /* on whole pixels, and right to about one */
    uint32_t pixels[LARGEST_ROUGH_SIDE * LARGEST_ROUGH_SIDE];
} Undoubled;

/* Copies a cell without the lines that Qt doubled. False when it has none. */
bool roughen_undouble(const Image *image, Box cell, Undoubled *out);

#endif
