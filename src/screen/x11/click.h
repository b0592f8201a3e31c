/* Clicks that can reach only the window they are meant for.
 *
 * Checking first and sending afterwards would leave a gap, and so would a server grab alone: a
 * window manager takes each click for itself and passes it on later, to whatever is under the
 * pointer by then. So with the server grabbed we grab the device too, on the game's window, catch
 * our own press, inspect it and replay it. The protocol makes a replay skip every passive grab at
 * or above that window, so the game has the event before any other client runs again. */
#ifndef XSAPPER_SCREEN_X11_CLICK_H
#define XSAPPER_SCREEN_X11_CLICK_H

#include "screen/screen.h"
#include "screen/x11/takeover.h"

#define HELD_MODIFIERS (ShiftMask | ControlMask | Mod1Mask | Mod4Mask)
/* How long a relayed event may take to come back. */
#define RELAY_SECONDS 0.25

typedef struct {
    Window window;
    int width, height; /* as it was last seen; at any other size nothing is sent */
    int x, y;
    MouseButton button;
    bool hold; /* the caller lets go, with devices_release */
} WindowClick;

/* Sets *off_screen when that is why it is blocked. */
ScreenStatus click_send(Takeover *takeover, const WindowClick *click, bool *off_screen,
                        Error *error);

#endif
