/* Takes on the clone and the board that a picture shows. */
#ifndef XSAPPER_PLAY_ADOPTION_H
#define XSAPPER_PLAY_ADOPTION_H

#include "play/player_state.h"

/* `seen` is the profile whose looks the picture has, or NULL. */
bool player_adopt_clone(Player *player, const Profile *seen, Error *error);

bool player_adopt_board(Player *player, const Position *seen, Error *error);

/* Ties the way to start a new game to where the board is now. */
void player_tie_new_game(Player *player);

/* Someone has started another game, which may be only half painted over the old one. */
Turn player_change_board(Player *player, const Position *seen, Error *error);

#endif
