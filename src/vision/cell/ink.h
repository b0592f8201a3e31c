/* Redraws the ink of a cell for themes whose print does not scale with their cells. Both functions
 * write DETAIL_SIDE rows of as many colours. */
#ifndef XSAPPER_VISION_INK_H
#define XSAPPER_VISION_INK_H

#include "vision/cell/tone.h"

enum { DETAIL_SIDE = 16 };

/* The glyph, centred and at a common size. */
void ink_draw_glyph(const Image *part, Colour *colours);
/* Bands of the ink's hue, of how deep the ink is, and of the ground's colour. */
void ink_draw_colours(const Image *part, Colour *colours);

#endif
