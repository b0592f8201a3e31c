/* Guarded XTest clicks. */
#include "screen/x11/click.h"

#include "screen/x11/window_tree.h"

#define HELD_BUTTONS (Button1Mask | Button2Mask | Button3Mask)

enum { MAX_BUTTONS = 256 };

/* XTest buttons pass through the user's button map, which may be left-handed. 0 if unmapped. */
static unsigned physical_button(Display *display, MouseButton button)
{
    unsigned char map[MAX_BUTTONS];
    int count = XGetPointerMapping(display, map, MAX_BUTTONS);
    for (int i = 0; i < count; i++)
        if (map[i] == button)
            return i + 1;
    return 0;
}

typedef struct {
    Takeover *takeover;
    const WindowClick *click;
    ScreenPoint spot; /* on the screen */
    unsigned button;  /* physical; 0 for a mere move */
    bool off_screen, arrived;
} ClickAim;

/* Works out where to click, and returns what stands in the way, or NULL. */
static const char *take_aim(ClickAim *aim)
{
    Takeover *takeover = aim->takeover;
    Connection *connection = takeover->connection;
    const WindowClick *click = aim->click;
    unsigned held = takeover_watch_pointer(takeover);
    if (takeover->stop_cause)
        return takeover->stop_cause;
    /* Until a relayed move has come back, the release of our last click may not have. */
    if (held & HELD_MODIFIERS || (held & HELD_BUTTONS && (!takeover->relayed || aim->arrived)))
        return "a mouse button, or a key such as Ctrl, is held down";
    Rect rect, screen;
    if (!x11_window_rect(connection, click->window, &rect) || rect.width != click->width ||
        rect.height != click->height)
        return "the game's window keeps changing size";
    if (click->x < 0 || click->y < 0 || click->x >= rect.width || click->y >= rect.height)
        return "the place to click lies outside the game's window";
    ScreenPoint spot = aim->spot = (ScreenPoint){rect.x + click->x, rect.y + click->y};
    aim->off_screen = !x11_window_rect(connection, connection->root, &screen) || spot.x < 0 ||
                      spot.y < 0 || spot.x >= screen.width || spot.y >= screen.height;
    if (aim->off_screen)
        return "part of the board is off the screen";
    if (!x11_point_reaches(connection, click->window, spot.x, spot.y))
        return "another window covers the game";
    if (click->button != BUTTON_NONE &&
        !(aim->button = physical_button(connection->display, click->button)))
        return "the mouse's button map lacks a button that the game needs";
    return NULL;
}

/* The move comes before the grab, since GTK 4 gives a press to the widget that last saw the
 * pointer. Unless it is held, press and release then wait together in the frozen pointer, so that
 * not even SIGKILL can leave the button down. */
static const char *click_directly(const ClickAim *aim)
{
    Connection *connection = aim->takeover->connection;
    Display *display = connection->display;
    const WindowClick *click = aim->click;
    takeover_move_pointer(aim->takeover, aim->spot);
    if (!aim->button)
        return NULL;
    if (XGrabPointer(display, click->window, False, ButtonPressMask, GrabModeSync, GrabModeAsync,
                     None, None, CurrentTime) != GrabSuccess)
        return "another program holds the mouse";
    devices_click(&aim->takeover->devices, aim->button, click->hold);
    XAllowEvents(display, SyncPointer, CurrentTime);
    XEvent event;
    bool as_meant = x11_catch(connection, click->window, ButtonPressMask, &event) &&
                    event.xbutton.x == click->x && event.xbutton.y == click->y &&
                    event.xbutton.button == click->button;
    if (!as_meant)
        devices_release(&aim->takeover->devices);
    XAllowEvents(display, as_meant ? ReplayPointer : AsyncPointer, CurrentTime);
    XUngrabPointer(display, CurrentTime);
    return as_meant ? NULL : "the pointer does not go where it is sent";
}

/* No grab can hold a compositor, and its own windows are unseen. But a move comes back only while
 * the consent holds and no such window lies at its end, so each click follows on one. */
static const char *click_by_relay(ClickAim *aim)
{
    Takeover *takeover = aim->takeover;
    ScreenPoint aimed = aim->spot, to = aimed;
    if (point_distance(to, takeover_find_pointer(takeover)) == 0)
        to.x += aim->click->x > 0 ? -1 : 1;
    /* Sent again, it would only fight the user's hand. */
    if (!takeover->under_way || point_distance(to, takeover->pointer) > 0)
        takeover_move_pointer(takeover, to);
    if (!takeover_await_pointer(takeover, RELAY_SECONDS) ||
        (takeover->by_compositor && takeover->devices.moved_by_xtest))
        return "a Wayland window covers the game, or the desktop no longer allows remote control";
    if (!aim->button)
        return NULL;
    aim->arrived = true;
    const char *trouble = take_aim(aim);
    if (trouble || point_distance(aim->spot, aimed) > 0 ||
        point_distance(takeover->pointer, to) > 0)
        return trouble ? trouble : "the game's window or the pointer keeps moving";
    devices_click(&takeover->devices, aim->button, aim->click->hold);
    return NULL;
}

ScreenStatus click_send(Takeover *takeover, const WindowClick *click, bool *off_screen,
                        Error *error)
{
    Display *display = takeover->connection->display;
    ClickAim aim = {.takeover = takeover, .click = click};
    if (!takeover->relayed) /* a compositor that waits for the server relays nothing */
        XGrabServer(display);
    const char *trouble = take_aim(&aim);
    if (!trouble)
        trouble = takeover->relayed ? click_by_relay(&aim) : click_directly(&aim);
    XUngrabServer(display);
    XFlush(display);
    *off_screen = aim.off_screen;
    return trouble ? screen_blocked(error, trouble) : SCREEN_DONE;
}
