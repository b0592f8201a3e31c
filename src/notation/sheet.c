/* Decides whether spaces and blank lines are cells, and squares the rows off. */
#include "notation/sheet.h"

#include <stdlib.h>

#include "base/util.h"

enum { FEWEST_ROWS_OF_TWIN = 3 };

/* Of the rows that are not blank. */
typedef struct {
    int first, end, filled;
    int indent;                /* the least */
    int shortest, longest;     /* without the spaces at their ends */
    int least_room, most_room; /* with them */
    bool ends_in_blank;        /* some row does */
    bool used[SYMBOL_COUNT];
} Shape;

static const char *row_at(const Draft *draft, int y)
{
    return draft->lines.line[y].text;
}

static bool is_blank(const Draft *draft, int y)
{
    return row_is_only(row_at(draft, y), " ");
}

static Shape measure(const Draft *draft)
{
    Shape shape = {
        .indent = MAX_TEXT_BYTES, .shortest = MAX_TEXT_BYTES, .least_room = MAX_TEXT_BYTES};
    for (int y = 0; y < draft->lines.count; y++) {
        const char *row = row_at(draft, y);
        int length = row_trimmed_length(row), room = (int)strlen(row);
        if (length == 0)
            continue;
        shape.first = shape.filled++ ? shape.first : y;
        shape.end = y + 1;
        shape.indent = min_int(shape.indent, (int)strspn(row, " "));
        shape.shortest = min_int(shape.shortest, length);
        shape.longest = max_int(shape.longest, length);
        shape.least_room = min_int(shape.least_room, room);
        shape.most_room = max_int(shape.most_room, room);
        shape.ends_in_blank |= room > length;
        for (; *row; row++)
            shape.used[(Symbol)*row] = true;
    }
    return shape;
}

static bool has_hidden(const Draft *draft, const char *symbols)
{
    for (; *symbols; symbols++)
        if (*symbols != ' ' && legend_meaning(&draft->legend, *symbols) >= CELL_COVERED)
            return true;
    return false;
}

/* Zeros written as spaces are lost from the end of a row. None was beside a covered cell. */
static bool could_be_trimmed(const Draft *draft, int width)
{
    int count = draft->lines.count;
    for (int y = 0; y < count; y++) {
        int length = row_trimmed_length(row_at(draft, y));
        if (length == 0 || length >= width)
            continue;
        for (int near = max_int(y - 1, 0); near <= min_int(y + 1, count - 1); near++)
            if ((int)strlen(row_at(draft, near)) >= length &&
                has_hidden(draft, row_at(draft, near) + length - 1))
                return false;
    }
    return true;
}

/* Rows of one length with no gaps, of which the first alone has lost its indent in the pasting. */
static bool is_indented_unevenly(const Draft *draft, const Shape *shape)
{
    if (draft->edges != EDGES_LOOSE || legend_count_grounds(&draft->legend, shape->used) < 2)
        return false;
    int length = row_count_others(row_at(draft, shape->first), " "), indent = -1;
    for (int y = shape->first; y < shape->end; y++) {
        const char *row = row_skip(row_at(draft, y), " ");
        if (!*row)
            continue;
        if (row_trimmed_length(row) != length || row_count_others(row, " ") != length ||
            (!shape->used['0'] && indent >= 0 && row - row_at(draft, y) != indent))
            return false;
        indent = y > shape->first ? (int)(row - row_at(draft, y)) : -1;
    }
    return true;
}

static bool has_blanks_within(const Draft *draft, const Shape *shape)
{
    for (int y = shape->first; y < shape->end; y++) {
        const char *row = row_at(draft, y);
        int end = draft->edges == EDGES_LOOSE ? row_trimmed_length(row)
                                              : min_int((int)strlen(row), shape->longest);
        if (!is_blank(draft, y) && memchr(row + shape->indent, ' ', end - shape->indent))
            return !is_indented_unevenly(draft, shape);
    }
    return false;
}

static bool has_blanks_around(const Draft *draft, const Shape *shape)
{
    bool loose = draft->edges == EDGES_LOOSE;
    if (loose && shape->least_room < shape->most_room)
        return false;
    for (int y = 0; y < draft->lines.count; y++)
        if (is_blank(draft, y) && (int)strlen(row_at(draft, y)) >= (loose ? shape->most_room : 1))
            return true;
    /* Spaces after every row are no cells, unless nothing else could be a covered one. */
    if (loose)
        return shape->ends_in_blank && (shape->used['0'] || shape->shortest < shape->longest ||
                                        draft->size.width > shape->longest - shape->indent);
    return shape->indent > 0 || shape->ends_in_blank;
}

static bool spaces_are_cells(const Draft *draft, const Shape *shape)
{
    bool zeros = shape->used['0'];
    bool letters = shape->used['H'] || shape->used[SYMBOL_TEN] || shape->used[SYMBOL_MINUS_ONE];
    if (draft->legend.settled[' '] || (has_blanks_within(draft, shape) && !(zeros && letters)))
        return true;
    if (legend_count_grounds(&draft->legend, shape->used) < 2 && has_blanks_around(draft, shape))
        return true;
    int width = max_int(shape->longest, shape->indent + draft->size.width);
    return shape->shortest < width && !zeros && (!letters || draft->labelled) && !draft->listed &&
           !is_indented_unevenly(draft, shape) && could_be_trimmed(draft, width);
}

/* A blank line may be a row of zeros, but not beside a covered cell, which it would have opened;
 * nor a row of covered cells beside a 0. */
static bool blank_lines_are_rows(const Draft *draft, const Shape *shape)
{
    int written = 0;
    for (int y = 0; y < draft->lines.count; y++)
        written += !is_blank(draft, y) || (shape->least_room == shape->most_room &&
                                           (int)strlen(row_at(draft, y)) == shape->most_room);
    if (draft->size.height)
        return written < draft->size.height;
    for (int y = shape->first; y < shape->end; y++)
        for (int near = y - 1; is_blank(draft, y) && near <= y + 1; near += 2)
            if (shape->used['0'] ? strchr(row_at(draft, near), '0') != NULL
                                 : has_hidden(draft, row_at(draft, near)))
                return false;
    return true;
}

static void drop_blank_lines(const SymbolSheet *sheet, Draft *draft, const Shape *shape)
{
    bool loose = draft->edges == EDGES_LOOSE;
    bool rows = sheet->blanks && loose && blank_lines_are_rows(draft, shape);
    for (int y = draft->lines.count - 1; y >= 0 && !draft->only_rows; y--) {
        int room = (int)strlen(row_at(draft, y));
        bool within = y >= shape->first && y < shape->end;
        bool written_out = loose ? !sheet->trimmed && room == shape->most_room : room > 0;
        if (is_blank(draft, y) && !(sheet->blanks && written_out) &&
            !(rows && (within || draft->size.height)))
            lines_remove(&draft->lines, y);
    }
}

/* The same game twice, before and after some moves, with only a blank line between. */
static bool check_not_twins(const Draft *draft, const Shape *shape, Error *error)
{
    int half = shape->filled / 2, second = shape->end - half, same = 0;
    if (draft->size.height || shape->filled % 2 || half < FEWEST_ROWS_OF_TWIN ||
        second == shape->first + half)
        return true;
    for (int y = 0; y < half; y++) {
        const char *above = row_at(draft, shape->first + y), *below = row_at(draft, second + y);
        if (!*above || !*below)
            return true;
        for (; *above; above++, below += *below != '\0')
            if (*above > '0' && *above <= '8' && *above != *below)
                return true;
            else
                same += *above > '0' && *above <= '8';
    }
    return !same || *row_at(draft, second - 1) ||
           INVALID(error, SECOND_POSITION, draft->lines.line[second].number);
}

/* Without a header the commonest length is the width, so that the odd row out is blamed. */
static int commonest_length(const Draft *draft)
{
    int votes[MAX_BOARD_SIDE + 2] = {0}, best = 0;
    for (int y = 0; y < draft->lines.count; y++) {
        int length = (int)strlen(row_at(draft, y));
        if (length > MAX_BOARD_SIDE)
            return length;
        if (length > 0 && ++votes[length] > votes[best])
            best = length;
    }
    return best;
}

static bool refuse_ragged(const Line *row, int length, int width, Error *error)
{
    return INVALID(error, "line %d: ragged row: it has %d cells, and the board is %d wide",
                   row->number, length, width);
}

static bool check_size(const SymbolSheet *sheet, int width, int height, Error *error)
{
    if (position_check_size(width, height, sheet->draft->size.mines, error))
        return true;
    error_locate(error, "line %d", sheet->first_line);
    return false;
}

static bool fill(SymbolSheet *sheet, int width, int height, Error *error)
{
    const Draft *draft = sheet->draft;
    Cell *cells = malloc(max_int(width * height, 1));
    if (!cells)
        return OUT_OF_MEMORY(error);
    sheet->symbols = (Position){width, height, draft->size.mines, cells, .cut = 0};
    memset(cells, ' ', width * height);
    for (int y = 0; y < min_int(draft->lines.count, height); y++)
        memcpy(&cells[y * width], row_at(draft, y), strnlen(row_at(draft, y), width));
    for (int cell = 0; cell < width * height; cell++)
        sheet->uses[cells[cell]]++;
    return true;
}

static void cut_spaces(Draft *draft, const Shape *shape)
{
    for (int y = 0; y < draft->lines.count; y++) {
        Line *row = &draft->lines.line[y];
        bool loose = draft->edges == EDGES_LOOSE;
        if (draft->edges == EDGES_EXACT && draft->listed)
            continue;
        row->text[loose ? row_trimmed_length(row->text) : (int)strnlen(row->text, shape->longest)] =
            '\0';
        line_cut(row, min_int((int)strspn(row->text, " "), loose ? MAX_TEXT_BYTES : shape->indent));
    }
}

/* Two readings fit if the one empty column would make the board a standard size. */
static bool check_dropped_column(SymbolSheet *sheet, const Shape *shape, Error *error)
{
    const Draft *draft = sheet->draft;
    int width = sheet->symbols.width, height = sheet->symbols.height;
    int dropped = shape->indent + shape->least_room - shape->longest;
    sheet->dropped_columns = draft->edges != EDGES_LOOSE && !draft->size.width && dropped > 0;
    if (!sheet->dropped_columns || dropped > 1 || standard_mines(width, height) != MINES_UNKNOWN ||
        standard_mines(width + 1, height) == MINES_UNKNOWN)
        return true;
    return INVALID(error,
                   "line %d: two readings fit: the %s column is empty, so the board is %dx%d, or "
                   "%dx%d with cells missing; a first line WxH settles it",
                   sheet->first_line, shape->indent ? "first" : "last", width, height, width + 1,
                   height);
}

static bool square_without_blanks(SymbolSheet *sheet, Draft *draft, const Shape *shape,
                                  Error *error)
{
    cut_spaces(draft, shape);
    int count = draft->lines.count;
    int width = draft->size.width ? draft->size.width : commonest_length(draft);
    int height = draft->size.height ? draft->size.height : count;
    if (!check_size(sheet, width, height, error))
        return false;
    for (int y = 0; y < count; y++) {
        const Line *row = &draft->lines.line[y];
        if ((int)strlen(row->text) != width)
            return refuse_ragged(row, (int)strlen(row->text), width, error);
        if (strchr(row->text, ' '))
            return INVALID(
                error,
                "line %d: cell %d of the row is blank; --notation can say what a space means",
                row->number, (int)strcspn(row->text, " ") + 1);
        if (y == height)
            return INVALID(error, TOO_MANY_ROWS, row->number, height);
    }
    if (count < height)
        return INVALID(error, TOO_FEW_ROWS, sheet_line(sheet, count - 1), count, height);
    sheet->core = (Rect){0, 0, width, height};
    return fill(sheet, width, height, error) && check_dropped_column(sheet, shape, error);
}

/* Where rows keep the blank cells at their ends, one that stops short has lost a cell. */
static bool check_lengths(const Draft *draft, const Shape *shape, Error *error)
{
    bool keeps_ends = draft->edges != EDGES_LOOSE && (shape->ends_in_blank || draft->listed);
    int width = draft->size.width;
    for (int y = shape->first; y < shape->end; y++) {
        const Line *row = &draft->lines.line[y];
        int length = row_trimmed_length(row->text) - shape->indent, room = (int)strlen(row->text);
        if (width && length > width)
            return refuse_ragged(row, length, width, error);
        if (keeps_ends && length > 0 &&
            room < (draft->edges == EDGES_EXACT ? shape->most_room : shape->longest))
            return refuse_ragged(row, room, shape->most_room, error);
    }
    return true;
}

static bool square_with_blanks(SymbolSheet *sheet, Draft *draft, Error *error)
{
    /* No margin can be wider than a board, so neither need the sheet's. */
    Shape shape = measure(draft);
    lines_keep(&draft->lines, shape.first - MAX_BOARD_SIDE, shape.end + MAX_BOARD_SIDE);
    for (int y = 0; y < draft->lines.count && shape.indent > MAX_BOARD_SIDE; y++)
        line_cut(&draft->lines.line[y], strnlen(row_at(draft, y), shape.indent - MAX_BOARD_SIDE));
    shape = measure(draft);
    Rect core = {shape.indent, shape.first, shape.longest - shape.indent, shape.end - shape.first};
    sheet->core = core;
    if (!position_check_size(core.width, core.height, MINES_UNKNOWN, NULL))
        return check_size(sheet, core.width, core.height, error);
    bool loose = draft->edges == EDGES_LOOSE;
    int written = loose && sheet->trimmed ? shape.longest : shape.most_room;
    int width = max_int(min_int(written, shape.longest + MAX_BOARD_SIDE),
                        draft->edges == EDGES_EXACT && !sheet->trimmed
                            ? 0
                            : draft->size.width + (loose ? core.x : 0));
    int height = max_int(draft->lines.count, loose ? core.y + draft->size.height : 0);
    return check_lengths(draft, &shape, error) && fill(sheet, width, height, error);
}

bool sheet_square(SymbolSheet *sheet, Draft *draft, Error *error)
{
    *sheet = (SymbolSheet){.draft = draft};
    Shape shape = measure(draft);
    if (shape.filled == 0)
        return INVALID(error, "line %d: no position here: expected WxHxM and rows of 0-8, H and F",
                       draft->last_line);
    sheet->first_line = draft->header_line ? draft->header_line : sheet_line(sheet, shape.first);
    sheet->blanks = spaces_are_cells(draft, &shape);
    sheet->trimmed =
        shape.least_room < shape.most_room ||
        (draft->edges == EDGES_LOOSE && !shape.ends_in_blank && !has_blanks_around(draft, &shape));
    if (!check_not_twins(draft, &shape, error))
        return false;
    drop_blank_lines(sheet, draft, &shape);
    return sheet->blanks ? square_with_blanks(sheet, draft, error)
                         : square_without_blanks(sheet, draft, &shape, error);
}

int sheet_line(const SymbolSheet *sheet, int y)
{
    const TextLines *lines = &sheet->draft->lines;
    return lines->line[min_int(y, lines->count - 1)].number;
}
