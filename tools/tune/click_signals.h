/* The efficient style's network in floats, at every node, as its fit needs it. */
#ifndef XSAPPER_TUNE_CLICK_SIGNALS_H
#define XSAPPER_TUNE_CLICK_SIGNALS_H

#include "solver/click_network.h"

/* The nodes' signals before each layer, and after the last. */
typedef struct {
    _Alignas(64) Signal levels[CLICK_LAYERS + 1][MAX_NODES];
} ClickSignals;

typedef Signal LayerInput[SOURCES];

/* The same on every machine. */
void click_network_run(const ClickNetwork *network, const ClickGraph *graph, ClickSignals *signals);
float click_network_read(const ClickNetwork *network, const ClickSignals *signals, int node,
                         int head);

/* What a layer takes at `count` nodes. */
void click_network_gather(const ClickNode *nodes, int count, const Signal *own, const Signal *level,
                          LayerInput *inputs);

/* Floats in rows and columns, which may be read across or down. */
typedef struct {
    const float *first;
    int rows, columns; /* an even count of rows */
    int row_step, column_step;
} Matrix;

/* Adds the product of a matrix and as many signals as it has columns. */
void signals_add_product(Signal *sums, Matrix left, const Signal *right);

#endif
