/* Follows a game from position to position, and turns what the engine finds into answers. */
#include "solver/solver.h"

#include <stdlib.h>
#include <string.h>

#include "solver/click_choice.h"
#include "solver/conflict.h"
#include "solver/deduce.h"
#include "solver/guess.h"
#include "solver/partial_view.h"
#include "solver/rating.h"

struct Solver {
    SolverSettings settings;
    Engine engine;
    Probabilities probabilities;
    Guesser guesser;
    Position seen;  /* what the constraints were told, without flags */
    bool following; /* the constraints are sound, and `seen` is in them */
    int open_count;
    int listed; /* how many of the settled sites are in the plan's lists */
    int *opened, *safe, *mined;
    uint8_t *verdicts;
    double *probability;
    Plan plan;
    Analysis analysis;
    PartialView view;
    ClickChooser *click_chooser; /* only for the efficient style */
};

const char *effort_name(Effort effort)
{
    return effort == EFFORT_FAST ? "fast" : effort == EFFORT_STRONG ? "strong" : "max";
}

const char *style_name(PlayStyle style)
{
    return style == STYLE_EFFICIENT ? "efficient" : "default";
}

const char *action_name(MoveAction action)
{
    return action == ACTION_OPEN ? "open" : action == ACTION_FLAG ? "flag" : "chord";
}

Solver *solver_new(const SolverSettings *settings, Error *error)
{
    Solver *solver = calloc(1, sizeof *solver);
    if (solver && settings->style == STYLE_EFFICIENT &&
        !(solver->click_chooser = click_chooser_new())) {
        free(solver);
        solver = NULL;
    }
    if (!solver) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    solver->settings = *settings;
    return solver;
}

static void release_board(Solver *solver)
{
    position_free(&solver->seen);
    free(solver->opened);
    free(solver->safe);
    free(solver->mined);
    free(solver->verdicts);
    free(solver->probability);
}

void solver_free(Solver *solver)
{
    if (!solver)
        return;
    release_board(solver);
    partial_view_free(&solver->view);
    guesser_free(&solver->guesser);
    engine_free(&solver->engine);
    free(solver->click_chooser);
    free(solver);
}

static bool fit_board(Solver *solver, const Position *position, Error *error)
{
    if (solver->seen.width == position->width && solver->seen.height == position->height)
        return true;
    release_board(solver);
    size_t size = position_size(position);
    solver->following = false;
    solver->opened = malloc(size * sizeof(int));
    solver->safe = malloc(size * sizeof(int));
    solver->mined = malloc(size * sizeof(int));
    solver->verdicts = malloc(size);
    solver->probability = malloc(size * sizeof(double));
    if (!solver->opened || !solver->safe || !solver->mined || !solver->verdicts ||
        !solver->probability || !engine_fit(&solver->engine, position->width, position->height) ||
        !guesser_fit(&solver->guesser, &solver->engine, style_of(solver->settings.effort),
                     solver->settings.first_click))
        return OUT_OF_MEMORY(error);
    solver->engine.counter.interrupted = solver->settings.interrupted;
    solver->engine.counter.context = solver->settings.context;
    return position_init(&solver->seen, position->width, position->height, MINES_UNKNOWN, error);
}

static void start_afresh(Solver *solver, int mines)
{
    constraints_clear(&solver->engine.constraints, mines);
    memset(solver->seen.cells, CELL_COVERED, position_size(&solver->seen));
    solver->seen.mines = mines;
    solver->following = true;
    solver->engine.counter.stopped = false;
    solver->open_count = solver->listed = 0;
    solver->plan = (Plan){.safe = solver->safe, .mined = solver->mined};
}

static bool continues(const Solver *solver, const Position *position)
{
    if (!solver->following || solver->seen.mines != position->mines)
        return false;
    for (int cell = 0; cell < position_size(position); cell++) {
        Cell seen = solver->seen.cells[cell];
        if (seen != CELL_COVERED && seen != position->cells[cell])
            return false;
    }
    return true;
}

static bool take_in(Solver *solver, const Position *position, const int *opened, int count)
{
    for (int i = 0; i < count; i++)
        solver->seen.cells[opened[i]] = position->cells[opened[i]];
    solver->open_count += count;
    return deduce_open(&solver->engine.constraints, position, opened, count);
}

static bool was_stopped(Solver *solver, Error *error)
{
    if (!solver->engine.counter.stopped)
        return false;
    solver->following = false;
    error_set(error, ERROR_STOPPED, "stopped while thinking");
    return true;
}

static bool refuse(Solver *solver, const Position *position, Error *error)
{
    solver->following = false;
    conflict_describe(&solver->engine, position, error);
    was_stopped(solver, error);
    return false;
}

/* Brings the constraints up to the position, and proves all that can be proved. */
static bool study(Solver *solver, const Position *position, Error *error)
{
    if (!fit_board(solver, position, error))
        return false;
    if (!continues(solver, position))
        start_afresh(solver, position->mines);
    int count = 0;
    for (int cell = 0; cell < position_size(position); cell++) {
        solver->opened[count] = cell;
        count +=
            !cell_is_covered(position->cells[cell]) && cell_is_covered(solver->seen.cells[cell]);
    }
    if (!take_in(solver, position, solver->opened, count) ||
        !deduce_all(&solver->engine, &solver->probabilities))
        return refuse(solver, position, error);
    return true;
}

static bool has_safe_cell(const Solver *solver)
{
    const Constraints *constraints = &solver->engine.constraints;
    return constraints->settled.count - constraints->proved_mines > solver->open_count;
}

static void update_lists(Solver *solver)
{
    const Constraints *constraints = &solver->engine.constraints;
    const Cell *seen = solver->seen.cells;
    int safe = 0, mined = solver->plan.mined_count;
    for (int i = 0; i < solver->plan.safe_count; i++) {
        solver->safe[safe] = solver->safe[i];
        safe += seen[solver->safe[i]] == CELL_COVERED;
    }
    for (; solver->listed < constraints->settled.count; solver->listed++) {
        int site = constraints->settled.sites[solver->listed], cell = constraints->cell_of[site];
        bool mine = constraints->sites[site].state == SITE_MINE;
        solver->mined[mined] = solver->safe[safe] = cell;
        mined += mine;
        safe += !mine & (seen[cell] == CELL_COVERED);
    }
    solver->plan.safe_count = safe;
    solver->plan.mined_count = mined;
}

static MoveClicks clicks_to_open(const Solver *solver, Move move)
{
    bool wanted = solver->settings.style == STYLE_EFFICIENT && move.kind != MOVE_NONE;
    return (MoveClicks){wanted, {{ACTION_OPEN, move.cell}}};
}

static void choose_clicks(Solver *solver, const Position *position)
{
    Plan *plan = &solver->plan;
    plan->clicks = clicks_to_open(solver, plan->move);
    if (plan->clicks.count == 0 || plan->move.kind != MOVE_SAFE)
        return;
    plan->move.cell =
        click_choose(solver->click_chooser, &solver->engine, &solver->probabilities, position,
                     (SafeCells){plan->safe, plan->safe_count}, &plan->clicks);
}

/* The probabilities must be of the constraints as they stand, unless the default style has a safe
 * cell. */
static const Plan *make_plan(Solver *solver, const Position *position, bool thorough, Error *error)
{
    update_lists(solver);
    Move move = {.kind = MOVE_NONE, .cell = NO_CELL, .win_probability = NOT_SEARCHED};
    if (solver->plan.safe_count > 0) {
        move.kind = MOVE_SAFE;
        move.cell = solver->safe[0];
        for (int i = 1; i < solver->plan.safe_count; i++)
            move.cell = solver->safe[i] < move.cell ? solver->safe[i] : move.cell;
    } else if (solver->engine.constraints.unknown > 0) {
        move = guesser_choose(&solver->guesser, &solver->probabilities, thorough);
    }
    solver->plan.move = move;
    choose_clicks(solver, position);
    return was_stopped(solver, error) ? NULL : &solver->plan;
}

const Plan *solver_plan_after(Solver *solver, const Position *position, const int *opened,
                              int count, Error *error)
{
    Deduced deduced = take_in(solver, position, opened, count) ? DEDUCED_SOME : DEDUCED_IMPOSSIBLE;
    bool needs_all = solver->settings.style == STYLE_EFFICIENT;
    while (deduced == DEDUCED_SOME && (needs_all || !has_safe_cell(solver)))
        deduced = deduce_step(&solver->engine, &solver->probabilities);
    if (deduced == DEDUCED_IMPOSSIBLE) {
        refuse(solver, position, error);
        return NULL;
    }
    return make_plan(solver, position, false, error);
}

static const Analysis *analyse_whole(Solver *solver, const Position *position, Error *error)
{
    if (!study(solver, position, error))
        return NULL;
    const Constraints *constraints = &solver->engine.constraints;
    for (int cell = 0; cell < position_size(position); cell++) {
        int site = constraints->site_of[cell];
        SiteState state = constraints->sites[site].state;
        solver->probability[cell] =
            probabilities_risk(&solver->engine, &solver->probabilities, site);
        solver->verdicts[cell] = !cell_is_covered(position->cells[cell]) ? VERDICT_OPEN
                                 : state == SITE_UNKNOWN                 ? VERDICT_UNCERTAIN
                                 : state == SITE_MINE                    ? VERDICT_MINED
                                                                         : VERDICT_SAFE;
    }
    solver->analysis = (Analysis){.exact = solver->probabilities.exact || constraints->unknown == 0,
                                  .verdicts = solver->verdicts,
                                  .probability = solver->probability};
    if (!make_plan(solver, position, !solver->settings.brisk, error))
        return NULL;
    solver->analysis.move = solver->plan.move;
    solver->analysis.clicks = solver->plan.clicks;
    return &solver->analysis;
}

static bool analyse_partial(Solver *solver, const Position *position, Error *error)
{
    PartialView *view = &solver->view;
    if (!partial_view_widen(view, position, error))
        return false;
    const Analysis *of_whole = analyse_whole(solver, &view->whole, error);
    if (of_whole) {
        partial_view_narrow(view, position, of_whole);
        /* A chord might open a cell that is out of view. */
        view->analysis.clicks = view->plan.clicks = clicks_to_open(solver, view->plan.move);
    } else if (position->cut && error && error->kind == ERROR_INVALID) {
        error_set(error, ERROR_INVALID,
                  "impossible position: no arrangement of mines fits the "
                  "numbers, whatever lies beyond the cut");
    }
    return of_whole != NULL;
}

const Analysis *solver_analyse(Solver *solver, const Position *position, Error *error)
{
    if (position_is_partial(position))
        return analyse_partial(solver, position, error) ? &solver->view.analysis : NULL;
    return analyse_whole(solver, position, error);
}

const Plan *solver_plan(Solver *solver, const Position *position, Error *error)
{
    if (position_is_partial(position))
        return analyse_partial(solver, position, error) ? &solver->view.plan : NULL;
    return study(solver, position, error) ? make_plan(solver, position, false, error) : NULL;
}

Rating solver_rate(Solver *solver, const Position *position, int cell)
{
    /* Choosing the guess has overwritten the risks, so they are counted again. */
    if (position_is_partial(position) || !deduce_all(&solver->engine, &solver->probabilities) ||
        !solver->probabilities.exact)
        return (Rating){.by = RATED_BY_NOTHING};
    const int *site_of = solver->engine.constraints.site_of;
    return rating_of_guess(&solver->guesser, &solver->probabilities, site_of[cell],
                           site_of[solver->plan.move.cell]);
}
