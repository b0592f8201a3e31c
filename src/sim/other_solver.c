/* Writes the question, and makes a plan of the answer. Only `move` is needed of it. */
#include "sim/other_solver.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "board/mine_text.h"

/* Room for a probability and a reason for each cell. */
enum { BYTES_PER_CELL = 256, SPARE_BYTES = 1 << 20 };

struct OtherSolver {
    Dialogue *dialogue;
    const char *command;
    Plan plan;
    int safe[];
};

OtherSolver *other_solver_start(DialogueSettings settings, BoardSize size, Error *error)
{
    size_t cells = (size_t)size.width * size.height;
    OtherSolver *program = calloc(1, sizeof *program + (cells + 1) * sizeof(int));
    if (!program) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    settings.longest_line = BYTES_PER_CELL * cells + SPARE_BYTES;
    program->command = settings.command;
    if ((program->dialogue = dialogue_begin(&settings, error)))
        return program;
    free(program);
    return NULL;
}

double other_solver_end(OtherSolver *program)
{
    double seconds = program ? dialogue_end(program->dialogue) : 0;
    free(program);
    return seconds;
}

static bool read_cell(const Position *position, json_int_t x, json_int_t y, int *cell, Error *error)
{
    if (x < 0 || y < 0 || x >= position->width || y >= position->height)
        return FAIL(error, "named the cell %lld,%lld, which is off the board", x, y);
    *cell = (int)(y * position->width + x);
    return true;
}

static bool read_safe_cells(OtherSolver *program, const Position *position, json_t *list,
                            Error *error)
{
    Plan *plan = &program->plan;
    program->safe[plan->safe_count++] = plan->move.cell;
    if (list && (!json_is_array(list) || json_array_size(list) > (size_t)position_size(position)))
        return FAIL(error, "gave a \"safe\" that is not a list of the board's cells");
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_int_t x, y;
        if (json_unpack(json_array_get(list, i), "[II!]", &x, &y) != 0)
            return FAIL(error, "gave a cell in \"safe\" that is not [x,y]");
        if (!read_cell(position, x, y, &program->safe[plan->safe_count++], error))
            return false;
    }
    return true;
}

static bool read_action(const char *name, int cell, MoveClicks *clicks, Error *error)
{
    for (MoveAction action = ACTION_OPEN; action <= ACTION_CHORD; action++) {
        if (strcmp(name, action_name(action)) == 0) {
            *clicks = (MoveClicks){1, {{action, cell}}};
            return true;
        }
    }
    return FAIL(error, "gave the action '%.40s', which is not open, flag or chord", name);
}

static bool check_useful(const Dealer *dealer, const Plan *plan, Error *error)
{
    int cell = plan->move.cell, width = dealer->position.width;
    Cell shown = dealer->position.cells[cell];
    MoveAction action = plan->clicks.count > 0 ? plan->clicks.list[0].action : ACTION_OPEN;
    if (action == ACTION_CHORD  ? dealer_can_chord(dealer, cell)
        : action == ACTION_FLAG ? shown == CELL_COVERED
                                : cell_is_covered(shown))
        return true;
    return FAIL(error, "chose to %s %d,%d, which would change nothing", action_name(action),
                cell % width, cell / width);
}

static bool read_plan(OtherSolver *program, const Dealer *dealer, json_t *answer, Error *error)
{
    const char *kind = "guess", *action = NULL;
    json_int_t x, y;
    if (json_is_null(json_object_get(answer, "move")))
        return FAIL(error, "gave no move, though the game is not over");
    if (json_unpack(answer, "{s{sI sI s?s s?s}}", "move", "x", &x, "y", &y, "kind", &kind, "action",
                    &action) != 0)
        return FAIL(error, "gave no \"move\" with whole numbers \"x\" and \"y\"");
    bool safe = strcmp(kind, "safe") == 0;
    if (!safe && strcmp(kind, "guess") != 0)
        return FAIL(error, "gave the kind '%.40s', which is not safe or guess", kind);
    /* Only whether there is a risk counts. */
    bool spared = !dealer->dealt && dealer->rule != FIRST_CLICK_NONE;
    Plan *plan = &program->plan;
    *plan =
        (Plan){{safe ? MOVE_SAFE : MOVE_GUESS, .risk = !safe && !spared}, .safe = program->safe};
    return read_cell(&dealer->position, x, y, &plan->move.cell, error) &&
           (action ? read_action(action, plan->move.cell, &plan->clicks, error)
                   : !safe || read_safe_cells(program, &dealer->position,
                                              json_object_get(answer, "safe"), error)) &&
           check_useful(dealer, plan, error);
}

static bool read_answer(OtherSolver *program, const Dealer *dealer, const char *line, size_t length,
                        Error *error)
{
    json_t *answer = json_loadb(line, length, 0, NULL);
    const char *refusal = json_string_value(json_object_get(answer, "error"));
    bool sound = !json_is_object(answer)
                     ? FAIL(error, "answered '%.60s', which is not a JSON object", line)
                 : refusal ? FAIL(error, "refused the position: %.200s", refusal)
                           : read_plan(program, dealer, answer, error);
    json_decref(answer);
    return sound;
}

const Plan *other_solver_plan(OtherSolver *program, const Dealer *dealer, Error *error)
{
    char *question = NULL;
    size_t length, answer_length;
    FILE *file = open_memstream(&question, &length);
    if (file)
        mine_text_write(&dealer->position, file);
    if (!file || fclose(file) != 0) {
        free(question);
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    Error fault;
    const char *line = dialogue_ask(program->dialogue, question, length, &answer_length, &fault);
    free(question);
    if (line && read_answer(program, dealer, line, answer_length, &fault))
        return &program->plan;
    error_set(error, fault.kind, "the solver '%.200s' %s", program->command, fault.message);
    return NULL;
}
