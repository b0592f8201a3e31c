/* Finding the grid and the tiles in one picture: any size and place, covered in part, or clipped.
 * The real games are in tests/desktop/test_read_games.py. */
#include "unit.h"

#include <math.h>

#include "base/random.h"
#include "base/util.h"
#include "mockup.h"

enum { POPUP = 0xf0e8c0 };

START_TEST(any_board_is_read_at_any_size_and_place)
{
    enum { BOARDS = 4 };
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[_i]);
    reader_believe_zeros(mockup.reader);
    Random random = random_seeded(1, _i);
    for (int board = 0; board < BOARDS; board++) {
        int pitch = mockup.look->smallest +
                    random_below(&random, mockup.look->largest - mockup.look->smallest);
        int columns = 6 + random_below(&random, WIDTH / pitch - 6);
        int rows = 6 + random_below(&random, HEIGHT / pitch - 6);
        Rect first = {random_below(&random, WIDTH - columns * pitch),
                      random_below(&random, HEIGHT - rows * pitch), pitch, pitch};
        mockup_lay_out(&mockup, columns, rows, first, 0);
        uint8_t tiles[WIDTH * HEIGHT / 256] = {0};
        for (int cell = 0; cell < columns * rows; cell++) {
            tiles[cell] = random_below(&random, TILE_QUESTION + 1);
            tiles[cell] = mockup.tiles[tiles[cell]].pixels ? tiles[cell] : TILE_COVERED;
            mockup_paint(&mockup, cell, tiles[cell]);
        }
        const Reading *reading = mockup_read(&mockup);
        ck_assert_msg(reading->sight == SIGHT_PLAYING, "pitch %d: %s", pitch, reading->trouble);
        ck_assert_str_eq(reading->theme, mockup.look->theme);
        mockup_assert_grid(&mockup, reading, 2);
        ck_assert_mem_eq(reading->tiles, tiles, columns * rows);
    }
    mockup_close(&mockup);
}
END_TEST

START_TEST(each_edge_of_an_uneven_pitch_is_found)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[GNOME]);
    mockup_lay_out(&mockup, 24, 10, (Rect){9, 40, 25, 25}, 12);
    mockup_assert_grid(&mockup, mockup_read(&mockup), 1);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_few_narrower_columns_of_zeros_are_not_evened_out)
{
    Mockup mockup;
    mockup_open(&mockup,
                &(Look){"gnome-mines", "default", "tiles-25.png", LOOKS[GNOME].wall, 0, 0});
    for (int rows = 9; rows < 14; rows++) {
        mockup_lay_out(&mockup, 24, rows, (Rect){9, 40, 24, 25}, 20);
        for (int cell = 0; cell < 24 * rows; cell++)
            mockup_paint(&mockup, cell, cell % 24 > 20 ? 0 : cell % 5 ? 1 + cell % 3 : TILE_MINE);
        const Reading *reading = mockup_read(&mockup);
        mockup_assert_grid(&mockup, reading, 2);
        for (int row = 0; row < rows; row++)
            ck_assert_int_eq(reading->tiles[row * 24 + 23], 0);
    }
    mockup_close(&mockup);
}
END_TEST

/* kmines' frame reaches a little into the cells, and its wall can be just the grey of a 0. */
START_TEST(a_translucent_board_ends_at_its_frame_although_its_rim_is_blank)
{
    enum { SIDE = 9, FRAME = 0x505050, THICK = 2 };
    const int pitch = 18 + 5 * _i, length = SIDE * pitch + THICK;
    Mockup mockup;
    mockup_open(&mockup, &(Look){"kmines", "default", "tiles-48.png", 0xb4b4b4, 0, 0});
    mockup_lay_out(&mockup, SIDE, SIDE, (Rect){80, 60, pitch, pitch}, 0);
    mockup_paint_rows(&mockup,
                      "000000000/011111110/01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10/"
                      "011111110/000000000");
    for (int end = 0; end <= SIDE; end += SIDE) {
        mockup_fill(&mockup, (Rect){mockup.grid.x[end] - 1, 60 - 1, THICK, length}, FRAME);
        mockup_fill(&mockup, (Rect){80 - 1, mockup.grid.y[end] - 1, length, THICK}, FRAME);
    }
    mockup_assert_grid(&mockup, mockup_read(&mockup), 2);
    mockup_close(&mockup);
}
END_TEST

/* Whole lines of it are unseen: on one side, on two that face each other, and on three. */
START_TEST(a_board_with_bare_zeros_keeps_its_size)
{
    enum { SIDE = 9, PITCH = 29 };
    static const char *const boards[] = {
        "000000000/000000000/111000111/HH11112HH/HHHHHHHHH/HHHHHHHHH/HHHHHHHHH/HHHHHHHHH/HHHHHHHHH",
        "01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10",
        ("000000000/001111100/001HHH100/001HHH100/001HHH100/001HHH100/001HHH100/001HHH100/"
         "001HHH100")};
    Mockup mockup;
    mockup_open(&mockup, &(Look){"kmines", "clean_blue", "tiles-29-v25.png", 0xffffff, 0, 0});
    mockup_lay_out(&mockup, SIDE, SIDE,
                   (Rect){(WIDTH - SIDE * PITCH) / 2, (HEIGHT - SIDE * PITCH) / 2, PITCH, PITCH},
                   0);
    mockup_paint_rows(&mockup, boards[_i]);
    mockup_assert_grid(&mockup, mockup_read(&mockup), 2);
    mockup_fill(&mockup, (Rect){0, 0, WIDTH, HEIGHT}, 0xffffff);
    ck_assert_int_eq(mockup_read(&mockup)->sight, SIGHT_NO_BOARD);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_bevelled_frame_neither_hides_a_row_of_zeros_nor_adds_one)
{
    enum { SIDE = 9, THICK = 6 };
    const int pitch = 48, length = SIDE * pitch + 2 * THICK;
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[SGT_MINES]);
    mockup_lay_out(&mockup, SIDE, SIDE, (Rect){80, 50, pitch, pitch}, 0);
    mockup_paint_rows(&mockup,
                      "000000000/232100000/FFF200000/HHH410000/HHHH10000/233210000/000000111/"
                      "0000001H1/0000001H1");
    mockup_fill(&mockup, (Rect){mockup.grid.x[SIDE] - _i, 50 - THICK, THICK, length}, 0xffffff);
    mockup_fill(&mockup, (Rect){80 - THICK, mockup.grid.y[SIDE] - _i, length, THICK}, 0xffffff);
    mockup_fill(&mockup, (Rect){80 - THICK + _i, 50 - THICK, THICK, length}, 0x999999);
    mockup_fill(&mockup, (Rect){80 - THICK, 50 - THICK + _i, length, THICK}, 0x999999);
    mockup_assert_grid(&mockup, mockup_read(&mockup), 2);
    mockup_close(&mockup);
}
END_TEST

/* JPEG spreads the yellow of a small 7 until none of it is strong enough to count as ink. */
START_TEST(a_washed_out_digit_is_no_blank_cell)
{
    Mockup mockup;
    mockup_open(&mockup,
                &(Look){"gnome-mines", "classic", "tiles-25.png", LOOKS[GNOME].wall, 0, 0});
    mockup_lay_out(&mockup, 8, 8, (Rect){50, 50, 25, 25}, 0);
    mockup_paint_rows(&mockup, "2FHH/F0HH");
    mockup_fill(&mockup, (Rect){75 + 8, 75 + 7, 9, 11},
                image_row(&mockup.frame, 87)[87] + 0x050300 - 16);
    Tile tile = mockup_read(&mockup)->tiles[8 + 1];
    ck_assert_msg(tile == 7 || tile == TILE_UNREADABLE, "%s", tile_name(tile));
    mockup_close(&mockup);
}
END_TEST

/* As Qt does: to the unscaled size and back, each time by the nearest pixel. */
static int rough_line(int line, float origin, float scale)
{
    float own = floorf((line + 0.5F) / scale) + 0.5F;
    return (int)((own - origin) * scale - 0.01F);
}

static void paint_roughly(Mockup *mockup, Tile tile, float x, float y, float scale)
{
    const Image *sample = &mockup->tiles[tile];
    int left = (int)lroundf(x * scale), top = (int)lroundf(y * scale), last = sample->width - 1;
    for (int row = top; row <= top + last + 1; row++)
        for (int column = left; column <= left + last + 1; column++)
            image_row(&mockup->frame, row)[column] = image_row(
                sample, clamp_int(rough_line(row, y, scale), 0,
                                  last))[clamp_int(rough_line(column, x, scale), 0, last)];
}

START_TEST(fine_print_is_read_at_a_fractional_scale)
{
    enum { SIDE = 11, PITCH = 17 };
    const float scale = _i % 2 ? 1.5F : 1.25F, left = 40.5F, top = _i < 2 ? 30 : 30.5F;
    Look look = {"kmines",
                 _i < 2 ? "green" : "graveyard-mayhem",
                 _i % 2 ? "fine-26.png" : "fine-21.png",
                 0x6090d0,
                 0,
                 0};
    Mockup mockup;
    mockup_open(&mockup, &look);
    mockup_fill(&mockup, (Rect){0, 0, WIDTH, HEIGHT}, look.wall);
    uint8_t tiles[SIDE * SIDE];
    for (int y = 0, cell = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++, cell++) {
            tiles[cell] = cell % 10 < 8 ? 1 + cell % 10 : TILE_FLAG + cell % 2;
            paint_roughly(&mockup, tiles[cell], left + x * PITCH, top + y * PITCH, scale);
        }
    const Reading *reading = mockup_read(&mockup);
    ck_assert_msg(reading->sight == SIGHT_PLAYING, "%s", reading->trouble);
    ck_assert_int_eq(position_size(&reading->position), SIDE * SIDE);
    ck_assert_mem_eq(reading->tiles, tiles, sizeof tiles);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_blotch_in_a_chequer_is_no_digit)
{
    Mockup mockup;
    mockup_open(&mockup, &(Look){"xbomb", "default", "tiles-48-fixed.png", 0xffffff, 0, 0});
    mockup_lay_out(&mockup, 8, 8, (Rect){50, 50, 48, 48}, 0);
    Rect cell = grid_cell(&mockup.grid, 3 * 8 + 3);
    mockup_fill(&mockup, (Rect){cell.x + 12, cell.y + 20, 6, 6}, 0xffffff);
    mockup_fill(&mockup, (Rect){cell.x + 24, cell.y + 20, 6, 6}, 0x4040f0);
    ck_assert_int_ge(mockup_read(&mockup)->tiles[3 * 8 + 3], TILE_COVERED);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_popup_from_side_to_side_does_not_split_the_board)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[GNOME]);
    mockup_lay_out(&mockup, 8, 16, (Rect){100, 20, 30, 30}, 0);
    mockup_fill(&mockup, (Rect){60, 20 + 7 * 30, 320, 3 * 30}, POPUP);
    const Reading *reading = mockup_read(&mockup);
    ck_assert_int_eq(reading->sight, SIGHT_UNREADABLE);
    mockup_assert_grid(&mockup, reading, 1);
    mockup_paint_rows(&mockup, "1X");
    ck_assert_int_eq(mockup_read(&mockup)->sight, SIGHT_LOST);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_blank_cell_amid_a_popup_is_not_believed)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[GNOME]);
    mockup_lay_out(&mockup, 12, 12, (Rect){100, 20, 30, 30}, 0);
    mockup_fill(&mockup, (Rect){100 + 4 * 30, 20 + 4 * 30, 4 * 30, 3 * 30}, POPUP);
    mockup_paint(&mockup, 5 * 12 + 7, TILE_COVERED);
    ck_assert_int_eq(mockup_read(&mockup)->tiles[5 * 12 + 7], TILE_UNREADABLE);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_board_cut_anywhere_is_never_a_smaller_one)
{
    enum { SMALLEST_CELL = 20 };
    Mockup mockup;
    mockup_open(&mockup,
                &(Look){"gnome-mines", "bgcolors", "tiles-20.png", LOOKS[GNOME].wall, 0, 0});
    for (int cut = 400; cut < 400 + SMALLEST_CELL; cut++) {
        mockup_lay_out(&mockup, 30, 16, (Rect){20, 20, SMALLEST_CELL, SMALLEST_CELL}, 0);
        mockup_fill(&mockup, (Rect){cut, 0, WIDTH - cut, HEIGHT}, LOOKS[GNOME].wall);
        Sight sight = mockup_read(&mockup)->sight;
        ck_assert_msg(sight == SIGHT_CLIPPED, "cut at %d: %s", cut, sight_name(sight));
    }
    mockup_lay_out(&mockup, 30, 16, (Rect){20, 20, SMALLEST_CELL, SMALLEST_CELL}, 0);
    ck_assert_int_eq(mockup_read(&mockup)->sight, SIGHT_PLAYING);
    mockup_close(&mockup);
}
END_TEST

START_TEST(a_picture_of_any_tiny_size_holds_no_board)
{
    Mockup mockup;
    mockup_open(&mockup, &LOOKS[GNOME]);
    mockup_lay_out(&mockup, 8, 8, (Rect){0, 0, 24, 24}, 0);
    for (int side = 1; side < 48; side += 3)
        for (int long_side = 0; long_side < 3; long_side++) {
            Rect part = {0, 0, long_side == 1 ? WIDTH : side, long_side == 2 ? HEIGHT : side};
            Image view = image_view(&mockup.frame, part);
            const Reading *reading = reader_read(mockup.reader, &view, NULL);
            ck_assert_msg(reading->sight == SIGHT_NO_BOARD, "%dx%d pixels are read as %dx%d cells",
                          part.width, part.height, reading->position.width,
                          reading->position.height);
        }
    mockup_close(&mockup);
}
END_TEST

UNIT_SUITE(reader)
{
    tcase_add_loop_test(tests, any_board_is_read_at_any_size_and_place, 0, LOOK_COUNT);
    tcase_add_test(tests, each_edge_of_an_uneven_pitch_is_found);
    tcase_add_test(tests, a_few_narrower_columns_of_zeros_are_not_evened_out);
    tcase_add_loop_test(tests, a_translucent_board_ends_at_its_frame_although_its_rim_is_blank, 0,
                        5);
    tcase_add_loop_test(tests, a_bevelled_frame_neither_hides_a_row_of_zeros_nor_adds_one, 0, 3);
    tcase_add_test(tests, a_washed_out_digit_is_no_blank_cell);
    tcase_add_loop_test(tests, fine_print_is_read_at_a_fractional_scale, 0, 4);
    tcase_add_test(tests, a_blotch_in_a_chequer_is_no_digit);
    tcase_add_test(tests, a_popup_from_side_to_side_does_not_split_the_board);
    tcase_add_test(tests, a_blank_cell_amid_a_popup_is_not_believed);
    tcase_add_test(tests, a_board_cut_anywhere_is_never_a_smaller_one);
    tcase_add_test(tests, a_picture_of_any_tiny_size_holds_no_board);
    tcase_add_loop_test(tests, a_board_with_bare_zeros_keeps_its_size, 0, 3);
}
