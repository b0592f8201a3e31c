/* A game's result with most of its luck taken out. Its mean is the true win rate, however good the
 * network is, and its variance a small part of that of wins and losses. */
#ifndef XSAPPER_TUNE_TRIAL_SCORE_H
#define XSAPPER_TUNE_TRIAL_SCORE_H

#include "tune/open_game.h"

/* Plays a deal in the game's style. Each guess is also tried on `boards` - 1 other boards. */
double trial_score(OpenGame *game, Random deal, int boards);

#endif
