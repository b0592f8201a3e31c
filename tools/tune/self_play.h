/* Draws lessons and remarks from self-play. */
#ifndef XSAPPER_TUNE_SELF_PLAY_H
#define XSAPPER_TUNE_SELF_PLAY_H

#include "tune/open_game.h"
#include "tune/optimiser.h"

/* Plays a game with the optimiser's network, up to its loss or its endgame. With `deeper`, the
 * likelier outcomes of each guess are also valued by a look three clicks deep. */
void self_play(Optimiser *optimiser, OpenGame *game, Random deal, bool deeper);

#endif
