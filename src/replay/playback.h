/* Plays inputs on a recording's layout, by the rules of the game. */
#ifndef XSAPPER_REPLAY_PLAYBACK_H
#define XSAPPER_REPLAY_PLAYBACK_H

#include "replay/recording.h"

typedef struct {
    const Recording *recording;
    Position position; /* what the player sees */
    Cell *numbers;     /* what each cell with no mine would show */
    bool *questioned;
    int *opened; /* every open cell, in the order in which they opened */
    int opened_count;
    int exploded; /* or NO_CELL */
} Playback;

/* The recording must outlive it. Call playback_free whatever the result. */
bool playback_init(Playback *playback, const Recording *recording, Error *error);
void playback_free(Playback *playback);
void playback_rewind(Playback *playback);

bool playback_is_won(const Playback *playback);
bool playback_is_over(const Playback *playback);
/* The covered cells that an input would try to open, before any 0 spreads. */
int playback_targets(const Playback *playback, PlayerInput input, int targets[MAX_NEIGHBOURS]);
/* Returns whether anything changed. */
bool playback_apply(Playback *playback, PlayerInput input);

/* 3BV: the openings, and the numbers that touch none. The fewest left clicks that clear a board. */
typedef struct {
    int all, solved;
} ThreeBv;
bool playback_3bv(const Playback *playback, ThreeBv *count, Error *error);

#endif
