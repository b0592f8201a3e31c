/* The test game's X window. It reports all that happens as JSON lines on standard output. */
#ifndef XSAPPER_TESTS_WINDOW_H
#define XSAPPER_TESTS_WINDOW_H

#include "skin.h"

/* The ways in which real games are awkward. */
typedef struct {
    int drop;                /* ignore every so-manyth click on a cell; 0 for none */
    int astray;              /* each click lands so many cells further on */
    int lag_ms;              /* act on each click and key this much later */
    int fade_ms;             /* fade each cell into its new look */
    bool pause_unfocused;    /* hide the board on losing the focus; the next click only resumes */
    bool hover;              /* lighten the covered cell under the pointer */
    const char *restart_key; /* a keysym's name */
    const char *title;
    int frame_ms;    /* look at the buttons only this often, and heed no events of theirs */
    bool last_click; /* of clicks that come close together take only the last, as curses does */
    bool label;      /* one follows the pointer */
    bool cursor;     /* inverts the cell that was clicked last, as in a terminal */
    bool menu;       /* a right click opens one, and sets no flag */
    bool dialog;     /* one ends each game: Return in it starts the next, and closing it quits */
    bool banner;     /* one covers the middle of a finished board */
    bool zoom;       /* a page that is zoomed and scrolled after each game's first click */
} Manners;

/* Returns when the window is closed, or q or Escape is pressed. */
bool window_run(Field *field, Skin *skin, const Manners *manners, Error *error);
/* Prints the position and where its parts lie. */
void window_log_ready(const Field *field, const Skin *skin, unsigned long window);

#endif
