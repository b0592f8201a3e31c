/* The efficient style's network, and the slopes by which it is fitted. */
#include "unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/dealer.h"
#include "solver/deduce.h"
#include "tune/click_descent.h"

enum { SIDE = 12, MINES = 28 };

typedef struct {
    Engine engine;
    Position position;
    ClickMap map;
    ClickGraph graph;
    ClickSignals signals;
    ClickScorer scorer;
} Study;

static int transposed(int cell)
{
    return cell % SIDE * SIDE + cell / SIDE;
}

/* Of a seeded board after an opening, as it is or transposed. False if no cell is then safe. */
static bool study_board(Study *study, int board, bool transpose)
{
    Dealer dealer;
    ck_assert(dealer_init(&dealer, (BoardSize){SIDE, SIDE, MINES}, FIRST_CLICK_OPENING, NULL));
    dealer_start(&dealer, random_seeded(7, board));
    dealer_open(&dealer, 3 * SIDE + 4);
    ck_assert(position_copy(&study->position, &dealer.position, NULL));
    for (int cell = 0; transpose && cell < SIDE * SIDE; cell++)
        study->position.cells[transposed(cell)] = dealer.position.cells[cell];
    for (int i = 0; transpose && i < dealer.opened_count; i++)
        dealer.opened[i] = transposed(dealer.opened[i]);

    Constraints *constraints = &study->engine.constraints;
    Probabilities probabilities;
    ck_assert(engine_fit(&study->engine, SIDE, SIDE));
    constraints_clear(constraints, MINES);
    ck_assert(deduce_open(constraints, &study->position, dealer.opened, dealer.opened_count) &&
              deduce_all(&study->engine, &probabilities));
    dealer_free(&dealer);
    int safe[SIDE * SIDE], count = 0;
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        if (constraints->sites[constraints->site_of[cell]].state == SITE_SAFE)
            safe[count++] = cell;
    if (count == 0)
        return false;
    click_map_make(&study->map, &study->engine, &probabilities, &study->position,
                   (SafeCells){safe, count}, MAP_SIDE);
    click_graph_make(&study->graph, &study->map, MAP_SIDE);
    return true;
}

static void study_free(Study *study)
{
    engine_free(&study->engine);
    position_free(&study->position);
}

/* Sets each option's score by its cell, and returns how many there are. */
static int score_options(Study *study, float scores[SIDE * SIDE])
{
    int count = 0;
    float by_node[MAX_NODES];
    click_scorer_init(&study->scorer, &FITTED_CLICK_NETWORK);
    click_scorer_run(&study->scorer, &study->graph, by_node);
    for (int i = 0; i < study->graph.count; i++) {
        const ClickNode *node = &study->graph.nodes[i];
        if (node_is_option(node))
            scores[click_map_cell(&study->map, node->place)] = by_node[i];
        count += node_is_option(node);
    }
    return count;
}

/* The inputs about what a cell may tell depend a little on the order in which numbers are met. */
START_TEST(transposing_a_board_leaves_the_scores_of_nearly_all_options)
{
    static Study study;
    int options = 0, changed = 0;
    for (int board = 0; board < 100; board++) {
        float plain[SIDE * SIDE] = {0}, turned[SIDE * SIDE] = {0};
        if (!study_board(&study, board, false))
            continue;
        int count = score_options(&study, plain);
        ck_assert(study_board(&study, board, true));
        ck_assert_int_eq(score_options(&study, turned), count);
        options += count;
        for (int cell = 0; cell < SIDE * SIDE; cell++)
            changed += fabsf(plain[cell] - turned[transposed(cell)]) > 0.01F;
    }
    ck_assert_int_gt(options, 500);
    ck_assert_int_lt(changed, options / 10);
    study_free(&study);
}
END_TEST

START_TEST(integer_scores_are_the_same_in_plain_c_and_near_those_of_the_fit)
{
    static Study study;
    int options = 0;
    click_scorer_init(&study.scorer, &FITTED_CLICK_NETWORK);
    for (int board = 0; board < 100; board++) {
        if (!study_board(&study, board, false))
            continue;
        float scores[MAX_NODES], plain[MAX_NODES];
        click_scorer_run(&study.scorer, &study.graph, scores);
        /* A signal that is read before it is set would now differ. */
        memset(study.scorer.levels, 0x0f, sizeof study.scorer.levels);
        click_scorer_run_plainly(&study.scorer, &study.graph, plain);
        click_network_run(&FITTED_CLICK_NETWORK, &study.graph, &study.signals);
        for (int i = 0; i < study.graph.count; i++) {
            const ClickNode *node = &study.graph.nodes[i];
            if (!node_is_option(node))
                continue;
            options++;
            ck_assert_float_eq(scores[i], plain[i]);
            ck_assert_float_eq_tol(
                scores[i], click_network_read(&FITTED_CLICK_NETWORK, &study.signals, i, node->kind),
                0.03F);
        }
    }
    ck_assert_int_gt(options, 500);
    study_free(&study);
}
END_TEST

static double loss_of(const ClickNetwork *network, Study *study, const float *blame)
{
    double loss = 0;
    click_network_run(network, &study->graph, &study->signals);
    for (int i = 0; i < study->graph.count * HEADS; i++)
        loss += blame[i] * click_network_read(network, &study->signals, i / HEADS, i % HEADS);
    return loss;
}

/* The sums of squares of the slopes, and of how far nudging their weights belies them. */
typedef struct {
    double slopes, errors;
} Squares;

START_TEST(slopes_are_what_nudging_the_weights_shows)
{
    const float nudge = 2e-4F;
    static Study study;
    static ClickDescent descent;
    static ClickNetwork share;
    static float blame[MAX_NODES * HEADS];
    Random random = random_seeded(8, _i);
    for (int board = 0; !study_board(&study, board, false); board++)
        ck_assert_int_lt(board, 100);
    click_descent_start(&descent, random);
    for (int i = 0; i < HEADS * SIGNAL_WIDTH; i++)
        descent.network.heads[i % HEADS][i / HEADS] = (float)random_fraction(&random) - 0.5F;
    for (int i = HEADS; i < study.graph.count * HEADS; i++)
        blame[i] = (float)random_fraction(&random) - 0.5F;
    loss_of(&descent.network, &study, blame);
    click_descent_add(&descent, &study.graph, &study.signals, blame, &share);
    click_descent_collect(&descent, &share);
    click_descent_collect(&descent, &share); /* adds nothing, since the share was cleared */

    Squares squares = {0};
    for (int trial = 0; trial < 60; trial++) {
        int input = random_below(&random, SIGNAL_WIDTH), unit = random_below(&random, SIGNAL_WIDTH);
        int block = trial % SOURCES * SIGNAL_WIDTH;
        bool first = _i == CLICK_LAYERS;
        float *weight = first ? &descent.network.first[input][unit]
                              : &descent.network.layers[_i][block + input][unit];
        double slope = first ? descent.slope.first[input][unit]
                             : descent.slope.layers[_i][block + unit][input];
        float was = *weight;
        *weight = was + nudge;
        double above = loss_of(&descent.network, &study, blame);
        *weight = was - nudge;
        double error = slope - (above - loss_of(&descent.network, &study, blame)) / (2 * nudge);
        *weight = was;
        squares.slopes += slope * slope;
        squares.errors += error * error;
    }
    ck_assert_double_lt(squares.errors, squares.slopes / 100);
    study_free(&study);
}
END_TEST

UNIT_SUITE(click_network)
{
    tcase_add_test(tests, transposing_a_board_leaves_the_scores_of_nearly_all_options);
    tcase_add_test(tests, integer_scores_are_the_same_in_plain_c_and_near_those_of_the_fit);
    tcase_add_loop_test(tests, slopes_are_what_nudging_the_weights_shows, 0, CLICK_LAYERS + 1);
}
