/* The solver plays one dealt game. It is shown the position and nothing else. */
#ifndef XSAPPER_SIM_GAME_H
#define XSAPPER_SIM_GAME_H

#include "sim/dealer.h"
#include "sim/tally.h"
#include "solver/solver.h"

/* Plays game `number` of a seed and adds it to the tally, but for its CPU time. The dealer is left
 * as the game ended, and `last` is the last move. False if the solver fails or is stopped. */
bool game_play(Solver *solver, Dealer *dealer, uint64_t seed, int number, Tally *tally, Move *last,
               Error *error);

#endif
