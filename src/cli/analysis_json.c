/* The keys are described in docs/overlay.md. */
#include "cli/analysis_json.h"

#include "cli/report.h"
#include "explain/reason.h"

/* Longer proofs are left to "steps", or the output would grow with the square of the board. */
enum { MAX_LISTED_STEPS = 256 };

static json_t *json_of_cell(const Position *position, int cell)
{
    return json_pack("[ii]", cell % position->width, cell / position->width);
}

static json_t *json_of_cells(const Position *position, CellList cells)
{
    json_t *list = json_array();
    for (int i = 0; i < cells.count; i++)
        json_array_append_new(list, json_of_cell(position, cells.cells[i]));
    return list;
}

static json_t *json_of_probability(const Analysis *analysis, int cell)
{
    if (analysis->verdicts[cell] == VERDICT_OPEN)
        return json_null();
    if (analysis->verdicts[cell] == VERDICT_UNCERTAIN)
        return json_real(analysis->probability[cell]);
    return json_integer(analysis->verdicts[cell] == VERDICT_MINED);
}

static json_t *json_of_probabilities(const Position *position, const Analysis *analysis)
{
    json_t *rows = json_array(), *row = NULL;
    for (int cell = 0; cell < position_size(position); cell++) {
        if (cell % position->width == 0)
            json_array_append_new(rows, row = json_array());
        json_array_append_new(row, json_of_probability(analysis, cell));
    }
    return rows;
}

static json_t *cells_with(const Position *position, const Analysis *analysis, Verdict verdict,
                          bool only_flagged)
{
    json_t *list = json_array();
    for (int cell = 0; cell < position_size(position); cell++)
        if (analysis->verdicts[cell] == verdict &&
            (!only_flagged || position->cells[cell] == CELL_FLAGGED))
            json_array_append_new(list, json_of_cell(position, cell));
    return list;
}

static json_t *json_of_move(const Position *position, const Move *move)
{
    if (move->kind == MOVE_NONE)
        return json_null();
    json_t *win =
        move->win_probability == NOT_SEARCHED ? json_null() : json_real(move->win_probability);
    return json_pack("{sisisssosf}", "x", move->cell % position->width, "y",
                     move->cell / position->width, "kind",
                     move->kind == MOVE_SAFE ? "safe" : "guess", "win_probability", win, "risk",
                     move->risk);
}

static json_t *json_of_step(const Position *position, const Analysis *analysis, const Step *step)
{
    Reason reason = reason_for_step(position, analysis, step, NAMING_COORDINATES);
    json_t *letters = json_object();
    for (int i = 0; i < reason.letter_count; i++)
        json_object_set_new(letters, (char[]){reason_letter(i), '\0'},
                            json_of_cell(position, reason.lettered[i]));
    return json_pack("{sssssosososo}", "kind", step_kind_name(step->kind), "text", reason.text,
                     "numbers", json_of_cells(position, step->numbers), "rests_on",
                     json_of_cells(position, step->premises), "proves",
                     json_of_cells(position, step->conclusions), "letters", letters);
}

static json_t *json_of_explanation(const Position *position, const Analysis *analysis,
                                   Proofs *proofs, const json_t *steps, int cell)
{
    int index = proofs_step_of(proofs, cell);
    const json_t *step = json_array_get(steps, index);
    Trail trail;
    bool listed = proofs_step(proofs, index)->kind != STEP_EXHAUSTIVE &&
                  proofs_trace(proofs, index, MAX_LISTED_STEPS, &trail);
    return json_pack("{sisisssOsOsisoso}", "x", cell % position->width, "y", cell / position->width,
                     "verdict", analysis->verdicts[cell] == VERDICT_SAFE ? "safe" : "mine", "kind",
                     json_object_get(step, "kind"), "text", json_object_get(step, "text"), "step",
                     index, "numbers",
                     listed ? json_of_cells(position, trail.numbers) : json_null(),
                     "uses_mine_count", json_boolean(proofs_use_count(proofs, index)));
}

static void add_reasons(json_t *object, const Position *position, const Analysis *analysis,
                        Proofs *proofs)
{
    json_t *steps = json_array(), *explanations = json_array();
    for (int i = 0; i < proofs_step_count(proofs); i++)
        json_array_append_new(steps, json_of_step(position, analysis, proofs_step(proofs, i)));
    for (int cell = 0; cell < position_size(position); cell++)
        if (proofs_step_of(proofs, cell) != NO_STEP)
            json_array_append_new(explanations,
                                  json_of_explanation(position, analysis, proofs, steps, cell));
    json_object_set_new(object, "explanations", explanations);
    json_object_set_new(object, "steps", steps);

    const Move *move = &analysis->move;
    if (move->kind == MOVE_NONE)
        return;
    Reason reason = move->kind == MOVE_GUESS
                        ? reason_for_guess(position, analysis)
                        : reason_for_step(position, analysis,
                                          proofs_step(proofs, proofs_step_of(proofs, move->cell)),
                                          NAMING_COORDINATES);
    json_object_set_new(json_object_get(object, "move"), "reason", json_string(reason.text));
}

json_t *json_of_analysis(const Position *position, const Analysis *analysis, Proofs *proofs)
{
    json_t *object = json_of_position(position);
    json_object_set_new(object, "exact", json_boolean(analysis->exact));
    json_object_set_new(object, "probability", json_of_probabilities(position, analysis));
    json_object_set_new(object, "safe", cells_with(position, analysis, VERDICT_SAFE, false));
    json_object_set_new(object, "mined", cells_with(position, analysis, VERDICT_MINED, false));
    json_object_set_new(object, "wrong_flags", cells_with(position, analysis, VERDICT_SAFE, true));
    json_object_set_new(object, "move", json_of_move(position, &analysis->move));
    if (proofs)
        add_reasons(object, position, analysis, proofs);
    return object;
}
