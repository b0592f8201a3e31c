/* Private to replay/: from buttons going down and up to clicks and chords, by the rules of the
 * Windows game, which the recording clones follow. */
#ifndef XSAPPER_REPLAY_MOUSE_H
#define XSAPPER_REPLAY_MOUSE_H

#include "replay/recording.h"

enum { USUAL_CELL_PIXELS = 16 };

/* The first seven are numbered as RMV and EVF number them. */
typedef enum {
    MOUSE_MOVE = 1,
    MOUSE_LEFT_DOWN,
    MOUSE_LEFT_UP,
    MOUSE_RIGHT_DOWN,
    MOUSE_RIGHT_UP,
    MOUSE_MIDDLE_DOWN,
    MOUSE_MIDDLE_UP,
    MOUSE_SHIFT_LEFT_DOWN,
} MouseEvent;

/* Start one as {recording, cell_pixels}. */
typedef struct {
    Recording *recording;
    int cell_pixels;
    bool left, right, middle;
    bool chording;   /* the next button to rise makes a chord */
    bool left_spent; /* it was part of a chord, so its rise opens nothing */
    bool left_seen;  /* ever; many recordings begin only with its first rise */
    int lone_right;  /* while the right button alone is down: 1 + the index of its input */
} Mouse;

/* x and y are pixels from the board's top left corner. */
bool mouse_feed(Mouse *mouse, MouseEvent event, int64_t ms, int64_t x, int64_t y, Error *error);
/* For formats that give the state of the buttons rather than its changes. */
bool mouse_feed_state(Mouse *mouse, bool left, bool right, bool middle, int64_t ms, int x, int y,
                      Error *error);

#endif
