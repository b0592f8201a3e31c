/* From text to position: lines, symbols, the board's rows, a sheet of symbols, and then cells. */
#include "notation/notation.h"

#include "notation/decipher.h"
#include "notation/mine_layout.h"

enum { MAX_LINE_SYMBOLS = 100 * MAX_BOARD_SIDE };

static bool check_board(const Position *board, int line, Error *error)
{
    if (!position_check_size(board->width, board->height, MINES_UNKNOWN, error)) {
        error_locate(error, "line %d", line);
        return false;
    }
    int covered = position_count_covered(board);
    return board->mines <= covered ||
           INVALID(error, "line %d: too many mines: %d, with only %d covered cells", line,
                   board->mines, covered);
}

/* Refuses at once what could only be a row of far too many cells. An array is split by now. */
static bool check_line_lengths(const TextLines *lines, Error *error)
{
    for (int i = 0; i < lines->count; i++)
        if (strlen(lines->line[i].text) > MAX_LINE_SYMBOLS)
            return INVALID(error, "line %d: the line is past the limit of %d characters",
                           lines->line[i].number, MAX_LINE_SYMBOLS);
    return true;
}

static const char *remark_on_edges(const SymbolSheet *sheet, const Position *board)
{
    const Draft *draft = sheet->draft;
    if (sheet->dropped_columns)
        return "the empty columns beside it are left out";
    bool kept = (!draft->size.width && board->width > sheet->core.width) ||
                (!draft->size.height && board->height > sheet->core.height);
    return kept && draft->edges != EDGES_EXACT
               ? "the blank rows or columns at its edge count as cells"
               : NULL;
}

static bool find_rows(Draft *draft, Error *error)
{
    if (!json_rows_unfold(draft, error) ||
        (!draft->notes.text && !view_notes_take(&draft->notes, &draft->lines, error)))
        return false;
    tokenise(&draft->lines, &draft->legend);
    if (!metasweeper_unfold(draft, error) || !arrays_unfold(draft, error) ||
        !check_line_lengths(&draft->lines, error))
        return false;
    fields_open_boxes(draft);
    return block_find(draft, error) && fields_split(draft, error);
}

bool notation_read_lines(TextLines *lines, const NotationSettings *settings, Written *written,
                         Error *error)
{
    *written = (Written){0};
    Draft draft = {*lines, settings->legend, .size.mines = MINES_UNKNOWN,
                   .last_line = lines->count ? lines->line[lines->count - 1].number : 1};
    *lines = (TextLines){0};
    SymbolSheet sheet = {0};
    bool ok = find_rows(&draft, error) && sheet_square(&sheet, &draft, error) &&
              view_notes_read_cut(&draft.notes, &sheet.symbols.cut, error);
    if (settings->mines != MINES_UNKNOWN)
        sheet.symbols.mines = settings->mines;
    if (sheet.symbols.cut)
        sheet.symbols.mines = MINES_UNKNOWN;
    ok = ok && mine_layout_refuse(&sheet, error) &&
         decipher_sheet(&sheet, &written->position, written->notation, error) &&
         view_notes_mark_unknown(&draft.notes, &written->position, error) &&
         check_board(&written->position, sheet.first_line, error);
    written->line = sheet.first_line;
    written->remark = ok ? remark_on_edges(&sheet, &written->position) : NULL;
    if (!ok)
        position_free(&written->position);
    position_free(&sheet.symbols);
    lines_free(&draft.lines);
    view_notes_free(&draft.notes);
    return ok;
}

bool notation_read(LineSource *source, const NotationSettings *settings, Written *written,
                   Error *error)
{
    *written = (Written){0};
    TextLines lines = {0};
    LineResult result = LINE_READ;
    while (result == LINE_READ)
        result = lines_read(&lines, source, error);
    bool ok = result == LINE_END && notation_read_lines(&lines, settings, written, error);
    lines_free(&lines);
    return ok;
}
