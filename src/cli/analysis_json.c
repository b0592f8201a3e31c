/* The keys are described in docs/overlay.md. */
#include "cli/analysis_json.h"

#include "cli/report.h"
#include "explain/reason.h"

/* Longer proofs are left to "steps", or the output would grow with the square of the board. */
enum { MAX_LISTED_STEPS = 256 };

typedef struct {
    const Position *position;
    const Analysis *analysis;
    Proofs *proofs;
    json_t *cells; /* one [x,y] for each cell, made on first use and shared by all the lists */
    json_t *steps;
} Explainer;

static json_t *json_of_cell(const Position *position, int cell)
{
    return json_pack("[ii]", cell % position->width, cell / position->width);
}

static json_t *json_of_cells(const Explainer *explainer, CellList cells)
{
    json_t *list = json_array();
    for (int i = 0; i < cells.count; i++) {
        int cell = cells.cells[i];
        if (json_is_null(json_array_get(explainer->cells, cell)))
            json_array_set_new(explainer->cells, cell, json_of_cell(explainer->position, cell));
        json_array_append(list, json_array_get(explainer->cells, cell));
    }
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

static json_t *json_of_step(const Explainer *explainer, const Step *step)
{
    const Position *position = explainer->position;
    Reason reason = reason_for_step(position, explainer->analysis, step, NAMING_COORDINATES);
    json_t *letters = json_object();
    for (int i = 0; i < reason.letter_count; i++)
        json_object_set_new(letters, (char[]){reason_letter(i), '\0'},
                            json_of_cell(position, reason.lettered[i]));
    json_t *object = json_pack("{ssss}", "kind", step_kind_name(step->kind), "text", reason.text);
    json_object_set_new(object, "numbers", json_of_cells(explainer, step->numbers));
    json_object_set_new(object, "rests_on", json_of_cells(explainer, step->premises));
    json_object_set_new(object, "proves", json_of_cells(explainer, step->conclusions));
    json_object_set_new(object, "letters", letters);
    return object;
}

static json_t *json_of_explanation(const Explainer *explainer, int cell)
{
    Proofs *proofs = explainer->proofs;
    int index = proofs_step_of(proofs, cell), width = explainer->position->width;
    const json_t *step = json_array_get(explainer->steps, index);
    bool safe = explainer->analysis->verdicts[cell] == VERDICT_SAFE;
    Trail trail;
    bool listed = proofs_step(proofs, index)->kind != STEP_EXHAUSTIVE &&
                  proofs_trace(proofs, index, MAX_LISTED_STEPS, &trail);
    json_t *object = json_pack("{sisiss}", "x", cell % width, "y", cell / width, "verdict",
                               safe ? "safe" : "mine");
    json_object_set(object, "kind", json_object_get(step, "kind"));
    json_object_set(object, "text", json_object_get(step, "text"));
    json_object_set_new(object, "step", json_integer(index));
    json_object_set_new(object, "numbers",
                        listed ? json_of_cells(explainer, trail.numbers) : json_null());
    json_object_set_new(object, "uses_mine_count", json_boolean(proofs_use_count(proofs, index)));
    return object;
}

static void add_reasons(json_t *object, const Position *position, const Analysis *analysis,
                        Proofs *proofs)
{
    const Explainer explainer = {position, analysis, proofs, json_array(), json_array()};
    json_t *explanations = json_array(), *move = json_object_get(object, "move");
    for (int cell = 0; cell < position_size(position); cell++)
        json_array_append_new(explainer.cells, json_null());
    for (int i = 0; i < proofs_step_count(proofs); i++)
        json_array_append_new(explainer.steps, json_of_step(&explainer, proofs_step(proofs, i)));
    for (int cell = 0; cell < position_size(position); cell++)
        if (proofs_step_of(proofs, cell) != NO_STEP)
            json_array_append_new(explanations, json_of_explanation(&explainer, cell));
    if (analysis->move.kind == MOVE_GUESS) {
        Reason reason = reason_for_guess(position, analysis);
        json_object_set_new(move, "reason", json_string(reason.text));
    } else if (analysis->move.kind == MOVE_SAFE) {
        json_t *step = json_array_get(explainer.steps, proofs_step_of(proofs, analysis->move.cell));
        json_object_set(move, "reason", json_object_get(step, "text"));
    }
    json_object_set_new(object, "explanations", explanations);
    json_object_set_new(object, "steps", explainer.steps);
    json_decref(explainer.cells);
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
