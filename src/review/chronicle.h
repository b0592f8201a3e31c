/* Notes on a game on screen, as it is played, from which its recording is made at the end. */
#ifndef XSAPPER_REVIEW_CHRONICLE_H
#define XSAPPER_REVIEW_CHRONICLE_H

#include "vision/reading.h"

typedef enum { NOTE_OPENED, NOTE_FLAGGED, NOTE_UNFLAGGED, NOTE_CLICK, NOTE_CHORD } NoteKind;

typedef struct {
    NoteKind kind;
    int cell;
    int picture; /* the number of the one that showed it, from 0 */
    int pointer; /* the cell under the pointer then, or NO_CELL */
    double time;
} GameNote;

/* Starts zeroed. A lack of memory is not told until the recording is made. */
typedef struct {
    Position position; /* the latest that was known of each cell */
    uint8_t *tiles;    /* of the latest picture */
    Sight sight;
    bool uncovered_all; /* the game answered the loss by opening every cell */
    int pictures;
    GameNote *notes;
    int note_count, note_room;
    GameNote end; /* of the first picture that showed it; its cell is the fatal one, if known */
    bool out_of_memory;
} Chronicle;

/* Forgets the game. */
void chronicle_clear(Chronicle *chronicle);

/* These two do nothing for a NULL chronicle. `mines` overrides the reading's
 * count unless that is MINES_UNKNOWN. A picture of another game starts the notes afresh. */
void chronicle_see(Chronicle *chronicle, const Reading *reading, int mines, int pointer,
                   double time);
/* For whoever knows the clicks. Without them, they are worked out from the pictures. */
void chronicle_click(Chronicle *chronicle, int cell, bool chord, double time);

/* Whether the picture shows another game than the one in the notes. */
bool chronicle_is_other_game(const Chronicle *chronicle, const Reading *reading);
/* Whether the picture hides cells, as a banner does, and with the notes shows that no safe one is
 * left. `opened` is a cell known to be open though the picture may hide it, or NO_CELL. */
bool chronicle_is_cleared(const Chronicle *chronicle, const Reading *reading, int opened);
/* Whether any move has been seen, beyond the position at which we joined. */
bool chronicle_has_moves(const Chronicle *chronicle);

#endif
