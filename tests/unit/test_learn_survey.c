/* Finding a board by its lines alone. */
#include "unit.h"

#include <stdlib.h>

#include "../game/skin.h"
#include "learn/survey.h"

/* Shading gives a cell faint edges all over, so that half the pitch boxes cells too. */
static void shade_cells(Image *picture, const Skin *skin, const Position *position)
{
    for (int cell = 0; cell < position_size(position); cell++) {
        Rect box = skin_cell(skin, position, cell);
        for (int y = 4; y < box.height - 3; y++)
            for (int x = 4; x < box.width - 3; x++)
                image_row(picture, box.y + y)[box.x + x] = 0x010101 * (230 - 2 * x - y);
    }
}

static void check_survey(Skin skin, BoardSize size, int moves, bool shaded)
{
    Field field;
    Image picture;
    Plot plots[MAX_PLOTS];
    ck_assert(field_init(&field, &(FieldRules){size, FIRST_CLICK_OPENING, .seed = moves}, NULL));
    if (moves)
        field_advance(&field, moves, 0.5);
    ck_assert(skin_picture(&skin, &field, &picture, NULL));
    if (shaded)
        shade_cells(&picture, &skin, &field.position);
    ck_assert_int_ge(survey_picture(&picture, plots), 1);
    Rect found = grid_bounds(&plots[0].grid), first = skin_cell(&skin, &field.position, 0);
    ck_assert_int_eq(plots[0].grid.columns, size.width);
    ck_assert_int_eq(plots[0].grid.rows, size.height);
    ck_assert_int_le(abs(found.x - first.x) + abs(found.y - first.y), skin.pitch / 4);
    ck_assert(!plots[0].clipped);
    image_free(&picture);
    field_free(&field);
}

START_TEST(a_board_is_found_new_and_in_play)
{
    check_survey(skin_from_seed(_i), (BoardSize){8 + _i % 9, 8 + _i % 4, 14}, 0, false);
    check_survey(skin_from_seed(_i), (BoardSize){12, 10, 24}, 10, false);
}
END_TEST

START_TEST(open_cells_need_no_lines)
{
    check_survey(skin_from_seed(_i % 2 ? 226 : 232), (BoardSize){9, 9, 10}, 3 + _i, false);
}
END_TEST

START_TEST(shaded_cells_are_not_halved)
{
    Skin skin = skin_from_seed(0);
    skin.pitch = 20 + 5 * _i;
    check_survey(skin, (BoardSize){30, 16, 99}, 0, true);
}
END_TEST

UNIT_SUITE(learn_survey)
{
    tcase_add_loop_test(tests, a_board_is_found_new_and_in_play, 0, 24);
    tcase_add_loop_test(tests, open_cells_need_no_lines, 0, 8);
    tcase_add_loop_test(tests, shaded_cells_are_not_halved, 0, 3);
}
