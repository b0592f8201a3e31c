/* Plays on from a position, with the luck of the guesses taken out. */
#include "tune/playout.h"

enum { SHORT_GUESSES = 3, SHORT_CELLS = 50 };

/* Of the position in which the site shows `mines`; 0 if it cannot. Sets its chance. */
static double value_if(Table *table, Lookahead *lookahead, int site, int mines, double *chance)
{
    Outlook outlook;
    *chance = mines < 0 ? 0 : lookahead_glimpse(lookahead, &table->census, site, mines, &outlook);
    return *chance > 0 ? network_value(&FITTED_NETWORK, &outlook) : 0;
}

static double value_shown(Table *table, int site)
{
    Lookahead lookahead;
    double chance;
    table_look(table, &FITTED_NETWORK, &lookahead);
    return value_if(table, &lookahead, site, table_peek(table, site), &chance);
}

double playout_forecast(Table *table, int site)
{
    Lookahead lookahead;
    table_look(table, &FITTED_NETWORK, &lookahead);
    double sum = 0, chance;
    for (int mines = 0; mines <= AROUND_COUNT[table->engine.chart.sites[site].unknown]; mines++) {
        double value = value_if(table, &lookahead, site, mines, &chance);
        sum += chance * value;
    }
    return sum;
}

double playout_whole(Table *table)
{
    double luck = 0;
    while (!table_is_won(table)) {
        int site;
        Move move = table_guess(table, &site);
        if (move.win_probability != NOT_SEARCHED)
            return move.win_probability - luck;
        if (table->census.exact)
            luck += value_shown(table, site) - playout_forecast(table, site);
        if (!table_click(table, site))
            return -luck;
    }
    return 1 - luck;
}

double playout_short(Table *table, int site, double forecast)
{
    double worth = forecast;
    for (int guess = 0; guess < SHORT_GUESSES && site != NO_CELL; guess++) {
        if (table_peek(table, site) < 0)
            break;
        Outlook outlook;
        worth -= value_shown(table, site);
        chart_settle(&table->engine.chart, site, false);
        if (table_pause_after(table, SHORT_CELLS, &outlook))
            return worth + network_value(&FITTED_NETWORK, &outlook);
        Candidate next = table_appraise(table, &FITTED_NETWORK);
        worth += next.score;
        site = next.site;
    }
    return worth;
}
