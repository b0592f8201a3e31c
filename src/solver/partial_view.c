/* Between the cells in view and the board that the solver is given. */
#include "solver/partial_view.h"

#include <math.h>
#include <stdlib.h>

void partial_view_free(PartialView *view)
{
    position_free(&view->whole);
    free(view->verdicts);
    free(view->probability);
    free(view->listed);
    *view = (PartialView){0};
}

static int cell_of_whole(const PartialView *view, const Position *seen, int cell)
{
    return (cell / seen->width + position_is_cut(seen, SIDE_ABOVE)) * view->whole.width +
           cell % seen->width + position_is_cut(seen, SIDE_LEFT);
}

bool partial_view_widen(PartialView *view, const Position *seen, Error *error)
{
    partial_view_free(view);
    size_t size = position_size(seen);
    int width = seen->width + position_is_cut(seen, SIDE_LEFT) + position_is_cut(seen, SIDE_RIGHT);
    int height =
        seen->height + position_is_cut(seen, SIDE_ABOVE) + position_is_cut(seen, SIDE_BELOW);
    if (!position_init(&view->whole, width, height, seen->cut ? MINES_UNKNOWN : seen->mines, error))
        return false;
    view->verdicts = malloc(size);
    view->probability = malloc(size * sizeof *view->probability);
    view->listed = malloc(size * sizeof *view->listed);
    if (!view->verdicts || !view->probability || !view->listed)
        return OUT_OF_MEMORY(error);
    for (int cell = 0; cell < position_size(seen); cell++)
        if (seen->cells[cell] != CELL_UNKNOWN)
            view->whole.cells[cell_of_whole(view, seen, cell)] = seen->cells[cell];
    return true;
}

static int list_cells(const PartialView *view, const Position *seen, Verdict verdict, int *list)
{
    int count = 0;
    for (int cell = 0; cell < position_size(seen); cell++)
        if (view->verdicts[cell] == verdict)
            list[count++] = cell;
    return count;
}

/* The solver's own choice stands if it is in view; otherwise the safest cell that is. An unknown
 * cell may be open already, so no chance of winning is given. */
static Move choose_move(const PartialView *view, const Position *seen, Move preferred)
{
    if (view->plan.safe_count > 0)
        return (Move){MOVE_SAFE, view->plan.safe[0], 0, NOT_SEARCHED, GUESS_SAFEST};
    Move move = {MOVE_NONE, NO_CELL, 0, NOT_SEARCHED, GUESS_SAFEST};
    for (int cell = 0; cell < position_size(seen); cell++) {
        if (view->verdicts[cell] != VERDICT_UNCERTAIN || seen->cells[cell] == CELL_UNKNOWN)
            continue;
        double risk = view->probability[cell];
        if (preferred.kind == MOVE_GUESS && preferred.cell == cell_of_whole(view, seen, cell))
            return (Move){MOVE_GUESS, cell, risk, NOT_SEARCHED, GUESS_LOOK_AHEAD};
        if (move.kind == MOVE_NONE || risk < move.risk)
            move = (Move){MOVE_GUESS, cell, risk, NOT_SEARCHED, GUESS_SAFEST};
    }
    return move;
}

void partial_view_narrow(PartialView *view, const Position *seen, const Analysis *of_whole)
{
    /* Only a proved cell has a probability of 0 or 1. */
    const double least_doubt = 1e-3;
    for (int cell = 0; cell < position_size(seen); cell++) {
        int same = cell_of_whole(view, seen, cell);
        double risk = of_whole->probability[same];
        bool unknown = seen->cells[cell] == CELL_UNKNOWN;
        view->verdicts[cell] = unknown ? VERDICT_UNCERTAIN : of_whole->verdicts[same];
        view->probability[cell] = unknown ? fmin(fmax(risk, least_doubt), 1 - least_doubt) : risk;
    }
    int safe = list_cells(view, seen, VERDICT_SAFE, view->listed);
    int mined = list_cells(view, seen, VERDICT_MINED, view->listed + safe);
    view->plan = (Plan){.safe = view->listed,
                        .safe_count = safe,
                        .mined = view->listed + safe,
                        .mined_count = mined};
    view->plan.move = choose_move(view, seen, of_whole->move);
    view->analysis = (Analysis){
        .verdicts = view->verdicts, .probability = view->probability, .move = view->plan.move};
}
