/* The chances that 50/50s will form: a pair or a 2x2 block is a trap when it holds the right mines,
 * and every cell that could tell its two patterns apart is a mine too. */
#ifndef XSAPPER_SOLVER_TRAPS_H
#define XSAPPER_SOLVER_TRAPS_H

#include "solver/census.h"

typedef struct {
    double survival;      /* the chance of losing to no trap on the frontier */
    double pairs, blocks; /* expected numbers of them */
    double certain;       /* the sum of the squares of their chances */
} Traps;

/* Finds the traps on the frontier, and sets engine->trap. The census must be exact, and its risks
 * the latest. */
Traps traps_survey(Engine *engine, const Census *census);

/* The expected number of traps that a cell off the frontier is in. */
double traps_outside(const Engine *engine, const Census *census, int site);

/* What a click on the frontier adds to the risk of losing. A trap takes half of its games whether
 * it is sprung now or later, so that much of a cell's risk is no loss. */
static inline double traps_net_risk(const Engine *engine, int site)
{
    double spared = engine->trap[site] < 1 ? engine->trap[site] / 2 : 0.5;
    double net = (engine->risk[site] - spared) / (1 - spared);
    return net > 0 ? net : 0;
}

#endif
