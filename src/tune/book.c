/* Finds the opening positions that come up most, and races the clicks in each by rollouts on the
 * same boards. A click enters the book only when it clearly beats the solver's own. */
#include "tune/tune.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/tally.h"

enum { SURVEY_GAMES = 10000, MAX_SIGHTINGS = 4096, RUNNERS = 5, BOARDS_PER_LAP = 500 };
#define RAREST 0.004        /* share of games; a rarer position cannot repay its rollouts */
#define CLOSEST 0.965       /* share of the best score that a click needs to enter the race */
#define WORTHWHILE 0.002    /* a gain in the chance to win */
#define DROPPING_ERRORS 1.0 /* a click drops out this far below a worthwhile gain */
#define WINNING_ERRORS 1.5  /* and is entered this far above no gain */

typedef struct {
    Opening opening;
    int times;
} Sighting;

typedef struct {
    Sighting list[MAX_SIGHTINGS];
    int count;
} Sightings;

/* The first runner is the solver's own click. */
typedef struct {
    int site;
    Mean gain;
} Runner;

static void note_sighting(Sightings *sightings, const Opening *opening)
{
    int i = 0;
    while (i < sightings->count &&
           memcmp(&sightings->list[i].opening, opening, sizeof *opening) != 0)
        i++;
    if (i == sightings->count && i < MAX_SIGHTINGS)
        sightings->list[sightings->count++].opening = *opening;
    if (i < MAX_SIGHTINGS)
        sightings->list[i].times++;
}

static void survey_openings(Table *table, uint64_t seed, Sightings *sightings)
{
    for (int game = 0; game < SURVEY_GAMES; game++) {
        table_deal(table, random_seeded(seed, game));
        Opening opening;
        for (int site; !table_is_won(table) && opening_of(&table->engine.chart, &opening);) {
            note_sighting(sightings, &opening);
            table_guess(table, &site);
            if (!table_click(table, site))
                break;
        }
    }
}

static int line_up(Table *table, Runner runners[RUNNERS])
{
    Lookahead lookahead;
    Candidates candidates;
    runners[0] = (Runner){0};
    table_guess(table, &runners[0].site);
    table_recount(table);
    table_look(table, &FITTED_NETWORK, &lookahead);
    lookahead.breadth = (Breadth){.window = 0.8, .closest = CLOSEST};
    lookahead_list(&lookahead, &table->census, MAX_CANDIDATES, &candidates);
    double bar = CLOSEST * lookahead_choose(&lookahead, &table->census, &candidates).score;
    int count = 1;
    for (int tried = 0; tried < candidates.count && count < RUNNERS; tried++) {
        Candidate *best = candidates.list;
        for (int i = 1; i < candidates.count; i++)
            best = candidates.list[i].score > best->score ? &candidates.list[i] : best;
        if (best->score > bar && best->site != runners[0].site)
            runners[count++] = (Runner){.site = best->site};
        best->score = 0;
    }
    return count;
}

/* Returns how many runners are left in. */
static int run_lap(Table *table, const Opening *opening, Runner *runners, int count, Random *random)
{
    for (int board = 0; board < BOARDS_PER_LAP; board++) {
        table_deal_opening(table, opening, random);
        table_save(table);
        double scores[RUNNERS];
        for (int i = 0; i < count; i++) {
            table_restore(table);
            table_recount(table);
            scores[i] = table_play_out(table, runners[i].site, &FITTED_NETWORK);
            mean_add(&runners[i].gain, scores[i] - scores[0]);
        }
    }
    int kept = 1;
    for (int i = 1; i < count; i++)
        if (mean_value(runners[i].gain) + DROPPING_ERRORS * mean_error(runners[i].gain) >
            WORTHWHILE)
            runners[kept++] = runners[i];
    return kept;
}

static double sure_gain(const Runner *runner)
{
    return mean_value(runner->gain) - WINNING_ERRORS * mean_error(runner->gain);
}

static void print_entry(const Sighting *sighting, const Chart *chart, const Runner *winner)
{
    const Opening *opening = &sighting->opening;
    printf("/* In %.1f%% of games; gained %.2f +-%.2f points. */\n{{{%d, %d, %d}, %d, {",
           100.0 * sighting->times / SURVEY_GAMES, 100 * mean_value(winner->gain),
           100 * Z_95 * mean_error(winner->gain), opening->size.width, opening->size.height,
           opening->size.mines, opening->count);
    for (int i = 0; i < opening->count; i++)
        printf("%s{%d, %d, %d}", i > 0 ? ", " : "", opening->open[i].x, opening->open[i].y,
               opening->open[i].number);
    int cell = chart->cell_of[winner->site];
    printf("}}, %d, %d},\n", cell % chart->width, cell / chart->width);
    fflush(stdout);
}

/* `games` is the most rollouts for a position that came up in every game; a rarer one gets fewer.
 * The rollouts are played in the fast style. */
int tune_book(const Job *job)
{
    Style bookless = job->style;
    bookless.book = false;
    Table *table = table_new(job->size, job->rule, bookless);
    Table *track = table_new(job->size, job->rule, style_of(EFFORT_FAST));
    Sightings *sightings = tune_allocate(sizeof *sightings);
    survey_openings(table, job->seed, sightings);
    for (int i = 0; i < sightings->count; i++) {
        const Sighting *sighting = &sightings->list[i];
        double share = sighting->times / (double)SURVEY_GAMES;
        if (share < RAREST)
            continue;
        Random random = random_seeded(job->seed, SURVEY_GAMES + i);
        Runner runners[RUNNERS], *winner = runners;
        table_deal_opening(table, &sighting->opening, &random);
        int count = line_up(table, runners);
        for (int left = (int)(job->games * sqrt(share)); left > 0 && count > 1;
             left -= count * BOARDS_PER_LAP)
            count = run_lap(track, &sighting->opening, runners, count, &random);
        for (int r = 1; r < count; r++)
            winner = sure_gain(&runners[r]) > sure_gain(winner) ? &runners[r] : winner;
        if (winner != runners)
            print_entry(sighting, &table->engine.chart, winner);
    }
    free(sightings);
    table_free(track);
    table_free(table);
    return EXIT_SUCCESS;
}
