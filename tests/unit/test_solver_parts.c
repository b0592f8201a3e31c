/* What the look-ahead and its training are built from, against plain enumeration. */
#include "unit.h"

#include <math.h>

#include "sim/dealer.h"
#include "solver/deduce.h"
#include "solver/fifty_fifty.h"
#include "solver/guess.h"
#include "solver/information.h"
#include "solver/network.h"
#include "solver/pattern.h"
#include "solver/regions.h"
#include "truth.h"
#include "tune/redeal.h"

/* Counts the position. Returns whether its unknown cells are all of one component. */
static bool count_as_one(Engine *engine, const Position *position, Probabilities *probabilities)
{
    int opened[MOST_CELLS], count = 0;
    for (int cell = 0; cell < position_size(position); cell++)
        if (!cell_is_covered(position->cells[cell]))
            opened[count++] = cell;
    if (engine->constraints.width != position->width ||
        engine->constraints.height != position->height)
        ck_assert(engine_fit(engine, position->width, position->height));
    constraints_clear(&engine->constraints, position->mines);
    ck_assert(deduce_open(&engine->constraints, position, opened, count) &&
              deduce_all(engine, probabilities));
    return probabilities->component_count == 1;
}

static double share_with(const Truth *truth, Cells cells, Cells mines)
{
    int count = 0;
    for (int i = 0; i < truth->count; i++)
        count += (truth->layouts[i] & cells) == mines;
    return count / (double)truth->count;
}

START_TEST(patterns_in_a_component_have_their_exact_chance)
{
    enum { BOARDS = 6000 };
    Engine engine = {0};
    int joint = 0;
    for (int board = 0; board < BOARDS; board++) {
        Random random = random_seeded(3, board);
        Position position = random_position(&random, board);
        Probabilities probabilities;
        if (count_as_one(&engine, &position, &probabilities)) {
            Pattern pattern;
            Cells cells = 0, mines = 0;
            pattern_begin(&pattern, &engine);
            for (int tries = 0; tries < 4; tries++) {
                int site =
                    engine.frontier_cells.sites[random_below(&random, engine.frontier_cells.count)];
                Cells cell = (Cells)1 << engine.constraints.cell_of[site];
                bool mine = random_below(&random, 3) == 0;
                if (cells & cell)
                    continue;
                pattern_claim(&pattern, site, mine);
                cells |= cell;
                mines |= mine ? cell : 0;
            }
            double share = share_with(enumerate(&position), cells, mines);
            ck_assert_double_eq_tol(pattern_chance(&pattern), share, TOLERANCE);
            joint += pattern.count > 1 && share > 0;
        }
        position_free(&position);
    }
    ck_assert_int_gt(joint, 100);
    engine_free(&engine);
}
END_TEST

/* The top left two cells hold one mine, and the 3 has two more for its other three cells. Only
 * 2,0 and 2,1 could tell the pair apart, and both are mines one time in three; as independent cells
 * they would be four times in nine. */
START_TEST(a_fifty_fifty_is_weighed_exactly_and_lessens_the_risk_of_its_cells)
{
    Position position = unit_position(3, "HHH/13H/01H");
    position.cells[7] = CELL_OPEN_UNKNOWN;
    Engine engine = {0};
    Probabilities probabilities;
    ck_assert(count_as_one(&engine, &position, &probabilities));
    fifty_fifties_survey(&engine);
    int corner = engine.constraints.site_of[0];
    ck_assert_double_eq_tol(engine.fifty_fifty[corner], 1 / 3.0, TOLERANCE);
    ck_assert_double_eq_tol(fifty_fifties_net_risk(&engine, corner),
                            (1 / 2.0 - 1 / 6.0) / (5 / 6.0), TOLERANCE);
    engine_free(&engine);
    position_free(&position);
}
END_TEST

/* The uncertain cells, other than itself, that are never mines when a cell is safe. */
static int freed_by(const Truth *truth, int cell)
{
    Cells ever = 0, when_safe = 0;
    for (int i = 0; i < truth->count; i++) {
        ever |= truth->layouts[i];
        when_safe |= truth->layouts[i] >> cell & 1 ? 0 : truth->layouts[i];
    }
    return count_cells(ever & ~when_safe) - 1;
}

START_TEST(cells_said_to_be_freed_by_a_guess_are)
{
    enum { BOARDS = 5000 };
    Engine engine = {0};
    int freeing = 0;
    for (int board = 0; board < BOARDS; board++) {
        Random random = random_seeded(4, board);
        Position position = random_position(&random, board);
        Probabilities probabilities;
        count_as_one(&engine, &position, &probabilities);
        for (int i = 0; i < engine.frontier_cells.count; i++) {
            int site = engine.frontier_cells.sites[i];
            int frees = information_of(&engine, &probabilities, site).frees;
            if (frees > 0)
                ck_assert_int_ge(freed_by(enumerate(&position), engine.constraints.cell_of[site]),
                                 frees);
            freeing += frees > 0;
        }
        position_free(&position);
    }
    ck_assert_int_gt(freeing, 100);
    engine_free(&engine);
}
END_TEST

START_TEST(a_safer_site_is_safe_whenever_the_first_is_and_more_often)
{
    enum { BOARDS = 5000 };
    Engine engine = {0};
    int found = 0;
    for (int board = 0; board < BOARDS; board++) {
        Random random = random_seeded(4, board);
        Position position = random_position(&random, board);
        Probabilities probabilities;
        count_as_one(&engine, &position, &probabilities);
        for (int i = 0; i < engine.frontier_cells.count; i++) {
            int site = engine.frontier_cells.sites[i];
            int other = information_safer_site(&engine, &probabilities, site);
            if (other == site)
                continue;
            const Truth *truth = enumerate(&position);
            Cells first = (Cells)1 << engine.constraints.cell_of[site];
            Cells safer = (Cells)1 << engine.constraints.cell_of[other];
            ck_assert_double_eq(share_with(truth, first | safer, safer), 0);
            ck_assert_double_gt(share_with(truth, first | safer, first), 0);
            found++;
        }
        position_free(&position);
    }
    ck_assert_int_gt(found, 100);
    engine_free(&engine);
}
END_TEST

/* Returns Pearson's chi-squared, and fails on a layout that does not fit. */
static double unevenness_of_redeals(Engine *engine, const Probabilities *probabilities,
                                    const Truth *truth, Random *random)
{
    enum { TIMES_EACH = 20, MOST_SITES = 128 };
    int times[FEW_LAYOUTS] = {0};
    for (int deal = 0; deal < TIMES_EACH * truth->count; deal++) {
        bool mined[MOST_SITES];
        redeal(engine, probabilities, random, mined);
        Cells mines = 0;
        for (int cell = 0; cell < truth->size; cell++)
            mines |= (Cells)mined[engine->constraints.site_of[cell]] << cell;
        int layout = 0;
        while (truth->layouts[layout] != mines)
            if (++layout == truth->count)
                ck_abort_msg("a deal does not fit the position");
        times[layout]++;
    }
    double sum = 0;
    for (int i = 0; i < truth->count; i++)
        sum += (times[i] - TIMES_EACH) * (times[i] - TIMES_EACH) / (double)TIMES_EACH;
    return sum;
}

START_TEST(a_redeal_draws_every_layout_alike)
{
    enum { BOARDS = 1500 };
    Engine engine = {0};
    double chi_squared = 0, freedom = 0;
    for (int board = 0; board < BOARDS; board++) {
        Random random = random_seeded(5, board);
        Position position = random_position(&random, board);
        Probabilities probabilities;
        count_as_one(&engine, &position, &probabilities);
        const Truth *truth = enumerate(&position);
        if (truth->count <= FEW_LAYOUTS) {
            chi_squared += unevenness_of_redeals(&engine, &probabilities, truth, &random);
            freedom += truth->count - 1;
        }
        position_free(&position);
    }
    ck_assert_double_gt(freedom, 1000);
    ck_assert_double_eq_tol(chi_squared, freedom, 4 * sqrt(2 * freedom));
    engine_free(&engine);
}
END_TEST

/* The arms of the V meet only in the last row, and only corner to corner. */
START_TEST(areas_are_cells_that_touch)
{
    Position position = unit_position(2, "H000H0H/0H0H00H/00H0000");
    for (int cell = 0; cell < position_size(&position); cell++)
        position.cells[cell] = position.cells[cell] == 0 ? CELL_OPEN_UNKNOWN : CELL_COVERED;
    Engine engine = {0};
    Probabilities probabilities;
    Regions regions;
    count_as_one(&engine, &position, &probabilities);
    ck_assert(regions_init(&regions, &engine.constraints));
    regions_survey(&regions, &engine.constraints);
    ck_assert_int_eq(regions.area_count, 2);
    ck_assert_int_eq(regions.areas[regions.largest].cells, 5);
    ck_assert_int_eq(regions.area_of[engine.constraints.site_of[4]], regions.largest);
    regions_free(&regions);
    engine_free(&engine);
    position_free(&position);
}
END_TEST

/* The value by a deep look of the position in which the first candidate shows one mine. */
static double follow_first_candidate(Lookahead *lookahead, Probabilities *probabilities)
{
    Candidates candidates;
    Evaluation evaluation;
    ck_assert(deduce_all(lookahead->engine, probabilities));
    candidates_list(lookahead->engine, probabilities, 1, 1, &candidates);
    int site = candidates.list[0].site;
    if (lookahead_glimpse(lookahead, probabilities, site, 1, &evaluation) == 0)
        return 0;
    return lookahead_follow(lookahead, probabilities, site, 1,
                            network_judge(&FITTED_NETWORK, &evaluation));
}

/* The first moves of a game, in which the clicks at the top left all missed the mines. */
static Position early_position(int board)
{
    Dealer dealer;
    Position position = {0};
    ck_assert(dealer_init(&dealer, (BoardSize){8, 6, 14}, FIRST_CLICK_SAFE, NULL));
    dealer_start(&dealer, random_seeded(6, board));
    for (int cell = 0; cell < 4; cell++)
        if (cell == 0 ||
            (!dealer_is_mine(&dealer, cell) && dealer.position.cells[cell] == CELL_COVERED))
            dealer_open(&dealer, cell);
    ck_assert(position_copy(&position, &dealer.position, NULL));
    dealer_free(&dealer);
    return position;
}

/* The guesser has looked at other boards, whose clicks have the same keys. */
START_TEST(a_look_ahead_remembers_its_own_positions_and_no_others)
{
    static Guesser used, fresh;
    Engine engine = {0};
    int64_t first_work = 0, second_work = 0;
    for (int board = 0; board < 300 / UNIT_THINNING; board++) {
        Position position = early_position(board);
        Probabilities probabilities;
        count_as_one(&engine, &position, &probabilities);
        ck_assert(guesser_fit(&used, &engine, style_of(EFFORT_MAX), FIRST_CLICK_SAFE) &&
                  guesser_fit(&fresh, &engine, style_of(EFFORT_MAX), FIRST_CLICK_SAFE));
        Lookahead unspoilt = guesser_look(&fresh), lookahead = guesser_look(&used);
        double value = follow_first_candidate(&unspoilt, &probabilities);
        int64_t start = engine.counter.work;
        ck_assert_double_eq(follow_first_candidate(&lookahead, &probabilities), value);
        int64_t middle = engine.counter.work;
        ck_assert_double_eq_tol(follow_first_candidate(&lookahead, &probabilities), value, 0.05);
        first_work += middle - start;
        second_work += engine.counter.work - middle;
        guesser_free(&fresh);
        position_free(&position);
    }
    ck_assert_int_lt(second_work, first_work * 3 / 4);
    guesser_free(&used);
    engine_free(&engine);
}
END_TEST

START_TEST(the_network_gives_one_value_with_vectors_and_without)
{
    Random random = random_seeded(1, 0);
    int telling = 0;
    for (int trial = 0; trial < 2000; trial++) {
        Evaluation evaluation = {.survival = 1};
        double most = trial % 10 == 0 ? 40 : 0.5; /* some saturate */
        for (int i = 0; i < FEATURE_COUNT; i++)
            if (random_below(&random, 3) == 0)
                evaluation.features[i] = (float)(most * (random_fraction(&random) - 0.1));
        Judgement judged = network_judge(&FITTED_NETWORK, &evaluation);
        Judgement plainly = network_judge_plainly(&FITTED_NETWORK, &evaluation);
        ck_assert_double_eq(judged.value, plainly.value);
        ck_assert_float_eq(judged.unrest, plainly.unrest);
        telling += judged.value > 0.01 && judged.value < 2;
    }
    ck_assert_int_gt(telling, 1000);
}
END_TEST

UNIT_SUITE(solver_parts)
{
    tcase_add_test(tests, patterns_in_a_component_have_their_exact_chance);
    tcase_add_test(tests, a_fifty_fifty_is_weighed_exactly_and_lessens_the_risk_of_its_cells);
    tcase_add_test(tests, cells_said_to_be_freed_by_a_guess_are);
    tcase_add_test(tests, a_safer_site_is_safe_whenever_the_first_is_and_more_often);
    tcase_add_test(tests, a_redeal_draws_every_layout_alike);
    tcase_add_test(tests, areas_are_cells_that_touch);
    tcase_add_test(tests, a_look_ahead_remembers_its_own_positions_and_no_others);
    tcase_add_test(tests, the_network_gives_one_value_with_vectors_and_without);
}
