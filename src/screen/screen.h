/* A game's window as a player knows it: a picture, a mouse and a keyboard. The X11 one sends
 * nothing that could reach another window; unit tests put a fake in its place.
 * Coordinates are those of the last frame. */
#ifndef XSAPPER_SCREEN_SCREEN_H
#define XSAPPER_SCREEN_SCREEN_H

#include "base/error.h"
#include "clone/profile.h"
#include "image/image.h"

/* With the last two, the error says why. */
typedef enum {
    SCREEN_DONE,
    SCREEN_BLOCKED, /* nothing was done, for a reason that may pass: covered, minimised, resized */
    SCREEN_ENDED,   /* the game or the display is gone, or the user asked us to stop */
} ScreenStatus;

typedef struct GameScreen GameScreen;
struct GameScreen {
    /* The frame belongs to the screen, and lasts until the next grab. */
    ScreenStatus (*grab)(GameScreen *screen, const Image **frame, Error *error);
    /* Returns when the picture may differ from the last grab, or after `seconds`. Never BLOCKED.
     * Not every end of a blockage shows as a change, so grab again even without one. */
    ScreenStatus (*wait)(GameScreen *screen, double seconds, bool *changed, Error *error);
    /* Lets time pass, whatever the picture does, but heeds a request to stop. Never BLOCKED. */
    ScreenStatus (*rest)(GameScreen *screen, double seconds, Error *error);
    /* BUTTON_NONE only moves the pointer there. */
    ScreenStatus (*click)(GameScreen *screen, int x, int y, MouseButton button, Error *error);
    /* For the caller to set. Each click stays down this long, and then up as long. */
    double press_seconds;
    /* Takes so many seconds to move the pointer there, wherever the game is on top. Never
     * BLOCKED. */
    ScreenStatus (*glide)(GameScreen *screen, int x, int y, double seconds, Error *error);
    /* A key is an X keysym name after any of ctrl+, shift+, alt+ and super+. */
    ScreenStatus (*key)(GameScreen *screen, const char *key, Error *error);

    /* How many clicks and keys that were not ours may have reached the game so far. */
    int (*user_inputs)(GameScreen *screen);

    bool (*has_dialog)(GameScreen *screen);
    /* Asks the game's topmost dialog to close, as its title bar would: no key and no click, so
     * none of its buttons can be hit. */
    void (*close_dialog)(GameScreen *screen);
    /* Presses a key in that dialog. */
    ScreenStatus (*answer_dialog)(GameScreen *screen, const char *key, Error *error);

    /* Takes the focus away for a moment, which closes a context menu. */
    void (*close_menu)(GameScreen *screen);

    /* These three ask the window manager, which may take its time or refuse. */
    void (*raise)(GameScreen *screen);   /* also restores it, and moves it onto the screen */
    bool (*focus)(GameScreen *screen);   /* false when it had the focus already */
    bool (*enlarge)(GameScreen *screen); /* false when it cannot grow any more */

    double (*seconds)(GameScreen *screen); /* the clock by which it waits */
};

/* For `return screen_blocked(error, "why")`. */
ScreenStatus screen_blocked(Error *error, const char *reason);

/* Whether a GameScreen's calls would now end. For interrupting long work. */
bool screen_has_ended(void *screen);

#endif
