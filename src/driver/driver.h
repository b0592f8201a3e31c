/* Watches a game's window and acts on it, for play, overlay and learn alike: frames, the wait for
 * a board at rest, clicks on cells, and dialogs. Every wait is bounded. */
#ifndef XSAPPER_DRIVER_DRIVER_H
#define XSAPPER_DRIVER_DRIVER_H

#include "screen/screen.h"
#include "vision/grid.h"

/* The caller sets `screen`, and whichever other settings it needs. */
typedef struct {
    GameScreen *screen;
    double patience;     /* for how long frames, clicks and actions outwait a blocked screen */
    bool clears_dialogs; /* and close the game's dialogs meanwhile */
    /* Whether `frame` shows a dialog inside the window, which `dismiss` closes. May be NULL. */
    bool (*shows_dialog)(const void *context);
    const void *context;
    const Action *dismiss;
    Grid board; /* where it last lay; no columns until one was seen */

    const Image *frame;    /* the last grab, which belongs to the screen */
    bool dialog_met;       /* one was closed since the caller last cleared this */
    bool drawn_dialog_met; /* ever, of those inside the window */
} Driver;

double driver_now(const Driver *driver);
/* Both are false once the screen has ended. The second returns early when the picture changes. */
bool driver_rest(const Driver *driver, double seconds, Error *error);
bool driver_wait(const Driver *driver, double seconds, bool *changed, Error *error);

/* Brings `frame` up to date. */
ScreenStatus driver_grab(Driver *driver, Error *error);

/* Changes with the frame's pixels in the area, or in all of it if that is empty. */
uint64_t driver_fingerprint(const Driver *driver, Rect area);

typedef enum { ANSWER_AWAITED, ANSWER_SEEN, ANSWER_FAILED } Answer;

typedef struct {
    double quiet;        /* for this long nothing is drawn on a game at rest */
    double longest;      /* after which a restless game is taken as it is */
    Rect area;           /* where drawing counts; if it is empty, everywhere */
    bool trusts_reports; /* any report of drawing counts, and no pixels are compared */
    /* If not NULL it sees every frame, and until it is content the wait lasts `answer_seconds`. */
    Answer (*look_for_answer)(void *context, Error *error);
    void *context;
    double answer_seconds;
} Settling;

/* Waits for the game to come to rest, and leaves its picture in `frame`. */
ScreenStatus driver_settle(Driver *driver, const Settling *settling, Error *error);

/* BUTTON_NONE only moves the pointer. A click that a dialog has blocked is not made after it. */
ScreenStatus driver_click(Driver *driver, Rect cell, MouseButton button, Error *error);
bool driver_glide(const Driver *driver, Rect cell, double seconds, Error *error);
/* Takes the pointer just off the board, where it lights up no cell, if the window has room. */
ScreenStatus driver_park(Driver *driver, Error *error);
bool driver_can_park(const Driver *driver);
/* Presses a profile's key or button. It needs a frame, and for a button by the board, `board`. */
ScreenStatus driver_act(Driver *driver, const Action *action, Error *error);
/* Ties a click in the window's pixels to the board, if it is near enough to be part of the same
 * page, so that it follows when that is zoomed or scrolled. */
Action driver_tie_to_board(const Driver *driver, Action action);

bool driver_has_dialog(const Driver *driver);
/* Asks the topmost to close, and does not wait for that. */
void driver_close_dialog(Driver *driver);
/* Returns once no dialog with a window of its own is left. */
bool driver_clear_dialogs(Driver *driver, Error *error);

#endif
