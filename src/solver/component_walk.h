/* Finds a component's numbers, and its groups in the order in which they are to be filled. */
#ifndef XSAPPER_SOLVER_COMPONENT_WALK_H
#define XSAPPER_SOLVER_COMPONENT_WALK_H

#include "solver/counter.h"

/* Of a live number that is not visited yet. Takes its members and groups from the pools. */
void component_walk(Counter *counter, int number, Component *component);

#endif
