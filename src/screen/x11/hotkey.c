/* A passive grab on the root window. */
#include "screen/hotkey.h"

#include <X11/XKBlib.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/util.h"
#include "screen/x11/connection.h"

struct Hotkey {
    Connection *connection;
    KeyCode code;
    unsigned modifiers;
    bool held;
    int presses;
};

static bool parse_key(Hotkey *hotkey, const char *text)
{
    static const struct {
        const char *name;
        unsigned mask;
    } modifiers[] = {{"ctrl", ControlMask},
                     {"control", ControlMask},
                     {"shift", ShiftMask},
                     {"alt", Mod1Mask},
                     {"super", Mod4Mask}};
    for (const char *plus; (plus = strchr(text, '+')); text = plus + 1) {
        unsigned mask = 0;
        for (int i = 0; i < COUNT_OF(modifiers); i++)
            if (strlen(modifiers[i].name) == (size_t)(plus - text) &&
                strncasecmp(text, modifiers[i].name, plus - text) == 0)
                mask = modifiers[i].mask;
        if (!mask)
            return false;
        hotkey->modifiers |= mask;
    }
    KeySym symbol = XStringToKeysym(text);
    hotkey->code = symbol == NoSymbol ? 0 : XKeysymToKeycode(hotkey->connection->display, symbol);
    return hotkey->code != 0;
}

/* A grab is of one exact set of modifiers, so Caps Lock and Num Lock each need theirs. */
static void set_grab(const Hotkey *hotkey, bool grab)
{
    static const unsigned locks[] = {0, LockMask, Mod2Mask, LockMask | Mod2Mask};
    Connection *connection = hotkey->connection;
    for (int i = 0; i < COUNT_OF(locks) && !connection->lost; i++)
        if (grab)
            XGrabKey(connection->display, hotkey->code, hotkey->modifiers | locks[i],
                     connection->root, False, GrabModeAsync, GrabModeAsync);
        else
            XUngrabKey(connection->display, hotkey->code, hotkey->modifiers | locks[i],
                       connection->root);
}

static bool hear_key(const XEvent *event, void *context)
{
    Hotkey *hotkey = context;
    if ((event->type != KeyPress && event->type != KeyRelease) ||
        event->xkey.keycode != hotkey->code)
        return false;
    bool pressed = event->type == KeyPress && !hotkey->held;
    hotkey->held = event->type == KeyPress;
    hotkey->presses += pressed;
    return pressed;
}

Hotkey *hotkey_open(Connection *connection, const char *key, Error *error)
{
    Hotkey wanted = {.connection = connection};
    if (!parse_key(&wanted, key)) {
        (void)INVALID(error, "'%s' is no key of this keyboard: give one such as F1 or ctrl+h", key);
        return NULL;
    }
    unsigned long mark = x11_mark(connection);
    set_grab(&wanted, true);
    bool grabbed = x11_succeeded(connection, mark) ||
                   FAIL(error, "another program has reserved the key %s: choose another", key);
    Hotkey *hotkey = grabbed ? malloc(sizeof *hotkey) : NULL;
    if (!hotkey) {
        set_grab(&wanted, false);
        (void)(grabbed && OUT_OF_MEMORY(error));
        return NULL;
    }
    *hotkey = wanted;
    XkbSetDetectableAutoRepeat(connection->display, True, NULL); /* a held key is one press */
    x11_listen(connection, hear_key, hotkey);
    return hotkey;
}

void hotkey_close(Hotkey *hotkey)
{
    if (!hotkey)
        return;
    x11_unlisten(hotkey->connection, hotkey);
    set_grab(hotkey, false);
    free(hotkey);
}

int hotkey_take_presses(Hotkey *hotkey)
{
    int presses = hotkey->presses;
    hotkey->presses = 0;
    return presses;
}
