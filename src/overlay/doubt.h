/* Telling a new position from a game caught in the middle of drawing one. */
#ifndef XSAPPER_OVERLAY_DOUBT_H
#define XSAPPER_OVERLAY_DOUBT_H

#include "board/position.h"

/* Whether `seen` had better be looked at again before it replaces `before`, which may be zeroed. */
bool position_is_doubtful(const Position *before, const Position *seen, bool button_down);
/* Whether the solver would see any difference. */
bool position_same_but_flags(const Position *a, const Position *b);

#endif
