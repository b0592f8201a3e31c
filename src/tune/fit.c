/* Fits the network by temporal differences. A position that needs a guess should be worth what the
 * look-ahead or the search makes of it; one with safe cells in hand, what the position is worth in
 * which they run out. */
#include "tune/tune.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/util.h"

enum {
    MEMORY = 3 << 20, /* lessons */
    BATCH = 256,
    GAMES_PER_BATCH = 3,
    WEIGHTS = sizeof(Network) / sizeof(float),
};
#define FIRST_RATE 2e-3
#define EXPLORING 0.25 /* the share of guesses made at random among the candidates */

/* The boards played, in turn. */
static const struct {
    BoardSize size;
    FirstClick rule;
    int games;
} DIET[] = {
    {{30, 16, 99}, FIRST_CLICK_SAFE, 9},  {{30, 16, 99}, FIRST_CLICK_OPENING, 6},
    {{16, 16, 40}, FIRST_CLICK_SAFE, 3},  {{16, 16, 40}, FIRST_CLICK_OPENING, 1},
    {{9, 9, 10}, FIRST_CLICK_SAFE, 2},    {{8, 8, 10}, FIRST_CLICK_SAFE, 2},
    {{8, 8, 10}, FIRST_CLICK_OPENING, 1}, {{20, 14, 72}, FIRST_CLICK_OPENING, 1},
    {{10, 10, 30}, FIRST_CLICK_SAFE, 1},
};

typedef struct {
    Outlook outlook;
    float value;
} Lesson;

typedef union {
    Network network;
    float all[WEIGHTS];
} Weights;

typedef struct {
    Weights weights;
    Weights steady; /* a running mean of the weights, which plays and is the result */
    Weights momentum, spread;
    Random random;
    int64_t lesson_count;
    Lesson lessons[MEMORY];
} Pupil;

static void remember(Pupil *pupil, const Outlook *outlook, double value)
{
    if (!outlook->decided)
        pupil->lessons[pupil->lesson_count++ % MEMORY] = (Lesson){*outlook, (float)value};
}

/* The gradient of the Poisson loss, whose best fit is the mean, and which weighs small values in
 * proportion. */
static void add_gradient(const Network *network, const Lesson *lesson, Network *gradient)
{
    float units[NETWORK_UNITS], blame[NETWORK_UNITS];
    float error = (float)network_value(network, &lesson->outlook, units) - lesson->value;
    gradient->output_bias += error;
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        blame[unit] = (float)(units[unit] > 0) * error * network->output[unit];
        gradient->output[unit] += error * units[unit];
        gradient->bias[unit] += blame[unit];
    }
    for (int i = 0; i < OUTLOOK_FEATURES; i++) {
        float feature = lesson->outlook.features[i];
#pragma GCC unroll 8
        for (int unit = 0; unit < NETWORK_UNITS; unit++)
            gradient->input[i][unit] += feature * blame[unit];
    }
}

/* One step of Adam, on lessons drawn from the later half of those so far. */
static void learn(Pupil *pupil, float rate, float steadying)
{
    const float tiny = 1e-12F;
    Weights gradient = {0};
    int window = (int)(pupil->lesson_count / 2 < MEMORY ? pupil->lesson_count / 2 + 1 : MEMORY);
    for (int i = 0; i < BATCH; i++) {
        int64_t drawn = pupil->lesson_count - 1 - random_below(&pupil->random, window);
        add_gradient(&pupil->weights.network, &pupil->lessons[drawn % MEMORY], &gradient.network);
    }
    for (int i = 0; i < WEIGHTS; i++) {
        float slope = gradient.all[i] + tiny;
        pupil->momentum.all[i] += 0.1F * (slope - pupil->momentum.all[i]);
        pupil->spread.all[i] += 0.002F * (slope * slope - pupil->spread.all[i]);
        pupil->weights.all[i] -=
            rate * pupil->momentum.all[i] / (sqrtf(pupil->spread.all[i]) + 1e-3F);
        pupil->steady.all[i] += steadying * (pupil->weights.all[i] - pupil->steady.all[i]);
    }
}

static double value_as_it_stands(Table *table, const Network *network)
{
    Terrain terrain;
    Outlook outlook;
    float units[NETWORK_UNITS];
    terrain_survey(&table->engine.chart, &terrain);
    outlook_of(&table->engine, &table->census, &terrain, &outlook);
    return network_value(network, &outlook, units);
}

/* Tries every candidate on this one board, so that the luck of the board cancels between them. */
static void learn_from_clicks(Pupil *pupil, Table *table, Lookahead *lookahead,
                              const Candidates *candidates)
{
    Outlook after[MAX_CANDIDATES];
    bool goes_on[MAX_CANDIDATES];
    for (int i = 0; i < candidates->count; i++) {
        int site = candidates->list[i].site, mines = table_peek(table, site);
        goes_on[i] = mines >= 0 &&
                     lookahead_glimpse(lookahead, &table->census, site, mines, &after[i]) > 0 &&
                     after[i].safe_site != NO_CELL;
    }
    table_save(table);
    for (int i = 0; i < candidates->count; i++) {
        if (!goes_on[i])
            continue;
        table_click(table, candidates->list[i].site);
        if (table->census.exact)
            remember(pupil, &after[i], value_as_it_stands(table, lookahead->network));
        table_restore(table);
    }
}

/* Returns the site to click next, or NO_CELL when the game has no more to teach. */
static int learn_from_guess(Pupil *pupil, Table *table)
{
    Lookahead lookahead;
    Outlook outlook;
    Candidates candidates;
    BestPlay best;
    table_look(table, &pupil->steady.network, &lookahead);
    outlook_of(&table->engine, &table->census, &lookahead.terrain, &outlook);
    int forced = guesser_forced_site(&table->guesser, &table->census);
    if (guesser_search(&table->guesser, &table->census, forced, table->guesser.style.reach,
                       &best)) {
        remember(pupil, &outlook, best.win_probability);
        return NO_CELL;
    }
    if (forced == NO_CELL)
        lookahead_list(&lookahead, &table->census, lookahead.breadth.candidates, &candidates);
    else
        candidates = (Candidates){{lookahead_candidate(&table->engine, &table->census, forced)}, 1};
    Candidate choice = lookahead_choose(&lookahead, &table->census, &candidates);
    remember(pupil, &outlook, choice.score);
    learn_from_clicks(pupil, table, &lookahead, &candidates);
    if (random_fraction(&pupil->random) < EXPLORING)
        choice = candidates.list[random_below(&pupil->random, candidates.count)];
    return choice.site;
}

static void learn_from_game(Pupil *pupil, Table *table, Random deal)
{
    table_deal(table, deal);
    while (!table_is_won(table) && table->census.exact) {
        int site = learn_from_guess(pupil, table);
        if (site == NO_CELL || !table_click(table, site))
            break;
    }
}

static void print_row(const char *before, const float row[NETWORK_UNITS], const char *after)
{
    enum { PER_LINE = 8 };
    fputs(before, stdout);
    for (int i = 0; i < NETWORK_UNITS; i++)
        printf("%s%.5fF,", i == 0 ? "{" : i % PER_LINE ? " " : "\n ", row[i]);
    printf("},\n%s", after);
}

static void print_network(const Network *network)
{
    puts("/* Written by scripts/tune-solver. */");
    for (int i = 0; i < OUTLOOK_FEATURES; i++)
        print_row(i == 0 ? ".input = {\n" : "", network->input[i], "");
    print_row("},\n.bias =\n", network->bias, ".output =\n");
    print_row("", network->output, "");
    printf(".output_bias = %.5fF,\n", network->output_bias);
}

static void start_pupil(Pupil *pupil, uint64_t seed)
{
    pupil->random = random_seeded(seed, UINT64_MAX);
    for (int i = 0; i < WEIGHTS; i++) {
        pupil->weights.all[i] = (float)(0.2 * (random_fraction(&pupil->random) - 0.5));
        pupil->spread.all[i] = BATCH;
    }
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        pupil->weights.network.bias[unit] = 0.2F;
    pupil->weights.network.output_bias = -0.5F;
    pupil->steady = pupil->weights;
}

int tune_network(const Job *job)
{
    enum { STEADY_SHARE = 60 }; /* the mean is over this part of the batches so far */
    Pupil *pupil = tune_allocate(sizeof *pupil);
    start_pupil(pupil, job->seed);
    Table *tables[COUNT_OF(DIET)];
    for (int i = 0; i < COUNT_OF(DIET); i++)
        tables[i] = table_new(DIET[i].size, DIET[i].rule, job->style);
    for (int game = 0, dish = 0, eaten = 0; game < job->games; game++) {
        learn_from_game(pupil, tables[dish], random_seeded(job->seed, game));
        if (++eaten == DIET[dish].games) {
            dish = (dish + 1) % COUNT_OF(DIET);
            eaten = 0;
        }
        double left = 1 - game / (double)job->games;
        if (game % GAMES_PER_BATCH == 0 && pupil->lesson_count > BATCH)
            learn(pupil, (float)(FIRST_RATE * left),
                  1 / (1 + (float)game / (GAMES_PER_BATCH * STEADY_SHARE)));
    }
    print_network(&pupil->steady.network);
    for (int i = 0; i < COUNT_OF(DIET); i++)
        table_free(tables[i]);
    free(pupil);
    return EXIT_SUCCESS;
}
