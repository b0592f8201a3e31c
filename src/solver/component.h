/* A component: numbers that are linked by the unknown cells they share, and the count of the ways
 * to satisfy them.
 *
 * Cells that touch the same numbers form a group. Groups are filled one after another, and partial
 * arrangements that leave the same needs on the numbers still in play are merged into one state.
 * So the cost follows the width of the cut, not the length of the frontier. A state has a tally
 * for each count of mines so far. Tallies are sums of products of whole numbers: one is zero
 * exactly when no arrangement leads to it, which is what makes a proof of a zero risk. */
#ifndef XSAPPER_SOLVER_COMPONENT_H
#define XSAPPER_SOLVER_COMPONENT_H

#include "solver/counter.h"

extern const double CHOOSE[MAX_NEIGHBOURS + 1][MAX_NEIGHBOURS + 1];

enum { TALLY_CHUNK = 8 };

/* Clears whole chunks, so there must be room for one more. A call costs more than most of these. */
static inline void tallies_clear(double *tallies, int count)
{
    memset(tallies, 0, TALLY_CHUNK * sizeof(double));
    if (count > TALLY_CHUNK)
        memset(tallies, 0, count * sizeof(double));
}

/* `count` is at least 1. */
static inline void tallies_add(double *to, double ways, const double *from, int count)
{
    do
        *to++ += ways * *from++;
    while (--count > 0);
}

/* Readies a counter, zeroed or used before, for these constraints. False when out of memory; it is
 * to be freed either way. */
bool counter_fit(Counter *counter, Constraints *constraints);
void counter_free(Counter *counter);

/* Finds the component of a live number that is not visited yet, and counts it if that takes no more
 * than `budget` work. The constraints must be propagated. False when no arrangement satisfies it.
 */
bool component_count(Counter *counter, int number, int64_t budget, Component *component);

static inline const double *component_ways(const Counter *counter, const Component *component)
{
    return counter->tallies + component->last_tally;
}

/* Where the caller puts the weight of one arrangement with `fewest` to `most` mines, scaled so that
 * all arrangements together weigh about 1, before it calls component_weigh. */
static inline double *component_weights(Counter *counter, const Component *component)
{
    return counter->onward + component->last_tally;
}

/* Sets the risk of every group. */
void component_weigh(Counter *counter, const Component *component);
/* The same, with all arrangements alike. */
void component_weigh_evenly(Counter *counter, const Component *component);

static inline bool risk_is_certain(double risk)
{
    return risk * (1 - risk) <= 0;
}

/* A probability from the weights for and against, which is 1 only when none is against. */
static inline double risk_from(double mined, double clear)
{
    const double below_one = 1 - 0x1p-53;
    double risk = mined / (mined + clear);
    return clear > 0 && risk > below_one ? below_one : risk;
}

#endif
