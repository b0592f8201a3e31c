/* Scores a guess by imagining each number that it may show, counting the position that results, and
 * judging that. Every call overwrites the risks, and needs exact probabilities. */
#ifndef XSAPPER_SOLVER_LOOKAHEAD_H
#define XSAPPER_SOLVER_LOOKAHEAD_H

#include "solver/candidates.h"
#include "solver/network.h"

/* How far a position is followed when the network's word for it is not enough. */
typedef struct {
    int clicks; /* in all, with the one that led to it; less than MAX_NESTING */
    /* Later positions are followed too if more than this is at stake: by their best safe cell, */
    double safe_stake;
    /* or else by so many guesses. */
    double guess_stake;
    int replies;
    double reply_window;
} Depth;

/* What a position of some chance has at stake. */
static inline double stake_of(double chance, Judgement judgement)
{
    return chance * judgement.value * judgement.unrest;
}

/* Clicks in another order lead to the same position, so the latest are remembered. */
enum { RECOLLECTIONS = 1024 };
typedef struct {
    uint64_t look, key;
    Wide arrangements;
    double value;
} Recollection;

typedef struct {
    uint64_t look; /* counts the choices */
    Recollection positions[RECOLLECTIONS];
} Recollections;

/* The state of one choice. */
typedef struct {
    Engine *engine;
    const Network *network;
    Depth depth;
    int64_t work_limit;
    Regions *regions;
    Recollections *recollections;
    uint64_t key;      /* of the clicks that are being imagined */
    double best_value; /* of any position judged so far */
} Lookahead;

/* The numbers that a click may show, each less the mines proved. */
typedef struct {
    int count; /* 0 if the click was given up as hopeless */
    struct {
        int mines;
        double chance;
        Judgement judgement;
    } numbers[MAX_NEIGHBOURS + 1];
} Forecast;

/* Scores candidates one click ahead, and returns the best. Those that fall below `margin` times the
 * best may be left with too low a score. `forecasts` is NULL, or gets one for each. */
Candidate lookahead_score(Lookahead *lookahead, const Probabilities *probabilities,
                          Candidates *candidates, double margin, Forecast *forecasts);

/* The value of the position in which a site shows `mines`, by looking further than the judgement
 * of it. */
double lookahead_follow(Lookahead *lookahead, const Probabilities *probabilities, int site,
                        int mines, Judgement judgement);

/* Returns the chance that a site is safe and shows `mines`, and unless that is 0, sets the
 * evaluation then. */
double lookahead_glimpse(Lookahead *lookahead, const Probabilities *probabilities, int site,
                         int mines, Evaluation *evaluation);

#endif
