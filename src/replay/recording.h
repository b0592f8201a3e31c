/* A recorded game: where the mines lay, and what the player did. */
#ifndef XSAPPER_REPLAY_RECORDING_H
#define XSAPPER_REPLAY_RECORDING_H

#include <stddef.h>

#include "board/position.h"

/* The side is the most that any binary format can state. */
enum { MAX_REPLAY_SIDE = 256, REPLAY_NAME_SIZE = 256, NO_TIME = -1 };

typedef enum {
    INPUT_OPEN,  /* a left click */
    INPUT_MARK,  /* a right click: one turn of the cycle covered, flag, question mark */
    INPUT_CHORD, /* both buttons, or the middle one */
} InputKind;

typedef struct {
    InputKind kind;
    int cell; /* NO_CELL beside the board */
    int ms;
    /* Of a right click that was held for a chord. If it marks nothing, it is no click. */
    bool begins_chord;
} PlayerInput;

/* Starts zeroed. */
typedef struct {
    const char *format; /* "AVF" */
    int width, height, mines;
    bool *mined;
    PlayerInput *inputs;
    int input_count, input_room;
    bool question_marks;
    bool only_board;        /* the format holds no moves */
    bool left_click_chords; /* on an open number */
    int stated_ms; /* the game's time, where the file has a better word for it than its inputs */
    char player[REPLAY_NAME_SIZE], program[REPLAY_NAME_SIZE]; /* plain text, or empty */

    /* Only of games that we have watched: */
    bool layout_inferred; /* the game hid its mines, and these are just some that fit */
    bool count_unknown;   /* nor is their number known */
    bool partly_seen;     /* a side was cut, or a cell could not be read */
    int given_inputs;     /* the first so many only set up the position at which we joined */
} Recording;

/* Makes a board with no mines yet, or refuses a size past the limit. */
bool recording_set_size(Recording *recording, int width, int height, Error *error);
/* Refuses a place that is off the board or has a mine already. */
bool recording_add_mine(Recording *recording, int x, int y, Error *error);
bool recording_add_input(Recording *recording, PlayerInput input, Error *error);
/* Takes bytes in any encoding as plain text, without the blanks around them. */
void recording_set_name(char name[REPLAY_NAME_SIZE], const void *bytes, size_t size);
void recording_free(Recording *recording);

#endif
