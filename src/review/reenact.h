/* From the notes on a game to its recording. */
#ifndef XSAPPER_REVIEW_REENACT_H
#define XSAPPER_REVIEW_REENACT_H

#include "replay/recording.h"
#include "review/chronicle.h"

/* Fails for a board that is cut, and for a loss that shows no fatal mine. The recording is to be
 * freed whatever the result. */
bool reenact_game(const Chronicle *chronicle, Recording *recording, Error *error);

#endif
