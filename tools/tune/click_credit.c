/* Goes back through a game, by temporal differences. */
#include "tune/click_credit.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"

/* How far a cell's cost is taken from how the game went on, and not from the next forecast. */
#define COST_TRACE 0.95F
/* The same for an option, at each later move beside it. */
#define OPTION_TRACE 0.6F
/* Beside that of the choice, the weights of a cell's error and of its neighbourhood's. Errors that
 * only move a click to the next cell cancel in the second. */
#define CELL_SHARE 0.2F
#define AREA_SHARE 0.4F
#define LUCK_SHARE 1.0F
#define REMOTE_RATE 1e-4F

typedef struct {
    const ClickGame *game;
    const ClickNetwork *network;
    float *remote;
    Plane forecast; /* before the move in hand */
    Plane target;
    float surprises[MAX_MOVES];
    float blame[MAX_NODES][HEADS];
} Hindsight;

static void foretell(const Hindsight *hindsight, const ClickMove *move, Plane forecast)
{
    for (int place = 0; place < hindsight->game->map.end; place++)
        forecast[place] = move->is_remote[place] ? hindsight->remote[place] : 0;
    for (int i = 1; i < move->graph.count; i++)
        forecast[move->graph.nodes[i].place] =
            click_network_read(hindsight->network, &move->signals, i, HEAD_COST);
}

static void step_back(Hindsight *hindsight, int index)
{
    const ClickMove *move = &hindsight->game->moves[index];
    Plane earlier;
    foretell(hindsight, move, earlier);
    float surprise = 0;
    for (int place = MAP_FIRST; place < hindsight->game->map.end; place++) {
        float later = hindsight->forecast[place];
        surprise += move->cost[place] + later - earlier[place];
        hindsight->target[place] =
            move->cost[place] + later + COST_TRACE * (hindsight->target[place] - later);
        hindsight->forecast[place] = earlier[place];
    }
    hindsight->surprises[index] = surprise;
}

/* The part of a surprise that follows the news is luck. Its mean is 0 however well it is judged. */
static void take_out_luck(Hindsight *hindsight, int index)
{
    const ClickMove *move = &hindsight->game->moves[index];
    float *surprise = &hindsight->surprises[index];
    for (int i = 1; i < move->graph.count; i++)
        if (move->news[i] != 0)
            *surprise -= move->news[i] *
                         click_network_read(hindsight->network, &move->signals, i, HEAD_LUCK);
    for (int i = 1; i < move->graph.count; i++)
        hindsight->blame[i][HEAD_LUCK] = -LUCK_SHARE * *surprise * move->news[i];
}

static void blur(const Plane sharp, Plane blurred, int end)
{
    for (int place = MAP_FIRST; place < end; place++)
        blurred[place] = (sharp[place] + plane_around(sharp, place)) / 3;
}

static void blame_forecasts(Hindsight *hindsight, const ClickMove *move)
{
    int end = hindsight->game->map.end;
    Plane errors = {0}, blurred = {0};
    for (int place = MAP_FIRST; place < end; place++) {
        errors[place] = hindsight->forecast[place] - hindsight->target[place];
        hindsight->remote[place] -= move->is_remote[place] ? REMOTE_RATE * errors[place] : 0;
    }
    blur(errors, blurred, end);
    for (int i = 1; i < move->graph.count; i++) {
        int place = move->graph.nodes[i].place;
        if (move->graph.nodes[i].kind != NODE_NONE)
            hindsight->blame[i][HEAD_COST] =
                CELL_SHARE * errors[place] +
                AREA_SHARE * (blurred[place] + plane_around(blurred, place)) / 3;
    }
}

static int place_of(const ClickMove *move)
{
    return move->graph.nodes[move->drawn].place - MAP_FIRST;
}

static float nearness(const ClickMove *a, const ClickMove *b)
{
    static const float BY_STEPS[] = {1, 1, 1, 0.6F, 0.25F};
    int steps = max_int(abs(place_of(a) % MAP_STRIDE - place_of(b) % MAP_STRIDE),
                        abs(place_of(a) / MAP_STRIDE - place_of(b) / MAP_STRIDE));
    return steps < COUNT_OF(BY_STEPS) ? BY_STEPS[steps] : 0;
}

static float regret_of(const Hindsight *hindsight, int index)
{
    const ClickMove *moves = hindsight->game->moves;
    float regret = hindsight->surprises[index], trace = OPTION_TRACE;
    for (int later = index + 1; later < hindsight->game->count; later++) {
        float near = nearness(&moves[index], &moves[later]);
        regret += near * trace * hindsight->surprises[later];
        trace *= 1 - near * (1 - OPTION_TRACE);
    }
    return regret;
}

static void blame_options(Hindsight *hindsight, const ClickMove *move, float regret,
                          float curiosity)
{
    float mean_score = 0;
    for (int i = 1; i < move->graph.count; i++)
        mean_score += move->chances[i] * move->scores[i];
    for (int i = 1; i < move->graph.count; i++)
        if (node_is_option(&move->graph.nodes[i]))
            hindsight->blame[i][move->graph.nodes[i].kind] =
                SHARPNESS * (regret * ((float)(i == move->drawn) - move->chances[i]) +
                             curiosity * move->chances[i] * (move->scores[i] - mean_score));
}

void click_credit(const ClickGame *game, Plane remote, float curiosity, const ClickDescent *descent,
                  ClickNetwork *slope)
{
    Hindsight hindsight = {game, &descent->network, .remote = remote};
    for (int index = game->count - 1; index >= 0; index--) {
        const ClickMove *move = &game->moves[index];
        step_back(&hindsight, index);
        memset(hindsight.blame, 0, move->graph.count * sizeof *hindsight.blame);
        take_out_luck(&hindsight, index);
        blame_forecasts(&hindsight, move);
        blame_options(&hindsight, move, regret_of(&hindsight, index), curiosity);
        click_descent_add(descent, &move->graph, &move->signals, *hindsight.blame, slope);
    }
}
