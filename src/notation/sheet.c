/* Finds the header and the rows in a text, and squares the rows off. */
#include "notation/sheet.h"

#include <string.h>

#include "base/util.h"
#include "notation/row.h"

typedef struct {
    const Legend *legend;
    int header_line; /* 0 without a header */
    BoardSize size;
    Lines rows;        /* from the first row of cells to the last, blank lines included */
    int blanks_above;  /* between the header and the first row */
    bool spaces_count; /* a space is a cell, so rows may have lost some at either end */
    int indent;
} Layout;

static RowKind kind_at(const Lines *lines, int index, const Legend *legend)
{
    return row_kind(lines->line[index].text, legend);
}

static int count_rows(const Lines *lines, int first, int end, const Legend *legend)
{
    int rows = 0;
    for (int i = first; i < end; i++)
        rows += kind_at(lines, i, legend) == ROW_CELLS;
    return rows;
}

static int count_symbols(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += !strchr(" ,;|\t", *text);
    return count;
}

/* "1x2x1" may be a row in which x is a cell. Then it is as long as the row above it; or as the
 * row below it, and that board is not of the size that it spells. */
static bool header_is_a_row(const Layout *layout, const Lines *lines, int index, BoardSize size)
{
    int above = index - 1, below = index + 1, length = count_symbols(lines->line[index].text);
    while (above >= 0 && kind_at(lines, above, layout->legend) == ROW_BLANK)
        above--;
    while (below < lines->count && kind_at(lines, below, layout->legend) == ROW_BLANK)
        below++;
    if (above >= 0 && kind_at(lines, above, layout->legend) == ROW_CELLS &&
        count_symbols(lines->line[above].text) == length)
        return true;
    return below < lines->count && count_symbols(lines->line[below].text) == length &&
           !strpbrk(lines->line[below].text, "Hh") && size.width != length &&
           !(size.width > length &&
             count_rows(lines, below, lines->count, layout->legend) == size.height);
}

/* Returns the index of the line after the header, or 0 when there is none. */
static int find_header(Layout *layout, const Lines *lines)
{
    for (int i = 0; i < lines->count; i++) {
        BoardSize size;
        if (row_read_header(lines->line[i].text, &size) &&
            !header_is_a_row(layout, lines, i, size)) {
            layout->header_line = lines->line[i].number;
            layout->size = size;
            return i + 1;
        }
    }
    return 0;
}

/* Text between code fences is the board, whatever stands around it. */
static void narrow_to_fence(const Lines *lines, int *first, int *end)
{
    int fences[2], count = 0;
    for (int i = 0; i < lines->count && count < 2; i++)
        if (strstr(lines->line[i].text, "```"))
            fences[count++] = i;
    if (count == 2 && fences[1] > *first) {
        *first = max_int(*first, fences[0] + 1);
        *end = fences[1];
    }
}

/* Without a header, a garbled row shows by being as long as its neighbour, and unlike a word. */
static bool is_garbled_row(const Layout *layout, const Lines *lines, int index)
{
    const char *text = lines->line[index].text;
    if (layout->header_line || !strpbrk(text, "H012345678") || strpbrk(text, "aeiou"))
        return false;
    for (int i = max_int(index - 1, 0); i <= min_int(index + 1, lines->count - 1); i++)
        if (kind_at(lines, i, layout->legend) == ROW_CELLS &&
            strlen(lines->line[i].text) == strlen(text))
            return true;
    return false;
}

static bool collect_rows(Layout *layout, const Lines *lines, int first, Error *error)
{
    int end = lines->count;
    narrow_to_fence(lines, &first, &end);
    /* A garbled row at either end must be reported, not dropped as prose. */
    bool drop_prose = count_rows(lines, first, end, layout->legend) >= layout->size.height;
    int top = end, bottom = first - 1;
    for (int i = first; i < end; i++) {
        RowKind kind = kind_at(lines, i, layout->legend);
        if (kind == ROW_CELLS ||
            (kind == ROW_PROSE && (!drop_prose || is_garbled_row(layout, lines, i)))) {
            top = min_int(top, i);
            bottom = i;
        }
    }
    layout->blanks_above = top - first;
    for (int i = top; i <= bottom; i++) {
        const Line *line = &lines->line[i];
        BoardSize size;
        if (layout->header_line && layout->rows.count >= layout->size.height &&
            row_read_header(line->text, &size))
            return INVALID(error, "line %d: a second position; --stream reads one after another",
                           line->number);
        if (row_kind(line->text, layout->legend) != ROW_DECORATION &&
            !lines_add(&layout->rows, line->text, strlen(line->text), line->number, error))
            return false;
    }
    if (!layout->rows.line)
        return INVALID(error, "line %d: no position here: expected WxHxM and rows of 0-8, H and F",
                       lines->count ? lines->line[lines->count - 1].number : 1);
    return true;
}

static bool is_hidden(const Layout *layout, char symbol)
{
    int meaning = layout->legend->meaning[(int)symbol];
    return symbol != ' ' && meaning >= CELL_COVERED && meaning != MEANING_NONE;
}

static bool has_hidden(const Layout *layout, const char *symbols)
{
    while (*symbols && !is_hidden(layout, *symbols))
        symbols++;
    return *symbols;
}

/* Zeros written as spaces are lost from the end of a row. None was beside a covered cell. */
static bool could_be_trimmed(const Layout *layout, int width)
{
    const Line *rows = layout->rows.line;
    for (int i = 0; i < layout->rows.count; i++) {
        int length = (int)strlen(rows[i].text);
        if (length == 0 || length >= width)
            continue;
        for (int near = max_int(i - 1, 0); near <= min_int(i + 1, layout->rows.count - 1); near++)
            if ((int)strlen(rows[near].text) >= length &&
                has_hidden(layout, rows[near].text + length - 1))
                return false;
    }
    return true;
}

/* Measures the rows as they stand. Returns how many are not blank. */
static int measure(Layout *layout, int *longest)
{
    int filled = 0, shortest = MAX_TEXT_BYTES;
    bool spaces = false, zeros = false, letters = false;
    layout->indent = MAX_TEXT_BYTES;
    for (int i = 0; i < layout->rows.count; i++)
        if (*layout->rows.line[i].text)
            layout->indent = min_int(layout->indent, (int)strspn(layout->rows.line[i].text, " "));
    for (int i = 0; i < layout->rows.count; i++) {
        const char *row = layout->rows.line[i].text;
        if (!*row)
            continue;
        filled++;
        shortest = min_int(shortest, (int)strlen(row));
        *longest = max_int(*longest, (int)strlen(row));
        spaces |= strchr(row + layout->indent, ' ') != NULL;
        zeros |= strchr(row, '0') != NULL;
        letters |= strchr(row, 'H') != NULL;
    }
    bool told = layout->legend->meaning[' '] != MEANING_BLANK;
    int width = max_int(*longest, layout->indent + layout->size.width);
    layout->spaces_count =
        told || (spaces && !(zeros && letters)) ||
        (shortest < width && !zeros && !letters && could_be_trimmed(layout, width));
    return filled;
}

/* A blank line may be a row of zeros, but not beside a covered cell, which it would have opened. */
static bool blank_lines_are_rows(const Layout *layout, int filled)
{
    if (!layout->spaces_count || layout->header_line)
        return layout->spaces_count && filled < layout->size.height;
    const Line *rows = layout->rows.line;
    for (int i = 1; i + 1 < layout->rows.count; i++)
        if (!*rows[i].text &&
            (has_hidden(layout, rows[i - 1].text) || has_hidden(layout, rows[i + 1].text)))
            return false;
    return true;
}

/* In the same way, spaces before every row may be columns of zeros rather than an indent. */
static int indent_to_drop(const Layout *layout, int longest, int height)
{
    if (!layout->spaces_count)
        return layout->indent;
    for (int i = 0; i < layout->rows.count; i++)
        if (*layout->rows.line[i].text &&
            is_hidden(layout, layout->rows.line[i].text[layout->indent]))
            return layout->indent;
    if (layout->header_line)
        return clamp_int(longest - layout->size.width, 0, layout->indent);
    return standard_mines(longest - layout->indent, height) != MINES_UNKNOWN ? layout->indent : 0;
}

/* Without a header the commonest length is the width, so that the odd row out is blamed. */
static int commonest_length(const Layout *layout)
{
    int votes[MAX_BOARD_SIDE + 2] = {0}, best = 0;
    for (int i = 0; i < layout->rows.count; i++) {
        const char *row = layout->rows.line[i].text;
        int length = (int)strlen(row + strspn(row, " "));
        if (length > MAX_BOARD_SIDE)
            return length;
        if (length > 0 && ++votes[length] > votes[best])
            best = length;
    }
    return best;
}

static bool copy_row(const Layout *layout, const Line *line, SymbolSheet *sheet, int y,
                     Error *error)
{
    const char *row = line->text;
    int indent = (int)strspn(row, " ");
    row += layout->spaces_count ? min_int(indent, layout->indent) : indent;
    int length = (int)strlen(row);
    if (length > sheet->symbols.width || (length < sheet->symbols.width && !layout->spaces_count))
        return INVALID(error, "line %d: ragged row: it has %d cells, and the board is %d wide",
                       line->number, length, sheet->symbols.width);
    if (!layout->spaces_count && strchr(row, ' '))
        return INVALID(error,
                       "line %d: cell %d of the row is blank; --notation can say what "
                       "a space means",
                       line->number, (int)strcspn(row, " ") + 1);
    if (y >= sheet->symbols.height)
        return INVALID(error, "line %d: more rows than the %d that the header gives", line->number,
                       sheet->symbols.height);
    memcpy(&sheet->symbols.cells[y * sheet->symbols.width], row, length);
    sheet->row_line[y] = line->number;
    return true;
}

static bool fill_sheet(Layout *layout, SymbolSheet *sheet, Error *error)
{
    sheet->first_line = layout->header_line ? layout->header_line : layout->rows.line[0].number;
    int longest = 0, filled = measure(layout, &longest);
    bool blanks = blank_lines_are_rows(layout, filled);
    int height = blanks ? layout->rows.count : filled;
    layout->indent = indent_to_drop(layout, longest, height);
    BoardSize size = layout->size;
    if (!layout->header_line)
        size =
            (BoardSize){layout->spaces_count ? longest - layout->indent : commonest_length(layout),
                        height, MINES_UNKNOWN};
    if (!position_init(&sheet->symbols, size.width, size.height, size.mines, error)) {
        error_locate(error, "line %d", sheet->first_line);
        return false;
    }
    memset(sheet->symbols.cells, ' ', position_size(&sheet->symbols));
    int y = blanks ? clamp_int(size.height - height, 0, layout->blanks_above) : 0;
    const Line *last = &layout->rows.line[layout->rows.count - 1];
    for (const Line *line = layout->rows.line; line <= last; line++)
        if ((*line->text || blanks) && !copy_row(layout, line, sheet, y++, error))
            return false;
    if (y < size.height && (!blanks || has_hidden(layout, last->text)))
        return INVALID(error, "line %d: the position ends after %d of its %d rows", last->number, y,
                       size.height);
    return true;
}

static bool check_header(const Layout *layout, Error *error)
{
    BoardSize size = layout->size;
    if (!layout->header_line || position_check_size(size.width, size.height, size.mines, error))
        return true;
    error_locate(error, "line %d", layout->header_line);
    return false;
}

bool sheet_find(SymbolSheet *sheet, const Lines *lines, const Legend *legend, Error *error)
{
    *sheet = (SymbolSheet){0};
    Layout layout = {.legend = legend};
    int first = find_header(&layout, lines);
    bool ok = check_header(&layout, error) && collect_rows(&layout, lines, first, error);
    char separator = row_separator(layout.rows.line, layout.rows.count);
    for (int i = 0; ok && i < layout.rows.count; i++)
        ok = row_to_symbols(&layout.rows.line[i], separator, legend, error);
    ok = ok && fill_sheet(&layout, sheet, error);
    lines_free(&layout.rows);
    if (!ok)
        position_free(&sheet->symbols);
    return ok;
}
