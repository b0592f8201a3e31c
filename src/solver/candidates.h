/* The cells that are worth a closer look as a guess. */
#ifndef XSAPPER_SOLVER_CANDIDATES_H
#define XSAPPER_SOLVER_CANDIDATES_H

#include "solver/probabilities.h"

enum { MAX_CANDIDATES = 32 };

#define DEAD_DISCOUNT 1e-3 /* puts the promise of a dead cell below that of any living one */

typedef struct {
    int site;
    double risk;
    double mines; /* expected around it, beyond those proved */
    double score; /* at first its promise, by a rule of thumb; then its chance to win */
} Candidate;

typedef struct {
    Candidate list[MAX_CANDIDATES];
    int count;
} Candidates;

/* The `most` unknown cells of most promise, best first, of those with `window` times the best or
 * more; there is always one. Dead cells come only when all are dead. For this and the next, the
 * risks of `probabilities` must be the latest. */
void candidates_list(Engine *engine, const Probabilities *probabilities, int most, double window,
                     Candidates *candidates);
Candidate candidate_at(const Engine *engine, const Probabilities *probabilities, int site);

/* Keeps the `most` best, in order. */
void candidates_add(Candidates *candidates, int most, Candidate candidate);

#endif
