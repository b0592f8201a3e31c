/* How few clicks a board needs, for one who knows where its mines lie. Both take a cleared board: a
 * position in which the mines are covered, and every other cell shows its number. */
#ifndef XSAPPER_SOLVER_FEWEST_CLICKS_H
#define XSAPPER_SOLVER_FEWEST_CLICKS_H

#include "board/position.h"

/* The 3BV: the fewest clicks with no chord. With `seen`, an earlier position of the same game, just
 * the part that was then left. */
bool fewest_plain_clicks(const Position *cleared, const Position *seen, int *clicks, Error *error);
/* With flags and chords. It is the best that a seeded search finds, so the board can be cleared in
 * so many clicks, and seldom in fewer. */
bool fewest_clicks(const Position *cleared, int *clicks, Error *error);

#endif
