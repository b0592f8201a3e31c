/* What one cell is taken for. */
#ifndef XSAPPER_VISION_MATCH_H
#define XSAPPER_VISION_MATCH_H

#include "clone/theme.h"

/* A cell that is read with no more confidence than this is worth a person's look. */
#define DOUBTFUL_CONFIDENCE 0.5F

typedef struct {
    Tile tile;
    float confidence; /* 0 when unreadable */
    float strain;     /* the distance to a theme's nearest sample; 1 is the most that is allowed */
} Match;

#endif
