/* Tries the ways of choosing a guess, from the surest down. */
#include "solver/guess.h"

#include <stdlib.h>

#include "base/util.h"
#include "solver/deduce.h"
#include "solver/forced.h"
#include "solver/information.h"
#include "solver/opening.h"

/* The work on one look ahead. An endgame that is given up is followed by a look, so the longest
 * move takes both budgets, and that must stay under a quarter of a second on a slow processor. */
enum { LOOK_BUDGET = 4000000 };

static const Reach THOROUGH = {6000, 1000000000};

static const Style STYLES[] = {
    [EFFORT_FAST] = {.reach = {.arrangements = 100, .budget = 50000},
                     .candidates = 3,
                     .window = 0.955,
                     .tie_break = {.closest = 1}},
    [EFFORT_STRONG] = {.reach = {.arrangements = 1500, .budget = 1000000},
                       .candidates = 18,
                       .window = 0.84,
                       .tie_break = {.rivals = 4,
                                     .closest = 0.945,
                                     .doubt = 0.028,
                                     .rarest = 0.08,
                                     .trust = 0.85,
                                     .price = 7e-5},
                       .depth = {.clicks = 8,
                                 .safe_stake = 0.06,
                                 .guess_stake = 0.15,
                                 .replies = 3,
                                 .reply_window = 0.955}},
    [EFFORT_MAX] = {.reach = {.arrangements = 8000, .budget = 8000000},
                    .candidates = 32,
                    .window = 0.78,
                    .tie_break = {.rivals = 12,
                                  .closest = 0.92,
                                  .doubt = 0.038,
                                  .rarest = 0.01,
                                  .trust = 0.95,
                                  .price = 2e-5},
                    .depth = {.clicks = 8,
                              .safe_stake = 0.009,
                              .guess_stake = 0.035,
                              .replies = 4,
                              .reply_window = 0.92}},
};

Style style_of(Effort effort)
{
    Style style = STYLES[effort];
    style.network = &FITTED_NETWORK;
    style.book = true;
    return style;
}

bool guesser_fit(Guesser *guesser, Engine *engine, Style style, FirstClick first_click)
{
    guesser->engine = engine;
    guesser->style = style;
    guesser->first_click = first_click;
    if (!guesser->endgame)
        guesser->endgame = endgame_new();
    regions_free(&guesser->regions);
    return guesser->endgame && arrangements_fit(&guesser->arrangements, &engine->constraints) &&
           regions_init(&guesser->regions, &engine->constraints);
}

void guesser_free(Guesser *guesser)
{
    arrangements_free(&guesser->arrangements);
    endgame_free(guesser->endgame);
    regions_free(&guesser->regions);
    *guesser = (Guesser){0};
}

static Move guess_at(const Guesser *guesser, const Probabilities *probabilities, int site,
                     GuessReason reason)
{
    const Engine *engine = guesser->engine;
    return (Move){MOVE_GUESS, engine->constraints.cell_of[site],
                  probabilities_risk(engine, probabilities, site), NOT_SEARCHED, reason};
}

static bool search(Guesser *guesser, int first, Reach reach, BestPlay *best)
{
    return endgame_search(guesser->endgame, &guesser->arrangements, first,
                          &guesser->engine->counter, reach.budget, best);
}

/* The best click in the smallest isolated region, if that can be searched; else NO_CELL. */
static int search_isolated_region(Guesser *guesser, const Probabilities *probabilities)
{
    Engine *engine = guesser->engine;
    const Component *smallest = NULL;
    double fewest_ways = guesser->style.reach.arrangements;
    for (int i = 0; i < probabilities->component_count; i++) {
        const Component *component = &probabilities->components[i];
        if (component->counted && *component_ways(&engine->counter, component) < fewest_ways &&
            component->cell_count < engine->constraints.unknown &&
            forced_is_isolated(engine, component)) {
            smallest = component;
            fewest_ways = *component_ways(&engine->counter, component);
        }
    }
    BestPlay best;
    return smallest && arrangements_of_region(&guesser->arrangements, engine, smallest) &&
                   search(guesser, NO_CELL, guesser->style.reach, &best)
               ? best.site
               : NO_CELL;
}

int guesser_forced_site(Guesser *guesser, const Probabilities *probabilities)
{
    int twin = forced_twin(&guesser->engine->constraints, probabilities);
    return twin != NO_CELL ? twin : search_isolated_region(guesser, probabilities);
}

bool guesser_search(Guesser *guesser, const Probabilities *probabilities, int first, Reach reach,
                    BestPlay *best)
{
    return probabilities->exact &&
           wide_ratio(probabilities->arrangements, wide_of(reach.arrangements + 0.5)) < 1 &&
           arrangements_of_board(&guesser->arrangements, guesser->engine, probabilities) &&
           search(guesser, first, reach, best);
}

static double least_risk(const Probabilities *probabilities)
{
    double least = probabilities->outside > 0 ? probabilities->outside_risk : 1;
    for (int i = 0; i < probabilities->component_count; i++)
        for (int g = 0; g < probabilities->components[i].group_count; g++)
            if (probabilities->components[i].groups[g].risk < least)
                least = probabilities->components[i].groups[g].risk;
    return least;
}

Lookahead guesser_look(Guesser *guesser)
{
    Engine *engine = guesser->engine;
    regions_survey(&guesser->regions, &engine->constraints);
    guesser->recollections.look++;
    return (Lookahead){engine,
                       guesser->style.network,
                       guesser->style.depth,
                       engine->counter.work + LOOK_BUDGET,
                       &guesser->regions,
                       .recollections = &guesser->recollections};
}

/* The look-ahead has overwritten the risks, so they are counted again. */
static Candidate or_safer(Engine *engine, Candidate click)
{
    Probabilities again;
    if (!deduce_all(engine, &again) || !again.exact)
        return click;
    return candidate_at(engine, &again, information_safer_site(engine, &again, click.site));
}

static Move look_ahead(Guesser *guesser, const Probabilities *probabilities)
{
    Engine *engine = guesser->engine;
    const Style *style = &guesser->style;
    Lookahead lookahead = guesser_look(guesser);
    Candidates candidates;
    int halves[2];
    GuessReason reason = GUESS_LOOK_AHEAD;
    if (forced_chain(engine, probabilities, halves)) {
        reason = GUESS_FORCED;
        for (candidates.count = 0; candidates.count < 2; candidates.count++)
            candidates.list[candidates.count] =
                candidate_at(engine, probabilities, halves[candidates.count]);
    } else {
        candidates_list(engine, probabilities, style->candidates, style->window, &candidates);
    }
    Candidate best = candidates.list[0];
    if (probabilities->exact && candidates.count > 1) {
        best = tie_break_hold(&lookahead, &style->tie_break, probabilities, &candidates);
        if (reason != GUESS_FORCED)
            best = or_safer(engine, best);
    } else if (reason != GUESS_FORCED && best.risk <= least_risk(probabilities)) {
        reason = GUESS_SAFEST;
    }
    return (Move){MOVE_GUESS, engine->constraints.cell_of[best.site], best.risk, NOT_SEARCHED,
                  reason};
}

static Reach reach_of(const Guesser *guesser, bool thorough)
{
    Reach reach = guesser->style.reach;
    return thorough ? (Reach){max_int(reach.arrangements, THOROUGH.arrangements), THOROUGH.budget}
                    : reach;
}

Move guesser_choose(Guesser *guesser, const Probabilities *probabilities, bool thorough)
{
    const Constraints *constraints = &guesser->engine->constraints;
    if (constraints->settled.count == 0) {
        int site = opening_first_click(constraints, guesser->first_click);
        Move move = guess_at(guesser, probabilities, site, GUESS_FIRST_CLICK);
        move.risk = guesser->first_click == FIRST_CLICK_NONE ? move.risk : 0;
        return move;
    }
    int forced = guesser_forced_site(guesser, probabilities);
    BestPlay best;
    if ((forced == NO_CELL || thorough) &&
        guesser_search(guesser, probabilities, forced, reach_of(guesser, thorough), &best)) {
        Move move = guess_at(guesser, probabilities, best.site,
                             forced == NO_CELL ? GUESS_SEARCHED : GUESS_FORCED);
        move.win_probability = best.win_probability;
        return move;
    }
    if (forced != NO_CELL)
        return guess_at(guesser, probabilities, forced, GUESS_FORCED);
    int booked = guesser->style.book ? opening_from_book(constraints) : NO_CELL;
    return booked != NO_CELL ? guess_at(guesser, probabilities, booked, GUESS_LOOK_AHEAD)
                             : look_ahead(guesser, probabilities);
}
