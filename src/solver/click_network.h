/* The efficient style's network. Each node of a graph has a signal, and each layer adds to that
 * what it makes of the signal itself and of the sums of its neighbours'. So a node hears of
 * everything as many steps away as there are layers, and turning the board changes nothing. */
#ifndef XSAPPER_SOLVER_CLICK_NETWORK_H
#define XSAPPER_SOLVER_CLICK_NETWORK_H

#include "solver/click_graph.h"
#include "solver/weights.h"

enum { CLICK_LAYERS = 7 };

/* What a layer takes: the signal, its sum over the neighbours, and how far those at the sides
 * outweigh those at the corners. */
enum { SOURCE_OWN, SOURCE_AROUND, SOURCE_SIDES, SOURCES };
#define NEIGHBOUR_SHARE 0.25F /* by which the last two are scaled */

/* What the last signal is read for. The first two score the options, by their NodeKind. The others
 * serve only the fit: the clicks still to be spent on a cell, less what it adds to the 3BV; and how
 * much news of the cell would change the sum of those. */
enum { HEAD_COST = NODE_READY + 1, HEAD_LUCK, HEADS };

/* A row of weights for each input. */
typedef struct {
    _Alignas(64) Signal first[SIGNAL_WIDTH];
    Signal layers[CLICK_LAYERS][SOURCES * SIGNAL_WIDTH];
    Signal heads[HEADS];
} ClickNetwork;

extern const ClickNetwork FITTED_CLICK_NETWORK;

/* What play needs of it, in integers, so that every processor gives the same scores. */
typedef struct {
    _Alignas(64) WeightPair first[SIGNAL_WIDTH / 2][SIGNAL_WIDTH];
    WeightPair layers[CLICK_LAYERS][SOURCES * SIGNAL_WIDTH / 2][SIGNAL_WIDTH];
    int16_t heads[HEAD_COST][SIGNAL_WIDTH];
    int16_t levels[2][MAX_NODES][SIGNAL_WIDTH]; /* the signals before a layer and after it */
} ClickScorer;

void click_scorer_init(ClickScorer *scorer, const ClickNetwork *network);

/* Sets the score of each option, by its node, with the vector instructions that this processor
 * has. */
void click_scorer_run(ClickScorer *scorer, const ClickGraph *graph, float *scores);
/* The same in plain C, as other processors run it. */
void click_scorer_run_plainly(ClickScorer *scorer, const ClickGraph *graph, float *scores);

#endif
