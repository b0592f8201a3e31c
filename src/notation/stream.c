/* Finds where each position of a stream begins and ends. */
#include "notation/stream.h"

#include "notation/row.h"
#include "notation/view_notes.h"

/* What a line is, seen by itself. */
typedef struct {
    RowKind kind;
    bool is_header, is_whole_position, has_covered;
    BoardSize size;
    int cells, separators;
} Glance;

static bool is_json(const char *text)
{
    return (text[0] == '{' && strchr(text, '"')) ||
           (text_starts_with(text, "[[") && strstr(text, "]]"));
}

static LineResult read_line(PositionStream *stream, TextLines *lines, const Legend *legend,
                            Glance *glance, Error *error)
{
    LineResult result = LINE_READ;
    if (stream->held.count) {
        *lines = stream->held;
        stream->held = (TextLines){0};
    } else {
        result = lines_read(lines, &stream->source, error);
    }
    if (result != LINE_READ)
        return result;
    const Line *line = &lines->line[lines->count - 1];
    TextLines copy = {0};
    ViewNotes notes = {0};
    bool copied = lines_add(&copy, line, line->text, strlen(line->text), error) &&
                  view_notes_take(&notes, &copy, error);
    view_notes_free(&notes);
    if (!copied) {
        lines_free(&copy);
        return LINE_FAILED;
    }
    tokenise(&copy, legend);
    const char *text = copy.line[0].text;
    *glance = (Glance){.kind = row_kind(text, legend),
                       .is_whole_position = is_json(text),
                       .has_covered = strpbrk(text, "Hh") != NULL,
                       .cells = row_count_others(text, WRAPPING),
                       .separators = row_count(text, ",;\t")};
    glance->is_header = row_read_header(text, &glance->size);
    lines_free(&copy);
    return LINE_READ;
}

/* Leaves the position's first line as the only one. */
static LineResult seek_start(PositionStream *stream, TextLines *lines, const Legend *legend,
                             Glance *glance, Error *error)
{
    for (;; lines_free(lines)) {
        LineResult result = read_line(stream, lines, legend, glance, error);
        if (result != LINE_READ || glance->is_whole_position || glance->is_header)
            return result;
        stream->in_bad_position &= glance->kind != ROW_BLANK;
        if (glance->kind == ROW_CELLS && !stream->in_bad_position) {
            error_set(error, ERROR_INVALID, "line %d: expected a header, WxHxM",
                      lines->line[0].number);
            return LINE_FAILED;
        }
    }
}

static bool hold_last_line(PositionStream *stream, TextLines *lines, Error *error)
{
    const Line *line = &lines->line[lines->count - 1];
    bool held = lines_add(&stream->held, line, line->text, strlen(line->text), error);
    lines_remove(lines, lines->count - 1);
    return held;
}

static bool is_row(const Glance *glance, int width)
{
    if (glance->kind == ROW_DASHES)
        return glance->cells == width;
    if (glance->kind == ROW_EMPTY)
        return glance->separators >= width - 1;
    return glance->kind == ROW_CELLS || glance->kind == ROW_PROSE;
}

/* A position that lacks rows ends where the next begins. "1x2x1" may also be one of its rows. */
static bool read_rows(PositionStream *stream, TextLines *lines, const Legend *legend,
                      BoardSize size, Error *error)
{
    /* A header past the limits is refused at once, not after waiting for its rows. */
    int rows = position_check_size(size.width, size.height, size.mines, NULL) ? size.height : 0;
    for (bool x_may_be_cell = true; rows > 0;) {
        Glance glance;
        LineResult result = read_line(stream, lines, legend, &glance, error);
        if (result != LINE_READ)
            return result == LINE_END;
        if (glance.is_whole_position ||
            (glance.is_header && !(x_may_be_cell && glance.cells == size.width)))
            return hold_last_line(stream, lines, error);
        x_may_be_cell &= !glance.has_covered;
        rows -= is_row(&glance, size.width);
    }
    return true;
}

LineResult stream_read(PositionStream *stream, const NotationSettings *settings, Written *written,
                       Error *error)
{
    *written = (Written){0};
    TextLines lines = {0};
    Glance first;
    LineResult result = seek_start(stream, &lines, &settings->legend, &first, error);
    if (result == LINE_READ &&
        ((first.is_header && !read_rows(stream, &lines, &settings->legend, first.size, error)) ||
         !notation_read_lines(&lines, settings, written, error)))
        result = LINE_FAILED;
    stream->in_bad_position = result == LINE_FAILED;
    lines_free(&lines);
    return result;
}

void stream_free(PositionStream *stream)
{
    line_source_free(&stream->source);
    lines_free(&stream->held);
}
