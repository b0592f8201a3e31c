/* RAWVF, the text that every other format can be turned into: options, a board, and events. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/util.h"
#include "notation/lines.h"
#include "replay/formats.h"
#include "replay/mouse.h"
#include "replay/replay_file.h"

#define BLANKS " \t"

typedef enum { PART_OPTIONS, PART_BOARD, PART_EVENTS } RawvfPart;

typedef struct {
    Mouse mouse;
    RawvfPart part;
    int width, height, mines, rows_read;
} Rawvf;

/* Text has no control characters, but for the zeros of UTF-16. */
bool rawvf_fits(Cursor file)
{
    enum { SAMPLE = 32 };
    for (size_t i = 0; i < SAMPLE && i < cursor_left(&file); i++)
        if (file.at[i] && iscntrl(file.at[i]) && !isspace(file.at[i]))
            return false;
    return true;
}

static bool take_count(const char *key, const char *value, int *count, Error *error)
{
    char *end;
    long number = strtol(value, &end, 10);
    if (end == value || *end || number < 0 || number > INT32_MAX)
        return INVALID(error, "%s is not a count: '%.20s'", key, value);
    *count = (int)number;
    return true;
}

static bool begin_board(Rawvf *rawvf, Error *error)
{
    if (rawvf->width < 0 || rawvf->height < 0)
        return INVALID(error, "the board comes before its Width and Height");
    if (rawvf->mouse.cell_pixels == 0)
        return INVALID(error, "its cells have no size");
    rawvf->part = PART_BOARD;
    return recording_set_size(rawvf->mouse.recording, rawvf->width, rawvf->height, error);
}

static bool take_version(const char *key, const char *value, Error *error)
{
    int version;
    return take_count(key, value, &version, error) &&
           (version <= RECORDING_FORMAT ||
            INVALID(error, "it is of format %d, which a newer xsapper wrote", version));
}

static bool read_option(Rawvf *rawvf, char *key, Error *error)
{
    Recording *recording = rawvf->mouse.recording;
    const struct {
        const char *key;
        int *count;
        bool *on;
        char *name;
    } options[] = {{"Width", .count = &rawvf->width},
                   {"Height", .count = &rawvf->height},
                   {"Mines", .count = &rawvf->mines},
                   {"SquareSize", .count = &rawvf->mouse.cell_pixels},
                   {"Marks", .on = &recording->question_marks},
                   {"QuestionMarks", .on = &recording->question_marks},
                   {"SuperClick", .on = &recording->left_click_chords},
                   {"Player", .name = recording->player},
                   {"Program", .name = recording->program},
                   {"Xsapper_LayoutInferred", .on = &recording->layout_inferred},
                   {"Xsapper_CountUnknown", .on = &recording->count_unknown},
                   {"Xsapper_PartlySeen", .on = &recording->partly_seen},
                   {"Xsapper_GivenClicks", .count = &recording->given_inputs}};
    char *value = strchr(key, ':');
    if (!value)
        return true;
    *value++ = '\0';
    value += strspn(value, BLANKS);
    key[strcspn(key, BLANKS)] = '\0';
    if (strcasecmp(key, "Board") == 0)
        return begin_board(rawvf, error);
    if (strcasecmp(key, "Xsapper_Format") == 0)
        return take_version(key, value, error);
    if (strcasecmp(key, "Level") == 0 && strcasecmp(value, "Marathon") == 0)
        return INVALID(error, "a marathon is many games, and only one can be reviewed");
    for (int i = 0; i < COUNT_OF(options); i++) {
        if (strcasecmp(key, options[i].key) != 0)
            continue;
        if (options[i].count)
            return take_count(key, value, options[i].count, error);
        if (options[i].on)
            *options[i].on = strcasecmp(value, "on") == 0;
        else
            recording_set_name(options[i].name, value, strlen(value));
    }
    return true;
}

static bool read_row(Rawvf *rawvf, const char *row, Error *error)
{
    Recording *recording = rawvf->mouse.recording;
    if (strlen(row) != (size_t)recording->width || row[strspn(row, "*012345678.")])
        return INVALID(error, "row %d of the board is not %d of '*' and '0'", rawvf->rows_read + 1,
                       recording->width);
    for (int x = 0; x < recording->width; x++)
        if (row[x] == '*' && !recording_add_mine(recording, x, rawvf->rows_read, error))
            return false;
    if (++rawvf->rows_read < recording->height)
        return true;
    rawvf->part = PART_EVENTS;
    return rawvf->mines < 0 || rawvf->mines == recording->mines ||
           INVALID(error, "it states %d mines, but its board has %d", rawvf->mines,
                   recording->mines);
}

static bool take_integer(char **text, long *number)
{
    const char *start = *text;
    *number = strtol(start, text, 10);
    return *text != start;
}

/* "(x y)" in pixels, after any column and row; or just those, counted from 1. */
static bool read_place(const Mouse *mouse, char *text, long *x, long *y)
{
    char *pixels = strchr(text, '(');
    text = pixels ? pixels + 1 : text;
    if (!take_integer(&text, x) || !take_integer(&text, y))
        return false;
    if (pixels)
        return text[strspn(text, BLANKS)] == ')';
    *x = *x < 1 || *x > MAX_REPLAY_SIDE ? -1 : (*x - 1) * mouse->cell_pixels;
    *y = *y < 1 || *y > MAX_REPLAY_SIDE ? -1 : (*y - 1) * mouse->cell_pixels;
    return true;
}

/* Lines that tell what the game did, such as "number3 4 2" and "9.1 won", add nothing. */
static bool read_event(Mouse *mouse, char *line, Error *error)
{
    static const char names[][3] = {"", "mv", "lc", "lr", "rc", "rr", "mc", "mr", "sc"};
    if (!isdigit((unsigned char)*line) && *line != '-')
        return true;
    char *name;
    double seconds = strtod(line, &name);
    name += strspn(name, BLANKS);
    size_t length = strcspn(name, BLANKS);
    if (length > 2 || strncmp(name, "mt", 2) == 0 || (length == 2 && is_one_of(name[1], "xy"))) {
        mouse->recording->question_marks ^= length == 2 && *name == 'm';
        return !strchr(name, '(') || length == 2 ||
               INVALID(error, "this is no event: '%.40s'", line);
    }
    long x, y;
    for (MouseEvent event = MOUSE_MOVE; (int)event < COUNT_OF(names); event++)
        if (strncasecmp(name, names[event], 2) == 0 && fabs(seconds) < INT32_MAX &&
            read_place(mouse, name + 2, &x, &y))
            return mouse_feed(mouse, event, llround(1000 * seconds), x, y, error);
    return INVALID(error, "this is no event: '%.40s'", line);
}

static bool read_line(Rawvf *rawvf, const Line *line, Error *error)
{
    char *text = line->text + strspn(line->text, BLANKS);
    for (size_t end = strlen(text); end > 0 && is_one_of(text[end - 1], BLANKS); end--)
        text[end - 1] = '\0';
    bool read = !*text || (rawvf->part == PART_OPTIONS ? read_option(rawvf, text, error)
                           : rawvf->part == PART_BOARD ? read_row(rawvf, text, error)
                                                       : read_event(&rawvf->mouse, text, error));
    if (!read)
        error_locate(error, "line %d", line->number);
    return read;
}

bool rawvf_read(Cursor file, Recording *recording, Error *error)
{
    LineSource source = {.file = fmemopen((void *)file.at, cursor_left(&file), "rb")};
    if (!source.file)
        return OUT_OF_MEMORY(error);
    Rawvf rawvf = {
        {recording, .cell_pixels = USUAL_CELL_PIXELS}, .width = -1, .height = -1, .mines = -1};
    LineResult result = LINE_READ;
    while (result == LINE_READ) {
        TextLines one = {0};
        result = lines_read(&one, &source, error);
        if (result == LINE_READ && !read_line(&rawvf, one.line, error))
            result = LINE_FAILED;
        lines_free(&one);
    }
    line_source_free(&source);
    fclose(source.file);
    if (result == LINE_END && rawvf.part != PART_EVENTS)
        return INVALID(error, "%s",
                       rawvf.part == PART_BOARD ? "it is cut short, in its board"
                                                : "it has no line 'Board:'");
    return result == LINE_END;
}
