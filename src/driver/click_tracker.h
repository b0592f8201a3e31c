/* The player's record of one board: what each cell shows, which clicks the game has yet to
 * answer, and whether the picture can be believed. It touches no screen and no clock.
 *
 * A pressed cell looks like an open 0 in many clones, and a half-drawn opening has 0s at its rim.
 * So a 0 beside a covered cell puts the whole picture in doubt. It can be real, next to a wrong
 * flag for one; a probe settles that. The probe is a right click, harmless wherever it lands:
 * once the game has answered it, the game has also dealt with everything before it. */
#ifndef XSAPPER_DRIVER_CLICK_TRACKER_H
#define XSAPPER_DRIVER_CLICK_TRACKER_H

#include "vision/reader.h"

/* A doubtful 0 that has stood this long is worth a probe. */
#define STEADY_SECONDS 0.5

typedef enum {
    CLICK_NONE,
    CLICK_OPEN,  /* a cell that is proved safe */
    CLICK_GUESS, /* a cell that is not */
    CLICK_CHORD, /* on a number, to open its unflagged neighbours */
    CLICK_ASIDE, /* on a number, to take the game's cursor off the last that was clicked */
    CLICK_MARK,  /* one turn of the cycle covered, flag, question mark */
    CLICK_PROBE,
} ClickKind;

typedef struct {
    ClickKind kind;
    int cell;
} Click;

typedef struct {
    Tile seen; /* by the reader */
    Tile tile; /* what play takes it for */
    double changed_at;
    double opened_at;    /* when it first showed a number above 0; else 0 */
    ClickKind awaited;   /* the click that has yet to change this cell */
    ClickKind opened_by; /* our last attempt to open it */
    int tries;           /* clicks of ours that were meant to change it */
    int clicks;          /* on the cell itself, chords among them */
    uint64_t plain_look; /* of its pixels before our click; else 0 */
    bool disguised;      /* they differ, whatever the reader says */
    bool is_zero;        /* they are those of a 0, likewise */
    int pokes;           /* clicks on it since it began to look flagged */
    int looked_aside_at; /* `clicks`, when the cursor was last taken off it */
    bool mine;           /* proved */
    bool marked;         /* it has had a right click */
    bool own_flag;       /* one while it was plain */
    bool trusted;        /* a 0 that is beyond doubt */
    int shut_beside;     /* neighbours that showed no number when it was clicked */
    bool has_spread;     /* some have opened since, though it still looks covered */
    bool lone;           /* guessed with no covered neighbour, whose opening could vouch for a 0 */
} TrackedCell;

typedef struct {
    Position position;
    TrackedCell *cells;
    int awaited;
    int flags;
    bool marked;   /* we have changed a flag, so the game's counter may lag behind its board */
    bool unmarked; /* and one has come off */
    /* The picture may lag in a way that makes a left click unsafe: it may be of the layout before
     * a resize, or lack an unproved flag that a click of ours has yet to set. */
    bool needs_probe;
    double probed_at;
    int doubtful; /* a 0 that cannot be believed yet, or NO_CELL */
    ClickKind last_opening;
    int last_opened, last_clicked;
    bool doubts_looks; /* for the caller to set: the reader may mistake flags and icons */
} ClickTracker;

/* Starts afresh on a covered board. The tracker is zeroed or holds an earlier board. */
bool tracker_reset(ClickTracker *tracker, int width, int height, Error *error);
void tracker_free(ClickTracker *tracker);

/* Whether the reading can be a later state of the position. */
bool reading_continues(const Reading *reading, const Position *earlier);
/* Takes in a reading that continues the board. Returns how many awaited cells have changed. */
int tracker_observe(ClickTracker *tracker, const Reading *reading, double now);

/* Whether the click is still of use, and can still do no harm. */
bool tracker_wants(const ClickTracker *tracker, Click click);
void tracker_record(ClickTracker *tracker, Click click, double now);
/* In place of a probe: believes the doubtful 0, which has been steady for long enough. */
void tracker_trust_doubtful(ClickTracker *tracker);
/* Takes the awaited clicks for lost. */
void tracker_stop_waiting(ClickTracker *tracker);

/* A neighbour with a flag that is not proved, or NO_CELL. A click on an open number is a chord in
 * many clones, so a click that comes late or twice could open a mine beside such a flag. */
int tracker_unproved_flag_beside(const ClickTracker *tracker, int cell);
/* Where a CLICK_ASIDE opens nothing. NO_CELL if there is no such cell, or no cursor may hide the
 * last that was clicked. */
int tracker_cell_aside(const ClickTracker *tracker);
/* NO_CELL when none is covered. */
int tracker_cell_to_probe(const ClickTracker *tracker);

#endif
