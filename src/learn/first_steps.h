/* The first steps with an unknown window: finds its board, makes sure that it answers as a
 * Minesweeper does, and learns how its cells lie and what a covered one looks like. */
#ifndef XSAPPER_LEARN_FIRST_STEPS_H
#define XSAPPER_LEARN_FIRST_STEPS_H

#include "learn/lesson_board.h"

typedef struct {
    bool by_game; /* the game opens an area itself */
    int cell;     /* the one that was clicked */
} FirstMove;

/* Leaves the board one click into a new game. A window with no grid gets no click and no key. */
bool first_steps_take(FirstMove *first, LessonBoard *board, Error *error);

#endif
