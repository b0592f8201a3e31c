/* Hints are sound, hold back what they were asked to, and call a pattern only by its true name. */
#include "truth.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

#include "base/util.h"
#include "coach/trials.h"
#include "explain/forced_guess.h"
#include "explain/hint.h"
#include "explain/reason.h"
#include "sim/dealer.h"

static Solver *fast_solver(void)
{
    return solver_new(&(SolverSettings){.effort = EFFORT_FAST, .brisk = true}, NULL);
}

static Hint hint_on(Solver *solver, const Position *position, Tell tell)
{
    const Analysis *analysis = solver_analyse(solver, position, NULL);
    REQUIRE(analysis, "the position is impossible");
    Proofs *proofs = proofs_find(position, analysis, NULL);
    Hint hint = hint_for_position(position, analysis, proofs, tell);
    proofs_free(proofs);
    return hint;
}

static const struct {
    const char *pattern, *rows;
    int mines;
} examples[] = {
    {"1-1", "HHHH/11UU/UUUU", MINES_UNKNOWN},
    {"reduced 1-1", "HHHH/22UU/FUUU/1UUU", MINES_UNKNOWN},
    {"1-2", "HHHH/U12U/UUUU", MINES_UNKNOWN},
    {"reduced 1-2", "HHHH/U23U/UUFU/UU1U", MINES_UNKNOWN},
    {"1-2-1", "HHHHH/U121U/UUUUU", MINES_UNKNOWN},
    {"reduced 1-2-1", "HHHHH/U232U/UUFUU/UU1UU", MINES_UNKNOWN},
    {"1-2-2-1", "HHHHHH/U1221U/UUUUUU", MINES_UNKNOWN},
    {"reduced 1-2-2-1", "HHHHHH/U2321U/UFUUUU/U1UUUU", MINES_UNKNOWN},
    {"hole", "HHH/H1H/U1U/UUU", MINES_UNKNOWN},
    {"triangle", "HHH/H1H/H1U/UUU", MINES_UNKNOWN},
    {"1-3-1 corner", "HHHH/H31U/H1UU/HUUU", MINES_UNKNOWN},
    {"2-2-2 corner", "HHHH/H22U/H2UU/HUUU", MINES_UNKNOWN},
    {"mine counting", "H1HUHH", 1},
    {"50/50", "HH/11/00", 1},
    {NULL, "H1H1H", MINES_UNKNOWN}, /* an even chance, which is no sealed pair's */
};

START_TEST(each_pattern_has_its_name)
{
    Position position = unit_position(examples[_i].mines, examples[_i].rows);
    Solver *solver = fast_solver();
    Hint hint = hint_on(solver, &position, TELL_CELL);
    ck_assert_pstr_eq(hint.pattern, examples[_i].pattern);
    ck_assert_msg(!hint.pattern || strcasestr(hint.text, hint.pattern), "%s", hint.text);
    solver_free(solver);
    position_free(&position);
}

/* "reduced 1-2" has the needs 1 and 2, and other numbers on show. Returns whether it has digits. */
static bool check_digits(const Position *position, const Analysis *analysis, const Step *step)
{
    const char *name = reason_for_step(position, analysis, step, NAMING_COORDINATES).pattern;
    if (!name || !strchr(name, '-'))
        return false;
    int named[MAX_NEIGHBOURS + 1] = {0}, around[MAX_NEIGHBOURS];
    for (const char *digit = name; (digit = strpbrk(digit, "12345678")); digit++)
        named[*digit - '0']++;
    bool reduced = false;
    for (int i = 0; i < step->numbers.count; i++) {
        int number = step->numbers.cells[i], need = position->cells[number];
        for (int n = position_neighbours(position, number, around); n-- > 0;)
            need -= cell_list_has(step->premises, around[n]) &&
                    analysis->verdicts[around[n]] == VERDICT_MINED;
        named[need]--;
        reduced |= need != position->cells[number];
    }
    for (int digit = 0; digit <= MAX_NEIGHBOURS; digit++)
        REQUIRE(named[digit] == 0, "the numbers of a %s need other counts", name);
    REQUIRE(reduced == (strstr(name, "reduced") != NULL), "%s is wrong about its mines", name);
    return true;
}

START_TEST(the_digits_of_a_name_are_what_its_numbers_need)
{
    Dealer dealer;
    Solver *solver = fast_solver();
    ck_assert(dealer_init(&dealer, level_size(LEVEL_EXPERT), FIRST_CLICK_OPENING, NULL));
    int named = 0;
    for (int game = 0; game < 60; game++) {
        dealer_start(&dealer, random_seeded(17, game));
        while (dealer.state == DEAL_PLAYING) {
            const Analysis *analysis = solver_analyse(solver, &dealer.position, NULL);
            Proofs *proofs = proofs_find(&dealer.position, analysis, NULL);
            for (int i = 0; i < proofs_step_count(proofs); i++)
                named += check_digits(&dealer.position, analysis, proofs_step(proofs, i));
            proofs_free(proofs);
            dealer_open(&dealer, analysis->move.cell);
            for (int cell = 0; cell < position_size(&dealer.position); cell++)
                if (analysis->verdicts[cell] == VERDICT_SAFE && dealer.state == DEAL_PLAYING &&
                    cell_is_covered(dealer.position.cells[cell]))
                    dealer_open(&dealer, cell);
        }
    }
    ck_assert_int_gt(named, 500);
    dealer_free(&dealer);
    solver_free(solver);
}

static bool names_cell(const char *text, const Position *position, int cell)
{
    char place[32];
    snprintf(place, sizeof place, "%d,%d", cell % position->width, cell / position->width);
    return strstr(text, place) != NULL;
}

static void check_against_truth(Solver *solver, const Position *position)
{
    const Truth *truth = enumerate(position);
    Cells safe = truth->covered, flagged = 0;
    for (int i = 0; i < truth->count; i++)
        safe &= ~truth->layouts[i];
    for (int cell = 0; cell < truth->size; cell++)
        flagged |= (Cells)(position->cells[cell] == CELL_FLAGGED) << cell;
    for (Tell tell = TELL_WHERE; tell <= TELL_CELL; tell++) {
        Hint hint = hint_on(solver, position, tell);
        REQUIRE((hint.kind == MOVE_SAFE) == (safe != 0), "the wrong kind: %s", hint.text);
        REQUIRE(hint.wrong_flag == ((safe & flagged) != 0), "not the flag: %s", hint.text);
        if (hint.kind != MOVE_SAFE)
            continue;
        REQUIRE(safe >> hint.cell & 1, "not safe: %s", hint.text);
        REQUIRE(names_cell(hint.text, position, hint.cell) == (tell == TELL_CELL),
                "told too much or too little: %s", hint.text);
    }
}

START_TEST(hints_agree_with_every_layout_of_random_boards)
{
    Solver *solver = fast_solver();
    for (int board = 0; board < 3000; board++) {
        Random random = random_seeded(171, board);
        Position position = random_position(&random, board);
        check_against_truth(solver, &position);
        position_free(&position);
    }
    solver_free(solver);
}

/* Whatever lies outside the set, each layout has a rival that differs only inside it, on this cell
 * too, and that shows the same number on every safe cell outside. */
static bool has_a_rival(const Truth *truth, Cells layout, Cells set, int cell)
{
    for (int i = 0; i < truth->count; i++) {
        Cells other = truth->layouts[i], change = other ^ layout;
        bool alike = change >> cell & 1 && !(change & ~set);
        for (int seen = 0; alike && seen < truth->size; seen++)
            alike = (set | layout) >> seen & 1 || count_cells(other & truth->around[seen]) ==
                                                      count_cells(layout & truth->around[seen]);
        if (alike)
            return true;
    }
    return false;
}

static SealedCells check_sealed(const Position *position, const Analysis *analysis, int cell)
{
    SealedCells sealed = sealed_cells_at(position, analysis, cell);
    const Truth *truth = sealed.count ? enumerate(position) : NULL;
    Cells set = 0;
    int mined = 0;
    for (int i = 0; i < sealed.count; i++)
        set |= (Cells)1 << sealed.cells[i];
    for (int i = 0; truth && i < truth->count; i++) {
        REQUIRE(has_a_rival(truth, truth->layouts[i], set, cell), "cell %d can be settled", cell);
        mined += (int)(truth->layouts[i] >> cell & 1);
    }
    REQUIRE(!sealed.fifty_fifty || (truth && 2 * mined == truth->count), "no even chance");
    return sealed;
}

START_TEST(nothing_can_settle_a_guess_that_is_called_forced)
{
    Solver *solver = fast_solver();
    int forced = 0, even = 0;
    for (int board = 0; board < 3000; board++) {
        Random random = random_seeded(172, board);
        Position position = random_position(&random, board);
        const Analysis *analysis = solver_analyse(solver, &position, NULL);
        for (int cell = 0; cell < position_size(&position); cell++)
            if (analysis->verdicts[cell] == VERDICT_UNCERTAIN) {
                SealedCells sealed = check_sealed(&position, analysis, cell);
                forced += sealed.count > 0;
                even += sealed.fifty_fifty;
            }
        position_free(&position);
    }
    ck_assert_int_gt(even, 100);
    ck_assert_int_gt(forced, even);
    solver_free(solver);
}

START_TEST(the_hints_of_expert_games_are_sound_and_short)
{
    HintTally tally = {0};
    for (int game = 0; game < 4; game++)
        ck_assert(trial_of_hints(level_size(LEVEL_EXPERT), _i, 173, game, &tally, NULL));
    ck_assert_int_gt(tally.hints, 100);
    ck_assert_int_eq(tally.unsound, 0);
    ck_assert_int_ge(100 * tally.short_ones, 95 * tally.hints);
    ck_assert_int_eq(tally.wrong_flags > 0, _i);
}

UNIT_SUITE(hint)
{
    tcase_add_loop_test(tests, each_pattern_has_its_name, 0, COUNT_OF(examples));
    tcase_add_test(tests, the_digits_of_a_name_are_what_its_numbers_need);
    tcase_add_test(tests, hints_agree_with_every_layout_of_random_boards);
    tcase_add_test(tests, nothing_can_settle_a_guess_that_is_called_forced);
    tcase_add_loop_test(tests, the_hints_of_expert_games_are_sound_and_short, 0, 2);
}
