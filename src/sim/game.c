/* Plays a game, and times its moves. */
#include "sim/game.h"

#include <math.h>

#include "base/clock.h"

/* The processor clock costs more to read than most moves, and the wall clock counts time spent
 * waiting for a processor. So the first is read only around guesses and moves that seem slow. Each
 * gives an upper bound. */
static void time_move(double started, bool guess, double *cpu_mark, Tally *tally)
{
    double wall = clock_seconds() - started;
    if (wall <= tally->worst_move_seconds && !guess)
        return;
    double now = clock_thread_seconds();
    tally->worst_move_seconds = fmax(tally->worst_move_seconds, fmin(wall, now - *cpu_mark));
    *cpu_mark = now;
}

void game_make_clicks(Dealer *dealer, const MoveClicks *clicks)
{
    for (int i = 0; i < clicks->count && dealer->state == DEAL_PLAYING; i++) {
        int cell = clicks->list[i].cell;
        if (clicks->list[i].action == ACTION_OPEN)
            dealer_open(dealer, cell);
        else if (clicks->list[i].action == ACTION_FLAG)
            dealer_flag(dealer, cell);
        else
            dealer_chord(dealer, cell);
    }
}

static void follow_plan(Dealer *dealer, const Plan *plan, Move *last)
{
    *last = plan->move;
    if (plan->clicks.count > 0)
        game_make_clicks(dealer, &plan->clicks);
    else if (plan->move.kind == MOVE_GUESS)
        dealer_open(dealer, last->cell);
    else
        for (int i = 0; i < plan->safe_count && dealer->state == DEAL_PLAYING; i++)
            dealer_open(dealer, last->cell = plan->safe[i]);
}

/* The contender has seen the first `shown` cells that opened. */
static const Plan *ask(Contender contender, const Dealer *dealer, int shown, Error *error)
{
    if (contender.program)
        return other_solver_plan(contender.program, dealer, error);
    if (!dealer->dealt)
        return solver_plan(contender.solver, &dealer->position, error);
    return solver_plan_after(contender.solver, &dealer->position, dealer->opened + shown,
                             dealer->opened_count - shown, error);
}

bool game_play(Contender contender, Dealer *dealer, uint64_t seed, int number, Tally *tally,
               Move *last, Error *error)
{
    dealer_start(dealer, random_seeded(seed, number));
    uint64_t signature = random_mix(number + 1);
    int guesses = 0;
    double cpu_mark = clock_thread_seconds();
    for (int shown = 0; dealer->state == DEAL_PLAYING;) {
        double started = clock_seconds();
        const Plan *plan = ask(contender, dealer, shown, error);
        if (!plan)
            return false;
        if (plan->move.kind == MOVE_NONE)
            return FAIL(error, "the solver took it for won too soon");
        if (contender.program)
            tally->worst_move_seconds = fmax(tally->worst_move_seconds, clock_seconds() - started);
        else
            time_move(started, plan->move.kind == MOVE_GUESS, &cpu_mark, tally);
        shown = dealer->opened_count;
        follow_plan(dealer, plan, last);
        if (last->kind == MOVE_GUESS) {
            signature = random_mix(signature + last->cell);
            guesses += last->risk > 0;
        }
    }
    tally_add(tally, &(Tally){.games = 1,
                              .won = dealer->state == DEAL_WON,
                              .guesses = guesses,
                              .blunders = dealer->state == DEAL_LOST && last->risk == 0,
                              .signature = random_mix(signature + dealer->state)});
    return true;
}
