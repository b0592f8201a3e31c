/* Settles a close choice between guesses by looking further, just where that may change it. */
#ifndef XSAPPER_SOLVER_TIE_BREAK_H
#define XSAPPER_SOLVER_TIE_BREAK_H

#include "solver/lookahead.h"

typedef struct {
    int rivals;     /* so many candidates take part, */
    double closest; /* if they score over this share of the best */
    double doubt;   /* how far a position's value may move, as a share of it */
    double rarest;  /* a number less likely than this is not followed */
    double trust;   /* in what is found further on, against the network's first word */
    /* Time goes by need: the chance to win that must be in question, for each cell of the frontier,
     * since a look costs as the frontier's length. */
    double price;
} TieBreak;

/* Scores the candidates, and returns the best. If there was a tie break, only the rivals are left
 * in the list. */
Candidate tie_break_hold(Lookahead *lookahead, const TieBreak *tie_break,
                         const Probabilities *probabilities, Candidates *candidates);

#endif
