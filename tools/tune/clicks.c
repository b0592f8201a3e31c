/* Fits the efficient style's networks by policy gradient, and prints them. Each board is played
 * several times, with options drawn by their scores; those of the shorter games are made likelier.
 * No guess is allowed to lose, since only won games count. */
#include "tune/tune.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/util.h"
#include "sim/game.h"
#include "solver/click_choice.h"
#include "solver/deduce.h"
#include "tune/rows.h"

enum { PLAYS = 4, BOARDS_PER_STEP = 8, WEIGHTS = 2 * sizeof(ClickNetwork) / sizeof(float) };
#define FIRST_RATE 0.008F
#define DECAY 0.01F      /* of the weights, times the rate */
#define CURIOSITY 0.03F  /* in clicks, the reward for doubt; it keeps other options being tried */
#define NEGLIGIBLE 0.01F /* as a share in the gradient */

/* Small boards have less luck for each choice, and most have the density of Expert. */
static const BoardSize DIET[] = {{16, 14, 46}, {16, 14, 46}, {16, 16, 40}, {16, 14, 46},
                                 {20, 16, 66}, {9, 9, 10},   {16, 14, 46}};

typedef union {
    ClickNetwork networks[2];
    float all[WEIGHTS];
} ClickWeights;

typedef struct {
    ClickWeights weights, momentum, spread, gradient;
    ClickWeights traces[PLAYS]; /* for each play, the slope of the logarithm of its chance */
    ClickMap map;
    ClickOption options[MAP_PLACES];
    float units[MAP_PLACES][OPTION_UNITS], chances[MAP_PLACES];
    int safe[MAP_PLACES];
    Random random;
    float curiosity;
    int steps;
} ClickFit;

static WITH_WIDE_VECTORS void add_slope(const ClickFit *fit, int index, float share,
                                        ClickWeights *trace)
{
    const ClickOption *option = &fit->options[index];
    const ClickNetwork *network = &fit->weights.networks[option->chord];
    ClickNetwork *slope = &trace->networks[option->chord];
    float blame[OPTION_UNITS];
    for (int unit = 0; unit < OPTION_UNITS; unit++)
        blame[unit] = (float)(fit->units[index][unit] > 0) * share * network->output[unit];
    row_add(slope->output, share, fit->units[index], OPTION_UNITS);
    row_add(slope->direct, share, option->inputs, OPTION_INPUTS);
    for (int i = 0; i < OPTION_INPUTS; i++)
        row_add(slope->first[i], option->inputs[i], blame, OPTION_UNITS);
}

/* Adds the slope of the sum of the squares of the chances, which is least when they are even. */
static void encourage_doubt(ClickFit *fit, int count, float total)
{
    float squares = 0;
    for (int i = 0; i < count; i++)
        squares += fit->chances[i] * fit->chances[i] / (total * total);
    for (int i = 0; i < count; i++) {
        float chance = fit->chances[i] / total, share = 2 * chance * (chance - squares);
        if (fabsf(share) > NEGLIGIBLE)
            add_slope(fit, i, fit->curiosity * share, &fit->gradient);
    }
}

static int draw_option(ClickFit *fit, ClickWeights *trace)
{
    int count = click_option_count(&fit->map), drawn = 0;
    float *chances = fit->chances, best = -INFINITY, total = 0;
    for (int i = 0; i < count; i++) {
        click_option_describe(&fit->map, i, &fit->options[i]);
        chances[i] = click_option_score(fit->weights.networks, &fit->options[i], fit->units[i]);
        best = fmaxf(best, chances[i]);
    }
    for (int i = 0; i < count; i++)
        total += chances[i] = (float)rough_exp(chances[i] - best);
    for (double left = total * random_fraction(&fit->random); drawn < count - 1; drawn++)
        if ((left -= chances[drawn]) < 0)
            break;
    encourage_doubt(fit, count, total);
    for (int i = 0; i < count; i++) {
        float share = (float)(i == drawn) - chances[i] / total;
        if (fabsf(share) > NEGLIGIBLE)
            add_slope(fit, i, share, trace);
    }
    return drawn;
}

static int list_safe_cells(const OpenGame *game, int *safe)
{
    const Constraints *constraints = &game->engine.constraints;
    int count = 0;
    for (int i = 0; i < constraints->settled.count; i++) {
        int site = constraints->settled.sites[i];
        safe[count] = constraints->cell_of[site];
        count += constraints->sites[site].state == SITE_SAFE;
    }
    return count;
}

static int safest_true_guess(const OpenGame *game)
{
    int best = 0;
    double least = 1;
    for (int cell = 0; cell < position_size(&game->dealer.position); cell++) {
        double risk = engine_wall_chance(&game->engine, game->engine.constraints.site_of[cell]);
        if (risk > 0 && risk < least && !dealer_is_mine(&game->dealer, cell)) {
            least = risk;
            best = cell;
        }
    }
    return best;
}

/* Returns the clicks. */
static int play(ClickFit *fit, OpenGame *game, Random deal, ClickWeights *trace)
{
    Dealer *dealer = &game->dealer;
    constraints_clear(&game->engine.constraints, dealer->position.mines);
    dealer_start(dealer, deal);
    dealer_open(dealer, 0);
    for (int shown = 0; dealer->state == DEAL_PLAYING;) {
        deduce_open(&game->engine.constraints, &dealer->position, dealer->opened + shown,
                    dealer->opened_count - shown);
        shown = dealer->opened_count;
        game_recount(game);
        int safe_count = list_safe_cells(game, fit->safe);
        if (safe_count == 0) {
            dealer_open(dealer, safest_true_guess(game));
            continue;
        }
        MoveClicks clicks;
        click_map_make(&fit->map, &game->engine, &game->probabilities, &dealer->position, fit->safe,
                       safe_count);
        click_option_spell(&fit->map, &fit->options[draw_option(fit, trace)], &clicks);
        game_make_clicks(dealer, &clicks);
    }
    return dealer->clicks;
}

static void study_board(ClickFit *fit, OpenGame *game, Random deal)
{
    float clicks[PLAYS], mean = 0;
    for (int i = 0; i < PLAYS; i++) {
        fit->traces[i] = (ClickWeights){0};
        clicks[i] = (float)play(fit, game, deal, &fit->traces[i]);
        mean += clicks[i] / PLAYS;
    }
    for (int i = 0; i < PLAYS; i++)
        row_add(fit->gradient.all, clicks[i] - mean, fit->traces[i].all, WEIGHTS);
}

/* By Adam. */
static void take_step(ClickFit *fit, float rate)
{
    float memory = fmaxf(1.0F / (float)++fit->steps, 0.002F);
    for (int i = 0; i < WEIGHTS; i++) {
        float slope = fit->gradient.all[i] + 1e-12F; /* keeps clear of slow denormal numbers */
        fit->momentum.all[i] += 0.1F * (slope - fit->momentum.all[i]);
        fit->spread.all[i] += memory * (slope * slope - fit->spread.all[i]);
        fit->weights.all[i] -= rate * (fit->momentum.all[i] / (sqrtf(fit->spread.all[i]) + 1e-4F) +
                                       DECAY * fit->weights.all[i]);
    }
    fit->gradient = (ClickWeights){0};
}

static void print_floats(const float *row, int length)
{
    enum { PER_LINE = 8 };
    for (int i = 0; i < length; i++)
        printf("%s%.4fF,", i == 0 ? "{" : i % PER_LINE ? " " : "\n ", row[i]);
    puts("},");
}

static void print_click_network(const ClickNetwork *network)
{
    puts("{.first = {");
    for (int i = 0; i < OPTION_INPUTS; i++)
        print_floats(network->first[i], OPTION_UNITS);
    puts("},\n.output =");
    print_floats(network->output, OPTION_UNITS);
    puts(".direct =");
    print_floats(network->direct, OPTION_INPUTS);
    puts("},");
}

int tune_clicks(const Job *job)
{
    ClickFit *fit = tune_allocate(sizeof *fit);
    fit->random = random_seeded(job->seed, UINT64_MAX);
    for (int i = 0; i < WEIGHTS; i++)
        fit->weights.all[i] = (float)(0.3 * (random_fraction(&fit->random) - 0.5));
    for (int chord = 0; chord < 2; chord++)
        fit->weights.networks[chord].direct[OPTION_PLANNED_GAIN] = 3; /* it starts out greedy */
    OpenGame *tables[COUNT_OF(DIET)];
    for (int i = 0; i < COUNT_OF(DIET); i++)
        tables[i] = game_new(DIET[i], FIRST_CLICK_SAFE, job->style);
    for (int board = 0; board < job->games; board++) {
        float left = 1 - (float)board / (float)job->games;
        fit->curiosity = CURIOSITY * left;
        study_board(fit, tables[board % COUNT_OF(DIET)], random_seeded(job->seed, board));
        if ((board + 1) % BOARDS_PER_STEP == 0)
            take_step(fit, FIRST_RATE * left);
    }
    puts("/* Written by tools/tune-solver. */");
    for (int chord = 0; chord < 2; chord++)
        print_click_network(&fit->weights.networks[chord]);
    for (int i = 0; i < COUNT_OF(DIET); i++)
        game_free(tables[i]);
    free(fit);
    return EXIT_SUCCESS;
}
