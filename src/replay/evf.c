/* EVF, of Metasweeper, in versions 2 to 4. */
#include "replay/formats.h"
#include "replay/mouse.h"

enum { OLDEST = 2, NEWEST = 4, CONVERTED = 0x08, SMALLEST_CELL = 5, FIRST_RECURSIVE_MODE = 11 };
enum {
    END = 0,
    EARLY_FLAG = 8,
    SECOND_DOWN,
    LEFT_CHANGED,
    RIGHT_CHANGED,
    MIDDLE_CHANGED,
    FIRST_STATE = 81,
    FIRST_CELL_CHANGE = 100,
    LAST_CELL_CHANGE = 199,
    NUMBER_METRIC,
    TEXT_METRIC,
    PAUSE = 255, /* before version 4, the end of a file with no checksum */
};

typedef struct {
    int version, summary, rows, columns, mines, cell_pixels, mode;
    uint32_t ms;
} EvfHeader;

static EvfHeader read_header(Cursor *file)
{
    EvfHeader header = {.version = cursor_byte(file)};
    header.summary = cursor_byte(file);
    cursor_take(file, header.version > OLDEST); /* settings */
    header.rows = cursor_byte(file);
    header.columns = cursor_byte(file);
    header.mines = (int)cursor_number(file, 2);
    header.cell_pixels = cursor_byte(file);
    header.mode = (int)cursor_number(file, 2);
    cursor_take(file, 2); /* 3BV */
    header.ms = cursor_number(file, header.version == NEWEST ? 4 : 3);
    return header;
}

bool evf_fits(Cursor file)
{
    EvfHeader header = read_header(&file);
    return !file.overrun && header.version >= OLDEST && header.version <= NEWEST &&
           header.mines < header.rows * header.columns && header.cell_pixels >= SMALLEST_CELL;
}

static void pass_texts(Cursor *file, uint32_t count)
{
    for (; count > 0 && !file->overrun; count--)
        cursor_until(file, '\0');
}

static void read_names(Cursor *file, const EvfHeader *header, Recording *recording)
{
    enum { COUNTRY_AND_DATES = 18, OLD_TEXTS_AFTER_PLAYER = 6 };
    bool newest = header->version == NEWEST;
    cursor_take(file, newest ? COUNTRY_AND_DATES : 0);
    cursor_to_name(cursor_until(file, '\0'), recording->program);
    pass_texts(file, newest && header->summary & CONVERTED ? 2 : 0);
    cursor_to_name(cursor_until(file, '\0'), recording->player);
    pass_texts(file, newest ? 2 : OLD_TEXTS_AFTER_PLAYER);
    if (newest)
        cursor_take(file, cursor_number(file, 2)); /* the device */
}

static bool read_board(Cursor *file, const EvfHeader *header, Recording *recording, Error *error)
{
    int size = header->rows * header->columns;
    const uint8_t *bits = cursor_take(file, (size + 7) / 8).at;
    if (!cursor_check(file, "header", error) ||
        !recording_set_size(recording, header->columns, header->rows, error))
        return false;
    for (int cell = 0; cell < size; cell++)
        if (bits[cell / 8] & 0x80 >> cell % 8 &&
            !recording_add_mine(recording, cell % header->columns, cell / header->columns, error))
            return false;
    return recording->mines == header->mines ||
           INVALID(error, "it states %d mines, but its board has %d", header->mines,
                   recording->mines);
}

static bool feed(Mouse *mouse, int code, int64_t ms, int64_t x, int64_t y, Error *error)
{
    switch (code) {
    case EARLY_FLAG:
        return mouse_feed(mouse, MOUSE_RIGHT_DOWN, ms, x, y, error) &&
               mouse_feed(mouse, MOUSE_RIGHT_UP, ms, x, y, error);
    case SECOND_DOWN:
        return mouse_feed(mouse, mouse->left ? MOUSE_RIGHT_DOWN : MOUSE_LEFT_DOWN, ms, x, y, error);
    case LEFT_CHANGED:
        return mouse_feed(mouse, MOUSE_LEFT_DOWN + mouse->left, ms, x, y, error);
    case RIGHT_CHANGED:
        return mouse_feed(mouse, MOUSE_RIGHT_DOWN + mouse->right, ms, x, y, error);
    case MIDDLE_CHANGED:
        return mouse_feed(mouse, MOUSE_MIDDLE_DOWN + mouse->middle, ms, x, y, error);
    default:
        return code <= MOUSE_MIDDLE_UP
                   ? mouse_feed(mouse, code, ms, x, y, error)
                   : INVALID(error, "it has an event of the unknown kind %d", code);
    }
}

static bool read_old_events(Cursor *file, Mouse *mouse, Error *error)
{
    for (int code; (code = cursor_byte(file)) != END && code != PAUSE;) {
        uint32_t ms = cursor_number(file, 3), x = cursor_number(file, 2);
        if (!feed(mouse, code, ms, x, cursor_number(file, 2), error))
            return false;
    }
    return cursor_check(file, "events", error);
}

/* Times and places are given as changes. */
static bool read_events(Cursor *file, Mouse *mouse, Error *error)
{
    pass_texts(file, cursor_number(file, 2)); /* the names of metrics */
    int64_t ms = 0, x = 0, y = 0;
    for (int code; (code = cursor_byte(file)) != END;) {
        ms += cursor_number(file, code == PAUSE ? 2 : 1);
        if (code == NUMBER_METRIC || code == TEXT_METRIC) {
            cursor_take(file, 2 + (code == NUMBER_METRIC ? sizeof(double) : 0));
            pass_texts(file, code == TEXT_METRIC);
        } else if (code >= FIRST_STATE && code <= LAST_CELL_CHANGE) {
            cursor_take(file, code >= FIRST_CELL_CHANGE ? 2 : 0);
        } else if (code != PAUSE) {
            x += (int16_t)cursor_number(file, 2);
            y += (int16_t)cursor_number(file, 2);
            if (!feed(mouse, code, ms, x, y, error))
                return false;
        }
    }
    return cursor_check(file, "events", error);
}

bool evf_read(Cursor file, Recording *recording, Error *error)
{
    EvfHeader header = read_header(&file);
    if (!cursor_check(&file, "header", error))
        return false;
    if (header.version < OLDEST || header.version > NEWEST)
        return INVALID(error, "it is of version %d, and only %d to %d are known", header.version,
                       OLDEST, NEWEST);
    if (header.cell_pixels == 0 || header.ms > INT32_MAX)
        return INVALID(error, "its header has an impossible cell size or time");
    if (header.mode >= FIRST_RECURSIVE_MODE)
        return INVALID(error, "its game mode, %d, has other rules than Minesweeper", header.mode);
    read_names(&file, &header, recording);
    if (!read_board(&file, &header, recording, error))
        return false;
    recording->stated_ms = (int)header.ms;
    Mouse mouse = {recording, .cell_pixels = header.cell_pixels};
    return header.version == NEWEST ? read_events(&file, &mouse, error)
                                    : read_old_events(&file, &mouse, error);
}
