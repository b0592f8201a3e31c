/* One game of a lesson, from its first open cell to its end. */
#ifndef XSAPPER_LEARN_ROUND_H
#define XSAPPER_LEARN_ROUND_H

#include "learn/record.h"

typedef enum {
    AIM_WIN,
    AIM_MINES, /* step on a mine, as soon as a few are proved */
    AIM_MARKS, /* try the right button first */
} Aim;

typedef enum {
    OUTCOME_LOST,      /* or it ended in a way that taught nothing */
    OUTCOME_SHOWN,     /* lost on purpose, as the aim was */
    OUTCOME_WON,       /* by opening cells alone */
    OUTCOME_UNFLAGGED, /* every safe cell was open, and the game still went on */
    OUTCOME_ABANDONED, /* time ran out, or a menu is in the way */
} Outcome;

typedef struct {
    /* Set by the caller. */
    Aim aim;
    int mines_to_win; /* the game is known to be won when only so many cells are covered; or 0 */
    double deadline;

    /* Set by round_play. */
    Outcome outcome;
    int mines;       /* of a board that was cleared, else MINES_UNKNOWN */
    int steps;       /* how many boards were certainly in play */
    Record believed; /* the last of them */

    Table *table;
    Solver *solver;
    Record pending;
    unsigned hovered; /* a bit for each tile that has been seen under the pointer */
} Round;

/* Call round_free whatever this returns. */
bool round_init(Round *round, Table *table, Error *error);
void round_free(Round *round);

/* Fails when the game breaks the rules of Minesweeper. */
bool round_play(Round *round, Error *error);

#endif
