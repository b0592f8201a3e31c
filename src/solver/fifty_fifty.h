/* The chances that 50/50s will form: a pair or a 2x2 block is one when it holds the right mines,
 * and every cell that could tell its two patterns apart is a mine too. */
#ifndef XSAPPER_SOLVER_FIFTY_FIFTY_H
#define XSAPPER_SOLVER_FIFTY_FIFTY_H

#include "solver/probabilities.h"

typedef struct {
    double survival;      /* the chance of losing to no 50/50 on the frontier */
    double pairs, blocks; /* expected numbers of them */
    double certain;       /* the sum of the squares of their chances */
} FiftyFifties;

/* Finds the 50/50s on the frontier, and sets engine->fifty_fifty. The latest probabilities must
 * be exact. */
FiftyFifties fifty_fifties_survey(Engine *engine);

/* The expected number of 50/50s that a cell off the frontier is in. */
double fifty_fifties_outside(const Engine *engine, int site);

/* What a click on the frontier adds to the risk of losing. A 50/50 takes half of its games whether
 * it is sprung now or later, so that much of a cell's risk is no loss. */
static inline double fifty_fifties_net_risk(const Engine *engine, int site)
{
    double spared = engine->fifty_fifty[site] < 1 ? engine->fifty_fifty[site] / 2 : 0.5;
    double net = (engine->risk[site] - spared) / (1 - spared);
    return net > 0 ? net : 0;
}

#endif
