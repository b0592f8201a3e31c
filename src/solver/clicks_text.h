/* The clicks of a move, in words. */
#ifndef XSAPPER_SOLVER_CLICKS_TEXT_H
#define XSAPPER_SOLVER_CLICKS_TEXT_H

#include <stdbool.h>

#include "solver/move.h"

enum { CLICKS_TEXT_SIZE = 160 };

static inline bool clicks_end_in_chord(const MoveClicks *clicks)
{
    return clicks->count > 0 && clicks->list[clicks->count - 1].action == ACTION_CHORD;
}

/* Such as "Flag 3,4 and 3,5, then chord 2,4", for one click or more. Returns `text`. */
char *clicks_text(const MoveClicks *clicks, int width, char text[CLICKS_TEXT_SIZE]);

#endif
