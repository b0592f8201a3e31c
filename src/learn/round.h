/* One game of a lesson, from its first open cell to its end. */
#ifndef XSAPPER_LEARN_ROUND_H
#define XSAPPER_LEARN_ROUND_H

#include "learn/table.h"
#include "solver/solver.h"

typedef enum {
    OUTCOME_LOST,      /* or it ended in a way that taught nothing */
    OUTCOME_SHOWN,     /* lost on purpose, to see the mines */
    OUTCOME_WON,       /* by opening cells alone */
    OUTCOME_FLAGGED,   /* every safe cell was open, and the game went on until it had its flags */
    OUTCOME_ABANDONED, /* time ran out */
} Outcome;

typedef struct {
    /* Set by the caller. */
    Table *table;
    Solver *solver;
    bool show_mines;  /* step on a mine as soon as enough of them are proved */
    int mines_to_win; /* the game is known to be won when only so many cells are covered; or 0 */
    double deadline;
    unsigned hovered; /* a bit for each tile that has been seen under the pointer */

    /* Set by round_play. */
    Outcome outcome;
    int mines;         /* of a game that was won, else MINES_UNKNOWN */
    int steps;         /* how often the board was seen in play */
    Position position; /* the last board that was certainly in play, with its frame and looks */
    Image frame;
    int *looks;
} Round;

/* Fails when the board breaks the rules of Minesweeper. */
bool round_play(Round *round, Error *error);
void round_free(Round *round);

#endif
