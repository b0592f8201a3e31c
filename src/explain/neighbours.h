/* A cell's neighbours of one kind. */
#ifndef XSAPPER_EXPLAIN_NEIGHBOURS_H
#define XSAPPER_EXPLAIN_NEIGHBOURS_H

#include "board/position.h"

int covered_neighbours(const Position *position, int cell, int covered[MAX_NEIGHBOURS]);
int number_neighbours(const Position *position, int cell, int numbers[MAX_NEIGHBOURS]);
/* How many may lie beyond a cut side. */
int neighbours_out_of_view(const Position *position, int cell);
/* Whether a covered cell touches a number. All the others share one probability. */
bool cell_on_frontier(const Position *position, int cell);

#endif
