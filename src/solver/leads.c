/* Finds the leads, and describes them to the network. */
#include "solver/leads.h"

#include <stdlib.h>

#include "base/util.h"
#include "solver/traps.h"

/* The area that a living site is in, or beside if it was settled before the survey. */
static int area_near(const Leads *leads, int site)
{
    const Chart *chart = &leads->engine->chart;
    return leads->terrain->area_of[site + chart->step[__builtin_ctz(chart->sites[site].unknown)]];
}

static double *area_risk_of(Leads *leads, int area)
{
    return &leads->area_risks[min_int(area, AREAS_STUDIED - 1)];
}

static void add_safe_cell(Leads *leads, int site)
{
    if (!leads->engine->chart.sites[site].unknown)
        return;
    if (leads->safe_count < SAFE_CELLS_STUDIED) {
        Prospect prospect = prospect_of(leads->engine, leads->census, site);
        if (prospect.dead)
            return;
        leads->safe[leads->safe_count] = (Lead){site, .prospect = prospect};
    }
    leads->safe_count++;
    *area_risk_of(leads, area_near(leads, site)) = 0;
}

static void rank(Leads *leads, int site, double risk, Prospect prospect)
{
    double *least = leads->least_risks, promise = promise_of(risk, prospect);
    least[1] = risk < least[0] ? least[0] : risk < least[1] ? risk : least[1];
    least[0] = risk < least[0] ? risk : least[0];
    int at = RANKED - 1;
    if (promise <= leads->guesses[at].promise)
        return;
    for (; at > 0 && leads->guesses[at - 1].promise < promise; at--)
        leads->guesses[at] = leads->guesses[at - 1];
    leads->guesses[at] = (Lead){site, risk, promise, prospect};
}

static void add_guess(Leads *leads, int site)
{
    bool may_free = leads->engine->group_of[site]->size == 1;
    double risk = traps_net_risk(leads->engine, site);
    double *area_risk = area_risk_of(leads, leads->terrain->area_of[site]);
    if (risk >= leads->least_risks[1] && risk >= *area_risk &&
        promise_of(risk, (Prospect){.all_clear = 0.6, .frees = may_free}) <=
            leads->guesses[RANKED - 1].promise)
        return;
    Prospect prospect = prospect_of(leads->engine, leads->census, site);
    if (prospect.dead)
        return;
    *area_risk = risk < *area_risk ? risk : *area_risk;
    rank(leads, site, risk, prospect);
}

static void add_nook(Leads *leads, int site)
{
    const Chart *chart = &leads->engine->chart;
    double risk = leads->census->outside_risk;
    Prospect prospect = {.all_clear = 1, .all_mined = 1, .off_frontier = true};
    FOR_EACH_BIT (d, chart->sites[site].unknown) {
        double its = census_wall_chance(leads->engine, leads->census, site + chart->step[d]);
        prospect.all_clear *= 1 - its;
        prospect.all_mined *= its;
        prospect.doubt += its * (1 - its);
        prospect.outside++;
    }
    leads->nooks++;
    leads->nook_traps += traps_outside(leads->engine, leads->census, site);
    if (prospect.doubt == 0)
        return;
    if (prospect.all_clear > leads->best_nook_clear)
        leads->best_nook_clear = prospect.all_clear;
    rank(leads, site, risk, prospect);
}

static void add_outside(Leads *leads)
{
    const Terrain *terrain = leads->terrain;
    double risk = leads->census->outside_risk, clear = 1 - risk;
    if (leads->census->outside == 0 || risk == 1)
        return;
    for (int i = 0; i < terrain->nook_count; i++)
        if (site_is_outside(leads->engine->chart.sites[terrain->nooks[i]]))
            (risk == 0 ? add_safe_cell : add_nook)(leads, terrain->nooks[i]);
    if (risk == 0)
        return;
    Prospect bare_edge = {.all_clear = clear * clear * clear * clear * clear,
                          .doubt = 5 * risk * clear,
                          .outside = 5,
                          .off_frontier = true};
    for (int i = 0; i < min_int(leads->census->outside - leads->nooks, RANKED); i++)
        rank(leads, NO_CELL, risk, bare_edge);
    for (int area = 0; area < min_int(terrain->area_count, AREAS_STUDIED); area++)
        if (terrain->areas[area].outside > 0 && terrain->areas[area].cells > 1 &&
            risk < leads->area_risks[area])
            leads->area_risks[area] = risk;
}

void leads_find(Leads *leads, const Engine *engine, const Census *census, const Terrain *terrain)
{
    const Chart *chart = &engine->chart;
    *leads = (Leads){engine, census, terrain, .least_risks = {1, 1}};
    for (int i = 0; i < RANKED; i++)
        leads->guesses[i] = (Lead){NO_CELL, .risk = 1};
    for (int area = 0; area < AREAS_STUDIED; area++)
        leads->area_risks[area] = 1;
    for (int i = terrain->first_in_hand; i < chart->settled.count; i++)
        if (chart->sites[chart->settled.sites[i]].state == SITE_SAFE)
            add_safe_cell(leads, chart->settled.sites[i]);
    add_outside(leads);
    for (int i = 0; i < engine->frontier_cells.count; i++) {
        int site = engine->frontier_cells.sites[i];
        if (engine->risk[site] == 0)
            add_safe_cell(leads, site);
        else if (engine->risk[site] < 1)
            add_guess(leads, site);
    }
}

static float risk_feature(double risk)
{
    return (float)(risk < 0.5 ? 4 * risk : 2);
}

/* Neighbours see much the same cells, so that between them they tell more than each alone. */
static int touching_pairs(const Chart *chart, const Lead *leads, int count)
{
    int pairs = 0;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            int apart = abs(leads[i].site - leads[j].site);
            pairs += apart == 1 || apart == chart->stride;
        }
    }
    return pairs;
}

static const Lead *describe_safe_cells(Leads *leads, float *features)
{
    int studied = min_int(leads->safe_count, SAFE_CELLS_STUDIED);
    const Lead *best = NULL;
    double stall = 1;
    for (Lead *lead = leads->safe; lead < leads->safe + studied; lead++) {
        if (leads->safe_count < SAFE_CELLS_STUDIED)
            prospect_refine(&lead->prospect, leads->engine, leads->census, lead->site);
        stall *= 1 - progress_of(lead->prospect);
        features[SAFE_CELLS_DOUBT] += lead->prospect.doubt / SAFE_CELLS_STUDIED;
        features[SAFE_CELLS_OUTSIDE] += lead->prospect.outside / 8.0;
        if (lead->prospect.outside > 0)
            features[SAFE_CELLS_SPREAD] += lead->prospect.all_clear;
        if (!best || progress_of(lead->prospect) > progress_of(best->prospect))
            best = lead;
    }
    if (!best)
        return NULL;
    features[HAS_SAFE_CELL] = 1;
    features[HAS_TWO_SAFE_CELLS] = leads->safe_count >= 2;
    features[HAS_THREE_SAFE_CELLS] = leads->safe_count >= 3;
    features[SAFE_CELLS] = 1 - fewness(leads->safe_count, 3);
    features[SAFE_CELLS_STALL] = stall;
    features[SAFE_CELLS_TOGETHER] =
        touching_pairs(&leads->engine->chart, leads->safe, studied) / 2.0;
    features[BEST_SAFE_CLEAR] = best->prospect.all_clear;
    features[BEST_SAFE_MINED] = best->prospect.all_mined;
    features[BEST_SAFE_DOUBT] = best->prospect.doubt;
    features[BEST_SAFE_OUTSIDE] = best->prospect.outside / 4.0;
    features[STALLED_RISK] = stall * risk_feature(leads->least_risks[0]);
    return best;
}

static void describe_guesses(Leads *leads, float *features)
{
    const Engine *engine = leads->engine;
    for (int i = 0; i < RANKED; i++) {
        Lead *lead = &leads->guesses[i];
        bool on_frontier = lead->site != NO_CELL && engine->chart.sites[lead->site].numbers;
        if (on_frontier && leads->safe_count == 0)
            prospect_refine(&lead->prospect, engine, leads->census, lead->site);
        features[GUESS_RISK + i] = risk_feature(lead->risk);
        features[GUESS_CLEAR + i] = lead->prospect.all_clear;
        features[GUESS_MINED + i] = lead->prospect.all_mined;
        features[GUESS_FREES + i] = 1 - fewness(lead->prospect.frees, 1);
        features[GUESS_DOUBT + i] = lead->prospect.doubt;
        features[GUESS_OUTSIDE + i] = lead->prospect.outside / 4.0;
        if (i == 0) {
            features[BEST_GUESS_IS_OUTSIDE] = !on_frontier;
            features[BEST_GUESS_TRAP] = on_frontier ? engine->trap[lead->site] : 0;
        }
    }
    features[LEAST_RISK] = risk_feature(leads->least_risks[0]);
    features[SECOND_LEAST_RISK] = risk_feature(leads->least_risks[1]);
    features[RISK_NOW] = leads->safe_count == 0 ? features[LEAST_RISK] : 0;
    features[NOOKS] = min_int(leads->nooks, 12) / 4.0F;
    features[NOOK_TRAPS] = 4 * leads->nook_traps;
    features[BEST_NOOK_CLEAR] = leads->best_nook_clear;
}

/* Each area will need a guess of its own, unless it has a safe cell or the mine count settles it.
 */
static void describe_areas(Leads *leads, int lead_site, float *features)
{
    enum { SMALL_AREA = 30 };
    const Terrain *terrain = leads->terrain;
    for (int i = 0; i < min_int(terrain->area_count, AREAS_STUDIED); i++) {
        int cells = terrain->areas[i].cells;
        if (leads->area_risks[i] == 1)
            features[DEAD_AREAS] += 0.5F;
        else
            features[AREA_RISKS + (cells > POCKET_CELLS) + (cells > SMALL_AREA)] +=
                risk_feature(leads->area_risks[i]);
    }
    Area area =
        terrain->areas[lead_site == NO_CELL ? terrain->largest : area_near(leads, lead_site)];
    features[AREAS] = 1 - fewness(terrain->area_count - 1, 2);
    features[POCKETS] = 1 - fewness(terrain->pocket_count, 2);
    features[LARGEST_AREA_RISK] = risk_feature(*area_risk_of(leads, terrain->largest));
    features[LEAD_IN_POCKET] = area.cells <= POCKET_CELLS;
    features[LEAD_AREA_SMALL] = fewness(area.cells, 12);
    features[LEAD_AREA_SHARE] = (float)area.cells / terrain->unknown;
    features[LEAD_AREA_THIN] = fewness(area.outside, 4);
}

int leads_describe(Leads *leads, float features[FEATURE_COUNT])
{
    const Lead *safe = describe_safe_cells(leads, features);
    describe_guesses(leads, features);
    describe_areas(leads, (safe ? safe : leads->guesses)->site, features);
    return safe ? safe->site : NO_CELL;
}
