/* Tries each first click that could lead anywhere. */
#include "review/no_guess.h"

#include <stdlib.h>

#include "solver/solver.h"

static void open_at(Playback *playback, int cell)
{
    playback_apply(playback, (PlayerInput){INPUT_OPEN, .cell = cell});
}

static bool open_what_is_proved(Playback *playback, Solver *solver, Error *error)
{
    while (!playback_is_over(playback)) {
        const Plan *plan = solver_plan(solver, &playback->position, error);
        if (!plan || plan->safe_count == 0)
            return plan != NULL;
        for (int i = 0; i < plan->safe_count; i++)
            open_at(playback, plan->safe[i]);
    }
    return true;
}

/* A lone number proves a cell safe only if it touches no mine, or all of them. */
static bool may_lead_on(const Playback *playback, int cell)
{
    const Recording *recording = playback->recording;
    return !recording->mined[cell] &&
           (playback->numbers[cell] == 0 || playback->numbers[cell] == recording->mines ||
            recording->mines == position_size(&playback->position) - 1);
}

bool no_guess_start(Playback *playback, int *start, Error *error)
{
    int size = position_size(&playback->position);
    /* A start that another led to can get no further than that one did. */
    bool *reached = calloc(size, sizeof *reached);
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST}, error);
    bool well = solver && (reached || OUT_OF_MEMORY(error));
    *start = NO_CELL;
    for (int cell = 0; well && *start == NO_CELL && cell < size; cell++) {
        if (reached[cell] || !may_lead_on(playback, cell))
            continue;
        playback_rewind(playback);
        open_at(playback, cell);
        well = open_what_is_proved(playback, solver, error);
        for (int i = 0; i < playback->opened_count; i++)
            reached[playback->opened[i]] = true;
        *start = playback_is_won(playback) ? cell : NO_CELL;
    }
    solver_free(solver);
    free(reached);
    return well;
}
