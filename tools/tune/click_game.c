/* Plays and records. */
#include "tune/click_game.h"

#include <math.h>
#include <string.h>

#include "sim/game.h"
#include "solver/click_choice.h"
#include "solver/deduce.h"

static void draw_option(ClickMove *move, const ClickNetwork *network, Random *random)
{
    const ClickGraph *graph = &move->graph;
    float best = -INFINITY, total = 0;
    for (int i = 0; i < graph->count; i++) {
        move->scores[i] = 0;
        if (node_is_option(&graph->nodes[i])) {
            move->scores[i] =
                SHARPNESS * click_network_read(network, &move->signals, i, graph->nodes[i].kind);
            best = move->scores[i] > best ? move->scores[i] : best;
        }
    }
    for (int i = 0; i < graph->count; i++)
        total += move->chances[i] =
            node_is_option(&graph->nodes[i]) ? (float)rough_exp(move->scores[i] - best) : 0;
    double left = random_fraction(random);
    for (int i = 0; i < graph->count; i++) {
        move->chances[i] /= total;
        if (left >= 0 && move->chances[i] > 0)
            move->drawn = i;
        left -= move->chances[i];
    }
}

static SafeCells list_safe_cells(const OpenGame *game, int *cells)
{
    const Constraints *constraints = &game->engine.constraints;
    int count = 0;
    for (int i = 0; i < constraints->settled.count; i++) {
        int site = constraints->settled.sites[i];
        cells[count] = constraints->cell_of[site];
        count += constraints->sites[site].state == SITE_SAFE;
    }
    return (SafeCells){cells, count};
}

static int safest_true_guess(const OpenGame *game)
{
    int best = 0;
    double least = 1;
    for (int cell = 0; cell < position_size(&game->dealer.position); cell++) {
        double risk = engine_wall_chance(&game->engine, game->engine.constraints.site_of[cell]);
        if (risk > 0 && risk < least && !dealer_is_mine(&game->dealer, cell)) {
            least = risk;
            best = cell;
        }
    }
    return best;
}

static void mark_remote(ClickMove *move, const ClickMap *map)
{
    for (int place = 0; place < map->end; place++)
        move->is_remote[place] = map->covered[place] > 0;
    for (int i = 0; i < move->graph.count; i++)
        move->is_remote[move->graph.nodes[i].place] = false;
}

static MoveClicks choose(ClickGame *record, const OpenGame *game, const ClickNetwork *network,
                         SafeCells safe, Random *random)
{
    ClickMove *move = &record->moves[record->count++];
    click_map_make(&record->map, &game->engine, &game->probabilities, &game->dealer.position, safe,
                   MAP_SIDE);
    click_graph_make(&move->graph, &record->map, MAP_SIDE);
    click_network_run(network, &move->graph, &move->signals);
    draw_option(move, network, random);
    mark_remote(move, &record->map);
    memset(move->cost, 0, sizeof move->cost);
    MoveClicks clicks;
    click_option_spell(&record->map, &move->graph.nodes[move->drawn], &clicks);
    return clicks;
}

/* As the map has it, so an opening's cells add up to about 1. */
static float part_of_3bv(const Dealer *dealer, int cell)
{
    int around[MAX_NEIGHBOURS], zeros = 0;
    for (int i = position_neighbours(&dealer->position, cell, around); i-- > 0;)
        zeros += !dealer_is_mine(dealer, around[i]) && dealer_number(dealer, around[i]) == 0;
    return dealer_number(dealer, cell) == 0 ? 1 / (1.0F + (float)zeros) : (float)(zeros == 0);
}

static void add_cost(ClickGame *record, int width, int cell, float cost)
{
    if (record->count > 0)
        record->moves[record->count - 1].cost[map_place(cell % width, cell / width)] += cost;
}

static void make_clicks(ClickGame *record, OpenGame *game, const MoveClicks *clicks)
{
    Dealer *dealer = &game->dealer;
    int shown = dealer->opened_count, width = dealer->position.width;
    game_make_clicks(dealer, clicks);
    for (int i = 0; i < clicks->count; i++)
        add_cost(record, width, clicks->list[i].cell, 1);
    for (int i = shown; i < dealer->opened_count; i++)
        add_cost(record, width, dealer->opened[i], -part_of_3bv(dealer, dealer->opened[i]));
    deduce_open(&game->engine.constraints, &dealer->position, dealer->opened + shown,
                dealer->opened_count - shown);
    game_recount(game);
}

static void note_news(ClickMove *move, const ClickMap *map, const OpenGame *game)
{
    for (int i = 0; i < move->graph.count; i++) {
        int kind = move->graph.nodes[i].kind, place = move->graph.nodes[i].place;
        move->news[i] = 0;
        if (kind == NODE_FRONTIER || kind == NODE_OUTSIDE) {
            move->news[i] =
                (float)engine_wall_chance(&game->engine, map->sites[place]) - map->flags[place];
        } else if (kind == NODE_SAFE) {
            Cell shown = game->dealer.position.cells[click_map_cell(map, place)];
            if (cell_is_number(shown))
                move->news[i] = (float)(shown == map->safe_cells[place].mines_proved) -
                                map->safe_cells[place].all_clear;
        }
    }
}

void click_game_play(ClickGame *record, OpenGame *game, const ClickNetwork *network, Random deal)
{
    Random dice = random_seeded(deal.state, 0);
    constraints_clear(&game->engine.constraints, game->dealer.position.mines);
    dealer_start(&game->dealer, deal);
    record->count = 0;
    make_clicks(record, game, &(MoveClicks){1, {{ACTION_OPEN, 0}}});
    while (game->dealer.state == DEAL_PLAYING) {
        int cells[MAP_PLACES];
        SafeCells safe = list_safe_cells(game, cells);
        MoveClicks clicks = safe.count > 0
                                ? choose(record, game, network, safe, &dice)
                                : (MoveClicks){1, {{ACTION_OPEN, safest_true_guess(game)}}};
        make_clicks(record, game, &clicks);
        if (safe.count > 0)
            note_news(&record->moves[record->count - 1], &record->map, game);
    }
}
