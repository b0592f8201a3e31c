/* The keys are described in docs/overlay.md. The text is written as it is made, since a tree of
 * values for the largest board would take a gigabyte. */
#include "cli/analysis_json.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "board/mine_text.h"
#include "cli/report.h"
#include "explain/odds.h"
#include "explain/reason.h"

/* Longer proofs are left to "steps", or the output would grow with the square of the board. */
enum { MAX_LISTED_STEPS = 256, BUFFER_SIZE = 1 << 14, REAL_SIZE = 32 };

typedef struct {
    FILE *file;
    const Position *position;
    const Analysis *analysis;
    Proofs *proofs;
    bool needs_comma;
    double last_real; /* most covered cells share one probability */
    char last_real_text[REAL_SIZE];
    size_t used;
    char buffer[BUFFER_SIZE];
} Writer;

static void flush(Writer *writer)
{
    fwrite(writer->buffer, 1, writer->used, writer->file);
    writer->used = 0;
}

/* Where the next value goes, after its comma. No value is longer than a row of the board. */
static char *begin_value(Writer *writer)
{
    if (writer->used > BUFFER_SIZE - 2 * MAX_BOARD_SIDE)
        flush(writer);
    if (writer->needs_comma)
        writer->buffer[writer->used++] = ',';
    writer->needs_comma = true;
    return writer->buffer + writer->used;
}

static void end_value(Writer *writer, const char *end)
{
    writer->used = end - writer->buffer;
}

static inline void put_word(Writer *writer, const char *word)
{
    end_value(writer, mempcpy(begin_value(writer), word, strlen(word)));
}

/* For a bracket, a key, or both. */
static inline void put_opening(Writer *writer, const char *text)
{
    put_word(writer, text);
    writer->needs_comma = false;
}

static inline void put_closing(Writer *writer, const char *text)
{
    writer->needs_comma = false;
    put_word(writer, text);
}

/* Our own rows and sentences hold nothing that JSON escapes. */
static void put_string(Writer *writer, const char *text)
{
    char *out = begin_value(writer);
    *out++ = '"';
    out = stpcpy(out, text);
    *out++ = '"';
    end_value(writer, out);
}

static void put_number(Writer *writer, int number)
{
    end_value(writer, text_put_number(begin_value(writer), number));
}

static void put_real(Writer *writer, double real)
{
    if (real != writer->last_real || !writer->last_real_text[0]) {
        json_t *value = json_real(real);
        size_t length = json_dumpb(value, writer->last_real_text, REAL_SIZE - 1,
                                   JSON_ENCODE_ANY | JSON_REAL_PRECISION(JSON_DIGITS));
        json_decref(value);
        writer->last_real = real;
        writer->last_real_text[length < REAL_SIZE ? length : 0] = '\0';
    }
    put_word(writer, writer->last_real_text[0] ? writer->last_real_text : "null");
}

static void put_cell(Writer *writer, int cell)
{
    char *out = begin_value(writer);
    *out++ = '[';
    out = text_put_number(out, cell % writer->position->width);
    *out++ = ',';
    out = text_put_number(out, cell / writer->position->width);
    *out++ = ']';
    end_value(writer, out);
}

static void put_cells(Writer *writer, const char *key, CellList cells)
{
    put_opening(writer, key);
    put_opening(writer, "[");
    for (int i = 0; i < cells.count; i++)
        put_cell(writer, cells.cells[i]);
    put_closing(writer, "]");
}

static void open_at_cell(Writer *writer, int cell)
{
    put_opening(writer, "{\"x\":");
    put_number(writer, cell % writer->position->width);
    put_opening(writer, "\"y\":");
    put_number(writer, cell / writer->position->width);
}

static void put_what_is_unseen(Writer *writer)
{
    const Position *position = writer->position;
    put_opening(writer, "\"cut\":[");
    for (int i = 0; i < SIDE_COUNT; i++)
        if (position_is_cut(position, sides_as_listed[i]))
            put_string(writer, side_name(sides_as_listed[i]));
    put_closing(writer, "]");
    put_opening(writer, "\"unknown\":[");
    for (int cell = 0; cell < position_size(position); cell++)
        if (position->cells[cell] == CELL_UNKNOWN)
            put_cell(writer, cell);
    put_closing(writer, "]");
}

static void put_position(Writer *writer)
{
    const Position *position = writer->position;
    put_opening(writer, "\"width\":");
    put_number(writer, position->width);
    put_opening(writer, "\"height\":");
    put_number(writer, position->height);
    put_opening(writer, "\"mines\":");
    if (position->mines == MINES_UNKNOWN)
        put_word(writer, "null");
    else
        put_number(writer, position->mines);
    put_opening(writer, "\"rows\":[");
    char row[MAX_BOARD_SIDE + 1];
    for (int y = 0; y < position->height; y++)
        put_string(writer, mine_text_row(position, y, row));
    put_closing(writer, "]");
    put_what_is_unseen(writer);
}

static void put_probabilities(Writer *writer)
{
    const Analysis *analysis = writer->analysis;
    put_opening(writer, "\"probability\":[");
    for (int y = 0, cell = 0; y < writer->position->height; y++) {
        put_opening(writer, "[");
        for (int x = 0; x < writer->position->width; x++, cell++)
            if (analysis->verdicts[cell] == VERDICT_OPEN)
                put_word(writer, "null");
            else if (analysis->verdicts[cell] == VERDICT_UNCERTAIN)
                put_real(writer, analysis->probability[cell]);
            else
                put_number(writer, analysis->verdicts[cell] == VERDICT_MINED);
        put_closing(writer, "]");
    }
    put_closing(writer, "]");
}

static void put_cells_with(Writer *writer, const char *key, Verdict verdict, bool only_flagged)
{
    put_opening(writer, key);
    put_opening(writer, "[");
    for (int cell = 0; cell < position_size(writer->position); cell++)
        if (writer->analysis->verdicts[cell] == verdict &&
            (!only_flagged || writer->position->cells[cell] == CELL_FLAGGED))
            put_cell(writer, cell);
    put_closing(writer, "]");
}

static Reason reason_of(const Writer *writer, int step)
{
    return reason_for_step(writer->position, writer->analysis, proofs_step(writer->proofs, step),
                           NAMING_COORDINATES);
}

static void put_action(Writer *writer, MoveAction action)
{
    put_opening(writer, "\"action\":");
    put_string(writer, action_name(action));
}

static void put_clicks(Writer *writer, const MoveClicks *clicks)
{
    put_action(writer, clicks->list[0].action);
    put_opening(writer, "\"then\":[");
    for (int i = 1; i < clicks->count; i++) {
        open_at_cell(writer, clicks->list[i].cell);
        put_action(writer, clicks->list[i].action);
        put_closing(writer, "}");
    }
    put_closing(writer, "]");
}

static void put_move(Writer *writer)
{
    const Move *move = &writer->analysis->move;
    put_opening(writer, "\"move\":");
    if (move->kind == MOVE_NONE) {
        put_word(writer, "null");
        return;
    }
    const MoveClicks *clicks = &writer->analysis->clicks;
    int cell = clicks->count > 0 ? clicks->list[0].cell : move->cell;
    open_at_cell(writer, cell);
    if (clicks->count > 0)
        put_clicks(writer, clicks);
    put_word(writer, move->kind == MOVE_SAFE ? "\"kind\":\"safe\"" : "\"kind\":\"guess\"");
    put_opening(writer, "\"win_probability\":");
    if (move->win_probability == NOT_SEARCHED)
        put_word(writer, "null");
    else
        put_real(writer, move->win_probability);
    put_opening(writer, "\"risk\":");
    put_real(writer, move->risk);
    if (writer->proofs) {
        if (!cell_is_covered(writer->position->cells[cell]))
            cell = move->cell; /* a chord is explained by a cell that it opens */
        Reason reason = move->kind == MOVE_GUESS
                            ? reason_for_guess(writer->position, writer->analysis)
                            : reason_of(writer, proofs_step_of(writer->proofs, cell));
        put_opening(writer, "\"reason\":");
        put_string(writer, reason.text);
    }
    put_closing(writer, "}");
}

static void put_kind_and_text(Writer *writer, const Step *step, const Reason *reason)
{
    put_opening(writer, "\"kind\":");
    put_string(writer, step_kind_name(step->kind));
    put_opening(writer, "\"text\":");
    put_string(writer, reason->text);
    put_opening(writer, "\"pattern\":");
    if (reason->pattern)
        put_string(writer, reason->pattern);
    else
        put_word(writer, "null");
}

static void put_step(Writer *writer, int index)
{
    const Step *step = proofs_step(writer->proofs, index);
    Reason reason = reason_of(writer, index);
    put_opening(writer, "{");
    put_kind_and_text(writer, step, &reason);
    put_cells(writer, "\"numbers\":", step->numbers);
    put_cells(writer, "\"rests_on\":", step->premises);
    put_cells(writer, "\"proves\":", step->conclusions);
    put_opening(writer, "\"letters\":{");
    for (int i = 0; i < reason.letter_count; i++) {
        put_opening(writer, (char[]){'"', reason_letter(i), '"', ':', '\0'});
        put_cell(writer, reason.lettered[i]);
    }
    put_closing(writer, "}}");
}

static void put_explanation(Writer *writer, int cell)
{
    Proofs *proofs = writer->proofs;
    int index = proofs_step_of(proofs, cell);
    const Step *step = proofs_step(proofs, index);
    Reason reason = reason_of(writer, index);
    open_at_cell(writer, cell);
    put_opening(writer, "\"verdict\":");
    put_string(writer, writer->analysis->verdicts[cell] == VERDICT_SAFE ? "safe" : "mine");
    put_kind_and_text(writer, step, &reason);
    put_opening(writer, "\"step\":");
    put_number(writer, index);
    /* These numbers suffice even for a reader who trusts no flag. */
    proofs = proofs_without_flags(proofs, writer->position, writer->analysis);
    index = proofs_step_of(proofs, cell);
    Trail trail;
    if (proofs_step(proofs, index)->kind != STEP_EXHAUSTIVE &&
        proofs_trace(proofs, index, MAX_LISTED_STEPS, &trail))
        put_cells(writer, "\"numbers\":", trail.numbers);
    else
        put_word(writer, "\"numbers\":null");
    put_opening(writer, "\"uses_mine_count\":");
    put_word(writer, proofs_use_count(proofs, index) ? "true" : "false");
    put_closing(writer, "}");
}

static void put_reasons(Writer *writer)
{
    put_opening(writer, "\"explanations\":[");
    for (int cell = 0; cell < position_size(writer->position); cell++)
        if (proofs_step_of(writer->proofs, cell) != NO_STEP)
            put_explanation(writer, cell);
    put_closing(writer, "]");
    put_opening(writer, "\"steps\":[");
    for (int index = 0; index < proofs_step_count(writer->proofs); index++)
        put_step(writer, index);
    put_closing(writer, "]");
}

void analysis_json_write(FILE *file, const Position *position, const Analysis *analysis,
                         Proofs *proofs)
{
    Writer writer = {file, position, analysis, .proofs = proofs};
    put_opening(&writer, "{");
    put_position(&writer);
    put_word(&writer, analysis->exact ? "\"exact\":true" : "\"exact\":false");
    put_probabilities(&writer);
    put_cells_with(&writer, "\"safe\":", VERDICT_SAFE, false);
    put_cells_with(&writer, "\"mined\":", VERDICT_MINED, false);
    put_cells_with(&writer, "\"wrong_flags\":", VERDICT_SAFE, true);
    put_move(&writer);
    if (proofs)
        put_reasons(&writer);
    put_closing(&writer, "}\n");
    flush(&writer);
}

json_t *json_of_analysis(const Position *position, const Analysis *analysis, Proofs *proofs)
{
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    if (!file)
        return NULL;
    analysis_json_write(file, position, analysis, proofs);
    json_t *object = fclose(file) == 0 ? json_loadb(text, length, 0, NULL) : NULL;
    free(text);
    return object;
}
