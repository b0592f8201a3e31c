/* Plays games for the tuner. */
#include "tune/table.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "solver/deduce.h"
#include "tune/redeal.h"

static void require(bool condition, const char *failure)
{
    if (!condition) {
        fprintf(stderr, "xsapper-tune: %s\n", failure);
        exit(EXIT_FAILURE);
    }
}

void *tune_allocate(size_t size)
{
    void *memory = calloc(1, size);
    require(memory, "out of memory");
    return memory;
}

Table *table_new(BoardSize size, FirstClick rule, Style style)
{
    Table *table = tune_allocate(sizeof *table);
    require(dealer_init(&table->dealer, size, rule, NULL) &&
                engine_fit(&table->engine, size.width, size.height) &&
                guesser_fit(&table->guesser, &table->engine, style, rule) &&
                chart_init(&table->saved, size.width, size.height),
            "out of memory");
    table->mined = tune_allocate(table->saved.site_count * sizeof(bool));
    return table;
}

void table_free(Table *table)
{
    free(table->mined);
    chart_free(&table->saved);
    guesser_free(&table->guesser);
    engine_free(&table->engine);
    dealer_free(&table->dealer);
    free(table);
}

void table_deal(Table *table, Random random)
{
    Chart *chart = &table->engine.chart;
    chart_clear(chart, table->dealer.position.mines);
    table->shown = 0;
    int site = opening_first_click(chart, table->dealer.rule);
    dealer_start(&table->dealer, random);
    dealer_open(&table->dealer, chart->cell_of[site]);
    for (int cell = 0; cell < chart->width * chart->height; cell++)
        table->mined[chart->site_of[cell]] = dealer_is_mine(&table->dealer, cell);
    table_click(table, site);
}

void table_set_opening(Table *table, const Opening *opening)
{
    Chart *chart = &table->engine.chart;
    chart_clear(chart, opening->size.mines);
    for (int i = 0; i < opening->count; i++) {
        int site = chart->site_of[opening->open[i].y * chart->width + opening->open[i].x];
        chart_settle(chart, site, false);
        chart_show(chart, site, opening->open[i].number);
    }
    table_recount(table);
    table->shown = chart->settled.count;
}

void table_redeal(Table *table, Random *random)
{
    redeal(&table->engine, &table->census, random, table->mined);
}

static int number_at(const Table *table, int site)
{
    int number = 0;
    for (int d = 0; d < MAX_NEIGHBOURS; d++)
        number += table->mined[site + table->engine.chart.step[d]];
    return number;
}

/* Opens up to `cells` of those proved safe, proving more as needed. Returns whether one is left. */
static bool open_some(Table *table, int cells)
{
    Chart *chart = &table->engine.chart;
    Deduced deduced = DEDUCED_SOME;
    while (deduced == DEDUCED_SOME) {
        for (; table->shown < chart->settled.count; table->shown++) {
            int next = chart->settled.sites[table->shown];
            if (chart->sites[next].state != SITE_SAFE)
                continue;
            if (cells-- == 0)
                return true;
            chart_show(chart, next, number_at(table, next));
        }
        deduced = deduce_step(&table->engine, &table->census);
    }
    require(deduced == DEDUCED_ALL, "the solver found a dealt board impossible");
    return false;
}

void table_open_all(Table *table)
{
    open_some(table, INT_MAX);
}

bool table_click(Table *table, int site)
{
    if (table_peek(table, site) < 0)
        return false;
    chart_settle(&table->engine.chart, site, false);
    table_open_all(table);
    return true;
}

bool table_pause_after(Table *table, int cells, Outlook *outlook)
{
    enum { BUDGET = 1000000 };
    Engine *engine = &table->engine;
    Terrain *terrain = &table->guesser.terrain;
    for (; open_some(table, cells); cells = 1) {
        chart_propagate(&engine->chart);
        if (table_is_won(table) || !census_take(engine, BUDGET, &table->census) ||
            !table->census.exact)
            continue;
        terrain_survey(terrain, &engine->chart);
        terrain->first_in_hand = table->shown;
        outlook_of(engine, &table->census, terrain, outlook);
        return true;
    }
    return false;
}

bool table_is_won(const Table *table)
{
    return table->engine.chart.unknown == 0;
}

int table_peek(const Table *table, int site)
{
    return table->mined[site] ? -1 : number_at(table, site) + table->engine.chart.sites[site].need;
}

/* Enough of an original in which no number is waiting to be checked, and all that is safe is open.
 */
static void copy_chart(Chart *copy, const Chart *original)
{
    memcpy(copy->sites, original->sites, original->site_count * sizeof(Site));
    memcpy(copy->frontier.sites, original->frontier.sites, original->frontier.count * sizeof(int));
    memset(copy->listed, 0, original->site_count);
    copy->unchecked.count = copy->unpaired.count = copy->uncounted.count = 0;
    copy->frontier.count = original->frontier.count;
    copy->settled.count = original->settled.count;
    copy->unknown = original->unknown;
    copy->proved_mines = original->proved_mines;
}

void table_save(Table *table)
{
    copy_chart(&table->saved, &table->engine.chart);
}

void table_restore(Table *table)
{
    copy_chart(&table->engine.chart, &table->saved);
    table->shown = table->saved.settled.count;
}

void table_recount(Table *table)
{
    deduce_all(&table->engine, &table->census);
}

Move table_guess(Table *table, int *site)
{
    Move move = guesser_choose(&table->guesser, &table->census, false);
    *site = table->engine.chart.site_of[move.cell];
    return move;
}

void table_look(Table *table, const Network *network, Lookahead *lookahead)
{
    *lookahead = guesser_look(&table->guesser);
    lookahead->network = network;
    lookahead->work_limit = INT64_MAX;
}

Candidate table_appraise(Table *table, const Network *network)
{
    Guesser *guesser = &table->guesser;
    if (table_is_won(table) || !table->census.exact)
        return (Candidate){NO_CELL, .score = table_is_won(table)};
    int forced = guesser_forced_site(guesser, &table->census);
    BestPlay best;
    if (guesser_search(guesser, &table->census, forced, guesser->style.reach, &best))
        return (Candidate){NO_CELL, .score = best.win_probability};
    Lookahead lookahead;
    Candidates candidates = {.count = 1};
    table_look(table, network, &lookahead);
    if (forced == NO_CELL)
        candidates_list(&table->engine, &table->census, guesser->style.candidates,
                        guesser->style.window, &candidates);
    else
        candidates.list[0] = candidate_at(&table->engine, &table->census, forced);
    return lookahead_score(&lookahead, &table->census, &candidates, 1, NULL);
}

void table_shortlist(Table *table, const Network *network, int most, double closest,
                     Candidates *shortlist)
{
    enum { CONSIDERED = 20 };
    const double window = 0.82, margin = 0.98;
    Lookahead lookahead;
    Candidates candidates;
    table_look(table, network, &lookahead);
    candidates_list(&table->engine, &table->census, CONSIDERED, window, &candidates);
    double bar =
        closest * lookahead_score(&lookahead, &table->census, &candidates, margin, NULL).score;
    shortlist->count = 0;
    for (int i = 0; i < candidates.count; i++)
        if (candidates.list[i].score >= bar)
            candidates_add(shortlist, most, candidates.list[i]);
}
