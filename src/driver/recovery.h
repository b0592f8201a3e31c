/* Keeps the board in sight. It waits out whatever hides it, does what can be done about that
 * (close a dialog, resume, enlarge), and gives up with the reason when nothing has moved on for
 * too long. Every wait of the player goes through here, so every wait is bounded. */
#ifndef XSAPPER_DRIVER_RECOVERY_H
#define XSAPPER_DRIVER_RECOVERY_H

#include "driver/anchor.h"
#include "driver/driver.h"
#include "vision/reader.h"

/* reader_read, or a stand-in for it. */
typedef const Reading *ReadFrame(void *reader, const Image *frame, Error *error);

typedef struct {
    GameScreen *screen;
    ReadFrame *read;
    void *reader;
    Level level;     /* to choose on a start screen */
    double patience; /* in seconds */
    /* Told, if not NULL, when a hold-up has lasted long enough for the user to wonder. */
    void (*on_hold_up)(const char *reason);
} RecoverySettings;

typedef struct {
    RecoverySettings settings;
    Driver driver;          /* which waits out nothing by itself */
    const Reading *reading; /* of its frame; NULL while the window cannot be grabbed */
    const Profile *profile; /* of the last reading that had one */
    double recognised_at;   /* when that was last on show */
    GridAnchor anchor;      /* whoever has it hold a grid releases it */
    bool stale;
    double quiet;          /* if not 0, a board is read only once it has been at rest this long */
    bool spares_dialogs;   /* closing one may quit a game that is not known */
    bool quick_to_refuse;  /* nothing is under way that would make a bad picture better */
    bool picture_at_fault; /* play has ended on a picture that could not be read, or be right */
    bool told;
    double progress_at, helped_at;
    bool lost_focus, resume_next; /* since the last progress */
    Action wake;                  /* a click on an open 0 of the last board, if it had one */
    int wake_width, wake_height;  /* of the frame that showed it */
} Recovery;

void recovery_init(Recovery *recovery, const RecoverySettings *settings);
void recovery_release_anchor(Recovery *recovery);
/* Something has moved on, so patience starts anew. */
void recovery_progress(Recovery *recovery);

/* Brings `reading` up to date, whatever it shows. With no reading, the error says why. */
bool recovery_glance(Recovery *recovery, Error *error);
/* Whether `reading` shows a whole board: in play, won or lost. */
bool recovery_has_board(const Recovery *recovery);
/* When it does not: does what may help, and waits a little. */
bool recovery_seek(Recovery *recovery, Error *error);
/* Returns once the picture shows a whole board. */
const Reading *recovery_board(Recovery *recovery, Error *error);

/* Waits for the picture to change, at most `seconds`. The error holds what we are waiting for,
 * and is the reason for failing when patience has run out. */
bool recovery_wait(Recovery *recovery, double seconds, Error *error);
/* The same, for something that should not have happened; also tries to clear it. */
bool recovery_hold_up(Recovery *recovery, Error *error);
/* The same, for a picture that cannot be right. */
bool recovery_distrust(Recovery *recovery, Error *error);

#endif
