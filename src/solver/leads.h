/* The leads of a position: the safe cells in hand, and the guesses that would come next. */
#ifndef XSAPPER_SOLVER_LEADS_H
#define XSAPPER_SOLVER_LEADS_H

#include "solver/features.h"
#include "solver/prospect.h"
#include "solver/terrain.h"

enum { SAFE_CELLS_STUDIED = 5, AREAS_STUDIED = 16 };

typedef struct {
    int site;    /* NO_CELL for some cell on a bare edge */
    double risk; /* net of traps */
    double promise;
    Prospect prospect;
} Lead;

/* Only living cells are leads. A risk of 1 stands for none. */
typedef struct {
    const Engine *engine;
    const Census *census;
    const Terrain *terrain;
    Lead safe[SAFE_CELLS_STUDIED];
    int safe_count;       /* may be more than were studied */
    Lead guesses[RANKED]; /* the most promising, in order */
    double least_risks[2];
    double area_risks[AREAS_STUDIED]; /* the least in each */
    int nooks;
    double nook_traps, best_nook_clear;
} Leads;

/* The risks of `census` and the traps must be the latest. */
void leads_find(Leads *leads, const Engine *engine, const Census *census, const Terrain *terrain);
/* Sets their features. Returns the most promising safe site, or NO_CELL. */
int leads_describe(Leads *leads, float features[FEATURE_COUNT]);

#endif
