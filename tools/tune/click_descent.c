/* The step is Muon's (Jordan and others, 2024): each matrix of slopes is made nearly orthogonal, so
 * that its faint directions are learnt as fast as its strong ones. */
#include "tune/click_descent.h"

#include <math.h>
#include <string.h>

#include "base/util.h"
#include "tune/rows.h"

enum { LAYER_WIDTH = SOURCES * SIGNAL_WIDTH, ORTHOGONAL_ROUNDS = 5 };
#define MOMENTUM 0.9F
#define DECAY 0.03F    /* of the weights, times the rate */
#define HEAD_RATE 0.3F /* as a share of the rate */

static void randomise(Signal *rows, int count, float size, Random *random)
{
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < SIGNAL_WIDTH; unit++)
            rows[i][unit] = size * (float)(2 * random_fraction(random) - 1);
}

static Matrix across(const void *first, int rows, int columns)
{
    return (Matrix){first, rows, columns, columns, 1};
}

/* The same floats, with the rows for columns. */
static Matrix down(const void *first, int rows, int columns)
{
    return (Matrix){first, columns, rows, 1, columns};
}

/* Keeps the blame of the units that added something to the signal. */
WIDE_FUNCTION(blame_units,
              (const float *blame, const float *before, const float *after, float *units,
               int count),
              (blame, before, after, units, count))
{
    for (int at = 0; at < count * SIGNAL_WIDTH; at += FLOAT_LANES)
        FLOATS_AT(units, at) =
            FLOATS_WHERE(FLOATS_AT(after, at) > FLOATS_AT(before, at), FLOATS_AT(blame, at));
}

static void turn(const Signal *weights, Signal *turned)
{
    for (int block = 0; block < LAYER_WIDTH; block += SIGNAL_WIDTH)
        for (int i = 0; i < SIGNAL_WIDTH; i++)
            for (int unit = 0; unit < SIGNAL_WIDTH; unit++)
                turned[block + unit][i] = weights[block + i][unit];
}

void click_descent_start(ClickDescent *descent, Random random)
{
    memset(descent, 0, sizeof *descent);
    ClickNetwork *network = &descent->network;
    randomise(network->first, SIGNAL_WIDTH, 0.3F, &random);
    for (int layer = 0; layer < CLICK_LAYERS; layer++) {
        randomise(network->layers[layer], LAYER_WIDTH, 0.08F, &random);
        turn((const Signal *)network->layers[layer], descent->turned[layer]);
    }
}

/* A node is its neighbours' neighbour, so gathering the units' blame sends it back the way that the
 * signals came, and serves the slope of the weights too. */
static void run_layer_backwards(const ClickGraph *graph, const Signal *turned, const Signal *before,
                                const Signal *units, Signal *blame, Signal *slope)
{
    enum { BATCH = 32 };
    for (int first = 0; first < graph->count; first += BATCH) {
        _Alignas(64) LayerInput gathered[BATCH];
        int count = min_int(BATCH, graph->count - first);
        click_network_gather(graph->nodes + first, count, units + first, units, gathered);
        signals_add_product(blame + first, across(gathered, count, LAYER_WIDTH), turned);
        signals_add_product(slope, down(gathered, count, LAYER_WIDTH), before + first);
    }
}

void click_descent_add(const ClickDescent *descent, const ClickGraph *graph,
                       const ClickSignals *signals, const float *head_blame, ClickNetwork *slope)
{
    const ClickNetwork *network = &descent->network;
    _Alignas(64) Signal blame[MAX_NODES], units[MAX_NODES];
    int count = graph->count;
    memset(blame, 0, count * sizeof(Signal));
    signals_add_product(blame, across(head_blame, count, HEADS), network->heads);
    signals_add_product(slope->heads, down(head_blame, count, HEADS),
                        signals->levels[CLICK_LAYERS]);
    for (int layer = CLICK_LAYERS - 1; layer >= 0; layer--) {
        blame_units(*blame, *signals->levels[layer], *signals->levels[layer + 1], *units, count);
        run_layer_backwards(graph, descent->turned[layer], signals->levels[layer],
                            (const Signal *)units, blame, slope->layers[layer]);
    }
    static const float SILENCE[MAX_NODES * SIGNAL_WIDTH];
    blame_units(*blame, SILENCE, *signals->levels[0], *units, count);
    signals_add_product(slope->first, down(graph->inputs, count, SIGNAL_WIDTH),
                        (const Signal *)units);
}

static void add_rows(Signal *sums, Signal *rows, int count)
{
    for (int i = 0; i < count; i++)
        row_add(sums[i], 1, rows[i], SIGNAL_WIDTH);
}

void click_descent_collect(ClickDescent *descent, ClickNetwork *slope)
{
    add_rows(descent->slope.first, slope->first, SIGNAL_WIDTH);
    for (int layer = 0; layer < CLICK_LAYERS; layer++)
        add_rows(descent->slope.layers[layer], slope->layers[layer], LAYER_WIDTH);
    add_rows(descent->slope.heads, slope->heads, HEADS);
    memset(slope, 0, sizeof *slope);
}

static void scale(Signal *rows, int count, float factor)
{
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < SIGNAL_WIDTH; unit++)
            rows[i][unit] *= factor;
}

/* By Newton and Schulz, with a polynomial that brings every singular value near 1. */
static void make_orthogonal(Signal *rows, int count)
{
    const float linear = 3.4445F, cubic = -4.775F, quintic = 2.0315F;
    float squares = 1e-12F;
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < SIGNAL_WIDTH; unit++)
            squares += rows[i][unit] * rows[i][unit];
    scale(rows, count, 1 / sqrtf(squares));
    for (int round = 0; round < ORTHOGONAL_ROUNDS; round++) {
        Signal gram[SIGNAL_WIDTH] = {0}, factor[SIGNAL_WIDTH] = {0}, before[LAYER_WIDTH];
        signals_add_product(gram, down(rows, count, SIGNAL_WIDTH), (const Signal *)rows);
        signals_add_product(factor, across(gram, SIGNAL_WIDTH, SIGNAL_WIDTH), (const Signal *)gram);
        scale(factor, SIGNAL_WIDTH, quintic);
        for (int i = 0; i < SIGNAL_WIDTH; i++) {
            row_add(factor[i], cubic, gram[i], SIGNAL_WIDTH);
            factor[i][i] += linear;
        }
        memcpy(before, rows, count * sizeof(Signal));
        memset(rows, 0, count * sizeof(Signal));
        signals_add_product(rows, across(before, count, SIGNAL_WIDTH), (const Signal *)factor);
    }
}

static void descend(Signal *weights, const Signal *slope, int count, float rate)
{
    Signal step[LAYER_WIDTH];
    memcpy(step, slope, count * sizeof(Signal));
    make_orthogonal(step, count);
    scale(weights, count, 1 - rate * DECAY);
    for (int i = 0; i < count; i++)
        row_add(weights[i], -rate, step[i], SIGNAL_WIDTH);
}

void click_descent_step(ClickDescent *descent, float rate)
{
    ClickNetwork *network = &descent->network, *slope = &descent->slope;
    descend(network->first, (const Signal *)slope->first, SIGNAL_WIDTH, rate);
    descend(network->heads, (const Signal *)slope->heads, HEADS, HEAD_RATE * rate);
    scale(slope->first, SIGNAL_WIDTH, MOMENTUM);
    scale(slope->heads, HEADS, MOMENTUM);
    for (int layer = 0; layer < CLICK_LAYERS; layer++) {
        Signal straight[LAYER_WIDTH];
        turn((const Signal *)slope->layers[layer], straight);
        descend(network->layers[layer], (const Signal *)straight, LAYER_WIDTH, rate);
        turn((const Signal *)network->layers[layer], descent->turned[layer]);
        scale(slope->layers[layer], LAYER_WIDTH, MOMENTUM);
    }
}
