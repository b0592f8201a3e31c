/* The dealer, the statistics, and the signature of the solver's play. */
#include "unit.h"

#include <inttypes.h>
#include <math.h>

#include "base/util.h"
#include "sim/bench.h"
#include "sim/game.h"
#include "solver/fewest_clicks.h"

START_TEST(mines_are_dealt_evenly_where_the_rule_allows)
{
    enum { WIDTH = 5, CELLS = 20, MINES = 6, DEALS = 20000, CLICK = WIDTH + 1 };
    const FirstClick rule = _i;
    const int spared = rule == FIRST_CLICK_SAFE ? 1 : rule == FIRST_CLICK_OPENING ? 9 : 0;
    Dealer dealer;
    ck_assert(dealer_init(&dealer, (BoardSize){WIDTH, CELLS / WIDTH, MINES}, rule, NULL));
    int mined[CELLS] = {0}, never = 0, all = 0;
    for (int deal = 0; deal < DEALS; deal++) {
        dealer_start(&dealer, random_seeded(1, deal));
        dealer_open(&dealer, CLICK);
        for (int cell = 0; cell < CELLS; cell++)
            mined[cell] += dealer_is_mine(&dealer, cell);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        never += mined[cell] == 0;
        all += mined[cell];
        if (mined[cell] > 0)
            ck_assert_double_eq_tol(mined[cell], DEALS * MINES / (double)(CELLS - spared),
                                    2 * sqrt(DEALS));
    }
    ck_assert_int_eq(all, DEALS * MINES);
    ck_assert_int_eq(never, spared);
    ck_assert((mined[CLICK] == 0) == (spared > 0));
    dealer_free(&dealer);
}
END_TEST

START_TEST(a_crowded_board_spares_only_the_click)
{
    Dealer dealer;
    ck_assert(dealer_init(&dealer, (BoardSize){3, 3, 8}, FIRST_CLICK_OPENING, NULL));
    dealer_start(&dealer, random_seeded(1, 0));
    ck_assert_int_eq(dealer_open(&dealer, 4), DEAL_WON);
    ck_assert_int_eq(dealer.position.cells[4], 8);
    dealer_free(&dealer);
}
END_TEST

START_TEST(intervals_match_worked_examples)
{
    Interval interval = tally_interval(&(Tally){.games = 100, .won = 50});
    ck_assert_double_eq_tol(interval.low, 0.40383, 1e-5);
    ck_assert_double_eq_tol(interval.high, 0.59617, 1e-5);
    ck_assert_double_eq_tol(tally_interval(&(Tally){.games = 10}).high, 0.27753, 1e-5);
    Mean difference = bench_difference(&(BenchResult){{{.games = 100}}, .won_alone = {15, 5}});
    ck_assert_double_eq_tol(mean_value(difference), 0.1, 1e-12);
    ck_assert_double_eq_tol(mean_error(difference), sqrt(19.0 / 99 / 100), 1e-12);
}
END_TEST

/* A change here is a change in play. Measure it (docs/solver.md, "Changing how it plays") before
 * putting in the new signature. */
static const struct {
    BoardSize size;
    BenchSide side;
    int games;
    uint64_t signature;
} SIGNATURES[] = {
    {{30, 16, 99}, {EFFORT_STRONG, FIRST_CLICK_SAFE, STYLE_DEFAULT}, 400, 0xe930736a0f5d6cd3},
    {{30, 16, 99}, {EFFORT_STRONG, FIRST_CLICK_OPENING, STYLE_DEFAULT}, 200, 0x7200252c8f153ab0},
    {{30, 16, 99}, {EFFORT_FAST, FIRST_CLICK_SAFE, STYLE_DEFAULT}, 500, 0xdcdaacbe7e33ef6f},
    {{30, 16, 99}, {EFFORT_MAX, FIRST_CLICK_SAFE, STYLE_DEFAULT}, 40, 0x8a159f6d7207f5e3},
    {{9, 9, 10}, {EFFORT_STRONG, FIRST_CLICK_NONE, STYLE_DEFAULT}, 1000, 0x23d763b92620aa07},
    {{60, 40, 600}, {EFFORT_STRONG, FIRST_CLICK_OPENING, STYLE_DEFAULT}, 20, 0xac312ecd2a993023},
};

START_TEST(play_has_its_signature)
{
    Bench bench = {SIGNATURES[_i].size, {SIGNATURES[_i].side},         .side_count = 1,
                   .seed = 1,           .games = SIGNATURES[_i].games, .shard = 1,
                   .shards = 1};
    BenchResult result;
    ck_assert(bench_run(&bench, 2, NULL, NULL, &result, NULL));
    ck_assert_int_eq(result.tallies[0].blunders, 0);
    ck_assert_msg(result.tallies[0].signature == SIGNATURES[_i].signature,
                  "the signature is now 0x%016" PRIx64, result.tallies[0].signature);
}
END_TEST

/* Some are wider or taller than the window that the efficient style studies. */
static const BoardSize EFFICIENT_BOARDS[] = {{30, 16, 99}, {9, 9, 10}, {1, 40, 5}, {70, 45, 500}};

START_TEST(the_efficient_style_makes_the_same_guesses_in_fewer_clicks)
{
    BoardSize size = EFFICIENT_BOARDS[_i];
    Bench bench = {size,
                   {{EFFORT_FAST, FIRST_CLICK_OPENING, STYLE_EFFICIENT},
                    {EFFORT_FAST, FIRST_CLICK_OPENING, STYLE_DEFAULT}},
                   .side_count = 2,
                   .seed = 1,
                   .games = 30000 / (size.width * size.height),
                   .shard = 1,
                   .shards = 1};
    BenchResult result;
    ck_assert(bench_run(&bench, 2, NULL, NULL, &result, NULL));
    const Tally *efficient = &result.tallies[0], *plain = &result.tallies[1];
    ck_assert_uint_eq(efficient->signature, plain->signature);
    ck_assert_int_eq(efficient->blunders, 0);
    ck_assert_int_eq(efficient->sums.three_bv, plain->sums.three_bv);
    ck_assert_int_ge(plain->sums.clicks, plain->sums.three_bv);
    if (size.width > 1)
        ck_assert_int_lt(efficient->sums.clicks, efficient->sums.three_bv);
}
END_TEST

static void check_clicks_are_sound(Dealer *dealer, const MoveClicks *clicks)
{
    for (int i = 0; i < clicks->count; i++) {
        int cell = clicks->list[i].cell;
        MoveAction action = clicks->list[i].action;
        ck_assert(dealer_is_mine(dealer, cell) == (action == ACTION_FLAG));
        ck_assert(action != ACTION_FLAG || dealer->position.cells[cell] == CELL_COVERED);
        ck_assert(action != ACTION_CHORD || dealer_can_chord(dealer, cell));
        game_make_clicks(dealer, &(MoveClicks){1, {{action, cell}}});
        ck_assert_int_ne(dealer->state, DEAL_LOST);
    }
}

START_TEST(no_wrong_flag_leads_a_chord_onto_a_mine)
{
    Dealer dealer;
    Solver *solver = solver_new(&(SolverSettings){.style = STYLE_EFFICIENT}, NULL);
    ck_assert(dealer_init(&dealer, (BoardSize){12, 10, 22}, FIRST_CLICK_OPENING, NULL));
    int chords = 0;
    for (int game = 0; game < 100; game++) {
        Random random = random_seeded(2, game);
        dealer_start(&dealer, random_seeded(1, game));
        dealer_open(&dealer, 50);
        dealer.position.mines = game % 2 ? 22 : MINES_UNKNOWN;
        for (const Plan *plan;
             (plan = solver_plan(solver, &dealer.position, NULL))->safe_count > 0;) {
            check_clicks_are_sound(&dealer, &plan->clicks);
            ck_assert(!cell_is_covered(dealer.position.cells[plan->move.cell]));
            chords += plan->clicks.list[plan->clicks.count - 1].action == ACTION_CHORD;
            int cell = random_below(&random, position_size(&dealer.position));
            if (cell_is_covered(dealer.position.cells[cell]))
                dealer_flag(&dealer, cell);
        }
        dealer.position.mines = 22;
    }
    ck_assert_int_gt(chords, 100);
    dealer_free(&dealer);
    solver_free(solver);
}
END_TEST

enum { TINY_WIDTH = 5, TINY_CELLS = 15 };

static unsigned cells_around(const Position *board, int cell)
{
    int around[MAX_NEIGHBOURS];
    unsigned cells = 0;
    for (int i = position_neighbours(board, cell, around); i-- > 0;)
        cells |= 1U << around[i];
    return cells;
}

/* Tries every order of clicks. A cell is done once it is open, or for a mine, flagged. */
static int fewest_by_search(const Position *board, bool chords)
{
    unsigned mines = 0, around[TINY_CELLS], opens[TINY_CELLS];
    for (int cell = 0; cell < TINY_CELLS; cell++) {
        mines |= cell_is_covered(board->cells[cell]) << cell;
        around[cell] = cells_around(board, cell);
        opens[cell] = 1U << cell;
    }
    for (int i = 0; i < TINY_CELLS * TINY_CELLS * TINY_CELLS; i++)
        if (opens[i / TINY_CELLS % TINY_CELLS] >> i % TINY_CELLS & !board->cells[i % TINY_CELLS])
            opens[i / TINY_CELLS % TINY_CELLS] |= around[i % TINY_CELLS];
    static int left[1 << TINY_CELLS];
    for (int done = COUNT_OF(left) - 1; done >= 0; done--) {
        left[done] = (done | mines) == COUNT_OF(left) - 1 ? 0 : TINY_CELLS;
        for (int cell = 0; cell < TINY_CELLS; cell++) {
            unsigned next = done | opens[cell];
            if (chords && (done & ~mines) >> cell & 1 && !(around[cell] & mines & ~done))
                for (int other = 0; other < TINY_CELLS; other++)
                    next |= around[cell] >> other & 1 ? opens[other] : 0;
            if (!(done >> cell & 1) || (chords && next != (unsigned)done))
                left[done] = min_int(left[done], 1 + left[next]);
        }
    }
    return left[0];
}

START_TEST(the_fewest_clicks_are_those_of_a_full_search)
{
    Dealer dealer;
    BoardSize size = {TINY_WIDTH, TINY_CELLS / TINY_WIDTH, 1 + _i % 4};
    ck_assert(dealer_init(&dealer, size, FIRST_CLICK_SAFE, NULL));
    dealer_start(&dealer, random_seeded(1, _i));
    dealer_open(&dealer, 0);
    Position begun = {0};
    ck_assert(position_copy(&begun, &dealer.position, NULL));
    for (int cell = 0; cell < TINY_CELLS; cell++)
        if (!dealer_is_mine(&dealer, cell))
            dealer_open(&dealer, cell);
    int plain, left, fewest;
    ck_assert(fewest_plain_clicks(&dealer.position, NULL, &plain, NULL));
    ck_assert(fewest_plain_clicks(&dealer.position, &begun, &left, NULL));
    ck_assert(fewest_clicks(&dealer.position, &fewest, NULL));
    ck_assert_int_eq(plain, fewest_by_search(&dealer.position, false));
    ck_assert_int_eq(fewest, fewest_by_search(&dealer.position, true));
    ck_assert_int_le(plain - left, 1);
    ck_assert(begun.cells[0] > 0 || left == plain - 1);
    position_free(&begun);
    dealer_free(&dealer);
}
END_TEST

UNIT_SUITE(sim)
{
    tcase_add_loop_test(tests, mines_are_dealt_evenly_where_the_rule_allows, 0,
                        FIRST_CLICK_NONE + 1);
    tcase_add_test(tests, a_crowded_board_spares_only_the_click);
    tcase_add_test(tests, intervals_match_worked_examples);
    tcase_add_loop_test(tests, play_has_its_signature, 0, COUNT_OF(SIGNATURES));
    tcase_add_loop_test(tests, the_efficient_style_makes_the_same_guesses_in_fewer_clicks, 0,
                        COUNT_OF(EFFICIENT_BOARDS));
    tcase_add_test(tests, no_wrong_flag_leads_a_chord_onto_a_mine);
    tcase_add_loop_test(tests, the_fewest_clicks_are_those_of_a_full_search, 0, 24);
}
