/* The evaluation of a position: the position summed up in figures, from which its value is
 * judged. */
#ifndef XSAPPER_SOLVER_EVALUATION_H
#define XSAPPER_SOLVER_EVALUATION_H

#include "solver/features.h"
#include "solver/probabilities.h"
#include "solver/regions.h"

typedef struct {
    /* The chance to survive the next click and the 50/50s in sight. */
    double survival;
    bool decided;  /* nothing is left to learn, so `survival` is the chance to win */
    int safe_site; /* the safe and living site of most promise, or NO_CELL */
    float features[FEATURE_COUNT];
} Evaluation;

/* The probabilities must be exact, and their risks the latest. The regions may be a few clicks
 * old. */
void evaluation_of(Engine *engine, const Probabilities *probabilities, const Regions *regions,
                   Evaluation *evaluation);

#endif
