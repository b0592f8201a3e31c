/* The chances that 50/50s will form: a pair or a 2x2 block is one when it holds the right mines,
 * and every cell that could tell its two patterns apart is a mine too. Cells are taken as
 * independent, so these are rough. */
#ifndef XSAPPER_SOLVER_TRAPS_H
#define XSAPPER_SOLVER_TRAPS_H

#include "solver/census.h"

typedef struct {
    double pair_survival; /* the chance of losing to no pair on the frontier */
    double blocks;        /* expected numbers of traps */
    double tight_blocks;  /* those with three or four cells on the frontier */
    double nooks;         /* those off the frontier */
} Traps;

/* Each adds the share of one cell. The risks of `census` must be the latest. */
void traps_add_frontier(Traps *traps, const Engine *engine, const Census *census, int site,
                        int group_size);
void traps_add_nook(Traps *traps, const Engine *engine, const Census *census, int site);

#endif
