/* Runs the network, a few nodes at a time so that what it gathers stays in the cache. */
#include "tune/click_signals.h"

#include <string.h>

#include "base/util.h"
#include "base/vectors.h"

enum { VECTORS = SIGNAL_WIDTH / FLOAT_LANES, BATCH = 16 };

WIDE_FUNCTION(add_product, (Signal * sums, Matrix left, const Signal *right), (sums, left, right))
{
    for (int row = 0; row < left.rows; row += 2) {
        const float *factor = left.first + row * left.row_step;
        Floats *pair = (Floats *)sums[row], totals[2 * VECTORS];
#pragma GCC unroll 8
        for (int v = 0; v < 2 * VECTORS; v++)
            totals[v] = pair[v];
        for (int column = 0; column < left.columns; column++, factor += left.column_step) {
#pragma GCC unroll 4
            for (int v = 0; v < VECTORS; v++) {
                Floats weights = ((const Floats *)right[column])[v];
                totals[v] += factor[0] * weights;
                totals[VECTORS + v] += factor[left.row_step] * weights;
            }
        }
#pragma GCC unroll 8
        for (int v = 0; v < 2 * VECTORS; v++)
            pair[v] = totals[v];
    }
}

void signals_add_product(Signal *sums, Matrix left, const Signal *right)
{
    add_product(sums, left, right);
}

WIDE_FUNCTION(gather_inputs,
              (const ClickNode *nodes, int count, const Signal *own, const Signal *level,
               LayerInput *inputs),
              (nodes, count, own, level, inputs))
{
    for (int i = 0; i < count; i++) {
        const uint16_t *around = nodes[i].neighbours;
#pragma GCC unroll 4
        for (int at = 0; at < SIGNAL_WIDTH; at += FLOAT_LANES) {
#define FROM(direction) FLOATS_AT(level[around[direction]], at)
            Floats sides = FROM(NORTH) + FROM(SOUTH) + (FROM(WEST) + FROM(EAST));
            Floats corners =
                FROM(NORTH_WEST) + FROM(SOUTH_EAST) + (FROM(NORTH_EAST) + FROM(SOUTH_WEST));
            FLOATS_AT(inputs[i][SOURCE_OWN], at) = FLOATS_AT(own[i], at);
            FLOATS_AT(inputs[i][SOURCE_AROUND], at) = NEIGHBOUR_SHARE * (sides + corners);
            FLOATS_AT(inputs[i][SOURCE_SIDES], at) = NEIGHBOUR_SHARE * (sides - corners);
        }
    }
}

void click_network_gather(const ClickNode *nodes, int count, const Signal *own, const Signal *level,
                          LayerInput *inputs)
{
    gather_inputs(nodes, count, own, level, inputs);
}

/* Keeps the positive parts, and adds `base` unless that is NULL. */
WIDE_FUNCTION(rectify, (Signal * sums, const Signal *base, int count), (sums, base, count))
{
    for (int at = 0; at < count * SIGNAL_WIDTH; at += FLOAT_LANES) {
        Floats sum = FLOATS_AT((float *)sums, at), kept = FLOATS_WHERE(sum > 0, sum);
        if (base)
            kept += FLOATS_AT((const float *)base, at);
        FLOATS_AT((float *)sums, at) = kept;
    }
}

static void run_units(const void *inputs, int width, const Signal *weights, const Signal *base,
                      Signal *outputs, int count)
{
    memset(outputs, 0, count * sizeof(Signal));
    signals_add_product(outputs, (Matrix){inputs, count, width, width, 1}, weights);
    rectify(outputs, base, count);
}

void click_network_run(const ClickNetwork *network, const ClickGraph *graph, ClickSignals *signals)
{
    run_units(graph->inputs, SIGNAL_WIDTH, network->first, NULL, signals->levels[0], graph->count);
    for (int layer = 0; layer < CLICK_LAYERS; layer++) {
        const Signal *level = (const Signal *)signals->levels[layer];
        for (int first = 0; first < graph->count; first += BATCH) {
            _Alignas(64) LayerInput inputs[BATCH];
            int count = min_int(BATCH, graph->count - first);
            click_network_gather(graph->nodes + first, count, level + first, level, inputs);
            run_units(inputs, SOURCES * SIGNAL_WIDTH, network->layers[layer], level + first,
                      signals->levels[layer + 1] + first, count);
        }
    }
}

float click_network_read(const ClickNetwork *network, const ClickSignals *signals, int node,
                         int head)
{
    Floats sums = {0};
    for (int at = 0; at < SIGNAL_WIDTH; at += FLOAT_LANES)
        sums += FLOATS_AT(signals->levels[CLICK_LAYERS][node], at) *
                FLOATS_AT(network->heads[head], at);
    return sums[0] + sums[1] + (sums[2] + sums[3]) + (sums[4] + sums[5] + (sums[6] + sums[7]));
}
