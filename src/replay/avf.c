/* AVF, of Minesweeper Arbiter and FreeSweeper. Filler of no fixed length lies between its parts. */
#include <ctype.h>
#include <string.h>

#include "board/rules.h"
#include "replay/formats.h"
#include "replay/mouse.h"

enum { LEVEL_AT = 5, FIRST_LEVEL = 3, CUSTOM_LEVEL = 6, MARKS_ON = 17, EVENT_SIZE = 8 };

bool avf_fits(Cursor file)
{
    cursor_take(&file, LEVEL_AT);
    int level = cursor_byte(&file);
    return level >= FIRST_LEVEL && level <= CUSTOM_LEVEL;
}

static bool read_board(Cursor *file, Recording *recording, Error *error)
{
    static const BoardSize levels[] = {{8, 8, 10}, {16, 16, 40}, {30, 16, 99}, {0}};
    if (!avf_fits(*file))
        return INVALID(error, "it names no level");
    cursor_take(file, LEVEL_AT);
    BoardSize size = levels[cursor_byte(file) - FIRST_LEVEL];
    if (size.width == 0) {
        size.width = cursor_byte(file) + 1;
        size.height = cursor_byte(file) + 1;
        size.mines = (int)cursor_number(file, 2);
    }
    Cursor mines = cursor_take(file, 2 * (size_t)size.mines);
    if (!cursor_check(file, "board", error) ||
        !recording_set_size(recording, size.width, size.height, error))
        return false;
    for (; mines.at < mines.end; mines.at += 2)
        if (!recording_add_mine(recording, mines.at[1] - 1, mines.at[0] - 1, error))
            return false;
    return true;
}

/* It begins "[2|". The filler before it may hold a bracket too. */
static bool pass_summary(Cursor *file, Recording *recording, Error *error)
{
    do
        cursor_until(file, '[');
    while (!file->overrun && !(cursor_left(file) > 1 && isdigit(*file->at) && file->at[1] == '|'));
    recording->question_marks = file->at[-3] == MARKS_ON;
    cursor_until(file, ']');
    return cursor_check(file, "summary", error);
}

static MouseEvent event_of(int code)
{
    static const uint8_t events[UINT8_MAX + 1] = {
        [1] = MOUSE_MOVE,        [3] = MOUSE_LEFT_DOWN,       [5] = MOUSE_LEFT_UP,
        [21] = MOUSE_LEFT_UP,    [9] = MOUSE_RIGHT_DOWN,      [17] = MOUSE_RIGHT_UP,
        [145] = MOUSE_RIGHT_UP,  [33] = MOUSE_MIDDLE_DOWN,    [65] = MOUSE_MIDDLE_UP,
        [193] = MOUSE_MIDDLE_UP, [11] = MOUSE_SHIFT_LEFT_DOWN};
    return events[code];
}

static bool read_events(Cursor *file, Recording *recording, Error *error)
{
    /* The first is in second 0, which is stored as 1, and on the board. */
    while (cursor_left(file) >= EVENT_SIZE &&
           !(event_of(file->at[0]) && file->at[2] == 1 && file->at[6] == 0 &&
             (file->at[1] << 8 | file->at[3]) <= recording->width * USUAL_CELL_PIXELS))
        file->at++;
    Mouse mouse = {recording, .cell_pixels = USUAL_CELL_PIXELS};
    for (;;) {
        const uint8_t *event = cursor_take(file, EVENT_SIZE).at;
        if (!cursor_check(file, "events", error))
            return false;
        int seconds = (event[6] << 8 | event[2]) - 1;
        if (seconds < 0)
            return true;
        if (!event_of(event[0]))
            return INVALID(error, "it has an event of the unknown kind %d", event[0]);
        if (!mouse_feed(&mouse, event_of(event[0]), 1000 * seconds + 10 * event[4],
                        event[1] << 8 | event[3], event[5] << 8 | event[7], error))
            return false;
    }
}

/* The last two lines name the player and the program. */
static void read_names(Cursor tail, Recording *recording)
{
    const uint8_t *last = memrchr(tail.at, '\r', cursor_left(&tail));
    const uint8_t *before = last ? memrchr(tail.at, '\r', last - tail.at) : NULL;
    if (!before)
        return;
    const uint8_t *notice = memmem(last, tail.end - last, ". Copyright", strlen(". Copyright"));
    recording_set_name(recording->player, before, last - before);
    recording_set_name(recording->program, last, (notice ? notice : tail.end) - last);
}

bool avf_read(Cursor file, Recording *recording, Error *error)
{
    if (!read_board(&file, recording, error) || !pass_summary(&file, recording, error) ||
        !read_events(&file, recording, error))
        return false;
    read_names(file, recording);
    return true;
}
