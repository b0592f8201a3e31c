/* Finds the safe cells in hand and the best guesses, and describes them to the network. */
#include "solver/best_guesses.h"

#include <stdlib.h>

#include "base/util.h"
#include "solver/fifty_fifty.h"

/* The area that a living site is in, or beside if it was settled before the survey. */
static int area_near(const BestGuesses *best_guesses, int site)
{
    const Constraints *constraints = &best_guesses->engine->constraints;
    return best_guesses->regions
        ->area_of[site + constraints->step[__builtin_ctz(constraints->sites[site].unknown)]];
}

static double *area_risk_of(BestGuesses *best_guesses, int area)
{
    return &best_guesses->area_risks[min_int(area, AREAS_STUDIED - 1)];
}

static void add_safe_cell(BestGuesses *best_guesses, int site)
{
    if (!best_guesses->engine->constraints.sites[site].unknown)
        return;
    if (best_guesses->safe_count < SAFE_CELLS_STUDIED) {
        Information information =
            information_of(best_guesses->engine, best_guesses->probabilities, site);
        if (information.dead)
            return;
        best_guesses->safe[best_guesses->safe_count] =
            (RatedCell){site, .information = information};
    }
    best_guesses->safe_count++;
    *area_risk_of(best_guesses, area_near(best_guesses, site)) = 0;
}

static void rank(BestGuesses *best_guesses, int site, double risk, Information information)
{
    double *least = best_guesses->least_risks, promise = promise_of(risk, information);
    least[1] = risk < least[0] ? least[0] : risk < least[1] ? risk : least[1];
    least[0] = risk < least[0] ? risk : least[0];
    int at = RANKED - 1;
    if (promise <= best_guesses->guesses[at].promise)
        return;
    for (; at > 0 && best_guesses->guesses[at - 1].promise < promise; at--)
        best_guesses->guesses[at] = best_guesses->guesses[at - 1];
    best_guesses->guesses[at] = (RatedCell){site, risk, promise, information};
}

static void add_guess(BestGuesses *best_guesses, int site)
{
    bool may_free = best_guesses->engine->group_of[site]->size == 1;
    double risk = fifty_fifties_net_risk(best_guesses->engine, site);
    double *area_risk = area_risk_of(best_guesses, best_guesses->regions->area_of[site]);
    if (risk >= best_guesses->least_risks[1] && risk >= *area_risk &&
        promise_of(risk, (Information){.all_clear = 0.6, .frees = may_free}) <=
            best_guesses->guesses[RANKED - 1].promise)
        return;
    Information information =
        information_of(best_guesses->engine, best_guesses->probabilities, site);
    if (information.dead)
        return;
    *area_risk = risk < *area_risk ? risk : *area_risk;
    rank(best_guesses, site, risk, information);
}

static void add_nook(BestGuesses *best_guesses, int site)
{
    const Constraints *constraints = &best_guesses->engine->constraints;
    double risk = best_guesses->probabilities->outside_risk;
    Information information = {.all_clear = 1, .all_mined = 1, .off_frontier = true};
    FOR_EACH_BIT (d, constraints->sites[site].unknown) {
        double its = engine_wall_chance(best_guesses->engine, site + constraints->step[d]);
        information.all_clear *= 1 - its;
        information.all_mined *= its;
        information.doubt += its * (1 - its);
        information.outside++;
    }
    best_guesses->nooks++;
    best_guesses->nook_fifty_fifties += fifty_fifties_outside(best_guesses->engine, site);
    if (information.doubt == 0)
        return;
    if (information.all_clear > best_guesses->best_nook_clear)
        best_guesses->best_nook_clear = information.all_clear;
    rank(best_guesses, site, risk, information);
}

static void add_outside(BestGuesses *best_guesses)
{
    const Regions *regions = best_guesses->regions;
    double risk = best_guesses->probabilities->outside_risk, clear = 1 - risk;
    if (best_guesses->probabilities->outside == 0 || risk_is_certain(risk))
        return;
    for (int i = 0; i < regions->nook_count; i++)
        if (site_is_outside(best_guesses->engine->constraints.sites[regions->nooks[i]]))
            add_nook(best_guesses, regions->nooks[i]);
    Information bare_edge = {.all_clear = clear * clear * clear * clear * clear,
                             .doubt = 5 * risk * clear,
                             .outside = 5,
                             .off_frontier = true};
    for (int i = 0; i < min_int(best_guesses->probabilities->outside - best_guesses->nooks, RANKED);
         i++)
        rank(best_guesses, NO_CELL, risk, bare_edge);
    for (int area = 0; area < min_int(regions->area_count, AREAS_STUDIED); area++)
        if (regions->areas[area].outside > 0 && regions->areas[area].cells > 1 &&
            risk < best_guesses->area_risks[area])
            best_guesses->area_risks[area] = risk;
}

static void find_safe_cells(BestGuesses *best_guesses, const Engine *engine,
                            const Probabilities *probabilities, const Regions *regions)
{
    const Constraints *constraints = &engine->constraints;
    for (int i = regions->first_in_hand; i < constraints->settled.count; i++)
        if (constraints->sites[constraints->settled.sites[i]].state == SITE_SAFE)
            add_safe_cell(best_guesses, constraints->settled.sites[i]);
    if (probabilities->outside > 0 && probabilities->outside_risk == 0)
        for (int i = 0; i < regions->nook_count; i++)
            if (site_is_outside(constraints->sites[regions->nooks[i]]))
                add_safe_cell(best_guesses, regions->nooks[i]);
    for (int i = 0; i < engine->frontier_cells.count; i++)
        if (engine->risk[engine->frontier_cells.sites[i]] == 0)
            add_safe_cell(best_guesses, engine->frontier_cells.sites[i]);
}

void best_guesses_find(BestGuesses *best_guesses, const Engine *engine,
                       const Probabilities *probabilities, const Regions *regions)
{
    *best_guesses = (BestGuesses){engine, probabilities, regions, .least_risks = {1, 1}};
    for (int area = 0; area < AREAS_STUDIED; area++)
        best_guesses->area_risks[area] = 1;
    find_safe_cells(best_guesses, engine, probabilities, regions);
    for (int i = 0; i < RANKED; i++)
        best_guesses->guesses[i] = (RatedCell){NO_CELL, .risk = 1};
    add_outside(best_guesses);
    for (int i = 0; i < engine->frontier_cells.count; i++) {
        int site = engine->frontier_cells.sites[i];
        if (!risk_is_certain(engine->risk[site]))
            add_guess(best_guesses, site);
    }
}

static float risk_feature(double risk)
{
    return (float)(risk < 0.5 ? 4 * risk : 2);
}

/* Neighbours see much the same cells, so that between them they tell more than each alone. */
static int touching_pairs(const Constraints *constraints, const RatedCell *best_guesses, int count)
{
    int pairs = 0;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            int apart = abs(best_guesses[i].site - best_guesses[j].site);
            pairs += apart == 1 || apart == constraints->stride;
        }
    }
    return pairs;
}

static const RatedCell *describe_safe_cells(BestGuesses *best_guesses, float *features)
{
    int studied = min_int(best_guesses->safe_count, SAFE_CELLS_STUDIED);
    const RatedCell *best = NULL;
    double stall = 1;
    for (RatedCell *cell = best_guesses->safe; cell < best_guesses->safe + studied; cell++) {
        if (best_guesses->safe_count < SAFE_CELLS_STUDIED)
            information_refine(&cell->information, best_guesses->engine, cell->site);
        stall *= 1 - progress_of(cell->information);
        features[SAFE_CELLS_DOUBT] += cell->information.doubt / SAFE_CELLS_STUDIED;
        features[SAFE_CELLS_OUTSIDE] += cell->information.outside / 8.0;
        if (cell->information.outside > 0)
            features[SAFE_CELLS_SPREAD] += cell->information.all_clear;
        if (!best || progress_of(cell->information) > progress_of(best->information))
            best = cell;
    }
    if (!best)
        return NULL;
    features[HAS_SAFE_CELL] = 1;
    features[HAS_TWO_SAFE_CELLS] = best_guesses->safe_count >= 2;
    features[HAS_THREE_SAFE_CELLS] = best_guesses->safe_count >= 3;
    features[SAFE_CELLS] = 1 - fewness(best_guesses->safe_count, 3);
    features[SAFE_CELLS_STALL] = stall;
    features[SAFE_CELLS_TOGETHER] =
        touching_pairs(&best_guesses->engine->constraints, best_guesses->safe, studied) / 2.0;
    features[BEST_SAFE_CLEAR] = best->information.all_clear;
    features[BEST_SAFE_MINED] = best->information.all_mined;
    features[BEST_SAFE_DOUBT] = best->information.doubt;
    features[BEST_SAFE_OUTSIDE] = best->information.outside / 4.0;
    features[STALLED_RISK] = stall * risk_feature(best_guesses->least_risks[0]);
    return best;
}

static void describe_overlaps(const BestGuesses *best_guesses, float *features)
{
    enum { FEW_SAFE_CELLS = 3 }; /* with more, the next number hardly matters */
    const Engine *engine = best_guesses->engine;
    int guess = best_guesses->guesses[0].site;
    if (best_guesses->safe_count == 0 && guess != NO_CELL)
        features[GUESS_SUBTRACTION] = information_subtract(engine, guess, features + GUESS_OVERLAP);
    if (best_guesses->safe_count == 0 || best_guesses->safe_count > FEW_SAFE_CELLS)
        return;
    features[SAFE_SUBTRACTIONS_STALL] = 1;
    for (int i = 0; i < best_guesses->safe_count; i++) {
        float chance =
            information_subtract(engine, best_guesses->safe[i].site, features + SAFE_OVERLAP);
        features[SAFE_SUBTRACTIONS_STALL] *= 1 - chance;
        if (chance > features[SAFE_SUBTRACTION])
            features[SAFE_SUBTRACTION] = chance;
    }
}

static void describe_guesses(BestGuesses *best_guesses, float *features)
{
    const Engine *engine = best_guesses->engine;
    for (int i = 0; i < RANKED; i++) {
        RatedCell *cell = &best_guesses->guesses[i];
        bool on_frontier = cell->site != NO_CELL && engine->constraints.sites[cell->site].numbers;
        if (on_frontier && best_guesses->safe_count == 0)
            information_refine(&cell->information, engine, cell->site);
        features[GUESS_RISK + i] = risk_feature(cell->risk);
        features[GUESS_CLEAR + i] = cell->information.all_clear;
        features[GUESS_MINED + i] = cell->information.all_mined;
        features[GUESS_FREES + i] = 1 - fewness(cell->information.frees, 1);
        features[GUESS_DOUBT + i] = cell->information.doubt;
        features[GUESS_OUTSIDE + i] = cell->information.outside / 4.0;
        if (i == 0) {
            features[BEST_GUESS_IS_OUTSIDE] = !on_frontier;
            features[BEST_GUESS_FIFTY_FIFTY] = on_frontier ? engine->fifty_fifty[cell->site] : 0;
        }
    }
    features[LEAST_RISK] = risk_feature(best_guesses->least_risks[0]);
    features[SECOND_LEAST_RISK] = risk_feature(best_guesses->least_risks[1]);
    features[RISK_NOW] = best_guesses->safe_count == 0 ? features[LEAST_RISK] : 0;
    features[NOOKS] = min_int(best_guesses->nooks, 12) / 4.0F;
    features[NOOK_FIFTY_FIFTIES] = 4 * best_guesses->nook_fifty_fifties;
    features[BEST_NOOK_CLEAR] = best_guesses->best_nook_clear;
}

/* Each area will need a guess of its own, unless it has a safe cell or the mine count settles
 * it. */
static void describe_areas(BestGuesses *best_guesses, int lead_site, float *features)
{
    enum { SMALL_AREA = 30 };
    const Regions *regions = best_guesses->regions;
    for (int i = 0; i < min_int(regions->area_count, AREAS_STUDIED); i++) {
        int cells = regions->areas[i].cells;
        if (best_guesses->area_risks[i] == 1)
            features[DEAD_AREAS] += 0.5F;
        else
            features[AREA_RISKS + (cells > POCKET_CELLS) + (cells > SMALL_AREA)] +=
                risk_feature(best_guesses->area_risks[i]);
    }
    Area area =
        regions
            ->areas[lead_site == NO_CELL ? regions->largest : area_near(best_guesses, lead_site)];
    features[AREAS] = 1 - fewness(regions->area_count - 1, 2);
    features[POCKETS] = 1 - fewness(regions->pocket_count, 2);
    features[LARGEST_AREA_RISK] = risk_feature(*area_risk_of(best_guesses, regions->largest));
    features[LEAD_IN_POCKET] = area.cells <= POCKET_CELLS;
    features[LEAD_AREA_SMALL] = fewness(area.cells, 12);
    features[LEAD_AREA_SHARE] = (float)area.cells / regions->unknown;
    features[LEAD_AREA_THIN] = fewness(area.outside, 4);
}

int best_guesses_describe(BestGuesses *best_guesses, float features[FEATURE_COUNT])
{
    const RatedCell *safe = describe_safe_cells(best_guesses, features);
    describe_guesses(best_guesses, features);
    describe_overlaps(best_guesses, features);
    describe_areas(best_guesses, (safe ? safe : best_guesses->guesses)->site, features);
    return safe ? safe->site : NO_CELL;
}
