/* The first steps with an unknown window: finds its board, makes sure that it answers as a
 * Minesweeper does, and learns how its cells lie and what a covered one looks like. */
#ifndef XSAPPER_LEARN_OPENING_H
#define XSAPPER_LEARN_OPENING_H

#include "learn/table.h"

typedef struct {
    bool by_game; /* the game opens an area itself */
    int cell;     /* the one that was clicked */
} Opening;

/* Leaves the table one click into a new game. A window with no grid gets no click and no key. */
bool opening_make(Opening *opening, Table *table, const Action *new_game, Error *error);

#endif
