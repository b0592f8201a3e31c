/* The solver: from a position to what is proved, how likely the rest is, and the best move. It sees
 * only the position, treats flags as covered cells, and counts its budgets in work, so the same
 * position always gets the same move. */
#ifndef XSAPPER_SOLVER_SOLVER_H
#define XSAPPER_SOLVER_SOLVER_H

#include "base/error.h"
#include "board/position.h"
#include "board/rules.h"
#include "solver/analysis.h"

const char *effort_name(Effort effort);
const char *style_name(PlayStyle style);
const char *action_name(MoveAction action);

typedef struct {
    Effort effort;
    FirstClick first_click;
    /* Unless NULL, asked every few milliseconds of a long move. If it says yes, the call returns
     * NULL with ERROR_STOPPED, and the solver can be used again. */
    bool (*interrupted)(void *context);
    void *context;
    bool brisk; /* an analysis searches no further than a plan does, so as to keep up with a game */
    /* The efficient style makes the same guesses. It heeds flags, and its safe move is to a cell
     * that its clicks open. */
    PlayStyle style;
} SolverSettings;

/* A solver is for one thread. It owns its results, which last until the next call on it. */
typedef struct Solver Solver;

Solver *solver_new(const SolverSettings *settings, Error *error);
void solver_free(Solver *solver);

/* Both return NULL with ERROR_INVALID, naming the numbers that conflict, when no arrangement of
 * mines fits. With MINES_UNKNOWN they prove what holds for any count and estimate the rest. Any
 * position may follow any other; one that continues the last is quickest. */
const Analysis *solver_analyse(Solver *solver, const Position *position, Error *error);
const Plan *solver_plan(Solver *solver, const Position *position, Error *error);

/* For a review. The last call analysed `position` and gave a guess; `cell` is uncertain.
 * RATED_BY_NOTHING unless that analysis was exact and of a whole board. */
Rating solver_rate(Solver *solver, const Position *position, int cell);

/* For a dealer, whose positions need no checking: `position` is that of the last call, which
 * succeeded, with just these cells opened since. In the default style it stops at the first safe
 * cells that it proves. The guesses are those of solver_plan. */
const Plan *solver_plan_after(Solver *solver, const Position *position, const int *opened,
                              int count, Error *error);

#endif
