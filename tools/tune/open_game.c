/* Plays games for the tuner. */
#include "tune/open_game.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "solver/deduce.h"
#include "tune/redeal.h"

void tune_require(bool condition, const char *failure)
{
    if (!condition) {
        fprintf(stderr, "xsapper-tune: %s\n", failure);
        exit(EXIT_FAILURE);
    }
}

void *tune_allocate(size_t size)
{
    void *memory = calloc(1, size);
    tune_require(memory, "out of memory");
    return memory;
}

void *tune_reserve(size_t size)
{
    enum { LINE = 64 };
    void *memory = aligned_alloc(LINE, (size + LINE - 1) / LINE * LINE);
    tune_require(memory, "out of memory");
    return memory;
}

OpenGame *game_new(BoardSize size, FirstClick rule, Style style)
{
    OpenGame *game = tune_allocate(sizeof *game);
    tune_require(dealer_init(&game->dealer, size, rule, NULL) &&
                     engine_fit(&game->engine, size.width, size.height) &&
                     guesser_fit(&game->guesser, &game->engine, style, rule) &&
                     constraints_init(&game->saved, size.width, size.height),
                 "out of memory");
    game->mined = tune_allocate(game->saved.site_count * sizeof(bool));
    return game;
}

void game_free(OpenGame *game)
{
    free(game->mined);
    constraints_free(&game->saved);
    guesser_free(&game->guesser);
    engine_free(&game->engine);
    dealer_free(&game->dealer);
    free(game);
}

/* Returns the site of the first click. */
static int lay_mines(OpenGame *game, Random random)
{
    Constraints *constraints = &game->engine.constraints;
    constraints_clear(constraints, game->dealer.position.mines);
    game->shown = 0;
    int site = opening_first_click(constraints, game->dealer.rule);
    dealer_start(&game->dealer, random);
    dealer_open(&game->dealer, constraints->cell_of[site]);
    for (int cell = 0; cell < constraints->width * constraints->height; cell++)
        game->mined[constraints->site_of[cell]] = dealer_is_mine(&game->dealer, cell);
    return site;
}

void game_deal(OpenGame *game, Random random)
{
    game_click(game, lay_mines(game, random));
}

int game_deal_covered(OpenGame *game, Random random)
{
    Constraints *constraints = &game->engine.constraints;
    int site = lay_mines(game, random);
    constraints_settle(constraints, site, false);
    Around around = constraints->sites[site].unknown;
    if (game->dealer.rule == FIRST_CLICK_OPENING &&
        constraints->mines <= constraints->unknown - AROUND_COUNT[around])
        constraints_settle_around(constraints, site, around, false);
    game_recount(game);
    return site;
}

void game_set_opening(OpenGame *game, const BookPosition *opening)
{
    Constraints *constraints = &game->engine.constraints;
    constraints_clear(constraints, opening->size.mines);
    for (int i = 0; i < opening->count; i++) {
        int site =
            constraints->site_of[opening->open[i].y * constraints->width + opening->open[i].x];
        constraints_settle(constraints, site, false);
        constraints_show(constraints, site, opening->open[i].number);
    }
    game_recount(game);
    game->shown = constraints->settled.count;
}

void game_redeal(OpenGame *game, Random *random)
{
    redeal(&game->engine, &game->probabilities, random, game->mined);
}

static int number_at(const OpenGame *game, int site)
{
    int number = 0;
    for (int d = 0; d < MAX_NEIGHBOURS; d++)
        number += game->mined[site + game->engine.constraints.step[d]];
    return number;
}

/* Opens up to `cells` of those proved safe, proving more as needed. Returns whether one is left. */
static bool open_some(OpenGame *game, int cells)
{
    Constraints *constraints = &game->engine.constraints;
    Deduced deduced = DEDUCED_SOME;
    while (deduced == DEDUCED_SOME) {
        for (; game->shown < constraints->settled.count; game->shown++) {
            int next = constraints->settled.sites[game->shown];
            if (constraints->sites[next].state != SITE_SAFE)
                continue;
            if (cells-- == 0)
                return true;
            constraints_show(constraints, next, number_at(game, next));
        }
        deduced = deduce_step(&game->engine, &game->probabilities);
    }
    tune_require(deduced == DEDUCED_ALL, "the solver found a dealt board impossible");
    return false;
}

void game_open_all(OpenGame *game)
{
    open_some(game, INT_MAX);
}

bool game_click(OpenGame *game, int site)
{
    if (game_peek(game, site) < 0)
        return false;
    if (game->engine.constraints.sites[site].state == SITE_UNKNOWN)
        constraints_settle(&game->engine.constraints, site, false);
    game_open_all(game);
    return true;
}

bool game_pause_after(OpenGame *game, int cells, Evaluation *evaluation)
{
    enum { BUDGET = 1000000 };
    Engine *engine = &game->engine;
    Regions *regions = &game->guesser.regions;
    for (; open_some(game, cells); cells = 1) {
        constraints_propagate(&engine->constraints);
        if (game_is_won(game) || !probabilities_take(engine, BUDGET, &game->probabilities) ||
            !game->probabilities.exact)
            continue;
        regions_survey(regions, &engine->constraints);
        regions->first_in_hand = game->shown;
        evaluation_of(engine, &game->probabilities, regions, evaluation);
        return true;
    }
    return false;
}

bool game_is_won(const OpenGame *game)
{
    return game->engine.constraints.unknown == 0;
}

int game_peek(const OpenGame *game, int site)
{
    return game->mined[site] ? -1
                             : number_at(game, site) + game->engine.constraints.sites[site].need;
}

/* Enough of an original in which no number is waiting to be checked. */
static void copy_constraints(Constraints *copy, const Constraints *original)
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

void game_save(OpenGame *game)
{
    copy_constraints(&game->saved, &game->engine.constraints);
    game->saved_shown = game->shown;
}

void game_restore(OpenGame *game)
{
    copy_constraints(&game->engine.constraints, &game->saved);
    game->shown = game->saved_shown;
}

void game_recount(OpenGame *game)
{
    deduce_all(&game->engine, &game->probabilities);
}

Move game_guess(OpenGame *game, int *site)
{
    Move move = guesser_choose(&game->guesser, &game->probabilities, false);
    *site = game->engine.constraints.site_of[move.cell];
    return move;
}

void game_look(OpenGame *game, const Network *network, Lookahead *lookahead)
{
    *lookahead = guesser_look(&game->guesser);
    lookahead->network = network;
    lookahead->work_limit = INT64_MAX;
}

Candidate game_appraise(OpenGame *game, const Network *network)
{
    Guesser *guesser = &game->guesser;
    if (game_is_won(game) || !game->probabilities.exact)
        return (Candidate){NO_CELL, .score = game_is_won(game)};
    int forced = guesser_forced_site(guesser, &game->probabilities);
    BestPlay best;
    if (guesser_search(guesser, &game->probabilities, forced, guesser->style.reach, &best))
        return (Candidate){NO_CELL, .score = best.win_probability};
    Lookahead lookahead;
    Candidates candidates = {.count = 1};
    game_look(game, network, &lookahead);
    if (forced == NO_CELL)
        candidates_list(&game->engine, &game->probabilities, guesser->style.candidates,
                        guesser->style.window, &candidates);
    else
        candidates.list[0] = candidate_at(&game->engine, &game->probabilities, forced);
    return lookahead_score(&lookahead, &game->probabilities, &candidates, 1, NULL);
}

void game_shortlist(OpenGame *game, const Network *network, int most, double closest,
                    Candidates *shortlist)
{
    enum { CONSIDERED = 14 };
    const double window = 0.82, margin = 0.98;
    Lookahead lookahead;
    Candidates candidates;
    game_look(game, network, &lookahead);
    candidates_list(&game->engine, &game->probabilities, CONSIDERED, window, &candidates);
    double bar = closest *
                 lookahead_score(&lookahead, &game->probabilities, &candidates, margin, NULL).score;
    shortlist->count = 0;
    for (int i = 0; i < candidates.count; i++)
        if (candidates.list[i].score >= bar)
            candidates_add(shortlist, most, candidates.list[i]);
}
