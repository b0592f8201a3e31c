/* The chance that several cells are all as claimed. Cells of one component are weighed together and
 * exactly, by its links; different components and the cells outside are taken as independent, which
 * they are but for the count of mines. */
#ifndef XSAPPER_SOLVER_PATTERN_H
#define XSAPPER_SOLVER_PATTERN_H

#include "solver/probabilities.h"

enum { MAX_PATTERN_CELLS = 2 * MAX_NEIGHBOURS + 1 };

/* What is claimed of the cells of one group. */
typedef struct {
    const Group *group;
    int cells, mines;
} Claim;

typedef struct {
    const Engine *engine;
    double rest; /* the chance of what is claimed off the frontier */
    int count;
    Claim claims[MAX_PATTERN_CELLS]; /* in the order in which the groups were filled */
} Pattern;

/* The latest probabilities must be exact. */
void pattern_begin(Pattern *pattern, const Engine *engine);
/* Claims a site, once. One beyond the border counts as a mine. */
void pattern_claim(Pattern *pattern, int site, bool mine);
double pattern_chance(const Pattern *pattern);

#endif
