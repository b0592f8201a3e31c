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

static void open_safe_cells(Dealer *dealer, const Plan *plan, Move *last)
{
    for (int i = 0; i < plan->safe_count && dealer->state == DEAL_PLAYING; i++) {
        last->cell = plan->safe[i];
        dealer_open(dealer, last->cell);
    }
}

bool game_play(Solver *solver, Dealer *dealer, uint64_t seed, int number, Tally *tally, Move *last,
               Error *error)
{
    dealer_start(dealer, random_seeded(seed, number));
    uint64_t signature = random_mix(number + 1);
    int guesses = 0;
    double cpu_mark = clock_thread_seconds();
    for (int shown = 0; dealer->state == DEAL_PLAYING;) {
        double started = clock_seconds();
        const Plan *plan =
            dealer->dealt ? solver_plan_after(solver, &dealer->position, dealer->opened + shown,
                                              dealer->opened_count - shown, error)
                          : solver_plan(solver, &dealer->position, error);
        if (!plan)
            return false;
        *last = plan->move;
        if (last->kind == MOVE_NONE)
            return FAIL(error, "the solver took game %d for won too soon", number);
        time_move(started, last->kind == MOVE_GUESS, &cpu_mark, tally);
        shown = dealer->opened_count;
        open_safe_cells(dealer, plan, last);
        if (last->kind == MOVE_GUESS) {
            signature = random_mix(signature + last->cell);
            guesses += last->risk > 0;
            dealer_open(dealer, last->cell);
        }
    }
    tally_add(tally, &(Tally){.games = 1,
                              .won = dealer->state == DEAL_WON,
                              .guesses = guesses,
                              .blunders = dealer->state == DEAL_LOST && last->risk == 0,
                              .signature = random_mix(signature + dealer->state)});
    return true;
}
