/* The solver: from a position to what is proved, how likely the rest is, and the best move. It sees
 * only the position, treats flags as covered cells, and counts its budgets in work, so the same
 * position always gets the same move. */
#ifndef XSAPPER_SOLVER_SOLVER_H
#define XSAPPER_SOLVER_SOLVER_H

#include "base/error.h"
#include "board/position.h"
#include "board/rules.h"
#include "solver/move.h"

const char *effort_name(Effort effort);

typedef struct {
    Effort effort;
    FirstClick first_click;
    /* Unless NULL, asked every few milliseconds of a long move. If it says yes, the call returns
     * NULL with ERROR_STOPPED, and the solver can be used again. */
    bool (*interrupted)(void *context);
    void *context;
    bool brisk; /* an analysis searches no further than a plan does, so as to keep up with a game */
} SolverSettings;

typedef enum { VERDICT_OPEN, VERDICT_SAFE, VERDICT_MINED, VERDICT_UNCERTAIN } Verdict;

typedef struct {
    bool exact;                /* false: probabilities are estimates, and more may be provable */
    const uint8_t *verdicts;   /* a Verdict for each cell; safe and mined are always proved */
    const double *probability; /* of a mine, for each covered cell */
    Move move;
} Analysis;

/* What a player needs in order to go on, at far less cost than an analysis. */
typedef struct {
    Move move;
    const int *safe; /* covered cells proved safe so far, flagged ones too; none with a guess */
    int safe_count;
    const int *mined; /* cells proved to be mines so far */
    int mined_count;
} Plan;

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
 * succeeded, with just these cells opened since. Stops at the first safe cells that it proves. The
 * guesses are those of solver_plan. */
const Plan *solver_plan_after(Solver *solver, const Position *position, const int *opened,
                              int count, Error *error);

#endif
