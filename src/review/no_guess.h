/* Whether a board can be won by proofs alone. */
#ifndef XSAPPER_REVIEW_NO_GUESS_H
#define XSAPPER_REVIEW_NO_GUESS_H

#include "replay/playback.h"

/* Sets `start` to a first click after which no guess is needed, or to NO_CELL if there is none. */
bool no_guess_start(Playback *playback, int *start, Error *error);

#endif
