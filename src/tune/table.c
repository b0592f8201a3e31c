/* Plays games for the tuner. */
#include "tune/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "solver/deduce.h"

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
    return table;
}

void table_free(Table *table)
{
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
    table_click(table, site);
}

static int cell_in(const Opening *opening, int i)
{
    return opening->open[i].y * opening->size.width + opening->open[i].x;
}

static bool deal_fits(const Dealer *dealer, const Opening *opening)
{
    for (int i = 0; i < opening->count; i++)
        if (dealer_is_mine(dealer, cell_in(opening, i)) ||
            dealer_number(dealer, cell_in(opening, i)) != opening->open[i].number)
            return false;
    return true;
}

void table_deal_opening(Table *table, const Opening *opening, Random *random)
{
    const Chart *chart = &table->engine.chart;
    Random deal;
    do {
        deal = random_seeded(random_next(random), 0);
        dealer_start(&table->dealer, deal);
        dealer_open(&table->dealer, chart->cell_of[opening_first_click(chart, table->dealer.rule)]);
    } while (!deal_fits(&table->dealer, opening));
    table_deal(table, deal);
    for (int i = 0; i < opening->count; i++)
        if (chart->sites[chart->site_of[cell_in(opening, i)]].state == SITE_UNKNOWN)
            table_click(table, chart->site_of[cell_in(opening, i)]);
}

bool table_click(Table *table, int site)
{
    Chart *chart = &table->engine.chart;
    if (dealer_is_mine(&table->dealer, chart->cell_of[site]))
        return false;
    chart_settle(chart, site, false);
    Deduced deduced = DEDUCED_SOME;
    while (deduced == DEDUCED_SOME) {
        for (; table->shown < chart->settled.count; table->shown++) {
            int next = chart->settled.sites[table->shown];
            if (chart->sites[next].state == SITE_SAFE)
                chart_show(chart, next, dealer_number(&table->dealer, chart->cell_of[next]));
        }
        deduced = deduce_step(&table->engine, &table->census);
    }
    require(deduced == DEDUCED_ALL, "the solver found a dealt board impossible");
    return true;
}

bool table_is_won(const Table *table)
{
    return table->engine.chart.unknown == 0;
}

int table_peek(const Table *table, int site)
{
    const Chart *chart = &table->engine.chart;
    int cell = chart->cell_of[site];
    return dealer_is_mine(&table->dealer, cell)
               ? -1
               : dealer_number(&table->dealer, cell) + chart->sites[site].need;
}

/* Enough of a chart in which nothing is waiting to be checked, and all settled sites are shown. */
static void copy_chart(Chart *copy, const Chart *original)
{
    memcpy(copy->sites, original->sites, original->site_count * sizeof(Site));
    memcpy(copy->frontier.sites, original->frontier.sites, original->frontier.count * sizeof(int));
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

/* How much better a click turns out on this board than it does on average. */
static double luck_of(Table *table, int site, const Network *judge)
{
    if (!table->census.exact)
        return 0;
    Lookahead lookahead;
    table_look(table, judge, &lookahead);
    double luck = 0;
    for (int mines = 0; mines <= AROUND_COUNT[table->engine.chart.sites[site].unknown]; mines++) {
        Outlook outlook;
        float units[NETWORK_UNITS];
        double chance = lookahead_glimpse(&lookahead, &table->census, site, mines, &outlook);
        if (chance > 0)
            luck += ((mines == table_peek(table, site)) - chance) *
                    network_value(judge, &outlook, units);
    }
    return luck;
}

double table_play_out(Table *table, int site, const Network *judge)
{
    double luck = 0;
    for (; !table_is_won(table); site = NO_CELL) {
        if (site == NO_CELL) {
            Move move = table_guess(table, &site);
            if (move.win_probability != NOT_SEARCHED)
                return move.win_probability - luck;
        }
        luck += luck_of(table, site, judge);
        if (!table_click(table, site))
            return -luck;
    }
    return 1 - luck;
}
