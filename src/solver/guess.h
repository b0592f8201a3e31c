/* Chooses a cell when none is safe. */
#ifndef XSAPPER_SOLVER_GUESS_H
#define XSAPPER_SOLVER_GUESS_H

#include "solver/contest.h"
#include "solver/endgame.h"
#include "solver/solver.h"

/* When to search to the end. */
typedef struct {
    int arrangements;
    int64_t budget;
} Reach;

/* All that an effort stands for. */
typedef struct {
    Reach reach;
    int candidates;
    double window; /* as for candidates_list */
    Contest contest;
    Depth depth;
    const Network *network;
    bool book; /* whether to play from the opening book */
} Style;

Style style_of(Effort effort);

typedef struct {
    Engine *engine;
    Style style;
    FirstClick first_click;
    Arrangements arrangements;
    Endgame *endgame;
    Terrain terrain;
} Guesser;

/* As counter_fit. */
bool guesser_fit(Guesser *guesser, Engine *engine, Style style, FirstClick first_click);
void guesser_free(Guesser *guesser);

/* The census is of the engine's chart, in which everything provable is settled and every safe
 * cell is open. `thorough` allows a search too long to make at every move of a game.
 * Overwrites the risks. */
Move guesser_choose(Guesser *guesser, const Census *census, bool thorough);

/* Its steps. A site that is sure to be a best click, or NO_CELL: */
int guesser_forced_site(Guesser *guesser, const Census *census);
/* and the best play, if it is within reach. `first` is such a site, or NO_CELL. */
bool guesser_search(Guesser *guesser, const Census *census, int first, Reach reach, BestPlay *best);

/* Prepares to score clicks in the chart as it stands. */
Lookahead guesser_look(Guesser *guesser);

#endif
