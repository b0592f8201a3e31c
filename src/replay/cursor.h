/* Private to replay/: reading the fields of a binary file, never past its end. */
#ifndef XSAPPER_REPLAY_CURSOR_H
#define XSAPPER_REPLAY_CURSOR_H

#include "replay/recording.h"

typedef struct {
    const uint8_t *at, *end;
    bool overrun; /* a read went past the end; it and all later ones gave zeros */
} Cursor;

static inline size_t cursor_left(const Cursor *cursor)
{
    return cursor->end - cursor->at;
}

/* Steps past the next bytes, and returns them. */
Cursor cursor_take(Cursor *cursor, size_t size);
/* Big-endian, of up to four bytes. */
uint32_t cursor_number(Cursor *cursor, int size);
int cursor_byte(Cursor *cursor);
/* The bytes before the next `last`, which is stepped past too. */
Cursor cursor_until(Cursor *cursor, int last);
/* False, with an error that names the part of the file, after an overrun. */
bool cursor_check(const Cursor *cursor, const char *part, Error *error);

void cursor_to_name(Cursor text, char name[REPLAY_NAME_SIZE]);
/* The list that several formats share: a byte each for width and height, two for the number of
 * mines, and then x and y of each, counted from `origin`. */
bool cursor_board(Cursor *cursor, int origin, Recording *recording, Error *error);

#endif
