/* A position with cut sides or unknown cells is solved as a larger one, with a line of unknown
 * cells beyond each cut side. Nothing is then claimed of a cell that is not in plain view. */
#ifndef XSAPPER_SOLVER_PARTIAL_VIEW_H
#define XSAPPER_SOLVER_PARTIAL_VIEW_H

#include "solver/analysis.h"

/* Starts zeroed. */
typedef struct {
    Position whole; /* what the solver is asked */
    uint8_t *verdicts;
    double *probability;
    int *listed;
    Analysis analysis;
    Plan plan;
} PartialView;

/* Makes `whole`. */
bool partial_view_widen(PartialView *view, const Position *seen, Error *error);
/* Makes the analysis and the plan of what is seen, from the analysis of `whole`. */
void partial_view_narrow(PartialView *view, const Position *seen, const Analysis *of_whole);
void partial_view_free(PartialView *view);

#endif
