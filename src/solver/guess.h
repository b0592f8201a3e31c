/* Chooses a cell when none is safe. */
#ifndef XSAPPER_SOLVER_GUESS_H
#define XSAPPER_SOLVER_GUESS_H

#include "board/rules.h"
#include "solver/endgame.h"
#include "solver/move.h"
#include "solver/tie_break.h"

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
    TieBreak tie_break;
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
    Regions regions;
    Recollections recollections;
} Guesser;

/* As counter_fit. */
bool guesser_fit(Guesser *guesser, Engine *engine, Style style, FirstClick first_click);
void guesser_free(Guesser *guesser);

/* The probabilities are of the engine's constraints, in which everything provable is settled and
 * every safe cell is open. `thorough` allows a search too long to make at every move of a game.
 * Overwrites the risks. */
Move guesser_choose(Guesser *guesser, const Probabilities *probabilities, bool thorough);

/* Its steps. A site that is sure to be a best click, or NO_CELL: */
int guesser_forced_site(Guesser *guesser, const Probabilities *probabilities);
/* and the best play, if it is within reach. `first` is such a site, or NO_CELL. */
bool guesser_search(Guesser *guesser, const Probabilities *probabilities, int first, Reach reach,
                    BestPlay *best);

/* Prepares to score clicks in the constraints as they stand. */
Lookahead guesser_look(Guesser *guesser);

#endif
