/* Compares two styles just where they differ. Games follow the first; wherever the second would
 * guess elsewhere, both clicks are played out on several boards that fit the position. The sum of
 * the differences over a game is what the second gains. */
#include "tune/tune.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "sim/tally.h"
#include "tune/playout.h"

enum { BOARDS = 10, SIDES = 2 };

static double gain_of_second(Table *table, const int sites[SIDES], Random *random)
{
    double forecasts[SIDES], gain = 0;
    for (int side = 0; side < SIDES; side++)
        forecasts[side] = playout_forecast(table, sites[side]);
    table->guesser.style = style_of(EFFORT_FAST);
    table_save(table);
    for (int board = 0; board < BOARDS; board++) {
        table_redeal(table, random);
        for (int side = 0; side < SIDES; side++) {
            gain += (side ? 1 : -1) * playout_short(table, sites[side], forecasts[side]);
            table_restore(table);
            table_recount(table);
        }
    }
    return gain / BOARDS;
}

static double duel_game(Table *table, const Style styles[SIDES], Random *random,
                        double seconds[SIDES])
{
    double gain = 0;
    for (int sites[SIDES]; !table_is_won(table);) {
        bool searched = true;
        for (int side = 0; side < SIDES; side++) {
            double start = clock_thread_seconds();
            table->guesser.style = styles[side];
            searched &= table_guess(table, &sites[side]).win_probability != NOT_SEARCHED;
            seconds[side] += clock_thread_seconds() - start;
            table_recount(table);
        }
        if (sites[0] != sites[1] && table->census.exact)
            gain += gain_of_second(table, sites, random);
        if (searched || !table_click(table, sites[0]))
            break;
    }
    return gain;
}

int tune_duel(const Job *job)
{
    const Style styles[SIDES] = {job->first_style, job->style};
    Table *table = table_new(job->size, job->rule, job->style);
    Random random = random_seeded(job->seed, UINT64_MAX);
    double seconds[SIDES] = {0};
    Mean gain = {0};
    for (int game = 0; game < job->games; game++) {
        table_deal(table, random_seeded(job->seed, game));
        mean_add(&gain, duel_game(table, styles, &random, seconds));
    }
    printf("%d games: the second gains %+.3f +-%.3f; guesses took %.3f and %.3f ms a game\n",
           job->games, 100 * mean_value(gain), 100 * Z_95 * mean_error(gain),
           1000 * seconds[0] / job->games, 1000 * seconds[1] / job->games);
    table_free(table);
    return EXIT_SUCCESS;
}
