/* One look at the game, and what is done about it. */
#ifndef XSAPPER_PLAY_TURN_H
#define XSAPPER_PLAY_TURN_H

#include "play/player_state.h"

Turn player_take_turn(Player *player, Error *error);

#endif
