/* Another program as a solver: it is sent positions as text, and answers each with a line of JSON,
 * as `xsapper solve --stream --json` does. */
#ifndef XSAPPER_SIM_OTHER_SOLVER_H
#define XSAPPER_SIM_OTHER_SOLVER_H

#include "sim/dealer.h"
#include "sim/dialogue.h"
#include "solver/solver.h"

typedef struct OtherSolver OtherSolver;

/* The longest line is set by the size of the board. */
OtherSolver *other_solver_start(DialogueSettings settings, BoardSize size, Error *error);
/* Returns its CPU seconds. Harmless on NULL. */
double other_solver_end(OtherSolver *program);

/* Its answer to what the dealer shows, checked to be a move that changes the board. */
const Plan *other_solver_plan(OtherSolver *program, const Dealer *dealer, Error *error);

#endif
