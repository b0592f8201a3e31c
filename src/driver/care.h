/* What play does besides, in a game whose habits are not known. It believes a board only at rest
 * and with the pointer off it, watches for an end of any kind, and learns from each batch how the
 * game takes clicks. */
#ifndef XSAPPER_DRIVER_CARE_H
#define XSAPPER_DRIVER_CARE_H

#include "driver/game_end.h"
#include "driver/habits.h"
#include "driver/recovery.h"

/* For this long nothing is drawn on a board at rest, until a game shows otherwise. */
#define USUAL_QUIET_SECONDS 0.05

/* The caller sets the first three. */
typedef struct {
    Recovery *recovery;
    ClickTracker *tracker;
    const Position *planned; /* what the last batch was chosen on; it has no cells before that */

    Habits habits;
    bool grid_proved; /* in this game: a cell has opened where it was aimed at */
    Rect last_aim;    /* the last cell that was clicked to open it */
    bool parked;
    bool menu_may_show; /* the last click was a right one */
    int menu_closings;  /* since that click */
    double menu_closed_at;
    bool disturbed;   /* by the user, since the last batch was chosen */
    bool cleared;     /* only flags are left to set */
    int unread_guess; /* the last cell to answer, if it was guessed and has not been read; or
                         NO_CELL */
    int user_inputs;
    double end_seen_at; /* 0 while none shows */
} Care;

typedef enum {
    CARE_PROCEED,
    CARE_LOOK_AGAIN,
    CARE_WON,
    CARE_LOST,
    CARE_LOST_BY_GUESS, /* though the picture does not show it */
    CARE_FAILED,
} CareVerdict;

void care_begin_game(Care *care);
/* For each new reading, before the tracker has it. */
CareVerdict care_check_reading(Care *care, Error *error);
/* Takes the pointer off the board, unless it is. */
CareVerdict care_park(Care *care, Error *error);
/* Whether the click may go out now, or must wait for the answers to those before it. */
bool care_lets_through(const Care *care, Click click);
/* For each batch, on the parked picture that it was chosen on. */
void care_note_batch(Care *care, const Click *clicks, int count);
/* When answers are overdue and the pointer is parked. The reader may take a strange flag or a lone
 * 0 for a covered cell, but its pixels have changed. Returns whether to look again. */
bool care_find_disguised_answers(Care *care);
void care_note_click(Care *care, Click click, ScreenStatus status);
/* Once for each batch, when all its answers have come or been given up. */
CareVerdict care_review(Care *care, const Click *clicks, int count, Error *error);
/* Only on a proved mine, and once right clicks were seen to work. */
bool care_may_probe(const Care *care);
/* Whether the tracker's doubtful 0 needs no probe, when it has been steady `overdue` seconds longer
 * than a probe asks for. */
bool care_believes_zero(const Care *care, double overdue);
/* Waits for cells that have just become unreadable, which may yet spare the guess. */
CareVerdict care_before_guess(Care *care, Error *error);

#endif
