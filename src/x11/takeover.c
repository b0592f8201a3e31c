/* Watches Escape and the real mouse. */
#include "x11/takeover.h"

#include <X11/XKBlib.h>
#include <X11/extensions/XTest.h>
#include <X11/keysym.h>
#include <limits.h>
#include <stdlib.h>

#include "base/clock.h"

/* A knock on the desk moves the pointer less than this. */
enum { DRIFT_TO_STOP = 3 };
enum { KEYMAP_BYTES = 32 };
/* How long we wait for the user to let go of the mouse, or of Escape. */
#define LONGEST_HOLD 5.0
#define STILL_SECONDS 0.5

static bool hear_escape(const XEvent *event, void *context)
{
    Takeover *takeover = context;
    if (event->type == KeyPress && event->xkey.keycode == takeover->escape)
        takeover->stop_cause = "Escape";
    return false;
}

/* A grab names one exact set of modifiers, so each state of the locks needs its own. */
static bool grab_escape(Takeover *takeover)
{
    Connection *connection = takeover->connection;
    Display *display = connection->display;
    unsigned locks = LockMask | Mod2Mask | XkbKeysymToModifiers(display, XK_Num_Lock) |
                     XkbKeysymToModifiers(display, XK_Scroll_Lock);
    unsigned long mark = x11_mark(connection);
    for (unsigned subset = 0; subset <= locks; subset++)
        if ((subset & locks) == subset)
            XGrabKey(display, takeover->escape, subset, connection->root, False, GrabModeAsync,
                     GrabModeAsync);
    return x11_succeeded(connection, mark);
}

static unsigned query_pointer(Takeover *takeover, int *x, int *y)
{
    Window root, child;
    int ignored;
    unsigned held = 0;
    XQueryPointer(takeover->connection->display, takeover->connection->root, &root, &child, x, y,
                  &ignored, &ignored, &held);
    return held;
}

/* Otherwise the hand that lets go of the mouse would stop us at once. */
static void await_still_pointer(Takeover *takeover)
{
    double deadline = clock_seconds() + LONGEST_HOLD;
    for (int x = -1, y = -1;
         (x != takeover->x || y != takeover->y) && clock_seconds() < deadline;) {
        x = takeover->x;
        y = takeover->y;
        connection_rest(takeover->connection, STILL_SECONDS, NULL);
        query_pointer(takeover, &takeover->x, &takeover->y);
    }
    takeover->connection->hand_on_mouse = false;
}

void takeover_begin(Takeover *takeover, Connection *connection)
{
    *takeover = (Takeover){.connection = connection,
                           .escape = XKeysymToKeycode(connection->display, XK_Escape)};
    query_pointer(takeover, &takeover->x, &takeover->y);
    if (connection->hand_on_mouse)
        await_still_pointer(takeover);
    takeover->home_x = takeover->x;
    takeover->home_y = takeover->y;
    takeover->escape_is_ours = takeover->escape && grab_escape(takeover);
    x11_listen(connection, hear_escape, takeover);
}

static bool is_escape_down(const Takeover *takeover)
{
    char keys[KEYMAP_BYTES] = {0};
    XQueryKeymap(takeover->connection->display, keys);
    return keys[takeover->escape / CHAR_BIT] & 1 << takeover->escape % CHAR_BIT;
}

void takeover_end(Takeover *takeover)
{
    Connection *connection = takeover->connection;
    if (!connection)
        return;
    if (takeover->moved)
        takeover_move_pointer(takeover, takeover->home_x, takeover->home_y);
    /* Were we to let go while Escape is held, it would repeat into the game. */
    double deadline = clock_seconds() + LONGEST_HOLD;
    while (is_escape_down(takeover) && clock_seconds() < deadline &&
           connection_rest(connection, 0.002, NULL))
        continue;
    x11_unlisten(connection, takeover);
    XUngrabKey(connection->display, AnyKey, AnyModifier, connection->root);
    XSync(connection->display, False);
    takeover->connection = NULL;
}

void takeover_move_pointer(Takeover *takeover, int x, int y)
{
    Display *display = takeover->connection->display;
    XTestFakeMotionEvent(display, DefaultScreen(display), x, y, CurrentTime);
    takeover->x = x;
    takeover->y = y;
    takeover->moved = true;
}

unsigned takeover_watch_pointer(Takeover *takeover)
{
    int x = takeover->x, y = takeover->y;
    unsigned held = query_pointer(takeover, &x, &y);
    /* Summed, because each of our clicks takes back the little that a slow hand has moved. */
    takeover->drift += abs(x - takeover->x) + abs(y - takeover->y);
    takeover->x = x;
    takeover->y = y;
    if (takeover->drift >= DRIFT_TO_STOP && !takeover->stop_cause)
        takeover->stop_cause = "a move of the mouse";
    return held;
}
