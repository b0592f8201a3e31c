/* From text to position: lines, then a sheet of symbols, then cells. */
#include "notation/notation.h"

#include "notation/decipher.h"
#include "notation/json_rows.h"
#include "notation/row.h"
#include "notation/sheet.h"
#include "solver/solver.h"

bool notation_is_possible(const Position *position)
{
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST}, NULL);
    bool possible = solver && solver_analyse(solver, position, NULL);
    solver_free(solver);
    return possible;
}

static bool check_mines(const SymbolSheet *sheet, Error *error)
{
    int covered = position_count_covered(&sheet->symbols);
    if (sheet->symbols.mines > covered)
        return INVALID(error, "line %d: too many mines: %d, with only %d covered cells",
                       sheet->first_line, sheet->symbols.mines, covered);
    return true;
}

static bool read_lines(Lines *lines, const NotationSettings *settings, Written *written,
                       Error *error)
{
    SymbolSheet sheet;
    if (!json_rows_unfold(lines, error) || !sheet_find(&sheet, lines, &settings->legend, error))
        return false;
    if (settings->mines != MINES_UNKNOWN)
        sheet.symbols.mines = settings->mines;
    if (!decipher_sheet(&sheet, &settings->legend, written->notation, error) ||
        !check_mines(&sheet, error)) {
        position_free(&sheet.symbols);
        return false;
    }
    written->position = sheet.symbols;
    written->line = sheet.first_line;
    return true;
}

bool notation_read(LineSource *source, const NotationSettings *settings, Written *written,
                   Error *error)
{
    *written = (Written){0};
    Lines lines = {0};
    LineResult result = LINE_READ;
    while (result == LINE_READ)
        result = lines_read(&lines, source, error);
    bool ok = result == LINE_END && read_lines(&lines, settings, written, error);
    lines_free(&lines);
    return ok;
}

/* Leaves the header as the only line; or a line of our JSON, which is a whole position. */
static LineResult seek_header(Lines *lines, LineSource *source, const Legend *legend,
                              BoardSize *size, Error *error)
{
    for (;; lines_free(lines)) {
        LineResult result = lines_read(lines, source, error);
        if (result != LINE_READ)
            return result;
        const Line *line = &lines->line[0];
        if (line->text[0] == '{' || row_read_header(line->text, size))
            return LINE_READ;
        if (row_kind(line->text, legend) == ROW_CELLS) {
            error_set(error, ERROR_INVALID, "line %d: expected a header, WxHxM", line->number);
            return LINE_FAILED;
        }
    }
}

LineResult notation_read_next(LineSource *source, const NotationSettings *settings,
                              Written *written, Error *error)
{
    *written = (Written){0};
    Lines lines = {0};
    BoardSize size = {0};
    LineResult result = seek_header(&lines, source, &settings->legend, &size, error);
    bool begun = result == LINE_READ;
    /* A header past the limits is refused at once, not after waiting for its rows. */
    int rows = position_check_size(size.width, size.height, size.mines, NULL) ? size.height : 0;
    while (result == LINE_READ && rows > 0) {
        result = lines_read(&lines, source, error);
        RowKind kind = row_kind(lines.line[lines.count - 1].text, &settings->legend);
        rows -= kind == ROW_CELLS || kind == ROW_PROSE;
    }
    if (begun && result != LINE_FAILED)
        result = read_lines(&lines, settings, written, error) ? LINE_READ : LINE_FAILED;
    lines_free(&lines);
    return result;
}
