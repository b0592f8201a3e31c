/* The player: looks, thinks and clicks until the game on a screen is over. */
#ifndef XSAPPER_PLAY_PLAYER_H
#define XSAPPER_PLAY_PLAYER_H

#include "play/settings.h"

Player *player_new(const PlayerSettings *settings, Error *error);
void player_free(Player *player);

/* Plays the game on screen to its end, or a new one if that is over. The report is filled in on
 * failure too. With no_guess it succeeds with RESULT_STOPPED at the first guess. */
bool player_play(Player *player, GameReport *report, Error *error);
/* After the last game: closes the dialogs that follow it. */
void player_finish(Player *player);
/* The window as it was last seen; NULL if it never was. */
const Image *player_last_picture(const Player *player);
/* The position that the last clicks were planned on. */
const Position *player_last_position(const Player *player);
/* After a failure: the picture that could not be read or could not be right, else NULL. */
const Image *player_bad_picture(const Player *player);

#endif
