/* The start of a game. */
#ifndef XSAPPER_SOLVER_OPENING_H
#define XSAPPER_SOLVER_OPENING_H

#include "board/rules.h"
#include "solver/chart.h"

/* The best site to open on a wholly covered board. */
int opening_first_click(const Chart *chart, FirstClick rule);

#endif
