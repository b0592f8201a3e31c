/* Turns the solver's plan into the clicks to send before the board is read again. */
#ifndef XSAPPER_PLAY_BATCH_H
#define XSAPPER_PLAY_BATCH_H

#include "driver/click_tracker.h"
#include "solver/solver.h"

typedef struct {
    bool flag_all;    /* flag each mine as it is proved */
    bool flag_to_win; /* flag every mine once nothing else is left */
    bool one_flag;    /* at most, since it may not be wanted */
    bool try_mark;    /* a right click on a safe cell comes first, to see what it does */
    bool chord;       /* chords, and their flags, may be used */
} BatchStyle;

typedef struct {
    Click *clicks;
    int count, next;
    uint8_t *roles; /* for each cell, while planning */
    int cells;
} Batch;

/* Sizes a zeroed or used batch for a board, and empties it. */
bool batch_reset(Batch *batch, int cells, Error *error);
void batch_free(Batch *batch);
void batch_clear(Batch *batch);

/* Also notes the proved mines in the tracker. An empty batch means that the game is won. */
void batch_plan(Batch *batch, ClickTracker *tracker, const Plan *plan, BatchStyle style);
/* After a win: the board with a number in every cell that is no mine, by the mines noted. False if
 * those are not all known. `cleared` is zeroed, and the caller frees it. */
bool batch_cleared_board(const ClickTracker *tracker, Position *cleared);
void batch_of_one(Batch *batch, ClickKind kind, int cell);

#endif
