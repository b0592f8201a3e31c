/* A solver plays one dealt game. It is shown the position and nothing else. */
#ifndef XSAPPER_SIM_GAME_H
#define XSAPPER_SIM_GAME_H

#include "sim/dealer.h"
#include "sim/other_solver.h"
#include "sim/tally.h"
#include "solver/solver.h"

/* One of the two is set. */
typedef struct {
    Solver *solver;
    OtherSolver *program;
} Contender;

/* Plays game `number` of a seed and adds it to the tally, but for its CPU time and its clicks. The
 * dealer is left as the game ended, and `last` is the last move. False if the contender fails or is
 * stopped. */
bool game_play(Contender contender, Dealer *dealer, uint64_t seed, int number, Tally *tally,
               Move *last, Error *error);
/* Makes the clicks, for as long as the game goes on. */
void game_make_clicks(Dealer *dealer, const MoveClicks *clicks);

#endif
