/* Fits the network to self-play on a mix of boards, and prints it. */
#include "tune/tune.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/util.h"
#include "tune/self_play.h"

/* A deeper look teaches nothing until the network that it ends in is good. */
#define DEEPER_FROM 0.5

/* The boards played, in turn. */
static const struct {
    BoardSize size;
    FirstClick rule;
    int games;
} DIET[] = {
    {{30, 16, 99}, FIRST_CLICK_SAFE, 20},    {{30, 16, 99}, FIRST_CLICK_OPENING, 16},
    {{16, 16, 40}, FIRST_CLICK_SAFE, 4},     {{16, 16, 40}, FIRST_CLICK_OPENING, 2},
    {{9, 9, 10}, FIRST_CLICK_SAFE, 3},       {{9, 9, 10}, FIRST_CLICK_OPENING, 8},
    {{8, 8, 10}, FIRST_CLICK_SAFE, 3},       {{8, 8, 10}, FIRST_CLICK_OPENING, 4},
    {{20, 14, 72}, FIRST_CLICK_OPENING, 2},  {{10, 10, 30}, FIRST_CLICK_SAFE, 2},
    {{30, 16, 130}, FIRST_CLICK_OPENING, 1}, {{40, 30, 245}, FIRST_CLICK_OPENING, 1},
};

static void print_row(const int16_t *row, int length)
{
    enum { PER_LINE = 16 };
    for (int i = 0; i < length; i++)
        printf("%s%d,", i == 0 ? "{" : i % PER_LINE ? "" : "\n", row[i]);
    puts("},");
}

static void print_pairs(const WeightPair *pairs, int length)
{
    enum { PER_LINE = 8 };
    for (int i = 0; i < length; i++)
        printf("%s{%d,%d},", i == 0 ? "{" : i % PER_LINE ? "" : "\n", pairs[i][0], pairs[i][1]);
    puts("},");
}

static void print_network(const Network *network)
{
    puts("/* Written by tools/tune-solver. */\n.first = {");
    for (int i = 0; i < FEATURE_COUNT / 2; i++)
        print_pairs(network->first[i], FIRST_UNITS);
    puts("},\n.second = {");
    for (int i = 0; i < FIRST_UNITS / 2; i++)
        print_pairs(network->second[i], SECOND_UNITS);
    puts("},\n.second_bias =");
    print_row(network->second_bias, SECOND_UNITS);
    puts(".outputs = {");
    for (int output = 0; output < OUTPUTS; output++)
        print_row(network->outputs[output], SECOND_UNITS);
    puts("},\n.output_biases =");
    print_row(network->output_biases, OUTPUTS);
}

int tune_network(const Job *job)
{
    Optimiser *optimiser = optimiser_new(job->seed);
    OpenGame *tables[COUNT_OF(DIET)];
    for (int i = 0; i < COUNT_OF(DIET); i++)
        tables[i] = game_new(DIET[i].size, DIET[i].rule, job->style);
    for (int game = 0, dish = 0, eaten = 0; game < job->games; game++) {
        double progress = game / (double)job->games;
        self_play(optimiser, tables[dish], random_seeded(job->seed, game), progress > DEEPER_FROM);
        optimiser_study(optimiser, progress);
        if (++eaten == DIET[dish].games) {
            dish = (dish + 1) % COUNT_OF(DIET);
            eaten = 0;
        }
    }
    print_network(optimiser_network(optimiser));
    for (int i = 0; i < COUNT_OF(DIET); i++)
        game_free(tables[i]);
    free(optimiser);
    return EXIT_SUCCESS;
}
