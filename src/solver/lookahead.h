/* Scores a guess by imagining each number that it may show, counting the position that results,
 * and judging that. */
#ifndef XSAPPER_SOLVER_LOOKAHEAD_H
#define XSAPPER_SOLVER_LOOKAHEAD_H

#include "solver/network.h"

enum { MAX_CANDIDATES = 32 };

/* How far and wide to look. */
typedef struct {
    int candidates;
    double window; /* a candidate's promise is at least this share of the best */
    /* So many candidates are looked at more deeply, if they score over this share of the best. */
    int rivals;
    double closest;
    /* There, a position is followed further if it is likelier than this: by its best safe cell,
     * or else by so many guesses. */
    double safe_chance, guess_chance;
    int replies;
} Breadth;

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

/* The state of one choice. */
typedef struct {
    Engine *engine;
    const Network *network;
    Breadth breadth;
    int64_t work_limit;
    Terrain *terrain;
    double best_value; /* of any position judged so far */
} Lookahead;

/* The `most` unknown cells of most promise, best first; there is always one. Dead cells come only
 * when all are dead. The risks of `census` must be the latest. */
void lookahead_list(const Lookahead *lookahead, const Census *census, int most,
                    Candidates *candidates);
Candidate lookahead_candidate(const Engine *engine, const Census *census, int site);

/* Scores candidates against an exact census, and returns the best. Overwrites the risks. */
Candidate lookahead_choose(Lookahead *lookahead, const Census *census, Candidates *candidates);

/* Returns the chance that a site is safe with `mines` around it beyond those proved, and unless
 * that is 0, sets the outlook then. Overwrites the risks. */
double lookahead_glimpse(Lookahead *lookahead, const Census *census, int site, int mines,
                         Outlook *outlook);

#endif
