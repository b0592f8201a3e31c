/* Compares styles just where they differ. Games follow the first; wherever another would guess
 * elsewhere, both clicks are judged, and the differences are summed over the game. */
#include "tune/tune.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "sim/tally.h"
#include "tune/playout.h"

/* The different clicks that the styles choose in one position. */
typedef struct {
    int sites[MAX_SIDES], count;
    double values[MAX_SIDES];
} Choices;

typedef struct {
    double gain; /* in this game */
    double seconds;
    Mean gains;
} SideScore;

/* Leaves another board under the position. */
static void judge_on_boards(OpenGame *game, Choices *choices, int boards, Random *random)
{
    double forecasts[MAX_SIDES];
    for (int i = 0; i < choices->count; i++)
        forecasts[i] = playout_forecast(game, choices->sites[i]);
    game->guesser.style = style_of(EFFORT_FAST);
    game_save(game);
    for (int board = 0; board < boards; board++) {
        game_redeal(game, random);
        for (int i = 0; i < choices->count; i++) {
            choices->values[i] += playout_short(game, choices->sites[i], forecasts[i]) / boards;
            game_restore(game);
            game_recount(game);
        }
    }
}

static double value_by_search(OpenGame *game, int site)
{
    Lookahead lookahead;
    game_look(game, &FITTED_NETWORK, &lookahead);
    lookahead.depth = (Depth){MAX_NESTING - 1, 0.0015, 0.016, .replies = 4, .reply_window = 0.92};
    double sum = 0;
    for (int mines = 0; mines <= AROUND_COUNT[game->engine.constraints.sites[site].unknown];
         mines++) {
        Evaluation evaluation;
        double chance =
            lookahead_glimpse(&lookahead, &game->probabilities, site, mines, &evaluation);
        if (chance > 0)
            sum += chance * lookahead_follow(&lookahead, &game->probabilities, site, mines,
                                             network_judge(&FITTED_NETWORK, &evaluation));
    }
    return sum;
}

static void judge_by_search(OpenGame *game, Choices *choices)
{
    const Reach reach = {12000, 20000000};
    BestPlay best;
    int searched = 0;
    while (searched < choices->count && guesser_search(&game->guesser, &game->probabilities,
                                                       choices->sites[searched], reach, &best))
        choices->values[searched++] = best.win_probability;
    for (int i = 0; i < choices->count && searched < choices->count; i++)
        choices->values[i] = value_by_search(game, choices->sites[i]);
    game_recount(game);
}

static int index_of_choice(Choices *choices, int site)
{
    int index = 0;
    while (index < choices->count && choices->sites[index] != site)
        index++;
    choices->sites[index] = site;
    choices->count += index == choices->count;
    return index;
}

/* False once the game is over, or every style plays the rest of it perfectly. */
static bool duel_guess(const Job *job, OpenGame *game, Random *random, SideScore *scores)
{
    Choices choices = {0};
    int chosen[MAX_SIDES];
    bool searched = true;
    for (int side = 0, site; side < job->side_count; side++) {
        double start = clock_thread_seconds();
        game->guesser.style = job->sides[side];
        searched &= game_guess(game, &site).win_probability != NOT_SEARCHED;
        scores[side].seconds += clock_thread_seconds() - start;
        chosen[side] = index_of_choice(&choices, site);
        game_recount(game);
    }
    if (searched)
        return false;
    if (choices.count > 1 && game->probabilities.exact) {
        if (job->judge == JUDGE_SEARCH)
            judge_by_search(game, &choices);
        else
            judge_on_boards(game, &choices, job->boards, random);
    }
    for (int side = 0; side < job->side_count; side++)
        scores[side].gain += choices.values[chosen[side]] - choices.values[0];
    return game_click(game, choices.sites[0]) && !game_is_won(game);
}

int tune_duel(const Job *job)
{
    OpenGame *game = game_new(job->size, job->rule, job->style);
    Random random = random_seeded(job->seed, UINT64_MAX);
    SideScore scores[MAX_SIDES] = {0};
    for (int number = 0; number < job->games; number++) {
        game_deal(game, random_seeded(job->seed, number));
        for (bool going = !game_is_won(game); going;)
            going = duel_guess(job, game, &random, scores);
        for (SideScore *score = scores; score < scores + job->side_count; score++) {
            mean_add(&score->gains, score->gain);
            score->gain = 0;
        }
    }
    for (int side = 0; side < job->side_count; side++) {
        printf("style %d: guesses took %.3f ms a game", side + 1,
               1000 * scores[side].seconds / job->games);
        if (side > 0)
            printf("; gains %+.3f +-%.3f over %d games", 100 * mean_value(scores[side].gains),
                   100 * Z_95 * mean_error(scores[side].gains), job->games);
        putchar('\n');
    }
    game_free(game);
    return EXIT_SUCCESS;
}
