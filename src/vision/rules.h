/* The likeliest reading of a board that some layout of mines fits. A cell that stays in doubt
 * becomes unreadable, which takes a constraint away and adds none. */
#ifndef XSAPPER_VISION_RULES_H
#define XSAPPER_VISION_RULES_H

#include "vision/cell/match.h"

typedef struct {
    float of[TILE_UNREADABLE + 1]; /* probabilities */
    int look; /* cells that look alike share one, below the number of cells, and pool evidence */
} Likelihoods;

/* `board` gives the size and the cut sides, and takes the cells and any further side that the
 * numbers show to be cut. False when no reading near the
 * likeliest fits the rules, or when memory ran out. */
bool rules_read(Position *board, const Likelihoods *cells, Match *matches);

Cell cell_of_tile(Tile tile);

#endif
