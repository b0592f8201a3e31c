/* The places of a map that may yet be clicked, each with its neighbours and the figures by which
 * the efficient style's network judges it. */
#ifndef XSAPPER_SOLVER_CLICK_GRAPH_H
#define XSAPPER_SOLVER_CLICK_GRAPH_H

#include "solver/click_map.h"

enum { SIGNAL_WIDTH = 32 };
typedef float Signal[SIGNAL_WIDTH];

/* The first two are the options: a cell to open, and a number to chord. */
typedef enum {
    NODE_SAFE,
    NODE_READY,
    NODE_NUMBER,
    NODE_FRONTIER,
    NODE_OUTSIDE,
    NODE_MINE,
    NODE_KINDS,
    NODE_NONE = NODE_KINDS,
} NodeKind;

/* Node 0 is blank, and stands for every neighbour that is no node. Another blank may come last, to
 * make the count even. */
enum { MAX_NODES = MAP_SIDE * MAP_SIDE + 2 };

typedef struct {
    uint16_t neighbours[MAX_NEIGHBOURS];
    uint16_t place;
    uint8_t kind; /* a NodeKind */
} ClickNode;

typedef struct {
    int count;
    ClickNode nodes[MAX_NODES];
    _Alignas(64) Signal inputs[MAX_NODES];
} ClickGraph;

/* Of the places up to `reach` steps from a safe cell. */
void click_graph_make(ClickGraph *graph, const ClickMap *map, int reach);

static inline bool node_is_option(const ClickNode *node)
{
    return node->kind <= NODE_READY;
}

#endif
