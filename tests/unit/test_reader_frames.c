/* Following a game from frame to frame: its grid, its counter and its state. */
#include "unit.h"

#include <string.h>

#include "base/util.h"
#include "mockup.h"
#include "vision/verdict.h"

START_TEST(a_covered_cell_is_unreadable_until_it_shows_again)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[WINEMINE]);
    mockup_lay_out(&mockup, 16, 16, (Rect){30, 50, 16, 16}, 0);
    mockup_fill(&mockup, grid_cell(&mockup.grid, 3 * 16 + 5),
                0); /* as black as an open cell's middle */
    const Reading *reading = mockup_read(&mockup);
    ck_assert_int_eq(reading->sight, SIGHT_UNREADABLE);
    ck_assert_ptr_nonnull(strstr(reading->trouble, "cell 5,3 of"));
    ck_assert_float_eq(reading->confidence[3 * 16 + 5], 0);
    mockup_paint(&mockup, 3 * 16 + 5, TILE_FLAG);
    ck_assert_int_eq(mockup_read(&mockup)->sight, SIGHT_PLAYING);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_new_level_is_noticed_although_its_cells_lie_on_the_old_ones)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[WINEMINE]);
    for (int turn = 0; turn < 4; turn++) {
        int columns = turn % 2 ? 30 : 16;
        mockup_lay_out(&mockup, columns, 16, (Rect){320 - 8 * columns, 100, 16, 16}, 0);
        const Reading *reading = mockup_read(&mockup);
        mockup_assert_grid(&mockup, reading, 0);
        ck_assert_int_eq(reading->position.mines, turn % 2 ? 99 : 40);
        ck_assert_int_eq(reading->mines_source, MINES_FROM_LEVEL);
    }
    mockup_close(&mockup);
}
END_TEST

START_TEST(the_theme_of_a_fresh_board_is_settled_by_its_first_digits)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[GNOME_DEFAULT]);
    mockup_lay_out(&mockup, 8, 8, (Rect){50, 50, 32, 32}, 0);
    mockup_read(&mockup);
    mockup_paint_rows(&mockup, "1");
    ck_assert_str_eq(mockup_read(&mockup)->theme, "default");
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_zero_that_cannot_be_true_is_a_pressed_cell)
{
    static const struct {
        const char *rows;
        Tile first;
    } cases[] = {
        {"0H/HH", TILE_COVERED},
        {"00H/00H/HHH", TILE_COVERED}, /* one cell, and a chord */
        {"0F1/221/H10", TILE_COVERED}, /* the 1 at 2,0 needs the flag beside it */
        {"01H/12H/HHH", 0},
        {"0?H/?2H/HHH", 0},
        {"0HH/12H/HHH", 0}, /* a flag was taken off 1,0, and the 1 has room */
    };
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[WINEMINE]);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        mockup_lay_out(&mockup, 9, 9, (Rect){50, 50, 16, 16}, 0);
        mockup_read(&mockup);
        mockup_paint_rows(&mockup, cases[i].rows);
        ck_assert_msg(mockup_read(&mockup)->tiles[0] == cases[i].first, "%s", cases[i].rows);
    }
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_win_needs_flags_only_where_the_profile_says_so)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[WINEMINE]);
    mockup_lay_out(&mockup, 9, 9, (Rect){50, 50, 16, 16}, 0);
    mockup_paint_rows(&mockup,
                      "HHHHHHHHH/H43333332/110000000/000000000/000000000/000000000/000000000/"
                      "000000000/000000000");
    ck_assert_int_eq(mockup_read(&mockup)->sight, SIGHT_WON);
    mockup.profile.win_needs_flags = true;
    ck_assert_int_eq(mockup_read(&mockup)->sight, SIGHT_PLAYING);
    mockup_paint_rows(&mockup, "FFFFFFFFF/F");
    ck_assert_int_eq(mockup_read(&mockup)->sight, SIGHT_WON);
    mockup_paint_rows(&mockup, "FFFFFFFFF/FF");
    ck_assert_int_eq(mockup_read(&mockup)->sight, SIGHT_PLAYING);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_patch_of_zeros_is_no_won_game)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[WINEMINE]);
    mockup_lay_out(&mockup, 7, 3, (Rect){50, 50, 16, 16}, 0);
    mockup_paint_rows(&mockup, "0000000/0000000/0000000");
    ck_assert_int_ne(mockup_read(&mockup)->sight, SIGHT_WON);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_board_with_no_room_for_its_printed_total_is_not_whole)
{
    enum { COVERED = 4 };
    Skin skin = {.profile = &(Profile){.name = "clone"}};
    Find find = {.skin = &skin, .edges = {{3, 3}, {{0, 9, 18, 27}, {0, 9, 18, 27}}}, .readable = 9};
    Match matches[3 * 3];
    for (int cell = 0; cell < COUNT_OF(matches); cell++)
        matches[cell] = (Match){cell < COVERED ? TILE_COVERED : 1, 1, 0};
    Reading reading = {.tiles = (uint8_t[3 * 3]){0}, .confidence = (float[3 * 3]){0}};
    ck_assert(position_init(&reading.position, 3, 3, MINES_UNKNOWN, NULL));
    for (int mines = COVERED - 1; mines <= COVERED + 1; mines++) {
        Count count = {.found = true, .is_fraction = true, .mines = mines};
        Evidence evidence = {&find, matches, .count = count};
        verdict_on_cells(&evidence, &reading);
        verdict_on_board(&evidence, &TALLY_INIT, &reading);
        ck_assert_int_eq(reading.sight == SIGHT_CLIPPED, mines > COVERED);
    }
    position_free(&reading.position);
}
END_TEST

/* In seven segments, where winemine has its counter. */
static void paint_counter(Mockup *mockup, int left)
{
    enum { WIDE = 12, HIGH = 23, LIT = 0x00ff00 };
    static const Rect segments[] = {{2, 1, 8, 2},  {9, 2, 2, 9}, {9, 12, 2, 9}, {2, 20, 8, 2},
                                    {1, 12, 2, 9}, {1, 2, 2, 9}, {2, 10, 8, 3}};
    static const int lit[] = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f};
    for (int place = 1; place <= 3; place++, left /= 10) {
        int x = mockup->grid.x[mockup->grid.columns] - place * WIDE, y = mockup->grid.y[0] - 28;
        mockup_fill(mockup, (Rect){x, y, WIDE, HIGH}, 0);
        for (int i = 0; i < COUNT_OF(segments); i++)
            if (lit[left % 10] >> i & 1)
                mockup_fill(mockup, rect_moved(segments[i], x, y), LIT);
    }
}

START_TEST(a_frame_between_a_flag_and_its_counter_keeps_the_number_of_mines)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[WINEMINE]);
    mockup_lay_out(&mockup, 20, 20, (Rect){50, 50, 16, 16}, 0);
    ck_assert_int_eq(mockup_read(&mockup)->position.mines, MINES_UNKNOWN);
    paint_counter(&mockup, 107);
    mockup_paint_rows(&mockup, "1");
    ck_assert_int_eq(mockup_read(&mockup)->position.mines, 107);
    paint_counter(&mockup, 106);
    ck_assert_int_eq(mockup_read(&mockup)->position.mines, 107);
    mockup_paint_rows(&mockup, "1F");
    ck_assert_int_eq(mockup_read(&mockup)->position.mines, 107);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_counter_that_the_position_rules_out_is_not_believed)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[WINEMINE]);
    mockup_lay_out(&mockup, 10, 10, (Rect){50, 50, 16, 16}, 0);
    mockup_paint_rows(&mockup, "HHHHHH/H8HH5H");
    paint_counter(&mockup, 12);
    ck_assert_int_eq(mockup_read(&mockup)->position.mines, MINES_UNKNOWN);
    paint_counter(&mockup, 99);
    ck_assert_int_eq(mockup_read(&mockup)->position.mines, MINES_UNKNOWN);
    paint_counter(&mockup, 13);
    ck_assert_int_eq(mockup_read(&mockup)->position.mines, 13);
    mockup_close(&mockup);
}
END_TEST

static bool is_set(void *flag)
{
    return *(bool *)flag;
}

START_TEST(an_interrupted_search_can_be_made_again)
{
    Mockup mockup;
    Error error;
    bool stop = true;
    mockup_open(&mockup, &LOOKS[WINEMINE]);
    mockup_lay_out(&mockup, 9, 9, (Rect){50, 50, 16, 16}, 0);
    reader_set_interrupt(mockup.reader, is_set, &stop);
    ck_assert_ptr_null(reader_read(mockup.reader, &mockup.frame, &error));
    ck_assert_int_eq(error.kind, ERROR_STOPPED);
    stop = false;
    ck_assert_int_eq(mockup_read(&mockup)->sight, SIGHT_PLAYING);
    mockup_close(&mockup);
}
END_TEST

static void paint_covered(Mockup *mockup, int count, bool by_columns)
{
    int side = mockup->grid.columns;
    for (int i = 0; i < count; i++)
        mockup_paint(mockup, by_columns ? i % side * side + i / side : i, TILE_COVERED);
}

/* A game draws a new board cell by cell. The first few lines give only a rough pitch. */
START_TEST(a_half_drawn_board_leaves_no_trace)
{
    enum { STAGES = 8 };
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[_i]);
    const int pitch = mockup.look->smallest, side = 16;
    mockup_lay_out(&mockup, side, side, (Rect){8, 34, pitch, pitch}, 0);
    for (int stage = 0; stage < STAGES; stage++) {
        int drawn = 4 * side + 2 * stage;
        mockup_fill(&mockup, (Rect){0, 0, WIDTH, HEIGHT}, mockup.look->wall);
        mockup_read(&mockup);
        paint_covered(&mockup, drawn, stage % 2);
        mockup_read(&mockup);
        paint_covered(&mockup, side * side, false);
        const Reading *reading = mockup_read(&mockup);
        ck_assert_msg(reading->sight == SIGHT_PLAYING, "%d drawn: %s", drawn, reading->trouble);
        mockup_assert_grid(&mockup, reading, 2);
    }
    mockup_close(&mockup);
}
END_TEST

UNIT_SUITE(reader_frames)
{
    tcase_add_test(tests, a_covered_cell_is_unreadable_until_it_shows_again);
    tcase_add_test(tests, a_new_level_is_noticed_although_its_cells_lie_on_the_old_ones);
    tcase_add_test(tests, the_theme_of_a_fresh_board_is_settled_by_its_first_digits);
    tcase_add_test(tests, a_zero_that_cannot_be_true_is_a_pressed_cell);
    tcase_add_test(tests, a_win_needs_flags_only_where_the_profile_says_so);
    tcase_add_test(tests, a_patch_of_zeros_is_no_won_game);
    tcase_add_test(tests, a_board_with_no_room_for_its_printed_total_is_not_whole);
    tcase_add_test(tests, a_frame_between_a_flag_and_its_counter_keeps_the_number_of_mines);
    tcase_add_test(tests, a_counter_that_the_position_rules_out_is_not_believed);
    tcase_add_test(tests, an_interrupted_search_can_be_made_again);
    tcase_add_loop_test(tests, a_half_drawn_board_leaves_no_trace, 0, LOOK_COUNT);
}
