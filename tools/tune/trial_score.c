/* The luck of a click is what the position at the next guess is worth, less what was to be expected
 * of it. That has a mean of 0 by any measure of worth. Opening cells costs far less than choosing a
 * guess, so the expectation is sampled on other boards that fit the position. */
#include "tune/trial_score.h"

#include <stdlib.h>
#include <string.h>

#include "tune/playout.h"

static const Reach QUICK = {30, 50000};

static double worth_after_click(OpenGame *game, int site)
{
    if (!game_click(game, site))
        return 0;
    if (game_is_won(game) || !game->probabilities.exact)
        return game_is_won(game);
    BestPlay best;
    if (guesser_search(&game->guesser, &game->probabilities, NO_CELL, QUICK, &best))
        return best.win_probability;
    Evaluation evaluation;
    regions_survey(&game->guesser.regions, &game->engine.constraints);
    evaluation_of(&game->engine, &game->probabilities, &game->guesser.regions, &evaluation);
    return network_judge(&FITTED_NETWORK, &evaluation).value;
}

/* Makes the click, and returns its luck. The probabilities must be exact. */
static double click_with_luck(OpenGame *game, int site, int boards, Random *dice)
{
    size_t size = game->engine.constraints.site_count * sizeof(bool);
    char *layouts = tune_allocate(boards * size);
    memcpy(layouts, game->mined, size);
    Prospects prospects = playout_prospects(game, site);
    for (int board = 1; board < boards; board++) {
        game_redeal(game, dice);
        memcpy(layouts + board * size, game->mined, size);
    }
    game_save(game);
    double worth = 0, expected = prospects.mean;
    for (int board = boards - 1; board >= 0; board--) { /* the true one last */
        game_restore(game);
        memcpy(game->mined, layouts + board * size, size);
        int mines = game_peek(game, site);
        worth = worth_after_click(game, site);
        expected += mines < 0 ? 0 : (worth - prospects.values[mines]) / boards;
    }
    free(layouts);
    game_recount(game);
    return worth - expected;
}

double trial_score(OpenGame *game, Random deal, int boards)
{
    Random dice = random_seeded(deal.state, 0);
    double luck = 0;
    for (int site = game_deal_covered(game, deal);;) {
        bool lost = game_peek(game, site) < 0;
        if (game->probabilities.exact)
            luck += click_with_luck(game, site, boards, &dice);
        else
            game_click(game, site);
        if (lost || game_is_won(game))
            return !lost - luck;
        Move move = game_guess(game, &site);
        if (move.win_probability != NOT_SEARCHED)
            return move.win_probability - luck;
    }
}
