/* One game of a lesson, from its first open cell to its end. */
#ifndef XSAPPER_LEARN_LESSON_GAME_H
#define XSAPPER_LEARN_LESSON_GAME_H

#include "learn/lesson_board.h"
#include "solver/solver.h"

/* A frame with the look of each cell. It starts zeroed, and owns both. */
typedef struct {
    Image frame;
    int *looks;
} Exhibit;

typedef struct {
    /* Set by the caller. */
    LessonBoard *board;
    Solver *solver;
    bool shows_mine; /* try the right button and step on a mine, as soon as one is proved */
    double deadline;

    /* Set by lesson_game_play. */
    bool ended; /* and was not just left */
    bool lost_on_purpose;
    int mines;        /* of a board that was seen cleared, else MINES_UNKNOWN */
    bool needs_flags; /* a mine still went off on that board */
    int steps;        /* how many boards were certainly in play */
    Exhibit believed; /* the last of them */
} LessonGame;

/* Fails when the game breaks the rules of Minesweeper. */
bool lesson_game_play(LessonGame *game, Error *error);

bool exhibit_keep(Exhibit *exhibit, const Image *frame, const int *looks, int cells, Error *error);
void exhibit_free(Exhibit *exhibit);

#endif
