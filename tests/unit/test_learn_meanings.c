/* The rules alone give looks their meanings, and never a wrong one. */
#include "unit.h"

#include <stdlib.h>

#include "../game/field.h"
#include "learn/meanings.h"

/* Each cell's look is its true value, so the truth about a look is its own number. */
static LookBoard board_of(const Position *position)
{
    LookBoard board = {position->width, position->height,
                       calloc(position_size(position), sizeof(int))};
    ck_assert_ptr_nonnull(board.looks);
    for (int cell = 0; cell < position_size(position); cell++)
        board.looks[cell] = position->cells[cell];
    return board;
}

static Meanings knowing_only_covered(void)
{
    Meanings meanings = {0};
    for (int look = 0; look < CELL_COVERED; look++)
        meanings.of[look] = MEANS_NUMBER;
    meanings.of[CELL_COVERED] = MEANS_COVERED;
    return meanings;
}

static bool narrow_rows(const char *rows, Meanings *meanings)
{
    Position position = unit_position(MINES_UNKNOWN, rows);
    LookBoard board = board_of(&position);
    bool fits = meanings_narrow(meanings, &board);
    free(board.looks);
    position_free(&position);
    return fits;
}

START_TEST(a_small_board_settles_its_numbers)
{
    Meanings meanings = knowing_only_covered();
    ck_assert(narrow_rows("H2H1/1211/0000", &meanings));
    for (int number = 0; number <= 2; number++)
        ck_assert_int_eq(meaning_cell(meanings.of[number]), number);
}
END_TEST

START_TEST(a_lone_number_stays_open)
{
    Meanings meanings = knowing_only_covered();
    ck_assert(narrow_rows("HHH/H3H/HHH", &meanings));
    ck_assert_int_eq(meanings.of[3], MEANS_NUMBER & ~MEANS_ZERO);
    ck_assert_int_eq(meaning_cell(meanings.of[3]), CELL_OPEN_UNKNOWN);
}
END_TEST

START_TEST(a_contradiction_changes_nothing)
{
    Meanings meanings = knowing_only_covered(), before = meanings;
    ck_assert(!narrow_rows("H111/1111", &meanings));
    ck_assert_mem_eq(&meanings, &before, sizeof meanings);
}
END_TEST

START_TEST(the_truth_is_never_struck_out)
{
    int settled = 0;
    for (int seed = 0; seed < 150; seed++) {
        Field field;
        FieldRules rules = {{12, 9, 10 + seed % 30}, FIRST_CLICK_SAFE, .seed = seed};
        ck_assert(field_init(&field, &rules, NULL));
        field_advance(&field, seed % 50, 0);
        LookBoard board = board_of(&field.position);
        Meanings meanings = knowing_only_covered();
        if (seed % 2)
            meanings.of[0] = meanings.of[CELL_COVERED] = MEANS_NUMBER | MEANS_COVERED;
        ck_assert(meanings_narrow(&meanings, &board));
        for (int look = 0; look <= MAX_NEIGHBOURS; look++) {
            ck_assert_msg(meanings.of[look] >> look & 1, "seed %d, number %d", seed, look);
            settled += meaning_is_settled(meanings.of[look]);
        }
        ck_assert(meanings.of[CELL_COVERED] & MEANS_COVERED);
        free(board.looks);
        field_free(&field);
    }
    ck_assert_int_gt(settled, 100);
}
END_TEST

UNIT_SUITE(learn_meanings)
{
    tcase_add_test(tests, a_small_board_settles_its_numbers);
    tcase_add_test(tests, a_lone_number_stays_open);
    tcase_add_test(tests, a_contradiction_changes_nothing);
    tcase_add_test(tests, the_truth_is_never_struck_out);
}
