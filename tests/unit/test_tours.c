/* Knight's tours, against plain backtracking, and Kraitchik's rule and symmetry. */
#include "unit.h"

#include <stdlib.h>

#include "tours/count.h"
#include "tours/list.h"

static bool is_knight_move(Square from, Square to)
{
    return abs((from.column - to.column) * (from.row - to.row)) == 2;
}

static long paths_from(Square from, int columns, uint32_t visited)
{
    visited |= 1U << (from.column * STRIP_ROWS + from.row);
    if (visited == (1U << columns * STRIP_ROWS) - 1)
        return 1;
    long paths = 0;
    for (int i = 0; i < columns * STRIP_ROWS; i++) {
        Square to = {i / STRIP_ROWS, i % STRIP_ROWS};
        if (!(visited >> i & 1) && is_knight_move(from, to))
            paths += paths_from(to, columns, visited);
    }
    return paths;
}

START_TEST(counts_agree_with_backtracking)
{
    long paths = 0;
    for (int i = 0; i < _i * STRIP_ROWS; i++)
        paths += paths_from((Square){i / STRIP_ROWS, i % STRIP_ROWS}, _i, 0);
    ck_assert_int_eq((long)count_tours(_i), paths / 2);
}
END_TEST

START_TEST(counts_grow_until_they_are_refused)
{
    int limit = count_limit();
    ck_assert_int_ge(limit, 24);
    for (int columns = 9; columns <= limit; columns++)
        ck_assert(count_tours(columns) / 4 > count_tours(columns - 1));
    for (int columns = limit + 1; columns <= MAX_COLUMNS; columns++)
        ck_assert(count_tours(columns) == COUNT_TOO_LARGE);
}
END_TEST

static bool check_symmetry(const Square *squares, int count, void *tours)
{
    for (int i = 1; i < count; i++) {
        Square from = strip_exchange_rows(squares[i - 1]), to = strip_exchange_rows(squares[i]);
        ck_assert(is_knight_move(from, to) == (i != count / 2));
        /* It keeps each square in its half, and is one to one, so the half is still covered. */
        ck_assert_int_eq(strip_class(to) ^ strip_class(squares[i]), 'a' ^ 'A');
        ck_assert_int_eq(strip_exchange_rows(to).row, squares[i].row);
    }
    ++*(int *)tours;
    return true;
}

START_TEST(exchanging_rows_keeps_half_tours_but_not_the_bridge)
{
    int tours = 0;
    ck_assert(list_tours(6, check_symmetry, &tours));
    ck_assert_int_eq(tours, 744);
}
END_TEST

UNIT_SUITE(tours)
{
    tcase_add_loop_test(tests, counts_agree_with_backtracking, 1, 7);
    tcase_add_test(tests, counts_grow_until_they_are_refused);
    tcase_add_test(tests, exchanging_rows_keeps_half_tours_but_not_the_bridge);
}
