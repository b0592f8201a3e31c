/* Proofs, by ever dearer means: one number, two numbers, a component, the whole board. */
#ifndef XSAPPER_SOLVER_DEDUCE_H
#define XSAPPER_SOLVER_DEDUCE_H

#include "solver/census.h"

typedef enum {
    DEDUCED_SOME,
    DEDUCED_ALL,        /* nothing more follows, and the census is of the chart as it stands */
    DEDUCED_IMPOSSIBLE, /* no arrangement fits; the chart is spoilt */
} Deduced;

/* Adds cells that have opened to the chart. False if one of them is a proved mine. */
bool deduce_open(Chart *chart, const Position *position, const int *cells, int count);

/* Settles more sites, by the cheapest means that settles any. */
Deduced deduce_step(Engine *engine, Census *census);
/* Settles all that can be settled, and takes the census. False when no arrangement fits. */
bool deduce_all(Engine *engine, Census *census);

/* The same, short of the census and of components that are slow to count. */
bool deduce_locally(Engine *engine);

#endif
