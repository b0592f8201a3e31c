/* The solver against plain enumeration, on seeded small boards. */
#include "unit.h"

#include <math.h>

#include "solver/solver.h"
#include "truth.h"

static void check_cells(const Truth *truth, const Analysis *analysis, bool mines_known, int board)
{
    for (int cell = 0; cell < truth->size; cell++) {
        int mined = 0;
        for (int i = 0; i < truth->count; i++)
            mined += (int)(truth->layouts[i] >> cell & 1);
        Verdict verdict = !(truth->covered >> cell & 1) ? VERDICT_OPEN
                          : mined == 0                  ? VERDICT_SAFE
                          : mined == truth->count       ? VERDICT_MINED
                                                        : VERDICT_UNCERTAIN;
        double error = fabs(analysis->probability[cell] - mined / (double)truth->count);
        if (analysis->verdicts[cell] != verdict || !(error < (mines_known ? TOLERANCE : 1)))
            ck_abort_msg("board %d, cell %d: verdict %d, probability %.12f; %d of %d are mined",
                         board, cell, analysis->verdicts[cell], analysis->probability[cell], mined,
                         truth->count);
    }
}

/* A third of the boards are spoilt, which makes many impossible; a fifth have no mine count. */
START_TEST(proofs_and_probabilities_agree)
{
    enum { BOARDS = 5000 };
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST}, NULL);
    int impossible = 0;
    for (int board = 0; board < BOARDS; board++) {
        Random random = random_seeded(1, board);
        Position position = random_position(&random, board);
        Cell *spoilt = &position.cells[random_below(&random, position_size(&position))];
        if (board % 6 == 0 && cell_is_number(*spoilt))
            *spoilt = random_below(&random, 4);
        position.mines = board % 5 == 0 ? MINES_UNKNOWN : position.mines + (board % 6 == 1);
        const Truth *truth = enumerate(&position);
        Error error = {0};
        bool planned = solver_plan(solver, &position, NULL);
        const Analysis *analysis = solver_analyse(solver, &position, &error);
        if (planned != (truth->count > 0) || planned != (analysis != NULL))
            ck_abort_msg("board %d has %d layouts: %s", board, truth->count, error.message);
        if (analysis)
            check_cells(truth, analysis, position.mines != MINES_UNKNOWN, board);
        impossible += error.kind == ERROR_INVALID;
        position_free(&position);
    }
    ck_assert(impossible > BOARDS / 20 && impossible < BOARDS / 3);
    solver_free(solver);
}
END_TEST

static int best_wins(const Truth *truth, Cells covered, const Cells *layouts, int count);

static int wins_after(const Truth *truth, Cells covered, const Cells *layouts, int count, int cell)
{
    int wins = 0;
    for (int number = 0; number <= MAX_NEIGHBOURS; number++) {
        Cells showing[FEW_LAYOUTS];
        int shown = 0;
        for (int i = 0; i < count; i++)
            if (!(layouts[i] >> cell & 1) &&
                count_cells(layouts[i] & truth->around[cell]) == number)
                showing[shown++] = layouts[i];
        wins += best_wins(truth, covered & ~((Cells)1 << cell), showing, shown);
    }
    return wins;
}

/* Tries every order of guesses, and takes only the short cut of opening safe cells at once. */
static int best_wins(const Truth *truth, Cells covered, const Cells *layouts, int count)
{
    if (count <= 1)
        return count;
    Cells safe = covered, mined = covered;
    for (int i = 0; i < count; i++) {
        safe &= ~layouts[i];
        mined &= layouts[i];
    }
    int best = 0;
    for (Cells left = safe ? safe & -safe : covered & ~mined; left; left &= left - 1) {
        int wins = wins_after(truth, covered, layouts, count, __builtin_ctzll(left));
        best = wins > best ? wins : best;
    }
    return best;
}

START_TEST(searched_and_forced_guesses_are_best)
{
    enum { BOARDS = 6000 };
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_STRONG}, NULL);
    int reasons[GUESS_LOOK_AHEAD + 1] = {0};
    for (int board = 0; board < BOARDS; board++) {
        Random random = random_seeded(2, board);
        Position position = random_position(&random, board);
        Move move = solver_analyse(solver, &position, NULL)->move;
        const Truth *truth = move.kind == MOVE_GUESS ? enumerate(&position) : NULL;
        if (truth && truth->count <= FEW_LAYOUTS) {
            int best = best_wins(truth, truth->covered, truth->layouts, truth->count);
            int ours = wins_after(truth, truth->covered, truth->layouts, truth->count, move.cell);
            ck_assert_msg(ours == best, "board %d: wins %d, not %d", board, ours, best);
            ck_assert_double_eq_tol(move.win_probability, best / (double)truth->count, TOLERANCE);
            ck_assert_int_eq(solver_plan(solver, &position, NULL)->move.cell, move.cell);
            reasons[move.reason]++;
        }
        position_free(&position);
    }
    ck_assert_int_gt(reasons[GUESS_FORCED], 20);
    ck_assert_int_gt(reasons[GUESS_SEARCHED], 200);
    solver_free(solver);
}
END_TEST

UNIT_SUITE(solver_enumeration)
{
    tcase_add_test(tests, proofs_and_probabilities_agree);
    tcase_add_test(tests, searched_and_forced_guesses_are_best);
}
