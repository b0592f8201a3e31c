/* Finds what repeats in a picture, with no knowledge of its look: the first step towards a grid. */
#ifndef XSAPPER_VISION_LATTICE_H
#define XSAPPER_VISION_LATTICE_H

#include "vision/grid/edge_map.h"

enum { MIN_PITCH = 7, MAX_PITCH = 400, MOST_LATTICES = 64 };

typedef struct {
    float pitch[AXES];
    float line[AXES]; /* where one of its strongest lines lies */
    Rect extent;      /* roughly, the part that repeats */
    float weight;
} Lattice;

/* Lists the likeliest lattices, best first, and returns how many. Multiples of a true pitch are
 * among them. A board that is a small part of the picture stands out only in an area not much
 * larger than itself, so with `closely` ever smaller areas are searched too. */
int lattices_find(const EdgeMap *map, bool closely, Lattice lattices[MOST_LATTICES]);

/* Whether the two have about one pitch, and mostly one place. */
bool lattices_agree(const Lattice *a, const Lattice *b);

#endif
