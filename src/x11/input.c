/* Guarded XTest input. */
#include "x11/input.h"

#include <X11/XKBlib.h>
#include <X11/extensions/XTest.h>
#include <X11/keysym.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/util.h"
#include "x11/placement.h"

#define ECHO_SECONDS 0.05
#define HELD_BUTTONS (Button1Mask | Button2Mask | Button3Mask)
#define HELD_MODIFIERS (ShiftMask | ControlMask | Mod1Mask | Mod4Mask)

enum { MAX_BUTTONS = 256, MAX_STROKE_KEYS = 8 };

/* Takes from the queue the press that our grab has caught. */
static bool catch_press(Connection *connection, Window window, int type, XEvent *event)
{
    double deadline = clock_seconds() + ECHO_SECONDS;
    do {
        XSync(connection->display, False);
        if (XCheckTypedWindowEvent(connection->display, window, type, event))
            return true;
    } while (!connection->lost && clock_seconds() < deadline);
    return false;
}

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

/* Follows the point down from the root as the server does, input shapes included. */
static bool point_reaches(Connection *connection, Window window, int x, int y)
{
    Window at = connection->root, child;
    int ignored;
    while (at && at != window)
        at = XTranslateCoordinates(connection->display, connection->root, at, x, y, &ignored,
                                   &ignored, &child)
                 ? child
                 : None;
    return at == window;
}

static const char *press_and_release(Takeover *takeover, const Click *click, int x, int y)
{
    Connection *connection = takeover->connection;
    Display *display = connection->display;
    unsigned button = physical_button(display, click->button);
    if (!button)
        return "the mouse's button map lacks a button that the game needs";
    if (XGrabPointer(display, click->window, False, ButtonPressMask, GrabModeSync, GrabModeAsync,
                     None, None, CurrentTime) != GrabSuccess)
        return "another program holds the mouse";
    XAllowEvents(display, SyncPointer, CurrentTime);
    takeover_move_pointer(takeover, x, y);
    XTestFakeButtonEvent(display, button, True, CurrentTime);
    XEvent event;
    bool as_meant = catch_press(connection, click->window, ButtonPress, &event) &&
                    event.xbutton.x == click->x && event.xbutton.y == click->y &&
                    event.xbutton.button == click->button;
    XAllowEvents(display, as_meant ? ReplayPointer : AsyncPointer, CurrentTime);
    XTestFakeButtonEvent(display, button, False, CurrentTime);
    XUngrabPointer(display, CurrentTime);
    return as_meant ? NULL : "the pointer does not go where it is sent";
}

/* Returns why not, or NULL once it has clicked. */
static const char *click_if_clear(Takeover *takeover, const Click *click, bool *off_screen)
{
    Connection *connection = takeover->connection;
    unsigned held = takeover_watch_pointer(takeover);
    x11_dispatch(connection);
    if (takeover->stop_cause)
        return takeover->stop_cause;
    if (held & (HELD_BUTTONS | HELD_MODIFIERS))
        return "a mouse button, or a key such as Ctrl, is held down";
    Rect rect, screen;
    if (!x11_window_rect(connection, click->window, &rect) || rect.width != click->width ||
        rect.height != click->height)
        return "the game's window keeps changing size";
    if (click->x < 0 || click->y < 0 || click->x >= rect.width || click->y >= rect.height)
        return "the place to click lies outside the game's window";
    int x = rect.x + click->x, y = rect.y + click->y;
    *off_screen = !x11_window_rect(connection, connection->root, &screen) || x < 0 || y < 0 ||
                  x >= screen.width || y >= screen.height;
    if (*off_screen)
        return "part of the board is off the screen";
    if (!point_reaches(connection, click->window, x, y))
        return "another window covers the game";
    if (click->button != BUTTON_NONE)
        return press_and_release(takeover, click, x, y);
    takeover_move_pointer(takeover, x, y);
    return NULL;
}

ScreenStatus input_click(Takeover *takeover, const Click *click, bool *off_screen, Error *error)
{
    Display *display = takeover->connection->display;
    XGrabServer(display);
    const char *trouble = click_if_clear(takeover, click, off_screen);
    XUngrabServer(display);
    XFlush(display);
    return trouble ? screen_blocked(error, trouble) : SCREEN_DONE;
}

/* The keys to press, modifiers first. */
typedef struct {
    KeyCode codes[MAX_STROKE_KEYS];
    int count;
} Stroke;

static bool add_key(Display *display, Stroke *stroke, KeySym symbol)
{
    KeyCode code = symbol == NoSymbol ? 0 : XKeysymToKeycode(display, symbol);
    if (!code || stroke->count == MAX_STROKE_KEYS)
        return false;
    stroke->codes[stroke->count++] = code;
    return true;
}

static KeySym take_modifier(const char **text)
{
    static const struct {
        const char *prefix;
        KeySym symbol;
    } modifiers[] = {{"ctrl+", XK_Control_L},
                     {"control+", XK_Control_L},
                     {"shift+", XK_Shift_L},
                     {"alt+", XK_Alt_L},
                     {"super+", XK_Super_L}};
    for (int i = 0; i < COUNT_OF(modifiers); i++) {
        if (strncasecmp(*text, modifiers[i].prefix, strlen(modifiers[i].prefix)) == 0) {
            *text += strlen(modifiers[i].prefix);
            return modifiers[i].symbol;
        }
    }
    return NoSymbol;
}

static bool parse_stroke(Display *display, const char *text, Stroke *stroke)
{
    for (KeySym modifier; (modifier = take_modifier(&text)) != NoSymbol;)
        if (!add_key(display, stroke, modifier))
            return false;
    KeySym symbol = XStringToKeysym(text);
    /* Ctrl+N is how people write ctrl+n. */
    if (stroke->count > 0 && symbol >= XK_A && symbol <= XK_Z)
        symbol += XK_a - XK_A;
    KeyCode code = XKeysymToKeycode(display, symbol);
    bool shifted = code && XkbKeycodeToKeysym(display, code, 0, 0) != symbol &&
                   XkbKeycodeToKeysym(display, code, 0, 1) == symbol;
    return (!shifted || add_key(display, stroke, XK_Shift_L)) && add_key(display, stroke, symbol);
}

static bool press_key(Connection *connection, Window window, KeyCode code)
{
    Display *display = connection->display;
    if (XGrabKeyboard(display, window, False, GrabModeAsync, GrabModeSync, CurrentTime) !=
        GrabSuccess)
        return false;
    XAllowEvents(display, SyncKeyboard, CurrentTime);
    XTestFakeKeyEvent(display, code, True, CurrentTime);
    XEvent event;
    bool caught = catch_press(connection, window, KeyPress, &event);
    bool as_meant = caught && event.xkey.keycode == code;
    if (caught && !as_meant)
        XPutBackEvent(display, &event); /* it may be the user's Escape */
    XAllowEvents(display, as_meant ? ReplayKeyboard : AsyncKeyboard, CurrentTime);
    if (!as_meant)
        XTestFakeKeyEvent(display, code, False, CurrentTime);
    XUngrabKeyboard(display, CurrentTime);
    return as_meant;
}

/* Returns why not, or NULL once it has typed. */
static const char *type_if_clear(Connection *connection, Window window, const Stroke *stroke)
{
    Display *display = connection->display;
    XkbStateRec state = {0};
    XkbGetState(display, XkbUseCoreKbd, &state);
    if (state.base_mods & HELD_MODIFIERS)
        return "a key such as Ctrl is held down";
    if (placement_focus(connection, window) && !placement_has_focus(connection, window))
        return "the game's window is minimised or on another workspace";
    /* CapsLock or a second layout would make it another key. */
    XkbLockModifiers(display, XkbUseCoreKbd, state.locked_mods, 0);
    XkbLockGroup(display, XkbUseCoreKbd, 0);
    int pressed = 0;
    while (pressed < stroke->count && press_key(connection, window, stroke->codes[pressed]))
        pressed++;
    for (int i = pressed - 1; i >= 0; i--)
        XTestFakeKeyEvent(display, stroke->codes[i], False, CurrentTime);
    XkbLockModifiers(display, XkbUseCoreKbd, state.locked_mods, state.locked_mods);
    XkbLockGroup(display, XkbUseCoreKbd, state.locked_group);
    return pressed == stroke->count ? NULL : "another program holds the keyboard";
}

ScreenStatus input_key(Connection *connection, Window window, const char *key, Error *error)
{
    Display *display = connection->display;
    Stroke stroke = {0};
    if (!parse_stroke(display, key, &stroke)) {
        error_set(error, ERROR_INVALID, "there is no key '%s'; keys are named like F2, n or ctrl+r",
                  key);
        return SCREEN_ENDED;
    }
    XGrabServer(display);
    const char *trouble = type_if_clear(connection, window, &stroke);
    XUngrabServer(display);
    XFlush(display);
    return trouble ? screen_blocked(error, trouble) : SCREEN_DONE;
}
