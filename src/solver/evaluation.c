/* Measures what bears on winning: how much is left, the shape of the frontier, the 50/50s that may
 * form, and the best next clicks. */
#include "solver/evaluation.h"

#include <math.h>

#include "base/util.h"
#include "solver/best_guesses.h"
#include "solver/fifty_fifty.h"
#include "solver/nearby.h"

/* A board is judged as if it were no larger than the largest that the network was fitted to. */
enum { MOST_CELLS = 1200, MOST_BITS = 880, MOST_EDGE_CELLS = 136, MOST_FRONTIER_CELLS = 100 };
#define ONE_MORE 0.25F /* in a count along the frontier */

static const uint8_t CELL_ROOM_BAND[MAX_NEIGHBOURS + 1] = {0, 0, 1, 2, 3, 4, 4, 4, 4};
static const uint8_t NUMBER_ROOM_BAND[MAX_NEIGHBOURS + 1] = {0, 0, 0, 1, 2, 3, 4, 4, 4};

static int risk_band(double risk)
{
    return (risk > 0.15) + (risk > 0.3) + (risk > 0.45) + (risk > 0.55);
}

/* Within 0.01 of the logarithm, and unlike the C library's, the same on every machine. */
static double rough_log2(double value)
{
    int exponent;
    double fraction = 2 * frexp(value, &exponent) - 1;
    return exponent - 1 + fraction * (1.3466 - 0.3466 * fraction);
}

/* Returns its exits: the times that a cell of it touches one off the frontier. */
static int describe_group(const Constraints *constraints, const Group *group, float *features)
{
    float risk = (float)group->risk, low = risk < 0.2F ? 1 - 5 * risk : 0;
    float *shape = features + CELL_SHAPE + risk_band(risk) * ROOM_BANDS;
    features[FRONTIER_CELLS] += group->size;
    features[GROUP_DOUBT + min_int(group->size, GROUP_BANDS) - 1] += risk * (1 - risk);
    features[LOW_RISK_CELLS] += low * low * group->size;
    features[HIGH_RISK_CELLS] += risk > 0.7F ? (risk - 0.7F) * group->size : 0;
    int exits = 0;
    FOR_EACH_BIT (d, group->cells) {
        int site = group->anchor + constraints->step[d],
            outside = nearby_count_outside(constraints, site);
        int reach = min_int(outside, REACH_BANDS - 1) +
                    REACH_BANDS * constraints_is_on_edge(constraints, site);
        shape[CELL_ROOM_BAND[AROUND_COUNT[constraints->sites[site].unknown]]] += ONE_MORE;
        features[CELL_REACH + reach] += ONE_MORE;
        features[MINE_REACH + reach] += 2 * ONE_MORE * risk;
        exits += outside;
    }
    features[EVEN_GROUPS + min_int(exits, EXIT_BANDS - 1)] +=
        fabsf(risk - 0.5F) < 0.02F ? ONE_MORE : 0;
    return exits;
}

static void describe_component(const Engine *engine, const Component *component, float *features)
{
    int exits = 0;
    double least_risk = 1, ways = 0;
    for (int g = 0; g < component->group_count; g++) {
        const Group *group = &component->groups[g];
        least_risk = group->risk < least_risk ? group->risk : least_risk;
        if (!risk_is_certain(group->risk))
            exits += describe_group(&engine->constraints, group, features);
    }
    for (int i = 0; i < component->member_count; i++) {
        Site number = engine->constraints.sites[component->members[i].site];
        features[NUMBER_SHAPE + (min_int(number.need, NEED_BANDS) - 1) * ROOM_BANDS +
                 NUMBER_ROOM_BAND[AROUND_COUNT[number.unknown]]] += ONE_MORE;
    }
    int spread = component->most - component->fewest;
    features[MINE_SPREAD] += spread;
    features[COMPONENT_RISKS] += least_risk;
    if (exits > 0 && exits < 1 << EXIT_BANDS)
        features[NEARLY_ENCLOSED + (exits > 1) + (exits > 3) + (exits > 7)] += 2 * least_risk;
    if (exits > 0 || least_risk == 0)
        return;
    for (int i = 0; i <= spread; i++)
        ways += component_ways(&engine->counter, component)[i];
    features[spread == 0 ? SEALED_COMPONENTS : ENCLOSED_COMPONENTS]++;
    features[spread == 0 ? SEALED_BITS : ENCLOSED_BITS] += rough_log2(ways) / 4;
}

static float capped_root(double value, double most)
{
    return sqrtf((float)((value < most ? value : most) / most));
}

static void describe_frontier(const Engine *engine, const Probabilities *probabilities,
                              float *features)
{
    for (int i = 0; i < probabilities->component_count; i++)
        describe_component(engine, &probabilities->components[i], features);
    float cells = features[FRONTIER_CELLS];
    features[FEW_FRONTIER_CELLS] = fewness(cells, 6);
    features[COMPONENTS] = min_int(probabilities->component_count, 8) / 4.0F;
    features[MINE_SPREAD] = fewness(features[MINE_SPREAD], 2);
    features[LOW_RISK_CELLS] = 1 - fewness(features[LOW_RISK_CELLS], 1);
    features[HIGH_RISK_CELLS] = 1 - fewness(features[HIGH_RISK_CELLS], 1);
    if (cells > MOST_FRONTIER_CELLS)
        for (int i = GROUP_DOUBT; i < FEATURE_COUNT; i++)
            features[i] *= MOST_FRONTIER_CELLS / cells;
}

static void describe_what_is_left(const Constraints *constraints,
                                  const Probabilities *probabilities, const Regions *regions,
                                  float *features)
{
    int on_edge = regions->unknown_on_edge;
    for (int i = regions->settled_count; i < constraints->settled.count; i++)
        on_edge -= constraints_is_on_edge(constraints, constraints->settled.sites[i]);
    double bits = rough_log2(probabilities->arrangements.digits) +
                  probabilities->arrangements.scale * WIDE_BITS;
    double frontier = features[FRONTIER_CELLS], unknown = frontier + probabilities->outside;
    float outside_risk = probabilities->outside > 0 ? 4 * (float)probabilities->outside_risk : 1;
    features[FRONTIER_CELLS] = capped_root(frontier, MOST_FRONTIER_CELLS);
    features[UNKNOWN_CELLS] = 2 * capped_root(unknown, MOST_CELLS);
    features[FEW_UNKNOWN_CELLS] = fewness(unknown, 16);
    features[OUTSIDE_CELLS] = 2 * capped_root(probabilities->outside, MOST_CELLS);
    features[FEW_OUTSIDE_CELLS] = fewness(probabilities->outside, 4);
    features[EDGE_CELLS] = 2 * capped_root(on_edge, MOST_EDGE_CELLS);
    features[DENSITY] = 4.0F * constraints_mines_left(constraints) / constraints->unknown;
    features[OUTSIDE_RISK] = outside_risk;
    /* The chance to clear untouched ground falls steeply with its density. */
    float dense = outside_risk < 1.3F ? outside_risk : 1.3F;
    features[OUTSIDE_BURDEN] = features[OUTSIDE_CELLS] * dense * dense * dense * dense;
    features[FEW_MINES] = fewness(constraints_mines_left(constraints), 4);
    features[BITS_LEFT] = 2 * capped_root(bits > 0 ? bits : 0, MOST_BITS);
    features[FEW_BITS_LEFT] = fewness(bits, 4);
}

void evaluation_of(Engine *engine, const Probabilities *probabilities, const Regions *regions,
                   Evaluation *evaluation)
{
    *evaluation = (Evaluation){.safe_site = NO_CELL, .features[CONSTANT] = 1};
    FiftyFifties fifty_fifties = fifty_fifties_survey(engine);
    BestGuesses best_guesses;
    best_guesses_find(&best_guesses, engine, probabilities, regions);
    double next_risk = best_guesses.safe_count > 0 ? 0 : best_guesses.least_risks[0];
    evaluation->decided = next_risk == 1;
    if (evaluation->decided) {
        evaluation->survival = wide_ratio(wide_of(1), probabilities->arrangements);
        return;
    }
    float *features = evaluation->features;
    evaluation->survival = (1 - next_risk) * fifty_fifties.survival;
    evaluation->safe_site = best_guesses_describe(&best_guesses, features);
    features[PAIR_FIFTY_FIFTIES] = 2 * fifty_fifties.pairs;
    features[BLOCK_FIFTY_FIFTIES] = 2 * fifty_fifties.blocks;
    features[CERTAIN_FIFTY_FIFTIES] = 2 * fifty_fifties.certain;
    describe_frontier(engine, probabilities, features);
    describe_what_is_left(&engine->constraints, probabilities, regions, features);
}
