/* The test game behind the screen interface, pixels and all, on a clock of its own. */
#ifndef XSAPPER_TESTS_PAINTED_SCREEN_H
#define XSAPPER_TESTS_PAINTED_SCREEN_H

#include "../game/skin.h"
#include "screen/screen.h"

#define PAINTED_RESTART_KEY "F2"

typedef struct {
    double lag;      /* seconds before it acts on input */
    int drop;        /* it ignores every so-manyth click */
    bool deaf;       /* it ignores them all */
    bool dialogs;    /* one follows each game, and blocks all input until it is closed */
    bool asks_first; /* in mid-game the key only dims the window, until Escape */
    bool menu;       /* a right click opens one, which blocks all input until it is closed */
    int stop_after;  /* the user stops us after so many clicks */
    bool lying_twos; /* a 2 is drawn as a 1 */
} Quirks;

enum { PAINTED_QUEUE = 4096 };

typedef struct {
    double due;
    int cell; /* NO_CELL to restart */
    MouseButton button;
} PaintedInput;

typedef struct {
    GameScreen screen; /* first, so that each is the other */
    Quirks quirks;
    Skin skin;
    Field field;
    Image frame, tiles[TILE_UNREADABLE][2]; /* plain and shaded */
    double now;
    PaintedInput queue[PAINTED_QUEUE];
    int sent, taken;
    int clicks, keys, strays; /* a stray is any other key, or a click beside the cells and button */
    bool dialog, menu_open, dimmed, stale;
} PaintedScreen;

PaintedScreen *painted_screen_new(const FieldRules *rules, const Skin *skin, const Quirks *quirks);
void painted_screen_free(PaintedScreen *game);

#endif
