/* Chooses a cell when none is safe. */
#ifndef XSAPPER_SOLVER_GUESS_H
#define XSAPPER_SOLVER_GUESS_H

#include "solver/census.h"
#include "solver/solver.h"

typedef struct Guesser Guesser;

/* NULL when out of memory. */
Guesser *guesser_new(const SolverSettings *settings);
void guesser_free(Guesser *guesser);

/* The census is of the engine's chart, which holds `position` with everything provable settled.
 * `thorough` allows a search too long to make at every move of a game. Overwrites the risks. */
Move guesser_choose(Guesser *guesser, Engine *engine, const Census *census,
                    const Position *position, bool thorough);

#endif
