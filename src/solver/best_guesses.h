/* The safe cells in hand, and the guesses that would come next. */
#ifndef XSAPPER_SOLVER_BEST_GUESSES_H
#define XSAPPER_SOLVER_BEST_GUESSES_H

#include "solver/features.h"
#include "solver/information.h"
#include "solver/regions.h"

enum { SAFE_CELLS_STUDIED = 5, AREAS_STUDIED = 16 };

typedef struct {
    int site;    /* NO_CELL for some cell on a bare edge */
    double risk; /* net of 50/50s */
    double promise;
    Information information;
} RatedCell;

/* Only living cells are rated. A risk of 1 stands for none. */
typedef struct {
    const Engine *engine;
    const Probabilities *probabilities;
    const Regions *regions;
    RatedCell safe[SAFE_CELLS_STUDIED];
    int safe_count;            /* may be more than were studied */
    RatedCell guesses[RANKED]; /* the most promising, in order */
    double least_risks[2];
    double area_risks[AREAS_STUDIED]; /* the least in each */
    int nooks;
    double nook_fifty_fifties, best_nook_clear;
} BestGuesses;

/* The risks of `probabilities` and the 50/50s must be the latest. */
void best_guesses_find(BestGuesses *best_guesses, const Engine *engine,
                       const Probabilities *probabilities, const Regions *regions);
/* Returns the safe site of most promise, or NO_CELL. */
int best_guesses_describe(BestGuesses *best_guesses, float features[FEATURE_COUNT]);

#endif
