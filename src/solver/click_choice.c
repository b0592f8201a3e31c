/* Scores the options, and spells out the best. */
#include "solver/click_choice.h"

#include <math.h>
#include <stdlib.h>

enum { REACH = 4 }; /* cells further than this from every safe one hardly bear on the choice */

struct ClickChooser {
    ClickMap map;
    ClickGraph graph;
    ClickScorer scorer;
};

ClickChooser *click_chooser_new(void)
{
    ClickChooser *chooser = aligned_alloc(_Alignof(ClickChooser), sizeof(ClickChooser));
    if (chooser)
        click_scorer_init(&chooser->scorer, &FITTED_CLICK_NETWORK);
    return chooser;
}

static void add_click(MoveClicks *clicks, MoveAction action, int cell)
{
    clicks->list[clicks->count].action = action;
    clicks->list[clicks->count++].cell = cell;
}

int click_option_spell(const ClickMap *map, const ClickNode *option, MoveClicks *clicks)
{
    bool chord = option->kind == NODE_READY;
    int opened = option->place;
    clicks->count = 0;
    for (int d = MAX_NEIGHBOURS - 1; d >= 0 && chord; d--) {
        int other = option->place + MAP_STEP[d];
        if (map->is_safe[other])
            opened = other;
        else if (map->flags[other] > 0)
            add_click(clicks, ACTION_FLAG, click_map_cell(map, other));
    }
    add_click(clicks, chord ? ACTION_CHORD : ACTION_OPEN, click_map_cell(map, option->place));
    return click_map_cell(map, opened);
}

int click_choose(ClickChooser *chooser, const Engine *engine, const Probabilities *probabilities,
                 const Position *position, SafeCells safe, MoveClicks *clicks)
{
    if (safe.count == 1) { /* no chord can save a click */
        *clicks = (MoveClicks){1, {{ACTION_OPEN, safe.cells[0]}}};
        return safe.cells[0];
    }
    const ClickGraph *graph = &chooser->graph;
    click_map_make(&chooser->map, engine, probabilities, position, safe, REACH + 1);
    click_graph_make(&chooser->graph, &chooser->map, REACH);
    float scores[MAX_NODES], best_score = -INFINITY;
    click_scorer_run(&chooser->scorer, graph, scores);
    ClickNode best = {.place = chooser->map.safe[0], .kind = NODE_SAFE};
    for (int i = 1; i < graph->count; i++) {
        if (node_is_option(&graph->nodes[i]) && scores[i] > best_score) {
            best_score = scores[i];
            best = graph->nodes[i];
        }
    }
    return click_option_spell(&chooser->map, &best, clicks);
}
