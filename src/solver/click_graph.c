/* Picks the nodes row by row, as sets of bits, and describes them. */
#include "solver/click_graph.h"

#include <string.h>

#include "base/util.h"

/* They follow one input for each kind of node. Changing one means fitting the network again. */
typedef enum {
    INPUT_CONSTANT = NODE_KINDS,
    INPUT_FLAG,
    INPUT_DOUBT,
    INPUT_ZERO,
    INPUT_WORTH,
    INPUT_EDGE,
    INPUT_UNKNOWN_AROUND,
    INPUT_ENCLOSED, /* nothing around it is unknown */
    INPUT_NARROW, /* a number with two unknown cells, or a cell that a number fixes with one more */
    INPUT_NEED,

    /* Of a chord here. */
    INPUT_WORTH_AROUND,
    INPUT_FLAGS_AROUND,
    INPUT_COVERED_AROUND,
    INPUT_SAFE_AROUND,
    INPUT_GAIN,

    /* By the map's plan. */
    INPUT_CHORDED,
    INPUT_UNSERVED,
    INPUT_STAKE,
    INPUT_PLANNED_GAIN,

    /* What a safe cell may tell. */
    INPUT_DEAD,
    INPUT_ALL_CLEAR,
    INPUT_QUESTIONS_CLEAR,
    INPUT_QUESTIONS_MINED,
    INPUT_QUESTIONS,
    INPUT_SUBTRACTION,
    INPUT_NUMBER_DOUBT,
    INPUT_COUNT,
} NodeInput;
_Static_assert((int)INPUT_COUNT == (int)SIGNAL_WIDTH, "the inputs fill a signal");

/* Row y of the window is at y + 1, and x is its bit x + 1. */
typedef struct {
    uint32_t rows[MAP_STRIDE];
} PlaceSet;

static void set_add(PlaceSet *set, int place, bool wanted)
{
    unsigned index = place - MAP_FIRST;
    set->rows[index / MAP_STRIDE] |= (uint32_t)wanted << index % MAP_STRIDE;
}

/* The places in a set or beside it, within the window. */
static PlaceSet widened(const ClickMap *map, const PlaceSet *set)
{
    PlaceSet wider = {0};
    for (int y = 1; y <= map->height; y++) {
        uint32_t row = set->rows[y - 1] | set->rows[y] | set->rows[y + 1];
        wider.rows[y] = (row | row << 1 | row >> 1) & ((2U << map->width) - 2);
    }
    return wider;
}

static PlaceSet places_in_reach(const ClickMap *map, int reach)
{
    PlaceSet near = {0};
    for (int i = 0; i < map->safe_count; i++)
        set_add(&near, map->safe[i], true);
    for (int step = 0; step < reach; step++)
        near = widened(map, &near);
    return near;
}

static NodeKind kind_at(const ClickMap *map, int place)
{
    Site site = map->engine->constraints.sites[map->sites[place]];
    switch (site.state) {
    case SITE_UNKNOWN:
        return site.numbers ? NODE_FRONTIER : NODE_OUTSIDE;
    case SITE_MINE:
        return map->flags[place] > 0 ? NODE_MINE : NODE_NONE;
    case SITE_SAFE:
        return map->is_safe[place] ? NODE_SAFE : NODE_NONE;
    default:
        return site.unknown                      ? NODE_NUMBER
               : click_map_can_chord(map, place) ? NODE_READY
                                                 : NODE_NONE;
    }
}

/* Mines and cells off the frontier matter only beside the other kinds. */
static void pick_nodes(ClickGraph *graph, const ClickMap *map, int reach)
{
    uint8_t kinds[MAP_PLACES];
    PlaceSet near = places_in_reach(map, reach), core = {0};
    for (int y = 0; y < map->height; y++) {
        FOR_EACH_BIT (x, near.rows[y + 1] >> 1) {
            int place = map_place((int)x, y);
            kinds[place] = kind_at(map, place);
            set_add(&core, place, kinds[place] < NODE_OUTSIDE);
        }
    }
    core = widened(map, &core);
    graph->nodes[0] = (ClickNode){.kind = NODE_NONE};
    graph->count = 1;
    for (int y = 0; y < map->height; y++) {
        FOR_EACH_BIT (x, (near.rows[y + 1] & core.rows[y + 1]) >> 1) {
            int place = map_place((int)x, y);
            graph->nodes[graph->count] = (ClickNode){.place = place, .kind = kinds[place]};
            graph->count += kinds[place] != NODE_NONE;
        }
    }
}

static void link_nodes(ClickGraph *graph)
{
    uint16_t node_at[MAP_PLACES] = {0};
    for (int i = 1; i < graph->count; i++)
        node_at[graph->nodes[i].place] = i;
    for (ClickNode *node = graph->nodes + 1; node < graph->nodes + graph->count; node++)
        for (int d = 0; d < MAX_NEIGHBOURS; d++)
            node->neighbours[d] = node_at[node->place + MAP_STEP[d]];
}

static void describe_chord(const ClickMap *map, int place, float *inputs)
{
    float worth = plane_around(map->worth, place), flags = plane_around(map->flags, place);
    float gain = worth - flags - 1, chance = map->chordable[place];
    inputs[INPUT_WORTH_AROUND] = chance * worth / 2;
    inputs[INPUT_FLAGS_AROUND] = chance * flags / 2;
    inputs[INPUT_COVERED_AROUND] = chance * plane_around(map->covered, place) / 4;
    inputs[INPUT_GAIN] = gain > -1 ? chance * (gain + 1) / 2 : 0;
    inputs[INPUT_CHORDED] = 3 * map->chorded[place];
    inputs[INPUT_PLANNED_GAIN] = chance * plane_around(map->stake, place) / map->unchorded[place];
}

static void describe_safe_cell(const SafeCell *cell, float *inputs)
{
    inputs[INPUT_DEAD] = cell->information.dead;
    inputs[INPUT_ALL_CLEAR] = 2 * cell->all_clear;
    if (cell->information.dead)
        return;
    inputs[INPUT_QUESTIONS_CLEAR] = 3 * (float)cell->information.all_clear;
    inputs[INPUT_QUESTIONS_MINED] = 3 * (float)cell->information.all_mined;
    inputs[INPUT_QUESTIONS] = (float)AROUND_COUNT[cell->information.questions] / 2;
    inputs[INPUT_SUBTRACTION] = 3 * cell->subtraction;
    inputs[INPUT_NUMBER_DOUBT] = 2 * (float)cell->information.doubt;
}

static void describe_node(const ClickMap *map, const ClickNode *node, float *inputs)
{
    const Constraints *constraints = &map->engine->constraints;
    int place = node->place, site = map->sites[place];
    int unknown = AROUND_COUNT[constraints->sites[site].unknown];
    inputs[node->kind] = inputs[INPUT_CONSTANT] = 1;
    inputs[INPUT_FLAG] = map->flags[place];
    inputs[INPUT_DOUBT] = 4 * map->clear[place] * (1 - map->clear[place]);
    inputs[INPUT_ZERO] = 3 * map->zero[place];
    inputs[INPUT_WORTH] = map->worth[place];
    inputs[INPUT_EDGE] = constraints_is_on_edge(constraints, site);
    inputs[INPUT_UNKNOWN_AROUND] = (float)unknown / 4;
    inputs[INPUT_ENCLOSED] = unknown == 0;
    inputs[INPUT_SAFE_AROUND] = (float)map->safe_around[place] / 3;
    inputs[INPUT_UNSERVED] = map->unserved[place];
    inputs[INPUT_STAKE] = 2 * map->stake[place];
    describe_chord(map, place, inputs);
    if (node->kind == NODE_SAFE) {
        describe_safe_cell(&map->safe_cells[place], inputs);
    } else if (node->kind == NODE_NUMBER) {
        inputs[INPUT_NARROW] = unknown == 2;
        inputs[INPUT_NEED] = (float)constraints->sites[site].need / 2;
    } else if (node->kind == NODE_FRONTIER) {
        inputs[INPUT_NARROW] = map->engine->group_of[site]->size == 1;
    }
}

void click_graph_make(ClickGraph *graph, const ClickMap *map, int reach)
{
    pick_nodes(graph, map, reach);
    link_nodes(graph);
    int real = graph->count;
    if (real % 2)
        graph->nodes[graph->count++] = graph->nodes[0];
    memset(graph->inputs, 0, graph->count * sizeof(Signal));
    for (int i = 1; i < real; i++)
        describe_node(map, &graph->nodes[i], graph->inputs[i]);
}
