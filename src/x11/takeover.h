/* Borrowing the user's mouse: noticing when they want it back, and returning it as it was.
 * Internal to src/x11. */
#ifndef XSAPPER_X11_TAKEOVER_H
#define XSAPPER_X11_TAKEOVER_H

#include "x11/internal.h"

typedef struct {
    Connection *connection; /* NULL until it begins */
    int home_x, home_y;     /* where the user left the pointer */
    int x, y;               /* where it should be now */
    int drift;              /* how far it has moved without us */
    bool moved;
    KeyCode escape;
    bool escape_is_ours;
    const char *stop_cause; /* NULL until the user asks us to stop */
} Takeover;

/* Takes Escape for ourselves, so that it stops us and does not reach the game. */
void takeover_begin(Takeover *takeover, Connection *connection);
void takeover_end(Takeover *takeover);

void takeover_move_pointer(Takeover *takeover, int x, int y);
/* Sets stop_cause if the user has moved the mouse. Returns the buttons and modifiers held. */
unsigned takeover_watch_pointer(Takeover *takeover);

#endif
