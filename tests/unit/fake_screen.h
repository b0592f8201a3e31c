/* A game behind the screen interface, on a clock of its own, with the faults of real ones.
 * It stands in for the reader too. */
#ifndef XSAPPER_TESTS_FAKE_SCREEN_H
#define XSAPPER_TESTS_FAKE_SCREEN_H

#include "../game/field.h"
#include "play/player.h"

/* What happens once, when the game has taken `mishap_after` clicks. */
typedef enum {
    MISHAP_NONE,
    MISHAP_COVERED,   /* clicks are blocked */
    MISHAP_MINIMISED, /* grabs are too */
    MISHAP_FROZEN,    /* it stops between a press and its release */
    MISHAP_RESIZED,   /* its cells grow, but it shows the old ones meanwhile */
    MISHAP_UNREADABLE,
    MISHAP_PAUSED,  /* until it gets the focus */
    MISHAP_CLIPPED, /* until it is enlarged */
    MISHAP_CLOSED,
    MISHAP_ESCAPE,
    MISHAP_PERSON_OPENS_MINE,
    MISHAP_MINE_GOES_OFF, /* with no sign of a person */
} Mishap;

typedef struct {
    double lag;   /* before it acts on input */
    double press; /* for which a clicked cell looks like a 0 */
    double paint; /* for each cell that it repaints */
    int drop_percent;
    bool hides_count;
    enum { FLASH_NONE, FLASH_HIDES_MINES, FLASH_HIDES_TWOS } win_flash;
    bool dialogs;     /* one follows each game, and swallows keys */
    int dead_cell;    /* ignores clicks; counted from 1 */
    int cells_astray; /* each click lands so many cells further on */
    Mishap mishap;
    int mishap_after;
    double mishap_lasts;
    bool stranger;       /* no profile is known; the rest are habits that only such a game has */
    double frame;        /* it misses a press that is shorter than this */
    bool last_click;     /* a click replaces any that it has not yet taken */
    bool label;          /* which hides the cell to the right of the pointer */
    bool menu;           /* a right click opens one, which blocks all input */
    bool asks_again;     /* only Return in its dialog starts a new game, and closing that quits */
    bool banner;         /* hides the middle of a finished board */
    bool strange_mines;  /* which cannot be read */
    Tile flag_look;      /* if not 0, what a flag is taken for */
    bool header;         /* two cells of the top row cannot be read, as if it were one */
    bool cursor;         /* hides the cell that was clicked last, and on a 0 passes for covered */
    bool icon;           /* once open, the second cell is taken for a flag */
    bool false_mines;    /* those below the sixth row show while the game goes on */
    bool loses_last_row; /* of the reading, between the first right click and the second */
    bool short_at_first; /* an untouched board is read without its last row */
} Faults;

enum { FAKE_QUEUE = 4096 };

typedef struct {
    double due;
    int x, y;
    MouseButton button; /* BUTTON_NONE for the new-game key */
} FakeInput;

typedef struct {
    GameScreen screen; /* first, so that each is the other */
    Faults faults;
    Profile profile;
    Field field;
    Random random;
    double now, busy_until, painted_at, mishap_until;
    FakeInput queue[FAKE_QUEUE];
    int sent, taken; /* inputs */
    int pressed;     /* a cell, or NO_CELL */
    int pitch;
    Tile *painted;
    int width_read;
    bool changed, needs_paint, dialog, mishap_begun, menu, quit;
    int pointer, cursor; /* cells, or NO_CELL */
    Image frame;
    Reading reading;
    int clicks[BUTTON_RIGHT + 1];
} FakeScreen;

FakeScreen *fake_screen_new(const FieldRules *rules, const Faults *faults);
void fake_screen_free(FakeScreen *fake);
/* Paints at once what a test has done to the field. */
void fake_screen_repaint(FakeScreen *fake);
PlayerSettings fake_screen_settings(FakeScreen *fake);

#endif
