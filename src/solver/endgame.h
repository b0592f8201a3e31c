/* Exact best play over a list of arrangements: the click that goes on to win the most of them. */
#ifndef XSAPPER_SOLVER_ENDGAME_H
#define XSAPPER_SOLVER_ENDGAME_H

#include "solver/arrangements.h"

typedef struct Endgame Endgame;

typedef struct {
    int site;
    double win_probability;
} BestPlay;

/* NULL when out of memory. */
Endgame *endgame_new(void);
void endgame_free(Endgame *endgame);

/* No cell of the list may be safe in every arrangement. `first` is a site that is known to be a
 * best click, or NO_CELL. False when the search would take more than `budget` work. */
bool endgame_search(Endgame *endgame, const Arrangements *list, int first, Counter *counter,
                    int64_t budget, BestPlay *best);

#endif
