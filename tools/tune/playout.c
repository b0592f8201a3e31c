/* Plays on from a position, with the luck of the guesses taken out. */
#include "tune/playout.h"

enum { SHORT_GUESSES = 3, SHORT_CELLS = 50 };

/* Of the position in which the site shows `mines`; 0 if it cannot. Sets its chance. */
static double value_if(OpenGame *game, Lookahead *lookahead, int site, int mines, double *chance)
{
    Evaluation evaluation;
    *chance = mines < 0
                  ? 0
                  : lookahead_glimpse(lookahead, &game->probabilities, site, mines, &evaluation);
    return *chance > 0 ? network_judge(&FITTED_NETWORK, &evaluation).value : 0;
}

static double value_shown(OpenGame *game, int site)
{
    Lookahead lookahead;
    double chance;
    game_look(game, &FITTED_NETWORK, &lookahead);
    return value_if(game, &lookahead, site, game_peek(game, site), &chance);
}

Prospects playout_prospects(OpenGame *game, int site)
{
    Lookahead lookahead;
    game_look(game, &FITTED_NETWORK, &lookahead);
    Prospects prospects = {0};
    for (int mines = 0; mines <= AROUND_COUNT[game->engine.constraints.sites[site].unknown];
         mines++) {
        double chance;
        prospects.values[mines] = value_if(game, &lookahead, site, mines, &chance);
        prospects.mean += chance * prospects.values[mines];
    }
    return prospects;
}

double playout_forecast(OpenGame *game, int site)
{
    return playout_prospects(game, site).mean;
}

double playout_short(OpenGame *game, int site, double forecast)
{
    double worth = forecast;
    for (int guess = 0; guess < SHORT_GUESSES && site != NO_CELL; guess++) {
        if (game_peek(game, site) < 0)
            break;
        Evaluation evaluation;
        worth -= value_shown(game, site);
        constraints_settle(&game->engine.constraints, site, false);
        if (game_pause_after(game, SHORT_CELLS, &evaluation))
            return worth + network_judge(&FITTED_NETWORK, &evaluation).value;
        Candidate next = game_appraise(game, &FITTED_NETWORK);
        worth += next.score;
        site = next.site;
    }
    return worth;
}
