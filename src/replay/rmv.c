/* RMV, of Viennasweeper, in versions 1 and 2: a table of lengths, and then the sections. */
#include <string.h>

#include "replay/formats.h"
#include "replay/mouse.h"

enum { RESULT, PROGRAM, PLAYER, BOARD, FLAGS, PROPERTIES, EXTENSIONS, EVENTS, CHECKSUM, SECTIONS };
enum { CLOCK_CHANGE = 0, FIRST_CELL_CHANGE = 9, LOST = 15, ENDED = 17, SHORT_MOVE = 28 };
enum { V1_BOARD_X = 12, V1_BOARD_Y = 56, CELL_PIXELS_AT = 6 };

bool rmv_fits(Cursor file)
{
    return cursor_left(&file) >= 4 && memcmp(file.at, "*rmv", 4) == 0;
}

static bool find_sections(Cursor file, int *version, Cursor sections[SECTIONS], Error *error)
{
    if (!rmv_fits(file))
        return INVALID(error, "it lacks the format's signature");
    cursor_take(&file, 4);
    *version = (int)cursor_number(&file, 2);
    if (*version != 1 && *version != 2)
        return INVALID(error, "it is of version %d, and only 1 and 2 are known", *version);
    cursor_take(&file, *version == 1 ? 4 : 6);
    size_t sizes[SECTIONS];
    for (int i = 0; i < SECTIONS; i++)
        sizes[i] = i == (*version == 1 ? EXTENSIONS : RESULT)
                       ? 0
                       : cursor_number(&file, i == EVENTS ? 4 : 2);
    for (int i = 0; i < EVENTS; i++)
        sections[i] = cursor_take(&file, sizes[i]);
    sections[EVENTS] = file; /* they mark their own end */
    return cursor_check(&file, "header", error);
}

static bool read_flags(Cursor flags, Recording *recording, Error *error)
{
    for (uint32_t left = cursor_number(&flags, 2); left > 0; left--) {
        int x = cursor_byte(&flags), y = cursor_byte(&flags);
        if (flags.overrun || x >= recording->width || y >= recording->height)
            return INVALID(error, "a flag lies off the board");
        PlayerInput flag = {INPUT_MARK, .cell = y * recording->width + x};
        if (!recording_add_input(recording, flag, error))
            return false;
    }
    return true;
}

static bool read_events(Cursor events, int version, Mouse *mouse, Error *error)
{
    for (;;) {
        int code = cursor_byte(&events);
        if (code >= LOST && code <= ENDED) {
            mouse->recording->stated_ms = (int)cursor_number(&events, 3);
            return cursor_check(&events, "events", error);
        }
        if (code >= MOUSE_MOVE && code <= MOUSE_MIDDLE_UP) {
            int ms = (int)cursor_number(&events, 3);
            cursor_take(&events, 1);
            int x = (int)cursor_number(&events, 2) - (version == 1 ? V1_BOARD_X : 0);
            int y = (int)cursor_number(&events, 2) - (version == 1 ? V1_BOARD_Y : 0);
            if (!mouse_feed(mouse, code, ms, x, y, error))
                return false;
        } else if (code == CLOCK_CHANGE || (code >= FIRST_CELL_CHANGE && code <= SHORT_MOVE)) {
            cursor_take(&events, code == CLOCK_CHANGE ? 4 : 2);
        } else {
            return INVALID(error, "it has an event of the unknown kind %d", code);
        }
        if (!cursor_check(&events, "events", error))
            return false;
    }
}

static void read_names(Cursor sections[SECTIONS], Recording *recording)
{
    Cursor *player = &sections[PLAYER], program = sections[PROGRAM];
    if (cursor_number(player, 2) > 0)
        cursor_to_name(cursor_take(player, cursor_byte(player)), recording->player);
    const uint8_t *notice =
        memmem(program.at, cursor_left(&program), "Copyright", strlen("Copyright"));
    program.end = notice ? notice : program.end;
    cursor_to_name(program, recording->program);
}

bool rmv_read(Cursor file, Recording *recording, Error *error)
{
    int version;
    Cursor sections[SECTIONS];
    if (!find_sections(file, &version, sections, error))
        return false;
    read_names(sections, recording);
    Cursor *properties = &sections[PROPERTIES];
    recording->question_marks = cursor_byte(properties);
    cursor_take(properties, CELL_PIXELS_AT - 1);
    Mouse mouse = {recording,
                   .cell_pixels = version == 1 ? USUAL_CELL_PIXELS : cursor_byte(properties)};
    if (mouse.cell_pixels == 0)
        return INVALID(error, "its cells have no size");
    cursor_take(&sections[BOARD], 4); /* the date */
    return cursor_board(&sections[BOARD], 0, recording, error) &&
           read_flags(sections[FLAGS], recording, error) &&
           read_events(sections[EVENTS], version, &mouse, error);
}
