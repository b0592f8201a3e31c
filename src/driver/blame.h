/* Whose doing it was, when the board does what the player did not mean it to. */
#ifndef XSAPPER_DRIVER_BLAME_H
#define XSAPPER_DRIVER_BLAME_H

#include "driver/click_tracker.h"

typedef struct {
    bool blunder;
    int stray; /* the mine that went off though nobody is known to have clicked it, or NO_CELL */
} Blame;

/* A loss is ours, unless our last guess can have caused it or the user has had a hand in it. */
Blame blame_for_loss(const ClickTracker *tracker, const Reading *lost, bool user_took_part);

/* A cell that has changed since that time, and that no click of ours accounts for; or NO_CELL.
 * Where a cursor or a highlight may come and go, `only_opened` heeds new numbers alone. */
int blame_find_stray(const ClickTracker *tracker, double since, bool only_opened);

#endif
