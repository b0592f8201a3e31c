/* Tries the ways of choosing a guess, from the surest down. */
#include "solver/guess.h"

#include <stdlib.h>

#include "solver/forced.h"
#include "solver/opening.h"

enum { LOOKAHEAD_BUDGET = 4000000 };
static const Reach THOROUGH = {6000, 1000000000};

Style style_of(Effort effort)
{
    static const Style styles[] = {
        [EFFORT_FAST] = {.reach = {.arrangements = 100, .budget = 50000},
                         .candidates = 3,
                         .window = 0.955,
                         .contest = {.closest = 1},
                         .network = &FITTED_NETWORK,
                         .book = true},
        [EFFORT_STRONG] =
            {.reach = {.arrangements = 2500, .budget = 5000000},
             .candidates = 24,
             .window = 0.83,
             .contest = {.rivals = 8, .closest = 0.96, .doubt = 0.04, .rarest = 0.04, .trust = 0.8},
             .depth = {.clicks = 4,
                       .safe_chance = 0.015,
                       .guess_chance = 1,
                       .replies = 2,
                       .reply_window = 0.94},
             .network = &FITTED_NETWORK,
             .book = true},
    };
    return styles[effort];
}

bool guesser_fit(Guesser *guesser, Engine *engine, Style style, FirstClick first_click)
{
    guesser->engine = engine;
    guesser->style = style;
    guesser->first_click = first_click;
    if (!guesser->endgame)
        guesser->endgame = endgame_new();
    terrain_free(&guesser->terrain);
    return guesser->endgame && arrangements_fit(&guesser->arrangements, &engine->chart) &&
           terrain_init(&guesser->terrain, &engine->chart);
}

void guesser_free(Guesser *guesser)
{
    arrangements_free(&guesser->arrangements);
    endgame_free(guesser->endgame);
    terrain_free(&guesser->terrain);
    *guesser = (Guesser){0};
}

static Move guess_at(const Guesser *guesser, const Census *census, int site, GuessReason reason)
{
    const Engine *engine = guesser->engine;
    return (Move){MOVE_GUESS, engine->chart.cell_of[site], census_risk(engine, census, site),
                  NOT_SEARCHED, reason};
}

static bool search(Guesser *guesser, int first, Reach reach, BestPlay *best)
{
    return endgame_search(guesser->endgame, &guesser->arrangements, first,
                          &guesser->engine->counter, reach.budget, best);
}

/* The best click in the smallest isolated region, if that can be searched; else NO_CELL. */
static int search_isolated_region(Guesser *guesser, const Census *census)
{
    Engine *engine = guesser->engine;
    const Component *smallest = NULL;
    double fewest_ways = guesser->style.reach.arrangements;
    for (int i = 0; i < census->component_count; i++) {
        const Component *component = &census->components[i];
        if (component->counted && *component_ways(&engine->counter, component) < fewest_ways &&
            component->cell_count < engine->chart.unknown &&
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

int guesser_forced_site(Guesser *guesser, const Census *census)
{
    int twin = forced_twin(&guesser->engine->chart, census);
    return twin != NO_CELL ? twin : search_isolated_region(guesser, census);
}

bool guesser_search(Guesser *guesser, const Census *census, int first, Reach reach, BestPlay *best)
{
    return census->exact &&
           wide_ratio(census->arrangements, wide_of(reach.arrangements + 0.5)) < 1 &&
           arrangements_of_board(&guesser->arrangements, guesser->engine, census) &&
           search(guesser, first, reach, best);
}

static double least_risk(const Census *census)
{
    double least = census->outside > 0 ? census->outside_risk : 1;
    for (int i = 0; i < census->component_count; i++)
        for (int g = 0; g < census->components[i].group_count; g++)
            if (census->components[i].groups[g].risk < least)
                least = census->components[i].groups[g].risk;
    return least;
}

Lookahead guesser_look(Guesser *guesser)
{
    Engine *engine = guesser->engine;
    terrain_survey(&guesser->terrain, &engine->chart);
    return (Lookahead){engine, guesser->style.network, guesser->style.depth,
                       engine->counter.work + LOOKAHEAD_BUDGET, .terrain = &guesser->terrain};
}

static Move look_ahead(Guesser *guesser, const Census *census)
{
    Engine *engine = guesser->engine;
    const Style *style = &guesser->style;
    Lookahead lookahead = guesser_look(guesser);
    Candidates candidates;
    int halves[2];
    GuessReason reason = GUESS_LOOK_AHEAD;
    if (forced_chain(engine, census, halves)) {
        reason = GUESS_FORCED;
        for (candidates.count = 0; candidates.count < 2; candidates.count++)
            candidates.list[candidates.count] =
                candidate_at(engine, census, halves[candidates.count]);
    } else {
        candidates_list(engine, census, style->candidates, style->window, &candidates);
    }
    Candidate best = candidates.list[0];
    if (census->exact && candidates.count > 1)
        best = contest_hold(&lookahead, &style->contest, census, &candidates);
    else if (reason != GUESS_FORCED && best.risk <= least_risk(census))
        reason = GUESS_SAFEST;
    return (Move){MOVE_GUESS, engine->chart.cell_of[best.site], best.risk, NOT_SEARCHED, reason};
}

Move guesser_choose(Guesser *guesser, const Census *census, bool thorough)
{
    const Chart *chart = &guesser->engine->chart;
    if (chart->settled.count == 0) {
        int site = opening_first_click(chart, guesser->first_click);
        Move move = guess_at(guesser, census, site, GUESS_FIRST_CLICK);
        move.risk = guesser->first_click == FIRST_CLICK_NONE ? move.risk : 0;
        return move;
    }
    int forced = guesser_forced_site(guesser, census);
    BestPlay best;
    if ((forced == NO_CELL || thorough) &&
        guesser_search(guesser, census, forced, thorough ? THOROUGH : guesser->style.reach,
                       &best)) {
        Move move =
            guess_at(guesser, census, best.site, forced == NO_CELL ? GUESS_SEARCHED : GUESS_FORCED);
        move.win_probability = best.win_probability;
        return move;
    }
    if (forced != NO_CELL)
        return guess_at(guesser, census, forced, GUESS_FORCED);
    int booked = guesser->style.book ? opening_from_book(chart) : NO_CELL;
    return booked != NO_CELL ? guess_at(guesser, census, booked, GUESS_LOOK_AHEAD)
                             : look_ahead(guesser, census);
}
