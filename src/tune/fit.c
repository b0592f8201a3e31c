/* Fits the network by temporal differences. A position that needs a guess should be worth what the
 * look-ahead or the search makes of it; one with safe cells in hand, what the position is worth in
 * which they run out. */
#include "tune/tune.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/util.h"

enum {
    MEMORY = 200000, /* lessons */
    MAX_CLICKS = 10,
    MAX_OUTCOMES = 56,
    NOT_SEEN = -1,
    BATCH = 48,
    GAMES_PER_BATCH = 4,
    WEIGHTS = sizeof(Network) / sizeof(float),
};
#define FIRST_RATE 2e-3
#define PLAIN_SHARE 0.05F /* the weight of the surprises themselves, beside their differences */
#define SMALL_VALUE                                                                                \
    0.05F          /* differences count in proportion to a position's value, down to this          \
                    */
#define RARE 0.002 /* outcomes less likely than this are left out */
#define WINDOW 0.88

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

/* One number that a click may show. */
typedef struct {
    float chance;
    Outlook outlook;
} Outcome;

/* A position, the clicks worth trying in it, and how each turned out on one board. */
typedef struct {
    int click_count;
    struct {
        int first, end; /* its outcomes */
        int actual;     /* the one that came about, or NOT_SEEN */
        float value;    /* where that led */
    } clicks[MAX_CLICKS];
    Outcome outcomes[MAX_OUTCOMES];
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
    int lesson_count;
    Lesson lessons[MEMORY];
} Pupil;

/* `slope` is that of the loss with respect to the network's output. */
static void add_gradient(const Network *network, const Outlook *outlook, const float *units,
                         float slope, Network *gradient)
{
    float blame[NETWORK_UNITS];
    gradient->output_bias += slope;
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        blame[unit] = (float)(units[unit] > 0) * slope * network->output[unit];
        gradient->output[unit] += slope * units[unit];
        gradient->bias[unit] += blame[unit];
    }
    for (int i = 0; i < OUTLOOK_FEATURES; i++) {
        float feature = outlook->features[i];
        if (feature != 0)
#pragma GCC unroll 4
            for (int unit = 0; unit < NETWORK_UNITS; unit++)
                gradient->input[i][unit] += feature * blame[unit];
    }
}

/* A click's surprise is how much better it turned out than its outcome was judged. The loss has
 * two parts: the surprises themselves, and how they differ between clicks. Only the second bears
 * on the choice; it is laid on all of a click's outcomes, since the chooser cannot know which. */
static void study_lesson(const Network *network, const Lesson *lesson, Network *gradient)
{
    float units[MAX_OUTCOMES][NETWORK_UNITS], values[MAX_OUTCOMES], surprises[MAX_CLICKS];
    float mean_surprise = 0, mean_value = 0, count = (float)lesson->click_count;
    for (int c = 0; c < lesson->click_count; c++) {
        int actual = lesson->clicks[c].actual;
        for (int i = lesson->clicks[c].first; i < lesson->clicks[c].end; i++) {
            values[i] = (float)network_value(network, &lesson->outcomes[i].outlook, units[i]);
            mean_value += lesson->outcomes[i].chance * values[i] / count;
        }
        surprises[c] = actual == NOT_SEEN ? 0 : lesson->clicks[c].value - values[actual];
        mean_surprise += surprises[c] / count;
    }
    for (int c = 0; c < lesson->click_count; c++) {
        float contrast = (surprises[c] - mean_surprise) / (mean_value + SMALL_VALUE);
        for (int i = lesson->clicks[c].first; i < lesson->clicks[c].end; i++) {
            const Outcome *outcome = &lesson->outcomes[i];
            float slope = -contrast * outcome->chance * values[i];
            if (i == lesson->clicks[c].actual)
                slope -= PLAIN_SHARE * surprises[c];
            if (!outcome->outlook.decided)
                add_gradient(network, &outcome->outlook, units[i], slope, gradient);
        }
    }
}

/* One step of Adam, on lessons drawn from the later half of those so far. */
static void learn(Pupil *pupil, float rate, float steadying)
{
    const float tiny = 1e-12F;
    Weights gradient = {0};
    int window = min_int(pupil->lesson_count * 3 / 4, MEMORY);
    for (int i = 0; i < BATCH; i++) {
        int drawn = pupil->lesson_count - 1 - random_below(&pupil->random, window);
        study_lesson(&pupil->weights.network, &pupil->lessons[drawn % MEMORY], &gradient.network);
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

/* The clicks worth trying: only one, if it is forced. */
static void list_clicks(Table *table, const Lookahead *lookahead, int forced, int most,
                        Candidates *candidates)
{
    if (forced == NO_CELL)
        lookahead_list(lookahead, &table->census, most, candidates);
    else
        *candidates =
            (Candidates){{lookahead_candidate(&table->engine, &table->census, forced)}, 1};
}

/* The chance to win from here, by a search or else a look ahead; and the click that it is for,
 * or NO_CELL where there is nothing more to learn. */
static Candidate appraise(Table *table, const Network *network)
{
    Guesser *guesser = &table->guesser;
    if (table_is_won(table) || !table->census.exact)
        return (Candidate){NO_CELL, .score = table_is_won(table)};
    int forced = guesser_forced_site(guesser, &table->census);
    BestPlay best;
    if (guesser_search(guesser, &table->census, forced, guesser->style.reach, &best))
        return (Candidate){NO_CELL, .score = best.win_probability};
    Lookahead lookahead;
    Candidates candidates;
    table_look(table, network, &lookahead);
    list_clicks(table, &lookahead, forced, lookahead.breadth.candidates, &candidates);
    return lookahead_choose(&lookahead, &table->census, &candidates);
}

static void note_outcomes(Table *table, Lookahead *lookahead, const Candidates *candidates,
                          Lesson *lesson)
{
    int count = lesson->click_count = 0;
    for (int c = 0; c < candidates->count && count + MAX_NEIGHBOURS < MAX_OUTCOMES; c++) {
        int site = candidates->list[c].site;
        lesson->clicks[c].first = count;
        lesson->clicks[c].actual = NOT_SEEN;
        for (int mines = 0; mines <= AROUND_COUNT[table->engine.chart.sites[site].unknown];
             mines++) {
            Outcome *outcome = &lesson->outcomes[count];
            outcome->chance =
                (float)lookahead_glimpse(lookahead, &table->census, site, mines, &outcome->outlook);
            if (outcome->chance > RARE && mines == table_peek(table, site))
                lesson->clicks[c].actual = count;
            count += outcome->chance > RARE;
        }
        lesson->clicks[lesson->click_count++].end = count;
    }
}

/* Tries every click on this one board. Many lead to the same position, which is appraised once. */
static void note_values(Table *table, const Network *network, const Candidates *candidates,
                        Lesson *lesson)
{
    uint64_t keys[MAX_CLICKS] = {0};
    table_save(table);
    for (int c = 0; c < lesson->click_count; c++) {
        if (lesson->clicks[c].actual == NOT_SEEN)
            continue;
        table_click(table, candidates->list[c].site);
        const SiteList *settled = &table->engine.chart.settled;
        for (int i = table->saved.settled.count; i < settled->count; i++)
            keys[c] += random_mix(settled->sites[i]);
        int same = 0;
        while (keys[same] != keys[c])
            same++;
        lesson->clicks[c].value =
            same < c ? lesson->clicks[same].value : (float)appraise(table, network).score;
        table_restore(table);
    }
}

/* Returns the site to click next, or NO_CELL when the game has no more to teach. */
static int learn_from_guess(Pupil *pupil, Table *table)
{
    const Network *network = &pupil->steady.network;
    Lookahead lookahead;
    Candidates candidates;
    table_look(table, network, &lookahead);
    lookahead.breadth.window = WINDOW;
    int forced = guesser_forced_site(&table->guesser, &table->census);
    list_clicks(table, &lookahead, forced, MAX_CLICKS, &candidates);
    int site = appraise(table, network).site;
    if (site != NO_CELL) {
        Lesson *lesson = &pupil->lessons[pupil->lesson_count++ % MEMORY];
        note_outcomes(table, &lookahead, &candidates, lesson);
        note_values(table, network, &candidates, lesson);
    }
    return site;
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
