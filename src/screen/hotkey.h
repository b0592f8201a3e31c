/* A key that is kept from every window, and told to us. */
#ifndef XSAPPER_SCREEN_HOTKEY_H
#define XSAPPER_SCREEN_HOTKEY_H

#include "screen/connection.h"

typedef struct Hotkey Hotkey;

/* The key is an X keysym name after any of ctrl+, shift+, alt+ and super+. The connection must
 * outlive it. A press ends the wait of a game's screen. */
Hotkey *hotkey_open(Connection *connection, const char *key, Error *error);
void hotkey_close(Hotkey *hotkey);
/* How often it has been pressed since the last call. */
int hotkey_take_presses(Hotkey *hotkey);

#endif
