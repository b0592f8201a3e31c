/* What digits, flags, question marks and mines are generally shaped like. It needs no font. */
#ifndef XSAPPER_LEARN_SHAPES_H
#define XSAPPER_LEARN_SHAPES_H

#include "learn/imprint.h"
#include "vision/reader.h"

typedef struct Shapes Shapes;

/* For each tile, the likeness of its closest shape; 0 for a tile that has none. */
typedef struct {
    float to[TILE_UNREADABLE];
} Likeness;

/* NULL for a lack of memory. Release it with free(). */
Shapes *shapes_new(void);
Likeness shapes_compare(const Shapes *shapes, const Figure *figure);

/* The tile from `first` to `last` that the shape is most like. */
int likeness_best(const Likeness *likeness, int first, int last);

#endif
