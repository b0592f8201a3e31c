/* A game of the efficient style, with its options drawn by their scores, and kept move by move for
 * the fit. No guess is allowed to lose, since only won games count. */
#ifndef XSAPPER_TUNE_CLICK_GAME_H
#define XSAPPER_TUNE_CLICK_GAME_H

#include "tune/click_signals.h"
#include "tune/open_game.h"

enum { MAX_MOVES = 256 };

/* An option's score is this times its head, and it is drawn in proportion to e to that power. */
#define SHARPNESS 4.0F

typedef struct {
    ClickGraph graph;
    ClickSignals signals;
    float scores[MAX_NODES], chances[MAX_NODES]; /* 0 for a node that is no option */
    int drawn;
    /* What the move showed of each node, with a mean of 0: the change in its risk, or if it was
     * opened, whether all around it was clear less the chance of that. */
    float news[MAX_NODES];
    uint8_t is_remote[MAP_PLACES]; /* unknown, and no node */
    /* The clicks spent on each place, less what it added to the 3BV, by this move and any guesses
     * after it. The 3BV is the same however a board is played, and takes out most of the luck. */
    Plane cost;
} ClickMove;

typedef struct {
    ClickMap map;
    int count;
    ClickMove moves[MAX_MOVES];
} ClickGame;

/* The board must fit in a map's window, and have at most MAX_MOVES safe cells. */
void click_game_play(ClickGame *record, OpenGame *game, const ClickNetwork *network, Random deal);

#endif
