/* Fits the efficient style's network from random weights, as actor and critic, and prints it. */
#include "tune/tune.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/util.h"
#include "tune/click_credit.h"

enum { GAMES_PER_STEP = 14 };
#define FIRST_RATE 0.008F
#define FIRST_CURIOSITY 0.07F
#define LAST_CURIOSITY 0.012F

/* Small boards cost less for each choice, and most have the density of Expert. */
static const BoardSize DIET[] = {{16, 14, 46}, {16, 14, 46}, {16, 16, 40}, {16, 14, 46},
                                 {20, 16, 66}, {9, 9, 10},   {16, 14, 46}};

static void print_rows(const Signal *rows, int count)
{
    enum { PER_LINE = 8 };
    puts("{");
    for (int i = 0; i < count; i++) {
        for (int unit = 0; unit < SIGNAL_WIDTH; unit++)
            printf("%s%.4fF,", unit == 0 ? "{" : unit % PER_LINE ? " " : "\n ", rows[i][unit]);
        puts("},");
    }
    puts("},");
}

static void print_click_network(const ClickNetwork *network)
{
    puts("/* Written by tools/tune-solver. */\n.first =");
    print_rows(network->first, SIGNAL_WIDTH);
    puts(".layers = {");
    for (int layer = 0; layer < CLICK_LAYERS; layer++)
        print_rows(network->layers[layer], SOURCES * SIGNAL_WIDTH);
    puts("},\n.heads =");
    print_rows(network->heads, HEADS);
}

int tune_clicks(const Job *job)
{
    ClickDescent *descent = tune_reserve(sizeof *descent);
    ClickGame *record = tune_reserve(sizeof *record);
    Plane remote[COUNT_OF(DIET)] = {0};
    OpenGame *tables[COUNT_OF(DIET)];
    for (int i = 0; i < COUNT_OF(DIET); i++)
        tables[i] = game_new(DIET[i], FIRST_CLICK_SAFE, job->style);
    click_descent_start(descent, random_seeded(job->seed, UINT64_MAX));
    for (int number = 0; number < job->games; number++) {
        int dish = number % COUNT_OF(DIET);
        float left = 1 - (float)number / (float)job->games;
        click_game_play(record, tables[dish], &descent->network, random_seeded(job->seed, number));
        click_credit(record, remote[dish],
                     LAST_CURIOSITY + left * (FIRST_CURIOSITY - LAST_CURIOSITY), descent);
        if ((number + 1) % GAMES_PER_STEP == 0)
            click_descent_step(descent, FIRST_RATE * left);
    }
    print_click_network(&descent->network);
    for (int i = 0; i < COUNT_OF(DIET); i++)
        game_free(tables[i]);
    free(record);
    free(descent);
    return EXIT_SUCCESS;
}
