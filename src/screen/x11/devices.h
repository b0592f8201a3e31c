/* What the input devices report through XInput 2, whoever holds a grab and wherever the pointer
 * is. It tells the user's hand from our own. */
#ifndef XSAPPER_SCREEN_X11_DEVICES_H
#define XSAPPER_SCREEN_X11_DEVICES_H

#include "screen/x11/connection.h"
#include "screen/x11/release_guard.h"

typedef struct {
    Connection *connection;
    Window game;
    int opcode;          /* of the extension; 0 without it, and then nothing is heard */
    int xtest_keyboard;  /* a device id */
    int presses_awaited; /* the buttons and keys that we have pressed, until they are reported */
    int user_presses;    /* all other clicks and turns of the wheel, and keys while the game has the
                            focus */
    unsigned held;       /* the physical button that we keep down, or 0 */
    ReleaseGuard guard;
    /* The rest only under Xwayland. */
    int moves_awaited;      /* as the presses */
    bool moved_by_stranger; /* another program has used XTest */
    double travel;          /* of real mice, in pixels */
    bool moved_by_xtest;    /* the last motion, which then did not come through the compositor */
} Devices;

void devices_listen(Devices *devices, Connection *connection, Window game);
void devices_unlisten(Devices *devices);

/* XTest input, counted as ours. */
void devices_move(Devices *devices, int x, int y);
/* With `hold` the button stays down until devices_release. */
void devices_click(Devices *devices, unsigned button, bool hold);
void devices_release(Devices *devices);
void devices_key(Devices *devices, KeyCode code, bool down);

#endif
