/* Risks and guesses, in words. */
#include "explain/odds.h"

#include <math.h>
#include <stdio.h>

#include "base/util.h"
#include "explain/forced_guess.h"
#include "explain/patterns.h"
#include "explain/wording.h"

/* Risks closer than this are the same risk, reached by different sums. */
static const double SAME_RISK = 1e-9;

int whole_percent(double probability)
{
    return clamp_int((int)lround(100 * probability), probability > 0, 100 - (probability < 1));
}

char *percent_text(double probability, char text[PERCENT_SIZE])
{
    int tenths = (int)lround(1000 * probability);
    if (tenths == 0 && probability > 0)
        snprintf(text, PERCENT_SIZE, "under 0.1%%");
    else if (tenths == 1000 && probability < 1 - SAME_RISK)
        snprintf(text, PERCENT_SIZE, "over 99.9%%");
    else
        snprintf(text, PERCENT_SIZE, "%.3g%%", tenths / 10.0);
    return text;
}

const char *why_inexact(const Position *position)
{
    if (position_is_partial(position))
        return "a part of the board is out of view";
    return position->mines == MINES_UNKNOWN ? "the mine count is not known (--mines gives it)"
                                            : "the position is too tangled to count exactly";
}

static void say_percent(Reason *reason, double probability)
{
    say(reason, "%s", percent_text(probability, (char[PERCENT_SIZE]){0}));
}

static void say_risk(Reason *reason, const Analysis *analysis, double risk)
{
    say(reason, "The %srisk of a mine here is ", analysis->exact ? "" : "estimated ");
    say_percent(reason, risk);
}

Reason reason_for_odds(const Analysis *analysis, int cell)
{
    Reason reason = {0};
    say_risk(&reason, analysis, analysis->probability[cell]);
    say(&reason, ".");
    return reason;
}

static double lowest_risk(const Position *position, const Analysis *analysis)
{
    double lowest = 1;
    for (int cell = 0; cell < position_size(position); cell++)
        if (analysis->verdicts[cell] == VERDICT_UNCERTAIN && position->cells[cell] != CELL_UNKNOWN)
            lowest = fmin(lowest, analysis->probability[cell]);
    return lowest;
}

static const char *advantage(GuessReason reason)
{
    switch (reason) {
    case GUESS_FORCED:
        return "waiting cannot improve the chances here, so it is best taken now";
    case GUESS_SEARCHED:
        return "this one wins most often when every ending is played out";
    case GUESS_FIRST_CLICK:
    case GUESS_LOOK_AHEAD:
        return "what this one reveals leaves better chances for the clicks after it";
    case GUESS_SAFEST:
        break;
    }
    return "opening it would tell you nothing new";
}

/* The chances to win by the move, as `win`, and by the best of the safest cells. */
static Rating rate_against_safest(const Position *position, const Analysis *analysis, double lowest)
{
    enum { LARGEST_RATED = 100 * 100, MAX_RIVALS = 12 };
    Rating both = {.by = RATED_BY_NOTHING};
    if (!analysis->exact || position_size(position) > LARGEST_RATED)
        return both;
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_STRONG, .brisk = true}, NULL);
    const Analysis *again = solver ? solver_analyse(solver, position, NULL) : NULL;
    if (again && again->move.kind == MOVE_GUESS)
        both = solver_rate(solver, position, analysis->move.cell);
    both.best_win = 0;
    for (int cell = 0, rivals = 0; both.by && cell < position_size(position); cell++)
        if (analysis->verdicts[cell] == VERDICT_UNCERTAIN &&
            analysis->probability[cell] < lowest + SAME_RISK && rivals++ < MAX_RIVALS)
            both.best_win = fmax(both.best_win, solver_rate(solver, position, cell).win);
    solver_free(solver);
    return both;
}

static void say_chances(Reason *reason, Rating both)
{
    bool searched = both.by == RATED_BY_SEARCH;
    if (both.by == RATED_BY_NOTHING || both.best_win == 0 ||
        (searched && both.win <= both.best_win))
        return;
    say(reason, ". %s chance to win is %s",
        both.win < both.best_win ? "It is close: one move ahead, the" : "The",
        searched ? "" : "about ");
    say_percent(reason, both.win);
    say(reason, " by this cell and ");
    say_percent(reason, both.best_win);
    say(reason, " by that one");
}

static void say_comparison(Reason *reason, const Position *position, const Analysis *analysis)
{
    const Move *move = &analysis->move;
    double lowest = lowest_risk(position, analysis);
    if (move->risk > lowest + SAME_RISK) {
        say(reason, ". The safest cell has %s",
            move->risk - lowest < 0.001 ? "a shade less"
                                        : percent_text(lowest, (char[PERCENT_SIZE]){0}));
        say(reason, ", but %s", advantage(move->reason));
        if (move->reason != GUESS_FORCED && move->reason != GUESS_FIRST_CLICK)
            say_chances(reason, rate_against_safest(position, analysis, lowest));
    } else if (move->reason == GUESS_FORCED) {
        say(reason, ", and no cell is safer. Waiting cannot improve the chances, so take it now");
    } else {
        say(reason, ", and no cell is safer");
    }
}

Reason reason_for_guess(const Position *position, const Analysis *analysis)
{
    const Move *move = &analysis->move;
    Reason reason = {0};
    if (move->reason == GUESS_FIRST_CLICK && move->risk == 0) {
        say(&reason, "The first click is never a mine, and this cell gives the best start.");
        return reason;
    }
    SealedCells sealed = {0};
    if (move->reason != GUESS_FIRST_CLICK)
        sealed = sealed_cells_at(position, analysis, move->cell);
    reason.pattern = sealed.fifty_fifty ? PATTERN_FIFTY_FIFTY : NULL;
    if (sealed.count)
        say(&reason, "This is a forced guess%s: no other cell can ever settle it. ",
            sealed.fifty_fifty ? ", a 50/50" : "");
    say_risk(&reason, analysis, move->risk);
    say_comparison(&reason, position, analysis);
    if (move->win_probability != NOT_SEARCHED) {
        say(&reason, "; the best play from here wins ");
        say_percent(&reason, move->win_probability);
        say(&reason, " of games");
    }
    say(&reason, ".");
    return reason;
}
