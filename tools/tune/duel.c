/* Compares two styles just where they differ. Games follow the second; wherever the first would
 * guess elsewhere, both clicks are judged, and the differences are summed over the game. */
#include "tune/tune.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "sim/tally.h"
#include "tune/playout.h"

enum { SIDES = 2 };

/* Leaves another board under the position. */
static double gain_on_boards(const Job *job, OpenGame *game, const int sites[SIDES], Random *random)
{
    double forecasts[SIDES], gain = 0;
    for (int side = 0; side < SIDES; side++)
        forecasts[side] = playout_forecast(game, sites[side]);
    game->guesser.style = style_of(EFFORT_FAST);
    game_save(game);
    for (int board = 0; board < job->boards; board++) {
        game_redeal(game, random);
        for (int side = 0; side < SIDES; side++) {
            double worth = playout_short(game, sites[side], forecasts[side]);
            gain += side ? worth : -worth;
            game_restore(game);
            game_recount(game);
        }
    }
    return gain / job->boards;
}

static double value_by_search(OpenGame *game, int site)
{
    Lookahead lookahead;
    game_look(game, &FITTED_NETWORK, &lookahead);
    lookahead.depth = (Depth){MAX_NESTING - 1, 0.004, 0.04, .replies = 4, .reply_window = 0.92};
    double sum = 0;
    for (int mines = 0; mines <= AROUND_COUNT[game->engine.constraints.sites[site].unknown];
         mines++) {
        Evaluation unused;
        double chance = lookahead_glimpse(&lookahead, &game->probabilities, site, mines, &unused);
        if (chance > 0)
            sum += chance * lookahead_follow(&lookahead, &game->probabilities, site, mines);
    }
    return sum;
}

static double gain_by_search(OpenGame *game, const int sites[SIDES])
{
    BestPlay best[SIDES];
    Reach reach = style_of(EFFORT_MAX).reach;
    bool exact = true;
    for (int side = 0; side < SIDES && exact; side++)
        exact =
            guesser_search(&game->guesser, &game->probabilities, sites[side], reach, &best[side]);
    double gain = exact ? best[1].win_probability - best[0].win_probability
                        : value_by_search(game, sites[1]) - value_by_search(game, sites[0]);
    game_recount(game);
    return gain;
}

static double duel_game(const Job *job, OpenGame *game, Random *random, double seconds[SIDES])
{
    double gain = 0;
    for (int sites[SIDES]; !game_is_won(game);) {
        bool searched = true;
        for (int side = 0; side < SIDES; side++) {
            double start = clock_thread_seconds();
            game->guesser.style = side ? job->style : job->first_style;
            searched &= game_guess(game, &sites[side]).win_probability != NOT_SEARCHED;
            seconds[side] += clock_thread_seconds() - start;
            game_recount(game);
        }
        if (searched)
            break;
        if (sites[0] != sites[1] && game->probabilities.exact)
            gain += job->judge == JUDGE_SEARCH ? gain_by_search(game, sites)
                                               : gain_on_boards(job, game, sites, random);
        if (!game_click(game, sites[1]))
            break;
    }
    return gain;
}

int tune_duel(const Job *job)
{
    OpenGame *game = game_new(job->size, job->rule, job->style);
    Random random = random_seeded(job->seed, UINT64_MAX);
    double seconds[SIDES] = {0};
    Mean gain = {0};
    for (int number = 0; number < job->games; number++) {
        game_deal(game, random_seeded(job->seed, number));
        mean_add(&gain, duel_game(job, game, &random, seconds));
    }
    printf("%d games: the second gains %+.3f +-%.3f; guesses took %.3f and %.3f ms a game\n",
           job->games, 100 * mean_value(gain), 100 * Z_95 * mean_error(gain),
           1000 * seconds[0] / job->games, 1000 * seconds[1] / job->games);
    game_free(game);
    return EXIT_SUCCESS;
}
