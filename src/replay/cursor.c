/* Bounded reads. */
#include "replay/cursor.h"

#include <string.h>

Cursor cursor_take(Cursor *cursor, size_t size)
{
    if (size > cursor_left(cursor)) {
        *cursor = (Cursor){cursor->end, cursor->end, true};
        return *cursor;
    }
    cursor->at += size;
    return (Cursor){cursor->at - size, cursor->at, cursor->overrun};
}

uint32_t cursor_number(Cursor *cursor, int size)
{
    uint32_t number = 0;
    for (Cursor field = cursor_take(cursor, size); field.at < field.end; field.at++)
        number = number << 8 | *field.at;
    return number;
}

int cursor_byte(Cursor *cursor)
{
    return (int)cursor_number(cursor, 1);
}

Cursor cursor_until(Cursor *cursor, int last)
{
    const uint8_t *found = memchr(cursor->at, last, cursor_left(cursor));
    Cursor before = cursor_take(cursor, (found ? found : cursor->end) - cursor->at);
    cursor_take(cursor, 1);
    return before;
}

bool cursor_check(const Cursor *cursor, const char *part, Error *error)
{
    return !cursor->overrun || INVALID(error, "it is cut short, in its %s", part);
}

void cursor_to_name(Cursor text, char name[REPLAY_NAME_SIZE])
{
    recording_set_name(name, text.at, cursor_left(&text));
}

bool cursor_board(Cursor *cursor, int origin, Recording *recording, Error *error)
{
    int width = cursor_byte(cursor), height = cursor_byte(cursor);
    Cursor mines = cursor_take(cursor, 2 * (size_t)cursor_number(cursor, 2));
    if (!cursor_check(cursor, "board", error) ||
        !recording_set_size(recording, width, height, error))
        return false;
    for (; mines.at < mines.end; mines.at += 2)
        if (!recording_add_mine(recording, mines.at[0] - origin, mines.at[1] - origin, error))
            return false;
    return true;
}
