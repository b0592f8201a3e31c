/* Fits the efficient style's network from random weights, as actor and critic, and prints it. */
#include "tune/tune.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "tune/click_credit.h"

enum { LEARNERS = 2, GAMES_PER_SHARE = 14 };
#define FIRST_RATE 0.007F
#define FIRST_CURIOSITY 0.07F
#define LAST_CURIOSITY 0.012F

/* Small boards cost less for each choice, and most have the density of Expert. */
static const BoardSize DIET[] = {{16, 14, 46}, {16, 14, 46}, {16, 16, 40}, {16, 14, 46},
                                 {20, 16, 66}, {9, 9, 10},   {16, 14, 46}};

/* Plays its share of each step's games, on a thread of its own. */
typedef struct {
    ClickGame record;
    ClickNetwork slope;
    Plane remote[COUNT_OF(DIET)];
    OpenGame *tables[COUNT_OF(DIET)];
    const Job *job;
    const ClickDescent *descent;
    int first_game;
} Learner;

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

static float part_left(const Job *job, int number)
{
    return 1 - (float)number / (float)job->games;
}

static void *play_share(void *argument)
{
    Learner *learner = argument;
    const Job *job = learner->job;
    for (int i = 0; i < GAMES_PER_SHARE; i++) {
        int number = learner->first_game + i, dish = i % COUNT_OF(DIET);
        float curiosity =
            LAST_CURIOSITY + part_left(job, number) * (FIRST_CURIOSITY - LAST_CURIOSITY);
        click_game_play(&learner->record, learner->tables[dish], &learner->descent->network,
                        random_seeded(job->seed, number));
        click_credit(&learner->record, learner->remote[dish], curiosity, learner->descent,
                     &learner->slope);
    }
    return NULL;
}

static Learner *learner_new(const Job *job, const ClickDescent *descent)
{
    Learner *learner = tune_reserve(sizeof *learner);
    memset(learner, 0, sizeof *learner);
    learner->job = job;
    learner->descent = descent;
    for (int i = 0; i < COUNT_OF(DIET); i++)
        learner->tables[i] = game_new(DIET[i], FIRST_CLICK_SAFE, job->style);
    return learner;
}

static void learner_free(Learner *learner)
{
    for (int i = 0; i < COUNT_OF(DIET); i++)
        game_free(learner->tables[i]);
    free(learner);
}

/* The slopes are collected in a fixed order, so the threads' timing does not change the weights. */
static void play_step(Learner **learners, ClickDescent *descent, int first_game)
{
    pthread_t threads[LEARNERS];
    for (int i = 0; i < LEARNERS; i++) {
        learners[i]->first_game = first_game + i * GAMES_PER_SHARE;
        tune_require(pthread_create(&threads[i], NULL, play_share, learners[i]) == 0,
                     "cannot start a thread");
    }
    for (int i = 0; i < LEARNERS; i++) {
        pthread_join(threads[i], NULL);
        click_descent_collect(descent, &learners[i]->slope);
    }
}

int tune_clicks(const Job *job)
{
    ClickDescent *descent = tune_reserve(sizeof *descent);
    click_descent_start(descent, random_seeded(job->seed, UINT64_MAX));
    Learner *learners[LEARNERS];
    for (int i = 0; i < LEARNERS; i++)
        learners[i] = learner_new(job, descent);
    for (int number = 0; number < job->games; number += LEARNERS * GAMES_PER_SHARE) {
        play_step(learners, descent, number);
        click_descent_step(descent, FIRST_RATE * part_left(job, number));
    }
    print_click_network(&descent->network);
    for (int i = 0; i < LEARNERS; i++)
        learner_free(learners[i]);
    free(descent);
    return EXIT_SUCCESS;
}
