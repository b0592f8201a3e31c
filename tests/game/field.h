/* The rules of the test game. It shares no code with the solver or the dealer that it checks. */
#ifndef XSAPPER_TESTS_FIELD_H
#define XSAPPER_TESTS_FIELD_H

#include "base/random.h"
#include "board/position.h"
#include "board/rules.h"
#include "vision/reader.h"

typedef enum { BUTTON_OPEN = 1, BUTTON_CHORD, BUTTON_MARK } FieldButton;
typedef enum { FIELD_PLAYING, FIELD_WON, FIELD_LOST } FieldState;

typedef struct {
    BoardSize size;
    FirstClick first_click;
    bool win_needs_flags;
    bool questions;  /* marking goes from flag to question mark to covered */
    bool hide_mines; /* a loss shows only the mine that was hit */
    uint64_t seed;
    const char *layout;   /* rows such as "*../...", dealt in every game; NULL deals by the seed */
    bool starts_open;     /* the game makes the first click itself */
    bool zeros_stay_shut; /* a 0 does not open its neighbours */
    bool win_shows_mines; /* in place of flags */
    bool loss_opens_all;  /* and the mine that was hit looks like the others */
    bool any_button;      /* opens a cell */
    bool flags_stick;     /* no right click takes one off, but a left click opens its cell */
} FieldRules;

typedef struct {
    FieldRules rules;
    int game; /* counted from 1 */
    FieldState state;
    bool dealt;
    Position position; /* what the player sees */
    bool *mined, *queried;
    int hit; /* the mine that lost the game */
} Field;

bool field_init(Field *field, const FieldRules *rules, Error *error);
void field_free(Field *field);

void field_restart(Field *field);
/* Opening a number chords it, as the middle button does. */
void field_click(Field *field, int cell, FieldButton button);
/* Plays as one who knows the mines: opens the centre, then `moves` cells beside open ones, and
 * flags the given share of the mines that touch an open cell. */
void field_advance(Field *field, int moves, double flag_share);

Tile field_tile(const Field *field, int cell);
int field_flags(const Field *field);

#endif
