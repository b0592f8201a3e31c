/* Scores the options, running each layer only where it can still reach one. */
#include "solver/click_network.h"

#include <math.h>

#include "solver/layer.h"

const ClickNetwork FITTED_CLICK_NETWORK = {
#include "solver/clicks.inc"
};

/* A signal stops at 16, so that the sum of four fits in 16 bits. */
enum { NODE_ONE = 1 << 9, LOUDEST = INT16_MAX / 4 };
typedef int16_t IntegerSignal[SIGNAL_WIDTH];

static int16_t integer_weight(float weight)
{
    return clamp_int((int)lroundf(weight * (1 << WEIGHT_BITS)), -INT16_MAX, INT16_MAX);
}

/* Rounds to the nearest. The offset keeps the cast from rounding negative inputs upwards. */
INLINED int16_t integer_input(float input)
{
    return (int16_t)((int)(input * NODE_ONE + (INT16_MAX + 0.5F)) - INT16_MAX);
}

static void pair_rows(const Signal *rows, int count, WeightPair (*pairs)[SIGNAL_WIDTH])
{
    /* The sum over all neighbours is gathered at half its size. */
    static const float SHARES[SOURCES] = {1, 2 * NEIGHBOUR_SHARE, NEIGHBOUR_SHARE};
    for (int i = 0; i < count; i++) {
        float share = SHARES[i / SIGNAL_WIDTH];
        for (int unit = 0; unit < SIGNAL_WIDTH; unit++)
            pairs[i / 2][unit][i % 2] = integer_weight(share * rows[i][unit]);
    }
}

void click_scorer_init(ClickScorer *scorer, const ClickNetwork *network)
{
    pair_rows(network->first, SIGNAL_WIDTH, scorer->first);
    for (int layer = 0; layer < CLICK_LAYERS; layer++)
        pair_rows(network->layers[layer], SOURCES * SIGNAL_WIDTH, scorer->layers[layer]);
    for (int head = 0; head < HEAD_COST; head++)
        for (int unit = 0; unit < SIGNAL_WIDTH; unit++)
            scorer->heads[head][unit] = integer_weight(network->heads[head][unit]);
}

/* Nodes in the order of their steps from an option. */
typedef struct {
    uint16_t nodes[MAX_NODES + 1];
    int within[CLICK_LAYERS + 1]; /* how many are at most so many steps away */
} NodeRings;

static void list_rings(NodeRings *list, const ClickGraph *graph)
{
    bool listed[MAX_NODES];
    int count = 0, next = 0;
    for (int i = 0; i < graph->count; i++) {
        listed[i] = node_is_option(&graph->nodes[i]);
        list->nodes[count] = i;
        count += listed[i];
    }
    list->within[0] = count;
    for (int steps = 1; steps <= CLICK_LAYERS; steps++) {
        for (; next < list->within[steps - 1]; next++) {
            for (int d = 0; d < MAX_NEIGHBOURS; d++) {
                int other = graph->nodes[list->nodes[next]].neighbours[d];
                list->nodes[count] = other;
                count += !listed[other];
                listed[other] = true;
            }
        }
        list->within[steps] = count;
    }
}

INLINED void gather(const ClickNode *node, int index, IntegerSignal *level, int16_t *inputs)
{
    for (int at = 0; at < SIGNAL_WIDTH; at++) {
#define FROM(direction) level[node->neighbours[direction]][at]
        uint16_t sides = FROM(NORTH) + FROM(SOUTH) + FROM(WEST) + FROM(EAST);
        uint16_t corners =
            FROM(NORTH_WEST) + FROM(SOUTH_EAST) + FROM(NORTH_EAST) + FROM(SOUTH_WEST);
        inputs[SOURCE_OWN * SIGNAL_WIDTH + at] = level[index][at];
        inputs[SOURCE_AROUND * SIGNAL_WIDTH + at] = (int16_t)((sides + corners + 1) >> 1);
        inputs[SOURCE_SIDES * SIGNAL_WIDTH + at] = (int16_t)(sides - corners);
    }
}

INLINED void add_signals(const int16_t *base, const int16_t *units, int16_t *restrict sum)
{
    for (int at = 0; at < SIGNAL_WIDTH; at++) {
        uint16_t both = base[at] + units[at];
        sum[at] = (int16_t)(both < LOUDEST ? both : LOUDEST);
    }
}

static float score_of(const int16_t *head, const int16_t *signal)
{
    uint32_t sum = 0;
    for (int at = 0; at < SIGNAL_WIDTH; at++)
        sum += head[at] * signal[at];
    return (float)(int32_t)sum / (NODE_ONE << WEIGHT_BITS);
}

typedef void RunUnits(const int16_t *inputs, int count, const WeightPair *weights, int16_t *units);

/* Inlined, so that all of it gets the instructions of its caller. */
INLINED void score_options(ClickScorer *scorer, const ClickGraph *graph, RunUnits *run_units,
                           float *scores)
{
    NodeRings list;
    list_rings(&list, graph);
    int16_t inputs[SOURCES * SIGNAL_WIDTH], units[SIGNAL_WIDTH];
    for (int i = 0; i < list.within[CLICK_LAYERS]; i++) {
        int node = list.nodes[i];
        for (int at = 0; at < SIGNAL_WIDTH; at++)
            inputs[at] = integer_input(graph->inputs[node][at]);
        run_units(inputs, SIGNAL_WIDTH, *scorer->first, units);
        add_signals(NO_BIAS, units, scorer->levels[0][node]);
    }
    for (int layer = 0; layer < CLICK_LAYERS; layer++) {
        IntegerSignal *level = scorer->levels[layer % 2], *next = scorer->levels[(layer + 1) % 2];
        for (int i = 0; i < list.within[CLICK_LAYERS - 1 - layer]; i++) {
            int node = list.nodes[i];
            gather(&graph->nodes[node], node, level, inputs);
            run_units(inputs, SOURCES * SIGNAL_WIDTH, *scorer->layers[layer], units);
            add_signals(inputs, units, next[node]);
        }
    }
    for (int i = 0; i < list.within[0]; i++) {
        int node = list.nodes[i];
        scores[node] = score_of(scorer->heads[graph->nodes[node].kind],
                                scorer->levels[CLICK_LAYERS % 2][node]);
    }
}

static void run_units_plainly(const int16_t *inputs, int count, const WeightPair *weights,
                              int16_t *units)
{
    run_layer(inputs, count, weights, NO_BIAS, units, SIGNAL_WIDTH);
}

void click_scorer_run_plainly(ClickScorer *scorer, const ClickGraph *graph, float *scores)
{
    score_options(scorer, graph, run_units_plainly, scores);
}

#ifdef __x86_64__
static inline WITH_AVX2 void run_units_with_avx2(const int16_t *inputs, int count,
                                                 const WeightPair *weights, int16_t *units)
{
    __m256i sums[SIGNAL_WIDTH / LANES];
    start_sums(sums, NO_BIAS, SIGNAL_WIDTH);
#pragma GCC unroll 4
    for (int pair = 0; pair < count / 2; pair++)
        add_pair(sums, inputs, pair, weights, SIGNAL_WIDTH);
    store_units(sums, units, SIGNAL_WIDTH);
}

static WITH_AVX2 void score_with_avx2(ClickScorer *scorer, const ClickGraph *graph, float *scores)
{
    score_options(scorer, graph, run_units_with_avx2, scores);
}
#endif

void click_scorer_run(ClickScorer *scorer, const ClickGraph *graph, float *scores)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        score_with_avx2(scorer, graph, scores);
        return;
    }
#endif
    click_scorer_run_plainly(scorer, graph, scores);
}
