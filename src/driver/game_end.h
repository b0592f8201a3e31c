/* Tells how a game has ended when its endings are not known. Such a game may show its mines on a
 * win, open every cell on a loss, draw mines that cannot be read, or hide the board. So the last
 * picture is judged by what was clicked. */
#ifndef XSAPPER_DRIVER_GAME_END_H
#define XSAPPER_DRIVER_GAME_END_H

#include "driver/click_tracker.h"

typedef enum {
    END_NOT_SEEN,
    END_WON,
    END_LOST,
    END_SEEMS_WON,  /* but only a few cells that cannot be read speak for it */
    END_SEEMS_LOST, /* mines show, but under none of our clicks */
} GameEnd;

/* `planned` is the position that the last clicks were chosen on. */
GameEnd game_end_judge(const ClickTracker *tracker, const Position *planned, const Reading *reading,
                       bool has_dialog);

/* Whether every covered cell in sight can be a mine. */
bool game_end_is_cleared(const ClickTracker *tracker, const Reading *reading);

#endif
