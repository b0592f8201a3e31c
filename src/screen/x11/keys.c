/* From a key's name to key codes, and those to the game. */
#include "screen/x11/keys.h"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/util.h"
#include "screen/x11/click.h"
#include "screen/x11/placement.h"
#include "screen/x11/window_tree.h"

enum { MAX_STROKE_KEYS = 8 };

/* The keys to press, modifiers first. */
typedef struct {
    KeyCode codes[MAX_STROKE_KEYS];
    int count;
} KeyStroke;

typedef struct {
    XkbDescPtr map;
    int group; /* the layout in use */
} KeyLayout;

/* The key that gives the symbol when these modifiers are held, or 0. */
static KeyCode find_key(KeyLayout layout, KeySym symbol, unsigned modifiers)
{
    for (int code = layout.map->min_key_code; code <= layout.map->max_key_code; code++) {
        KeySym given = NoSymbol;
        unsigned consumed;
        XkbTranslateKeyCode(layout.map, code, XkbBuildCoreState(modifiers, layout.group), &consumed,
                            &given);
        if (given == symbol)
            return code;
    }
    return 0;
}

/* A Russian or Greek layout has no n. A game looks a key up when it gets round to it, so the spare
 * one keeps its symbol until the takeover ends. */
static KeyCode borrow_key(Takeover *takeover, KeyLayout layout, KeySym symbol)
{
    for (int code = layout.map->max_key_code;
         !takeover->borrowed_key && code > layout.map->min_key_code; code--)
        if (XkbKeyNumGroups(layout.map, code) == 0)
            takeover->borrowed_key = code;
    if (takeover->borrowed_key)
        XChangeKeyboardMapping(takeover->connection->display, takeover->borrowed_key, 2,
                               (KeySym[]){symbol, symbol}, 1);
    return takeover->borrowed_key;
}

static bool add_key(KeyStroke *stroke, KeyCode code)
{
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

static bool parse_stroke(Takeover *takeover, KeyLayout layout, const char *text, KeyStroke *stroke)
{
    for (KeySym modifier; (modifier = take_modifier(&text)) != NoSymbol;)
        if (!add_key(stroke, find_key(layout, modifier, 0)))
            return false;
    KeySym symbol = XStringToKeysym(text);
    if (symbol == NoSymbol)
        return false;
    /* Ctrl+N is how people write ctrl+n. */
    if (stroke->count > 0 && symbol >= XK_A && symbol <= XK_Z)
        symbol += XK_a - XK_A;
    KeyCode plain = find_key(layout, symbol, 0), shifted = find_key(layout, symbol, ShiftMask);
    if (!plain && shifted)
        return add_key(stroke, find_key(layout, XK_Shift_L, 0)) && add_key(stroke, shifted);
    return add_key(stroke, plain ? plain : borrow_key(takeover, layout, symbol));
}

/* Each keyboard has a map of its own, and XTest's need not be the user's. */
static bool spell_stroke(Takeover *takeover, const char *text, KeyStroke *stroke)
{
    Display *display = takeover->connection->display;
    XkbStateRec state = {0};
    XkbGetState(display, XkbUseCoreKbd, &state);
    unsigned keyboard = takeover->relayed ? XkbUseCoreKbd : takeover->devices.xtest_keyboard;
    KeyLayout layout = {XkbGetMap(display, XkbKeyTypesMask | XkbKeySymsMask, keyboard),
                        state.group};
    bool spelled = layout.map && parse_stroke(takeover, layout, text, stroke);
    XkbFreeKeyboard(layout.map, 0, True);
    return spelled;
}

/* In one piece, so that not even SIGKILL can leave a key down. */
static void press_and_release(Takeover *takeover, const KeyStroke *stroke)
{
    for (int i = 0; i < stroke->count; i++)
        devices_key(&takeover->devices, stroke->codes[i], true);
    for (int i = stroke->count - 1; i >= 0; i--)
        devices_key(&takeover->devices, stroke->codes[i], false);
}

/* A manager that has given no window the focus leaves the keys to follow the pointer. That is best
 * left so: Weston takes back any focus that it has not given, and under Xwayland not even a server
 * grab holds it up. */
static bool gets_keys(Takeover *takeover, Window window)
{
    Connection *connection = takeover->connection;
    Window focus = None;
    int revert;
    XGetInputFocus(connection->display, &focus, &revert);
    if (focus != PointerRoot || !x11_has_manager(connection))
        return placement_has_focus(connection, window);
    ScreenPoint pointer = takeover_find_pointer(takeover);
    return x11_point_reaches(connection, window, pointer.x, pointer.y);
}

/* The stroke waits in the frozen keyboard. Its modifiers are let through to us alone, and the game
 * finds them in the state of the last key, which is replayed. */
static const char *type_directly(Takeover *takeover, Window window, const KeyStroke *stroke)
{
    Connection *connection = takeover->connection;
    Display *display = connection->display;
    if (!gets_keys(takeover, window) &&
        !(placement_focus(connection, window) && gets_keys(takeover, window)))
        return "the game's window is minimised or on another workspace";
    if (XGrabKeyboard(display, window, False, GrabModeAsync, GrabModeSync, CurrentTime) !=
        GrabSuccess)
        return "another program holds the keyboard";
    press_and_release(takeover, stroke);
    XEvent event;
    bool as_meant = false;
    while (!as_meant && !takeover->stop_cause) {
        XAllowEvents(display, SyncKeyboard, CurrentTime);
        if (!x11_catch(connection, window, KeyPressMask | KeyReleaseMask, &event))
            break;
        as_meant = event.type == KeyPress && event.xkey.keycode == stroke->codes[stroke->count - 1];
        if (!as_meant && event.type == KeyPress && event.xkey.keycode == takeover->escape)
            takeover->stop_cause = "Escape";
    }
    as_meant = as_meant && gets_keys(takeover, window);
    XAllowEvents(display, as_meant ? ReplayKeyboard : AsyncKeyboard, CurrentTime);
    XUngrabKeyboard(display, CurrentTime);
    return as_meant ? NULL : "another program holds the keyboard";
}

static const char *type_by_relay(Takeover *takeover, Window window, const KeyStroke *stroke)
{
    if (placement_ask_for_focus(takeover->connection, window))
        return "the desktop does not give the game the keyboard";
    /* Our own Escape is for the game, and no request to stop. */
    bool is_escape = stroke->codes[stroke->count - 1] == takeover->escape;
    if (is_escape)
        takeover_hold_escape(takeover, false);
    press_and_release(takeover, stroke);
    double deadline = clock_seconds() + RELAY_SECONDS;
    while (takeover->devices.presses_awaited > 0 && clock_seconds() < deadline &&
           connection_rest(takeover->connection, 0.002, NULL))
        continue;
    if (is_escape)
        takeover_hold_escape(takeover, true);
    return NULL;
}

/* Returns why not, or NULL once it has typed. */
static const char *type_if_clear(Takeover *takeover, Window window, const KeyStroke *stroke)
{
    Display *display = takeover->connection->display;
    XkbStateRec state = {0};
    XkbGetState(display, XkbUseCoreKbd, &state);
    if (state.base_mods & HELD_MODIFIERS)
        return "a key such as Ctrl is held down";
    /* CapsLock would make it another key. */
    XkbLockModifiers(display, XkbUseCoreKbd, state.locked_mods, 0);
    const char *trouble =
        (takeover->relayed ? type_by_relay : type_directly)(takeover, window, stroke);
    XkbLockModifiers(display, XkbUseCoreKbd, state.locked_mods, state.locked_mods);
    return trouble;
}

/* A move that comes back shows that the consent still holds, so that the keys are not queued. */
static ScreenStatus check_relay(Takeover *takeover, Window window, Error *error)
{
    Rect rect = {0};
    x11_window_rect(takeover->connection, window, &rect);
    WindowClick move = {window,          rect.width,  rect.height, rect.width / 2,
                        rect.height / 2, BUTTON_NONE, false};
    return click_send(takeover, &move, &(bool){false}, error);
}

ScreenStatus keys_send(Takeover *takeover, Window window, const char *key, Error *error)
{
    Display *display = takeover->connection->display;
    KeyStroke stroke = {0};
    if (!spell_stroke(takeover, key, &stroke)) {
        error_set(error, ERROR_INVALID, "there is no key '%s'; keys are named like F2, n or ctrl+r",
                  key);
        return SCREEN_ENDED;
    }
    ScreenStatus status = takeover->relayed ? check_relay(takeover, window, error) : SCREEN_DONE;
    if (status != SCREEN_DONE)
        return status;
    if (!takeover->relayed) /* a compositor that waits for the server relays nothing */
        XGrabServer(display);
    const char *trouble = type_if_clear(takeover, window, &stroke);
    XUngrabServer(display);
    XFlush(display);
    return trouble ? screen_blocked(error, trouble) : SCREEN_DONE;
}
