/* Names a cell of a picture, as the rest of the reader asks for it. */
#ifndef XSAPPER_VISION_CELL_MATCH_H
#define XSAPPER_VISION_CELL_MATCH_H

#include "vision/cell/tileset.h"

/* As tileset_match_afresh, for a cell that is as the game drew it, but at once for pixels that
 * were met before. */
Match cell_match_exactly(Tileset *tileset, const Image *image, Box cell, bool lost);
/* The same, but a doubtful cell may lie a little away from where it is said to, or be scaled. */
Match cell_match(Tileset *tileset, const Image *image, Box cell, bool lost);

#endif
