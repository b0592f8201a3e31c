/* Measures what bears on winning: how much is left, the safe cells in hand, the next guess, the
 * 50/50s that may form, and the shape of the frontier. Changing a feature means fitting the
 * network again. */
#include "solver/outlook.h"

#include <math.h>
#include <string.h>

#include "base/util.h"
#include "solver/prospect.h"
#include "solver/traps.h"

enum { RANKED = 3, SAFE_CELLS_STUDIED = 6, RISK_BANDS = 5, ROOM_BANDS = 5 };

typedef enum {
    UNKNOWN_CELLS,
    FEW_UNKNOWN_CELLS,
    OUTSIDE_CELLS,
    FEW_OUTSIDE_CELLS,
    EDGE_CELLS,
    DENSITY,
    OUTSIDE_RISK,
    FEW_MINES,
    BITS_LEFT,
    FEW_BITS_LEFT,
    FRONTIER_CELLS,
    FEW_FRONTIER_CELLS,
    COMPONENTS,
    SEALED_COMPONENTS,
    SEALED_BITS,
    NOOKS,
    BEST_NOOK_CLEAR,
    HAS_SAFE_CELL,
    HAS_TWO_SAFE_CELLS,
    SAFE_CELLS,
    SAFE_CELLS_STALL,
    SAFE_CELLS_DOUBT,
    BEST_SAFE_CLEAR,
    BEST_SAFE_DOUBT,
    BEST_SAFE_OUTSIDE,
    STALLED_RISK,
    PAIR_TRAPS,
    BLOCK_TRAPS,
    TIGHT_BLOCK_TRAPS,
    NOOK_TRAPS,
    PAIRED_CELLS,
    BEST_GUESS_OUTSIDE,
    BEST_GUESS_DOUBT,
    LEAST_RISK,
    SECOND_LEAST_RISK,
    LOW_RISK_CELLS,
    HIGH_RISK_CELLS,
    LINKED_CELLS,
    FRONTIER_GROUPS,
    MINE_SPREAD,
    AREAS,
    POCKETS,
    CLICK_IN_POCKET,
    CLICK_AREA_SMALL,
    CLICK_AREA_SHARE,
    CLICK_AREA_THIN,
    CLICK_ON_EDGE,
    CLICK_ROOM,
    FOUND_MINES,
    GUESS_RISK,                        /* of the most promising living cells, in order */
    GUESS_CLEAR = GUESS_RISK + RANKED, /* their chances to settle their neighbours */
    SHAPE = GUESS_CLEAR + RANKED,      /* frontier cells, by risk and by unknown neighbours */
    FEATURE_COUNT = SHAPE + RISK_BANDS * ROOM_BANDS,
} Feature;
_Static_assert((int)FEATURE_COUNT == (int)OUTLOOK_FEATURES, "every feature has its place");

/* Past Expert, a board is judged as if it were no larger. */
enum { MOST_CELLS = 480, MOST_BITS = 360, MOST_EDGE_CELLS = 88, MOST_FRONTIER_CELLS = 100 };

/* The most promising living cells, in order. */
typedef struct {
    double least_risks[2]; /* of any living cell */
    double promises[RANKED], risks[RANKED];
    Prospect prospects[RANKED];
} Ranking;

typedef struct {
    const Engine *engine;
    const Census *census;
    float *features;
    Ranking ranking;
    Traps traps;
} Study;

static bool may_rank(const Ranking *ranking, double risk)
{
    const double likely_progress = 0.6;
    return risk < ranking->least_risks[1] ||
           promise_of(risk, likely_progress) > ranking->promises[RANKED - 1];
}

static void rank(Ranking *ranking, double risk, Prospect prospect)
{
    if (prospect.dead)
        return;
    double *least = ranking->least_risks, promise = promise_of(risk, progress_of(prospect));
    least[1] = risk < least[0] ? least[0] : risk < least[1] ? risk : least[1];
    least[0] = risk < least[0] ? risk : least[0];
    int at = RANKED - 1;
    if (promise <= ranking->promises[at])
        return;
    for (; at > 0 && ranking->promises[at - 1] < promise; at--) {
        ranking->promises[at] = ranking->promises[at - 1];
        ranking->risks[at] = ranking->risks[at - 1];
        ranking->prospects[at] = ranking->prospects[at - 1];
    }
    ranking->promises[at] = promise;
    ranking->risks[at] = risk;
    ranking->prospects[at] = prospect;
}

static void study_safe_cell(Study *study, int site, Outlook *outlook)
{
    float *features = study->features;
    if (features[SAFE_CELLS] >= SAFE_CELLS_STUDIED) {
        features[SAFE_CELLS]++;
        return;
    }
    Prospect prospect = prospect_of(study->engine, study->census, site);
    if (prospect.dead)
        return;
    features[SAFE_CELLS]++;
    features[SAFE_CELLS_STALL] *= 1 - progress_of(prospect);
    features[SAFE_CELLS_DOUBT] += prospect.doubt / SAFE_CELLS_STUDIED;
    if (outlook->safe_site == NO_CELL || progress_of(prospect) > features[BEST_SAFE_CLEAR]) {
        outlook->safe_site = site;
        features[BEST_SAFE_CLEAR] = progress_of(prospect);
        features[BEST_SAFE_DOUBT] = prospect.doubt;
        features[BEST_SAFE_OUTSIDE] = prospect.outside / 4.0;
    }
}

static int risk_band(double risk)
{
    return (risk > 0.15) + (risk > 0.3) + (risk > 0.45) + (risk > 0.55);
}

static bool touches_outside(const Chart *chart, int site)
{
    FOR_EACH_BIT (d, chart->sites[site].unknown)
        if (!chart->sites[site + chart->step[d]].numbers)
            return true;
    return false;
}

/* Within 0.09 of the logarithm, and unlike the C library's, the same on every machine. */
static double rough_log2(double value)
{
    int exponent;
    return 2 * frexp(value, &exponent) - 2 + exponent;
}

static void describe_group(const Group *group, float *features)
{
    double risk = group->risk, low = risk > 0 && risk < 0.2 ? 1 - 5 * risk : 0;
    features[PAIRED_CELLS] += group->size == 2 ? risk * (1 - risk) : 0;
    features[LOW_RISK_CELLS] += low * low * group->size;
    features[HIGH_RISK_CELLS] += risk > 0.7 ? (risk - 0.7) * group->size : 0;
    features[FRONTIER_GROUPS] += risk > 0;
}

static void study_component(Study *study, const Component *component, Outlook *outlook)
{
    static const uint8_t ROOM_BAND[MAX_NEIGHBOURS + 1] = {0, 0, 1, 2, 3, 4, 4, 4, 4};
    const Chart *chart = &study->engine->chart;
    bool sealed = component->fewest == component->most;
    for (int g = 0; g < component->group_count; g++) {
        const Group *group = &component->groups[g];
        double risk = group->risk;
        if (risk == 1)
            continue;
        float *shape = study->features + SHAPE + risk_band(risk) * ROOM_BANDS;
        describe_group(group, study->features);
        FOR_EACH_BIT (d, group->cells) {
            int site = group->anchor + chart->step[d];
            sealed = sealed && !touches_outside(chart, site);
            if (risk == 0) {
                study_safe_cell(study, site, outlook);
                continue;
            }
            study->features[FRONTIER_CELLS]++;
            shape[ROOM_BAND[AROUND_COUNT[chart->sites[site].unknown]]] += 0.25F;
            traps_add_frontier(&study->traps, study->engine, study->census, site, group->size);
            if (may_rank(&study->ranking, risk))
                rank(&study->ranking, risk, prospect_of(study->engine, study->census, site));
        }
    }
    study->features[MINE_SPREAD] += component->most - component->fewest;
    for (int i = 0; i < component->member_count; i++)
        study->features[LINKED_CELLS] += AROUND_COUNT[component->members[i].unknown] == 2;
    if (sealed) {
        study->features[SEALED_COMPONENTS]++;
        study->features[SEALED_BITS] +=
            rough_log2(*component_ways(&study->engine->counter, component)) / 4;
    }
}

static void study_outside(Study *study, const Terrain *terrain, Outlook *outlook)
{
    const Chart *chart = &study->engine->chart;
    double risk = study->census->outside_risk;
    Prospect best = {.all_clear = 0.3, .doubt = 1, .outside = 5}; /* as on a bare edge */
    for (int i = 0; i < terrain->nook_count; i++) {
        int site = terrain->nooks[i];
        if (!site_is_outside(chart->sites[site]))
            continue;
        if (risk == 0) {
            study_safe_cell(study, site, outlook);
            continue;
        }
        Prospect prospect = {1, 0, .dead = !chart->sites[site].unknown};
        FOR_EACH_BIT (d, chart->sites[site].unknown) {
            double its = census_wall_chance(study->engine, study->census, site + chart->step[d]);
            prospect.all_clear *= 1 - its;
            prospect.doubt += its * (1 - its);
            prospect.outside++;
        }
        study->features[NOOKS] += 0.25F;
        traps_add_nook(&study->traps, study->engine, study->census, site);
        if (!prospect.dead && prospect.all_clear > best.all_clear)
            best = prospect;
    }
    study->features[BEST_NOOK_CLEAR] = best.all_clear;
    if (risk > 0 && risk < 1)
        for (int i = 0; i < min_int(study->census->outside, RANKED); i++)
            rank(&study->ranking, risk, best);
}

static float capped_root(double value, double most)
{
    return sqrtf((float)((value < most ? value : most) / most));
}

/* 1 for none, a half at `half`, and on towards 0. */
static float fewness(double value, double half)
{
    return (float)(half / (half + value));
}

static void describe_what_is_left(const Study *study, int unknown_on_edge)
{
    const Chart *chart = &study->engine->chart;
    const Census *census = study->census;
    float *features = study->features;
    double bits = rough_log2(census->arrangements.digits) + census->arrangements.scale * WIDE_BITS;
    double frontier = features[FRONTIER_CELLS], unknown = frontier + census->outside;
    features[UNKNOWN_CELLS] = capped_root(unknown, MOST_CELLS);
    features[FEW_UNKNOWN_CELLS] = fewness(unknown, 16);
    features[OUTSIDE_CELLS] = capped_root(census->outside, MOST_CELLS);
    features[FEW_OUTSIDE_CELLS] = fewness(census->outside, 4);
    features[EDGE_CELLS] = capped_root(unknown_on_edge, MOST_EDGE_CELLS);
    features[DENSITY] = 4.0F * chart_mines_left(chart) / chart->unknown;
    features[OUTSIDE_RISK] = 4 * (census->outside > 0 ? census->outside_risk : 0.25);
    features[FEW_MINES] = fewness(chart_mines_left(chart), 4);
    features[BITS_LEFT] = capped_root(bits > 0 ? bits : 0, MOST_BITS);
    features[FEW_BITS_LEFT] = fewness(bits, 4);
    features[FRONTIER_CELLS] = capped_root(frontier, MOST_FRONTIER_CELLS);
    features[FEW_FRONTIER_CELLS] = fewness(frontier, 6);
    features[COMPONENTS] = min_int(census->component_count, 8) / 4.0F;
    features[FRONTIER_GROUPS] = capped_root(features[FRONTIER_GROUPS], MOST_FRONTIER_CELLS);
    features[MINE_SPREAD] = fewness(features[MINE_SPREAD], 2);
    features[LINKED_CELLS] = 1 - fewness(features[LINKED_CELLS], 8);
    features[LOW_RISK_CELLS] = 1 - fewness(features[LOW_RISK_CELLS], 1);
    features[HIGH_RISK_CELLS] = 1 - fewness(features[HIGH_RISK_CELLS], 1);
    if (frontier > MOST_FRONTIER_CELLS)
        for (int i = SHAPE; i < FEATURE_COUNT; i++)
            features[i] *= MOST_FRONTIER_CELLS / frontier;
}

static float risk_feature(double risk)
{
    return (float)(risk < 0.5 ? 4 * risk : 2);
}

static void describe_next_click(const Study *study)
{
    const Ranking *ranking = &study->ranking;
    float *features = study->features, safe_cells = features[SAFE_CELLS];
    features[HAS_SAFE_CELL] = safe_cells >= 1;
    features[HAS_TWO_SAFE_CELLS] = safe_cells >= 2;
    features[SAFE_CELLS] = 1 - fewness(safe_cells, 3);
    for (int i = 0; i < RANKED; i++) {
        features[GUESS_RISK + i] = risk_feature(ranking->risks[i]);
        features[GUESS_CLEAR + i] = progress_of(ranking->prospects[i]);
    }
    features[LEAST_RISK] = risk_feature(ranking->least_risks[0]);
    features[SECOND_LEAST_RISK] = risk_feature(ranking->least_risks[1]);
    features[STALLED_RISK] = safe_cells > 0 ? features[SAFE_CELLS_STALL] * features[GUESS_RISK] : 0;
    features[BEST_GUESS_OUTSIDE] = ranking->prospects[0].outside / 4.0;
    features[BEST_GUESS_DOUBT] = ranking->prospects[0].doubt;
    features[PAIR_TRAPS] = 2 * (1 - study->traps.pair_survival);
    features[BLOCK_TRAPS] = 8 * study->traps.blocks;
    features[TIGHT_BLOCK_TRAPS] = 8 * study->traps.tight_blocks;
    features[NOOK_TRAPS] = 4 * study->traps.nooks;
}

static void describe_last_click(const Study *study, const Terrain *terrain, int clicked)
{
    const Chart *chart = &study->engine->chart;
    float *features = study->features;
    Area area = terrain->areas[terrain->area_of[clicked]];
    features[AREAS] = 1 - fewness(terrain->area_count - 1, 2);
    features[POCKETS] = 1 - fewness(terrain->pocket_count, 2);
    features[CLICK_IN_POCKET] = area.cells <= POCKET_CELLS;
    features[CLICK_AREA_SMALL] = fewness(area.cells, 12);
    features[CLICK_AREA_SHARE] = (float)area.cells / terrain->unknown;
    features[CLICK_AREA_THIN] = fewness(area.outside, 4);
    features[CLICK_ON_EDGE] = chart_is_on_edge(chart, clicked);
    features[CLICK_ROOM] = AROUND_COUNT[chart->sites[clicked].unknown] / 8.0F;
    features[FOUND_MINES] = 1 - fewness(chart->proved_mines - terrain->proved_mines, 2);
}

void outlook_of(const Engine *engine, const Census *census, const Terrain *terrain, int clicked,
                Outlook *outlook)
{
    const Chart *chart = &engine->chart;
    *outlook = (Outlook){.safe_site = NO_CELL, .features[SAFE_CELLS_STALL] = 1};
    Study study = {
        engine, census, outlook->features, {{1, 1}, .risks = {1, 1, 1}}, {.pair_survival = 1}};
    int unknown_on_edge = terrain->unknown_on_edge;
    for (int i = terrain->settled_count; i < chart->settled.count; i++) {
        int site = chart->settled.sites[i];
        unknown_on_edge -= chart_is_on_edge(chart, site);
        if (chart->sites[site].state == SITE_SAFE)
            study_safe_cell(&study, site, outlook);
    }
    for (int i = 0; i < census->component_count; i++)
        study_component(&study, &census->components[i], outlook);
    if (census->outside > 0)
        study_outside(&study, terrain, outlook);

    double next_risk = outlook->safe_site == NO_CELL ? study.ranking.least_risks[0] : 0;
    outlook->decided = next_risk == 1;
    if (outlook->decided) {
        outlook->survival = wide_ratio(wide_of(1), census->arrangements);
        return;
    }
    /* The next guess may be the 50/50 itself. */
    double worse = 1 - next_risk, pairs = study.traps.pair_survival;
    outlook->survival = next_risk < 0.45 ? worse * pairs : worse < pairs ? worse : pairs;
    describe_what_is_left(&study, unknown_on_edge);
    describe_next_click(&study);
    describe_last_click(&study, terrain, clicked);
}
