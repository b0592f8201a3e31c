/* Sends a batch's clicks, and waits for the game to answer them. */
#ifndef XSAPPER_PLAY_SENDING_H
#define XSAPPER_PLAY_SENDING_H

#include "play/player_state.h"

/* For when a picture has shown some. */
void player_note_answers(Player *player);

/* BUTTON_NONE where the style is not to chord. */
MouseButton player_chord_button(const Player *player);

/* Only in careful play, which then plans anew. */
void player_drop_rest_of_batch(Player *player);

bool player_has_click_to_send(const Player *player);

Turn player_send_burst(Player *player, Error *error);

/* For a cell that changed unclicked. Playing on would be clicking at random. */
Turn player_refuse_stray(Player *player, int cell, Error *error);

Turn player_await_answers(Player *player, Error *error);

/* For a batch that has just been planned. */
void player_begin_batch(Player *player);

/* Begins a batch of one click. */
Turn player_send_alone(Player *player, ClickKind kind, int cell);

#endif
