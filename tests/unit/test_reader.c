/* The reader on boards that are laid out from the shipped tiles: any size and place, covered in
 * part, clipped, and frame after frame. The real games are in tests/desktop/test_read_games.py. */
#include "unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "vision/reader.h"
#include "vision/resample.h"
#include "vision/sheets.h"
#include "vision/verdict.h"

typedef struct {
    const char *clone, *theme, *sheet;
    uint32_t wall;
    int smallest, largest; /* pitches to try */
} Look;

static const Look looks[] = {
    {"gnome-mines", "bgcolors", "tiles-32.png", 0xf6f5f4, 24, 48},
    {"winemine", "default", "tiles-16.png", 0x000000, 16, 40},
    {"gnome-mines", "default", "tiles-32.png", 0xf6f5f4, 24, 48},
    {"kmines", "green", "tiles-48.png", 0x6090d0, 24, 48},
    {"kmines", "graveyard-mayhem", "tiles-48.png", 0x203020, 24, 48},
    {"sgt-mines", "default", "tiles-48.png", 0xe6e6e6, 18, 48},
    {"xdemineur", "default", "tiles-21.png", 0xb3b3b3, 21, 48},
};
static const Look *const gnome = &looks[0], *const winemine = &looks[1];

enum { WIDTH = 640, HEIGHT = 520, POPUP = 0xf0e8c0 };

typedef struct {
    const Look *look;
    Profile profile;
    Reader *reader;
    Image tiles[TILE_UNREADABLE], frame;
    Grid grid;
} Scene;

static bool keep_first(void *context, int label, const Image *sample, Error *error)
{
    Image *tiles = context;
    return tiles[label].pixels || image_copy(&tiles[label], sample, error);
}

static void scene_open(Scene *scene, const Look *look)
{
    char path[128];
    Error error;
    Theme theme;
    *scene = (Scene){.look = look};
    snprintf(path, sizeof path, "templates/%s", look->clone);
    ck_assert_msg(profile_load(&scene->profile, unit_source_path(path), &error), "%s",
                  error.message);
    snprintf(path, sizeof path, "templates/%s/%s", look->clone, look->theme);
    ck_assert_msg(theme_load(&theme, unit_source_path(path), &error), "%s", error.message);
    for (int i = 0; i < theme.tiles.count; i++)
        if (strcmp(theme.tiles.sheets[i].file, look->sheet) == 0)
            ck_assert(sheets_read(&theme, &(SheetList){&theme.tiles.sheets[i], 1}, keep_first,
                                  scene->tiles, NULL));
    ck_assert(sheets_read(&theme, &theme.lost, keep_first, scene->tiles, NULL));
    theme_free(&theme);
    ck_assert(image_init(&scene->frame, WIDTH, HEIGHT, NULL));
    scene->reader = reader_new(&scene->profile, 1, &error);
    ck_assert_msg(scene->reader, "%s", error.message);
}

static void scene_close(Scene *scene)
{
    for (int tile = 0; tile < TILE_UNREADABLE; tile++)
        image_free(&scene->tiles[tile]);
    image_free(&scene->frame);
    reader_free(scene->reader);
    profile_free(&scene->profile);
}

static void fill(Scene *scene, Rect rect, uint32_t colour)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            image_row(&scene->frame, y)[x] = colour;
}

static void paint_cell(Scene *scene, int cell, Tile tile)
{
    Rect rect = grid_cell(&scene->grid, cell);
    const Image *sample = &scene->tiles[tile];
    Box whole = {0, 0, sample->width, sample->height};
    Colour colours[MAX_RESAMPLED_SIDE * MAX_RESAMPLED_SIDE];
    resample(sample, &(Resampling){whole, rect.width, rect.height, 1, whole, NULL}, colours);
    for (int i = 0; i < rect.width * rect.height; i++) {
        uint32_t pixel = 0;
        for (int c = 0; c < CHANNELS; c++)
            pixel |= (uint32_t)clamp_int((int)colours[i].channel[c], 0, 255) << (8 * c);
        image_row(&scene->frame, rect.y + i / rect.width)[rect.x + i % rect.width] = pixel;
    }
}

/* Clears the frame and paints a covered board, whose first `wider` columns get one more pixel. */
static void lay_out(Scene *scene, int columns, int rows, Rect first, int wider)
{
    Grid *grid = &scene->grid;
    grid->columns = columns;
    grid->rows = rows;
    for (int i = 0; i <= columns; i++)
        grid->x[i] = first.x + i * first.width + min_int(i, wider);
    for (int i = 0; i <= rows; i++)
        grid->y[i] = first.y + i * first.height;
    fill(scene, (Rect){0, 0, WIDTH, HEIGHT}, scene->look->wall);
    for (int cell = 0; cell < columns * rows; cell++)
        paint_cell(scene, cell, TILE_COVERED);
}

/* Rows such as "1F/H*" go into the top left corner. */
static void paint_rows(Scene *scene, const char *rows)
{
    static const char symbols[] = "012345678oHF?*X!";
    for (int x = 0, y = 0; *rows; rows++, x++)
        if (*rows == '/') {
            x = -1;
            y++;
        } else {
            paint_cell(scene, y * scene->grid.columns + x, strchr(symbols, *rows) - symbols);
        }
}

static const Reading *look_at(Scene *scene)
{
    const Reading *reading = reader_read(scene->reader, &scene->frame, NULL);
    ck_assert_ptr_nonnull(reading);
    return reading;
}

static void assert_grid(const Scene *scene, const Reading *reading, int slack)
{
    ck_assert_int_eq(reading->grid.columns, scene->grid.columns);
    ck_assert_int_eq(reading->grid.rows, scene->grid.rows);
    for (int i = 0; i <= scene->grid.columns; i++)
        ck_assert_int_le(abs(reading->grid.x[i] - scene->grid.x[i]), slack);
    for (int i = 0; i <= scene->grid.rows; i++)
        ck_assert_int_le(abs(reading->grid.y[i] - scene->grid.y[i]), slack);
}

START_TEST(any_board_is_read_at_any_size_and_place)
{
    enum { BOARDS = 4 };
    Scene scene;
    scene_open(&scene, &looks[_i]);
    reader_believe_zeros(scene.reader);
    Random random = random_seeded(1, _i);
    for (int board = 0; board < BOARDS; board++) {
        int pitch = scene.look->smallest +
                    random_below(&random, scene.look->largest - scene.look->smallest);
        int columns = 6 + random_below(&random, WIDTH / pitch - 6);
        int rows = 6 + random_below(&random, HEIGHT / pitch - 6);
        Rect first = {random_below(&random, WIDTH - columns * pitch),
                      random_below(&random, HEIGHT - rows * pitch), pitch, pitch};
        lay_out(&scene, columns, rows, first, 0);
        uint8_t tiles[WIDTH * HEIGHT / 256] = {0};
        for (int cell = 0; cell < columns * rows; cell++) {
            tiles[cell] = random_below(&random, TILE_QUESTION + 1);
            tiles[cell] = scene.tiles[tiles[cell]].pixels ? tiles[cell] : TILE_COVERED;
            paint_cell(&scene, cell, tiles[cell]);
        }
        const Reading *reading = look_at(&scene);
        ck_assert_msg(reading->sight == SIGHT_PLAYING, "pitch %d: %s", pitch, reading->trouble);
        ck_assert_str_eq(reading->theme, scene.look->theme);
        assert_grid(&scene, reading, 2);
        ck_assert_mem_eq(reading->tiles, tiles, columns * rows);
    }
    scene_close(&scene);
}
END_TEST

START_TEST(each_edge_of_an_uneven_pitch_is_found)
{
    Scene scene;
    scene_open(&scene, gnome);
    lay_out(&scene, 24, 10, (Rect){9, 40, 25, 25}, 12);
    assert_grid(&scene, look_at(&scene), 1);
    scene_close(&scene);
}
END_TEST

START_TEST(a_few_narrower_columns_of_zeros_are_not_evened_out)
{
    Scene scene;
    scene_open(&scene, &(Look){"gnome-mines", "default", "tiles-25.png", gnome->wall, 0, 0});
    for (int rows = 9; rows < 14; rows++) {
        lay_out(&scene, 24, rows, (Rect){9, 40, 24, 25}, 20);
        for (int cell = 0; cell < 24 * rows; cell++)
            paint_cell(&scene, cell, cell % 24 > 20 ? 0 : cell % 5 ? 1 + cell % 3 : TILE_MINE);
        const Reading *reading = look_at(&scene);
        assert_grid(&scene, reading, 2);
        for (int row = 0; row < rows; row++)
            ck_assert_int_eq(reading->tiles[row * 24 + 23], 0);
    }
    scene_close(&scene);
}
END_TEST

/* kmines' frame reaches a little into the cells, and its wall can be just the grey of a 0. */
START_TEST(a_translucent_board_ends_at_its_frame_although_its_rim_is_blank)
{
    enum { SIDE = 9, FRAME = 0x505050, THICK = 2 };
    const int pitch = 18 + 5 * _i, length = SIDE * pitch + THICK;
    Scene scene;
    scene_open(&scene, &(Look){"kmines", "default", "tiles-48.png", 0xb4b4b4, 0, 0});
    lay_out(&scene, SIDE, SIDE, (Rect){80, 60, pitch, pitch}, 0);
    paint_rows(&scene, "000000000/011111110/01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10/01HHHHH10/"
                       "011111110/000000000");
    for (int end = 0; end <= SIDE; end += SIDE) {
        fill(&scene, (Rect){scene.grid.x[end] - 1, 60 - 1, THICK, length}, FRAME);
        fill(&scene, (Rect){80 - 1, scene.grid.y[end] - 1, length, THICK}, FRAME);
    }
    assert_grid(&scene, look_at(&scene), 2);
    scene_close(&scene);
}
END_TEST

START_TEST(a_bevelled_frame_neither_hides_a_row_of_zeros_nor_adds_one)
{
    enum { SIDE = 9, THICK = 6 };
    const int pitch = 48, length = SIDE * pitch + 2 * THICK;
    Scene scene;
    scene_open(&scene, &looks[5]);
    lay_out(&scene, SIDE, SIDE, (Rect){80, 50, pitch, pitch}, 0);
    paint_rows(&scene, "000000000/232100000/FFF200000/HHH410000/HHHH10000/233210000/000000111/"
                       "0000001H1/0000001H1");
    fill(&scene, (Rect){scene.grid.x[SIDE] - _i, 50 - THICK, THICK, length}, 0xffffff);
    fill(&scene, (Rect){80 - THICK, scene.grid.y[SIDE] - _i, length, THICK}, 0xffffff);
    fill(&scene, (Rect){80 - THICK + _i, 50 - THICK, THICK, length}, 0x999999);
    fill(&scene, (Rect){80 - THICK, 50 - THICK + _i, length, THICK}, 0x999999);
    assert_grid(&scene, look_at(&scene), 2);
    scene_close(&scene);
}
END_TEST

/* JPEG spreads the yellow of a small 7 until none of it is strong enough to count as ink. */
START_TEST(a_washed_out_digit_is_no_blank_cell)
{
    Scene scene;
    scene_open(&scene, &(Look){"gnome-mines", "classic", "tiles-25.png", gnome->wall, 0, 0});
    lay_out(&scene, 8, 8, (Rect){50, 50, 25, 25}, 0);
    paint_rows(&scene, "2FHH/F0HH");
    fill(&scene, (Rect){75 + 8, 75 + 7, 9, 11}, image_row(&scene.frame, 87)[87] + 0x050300 - 16);
    Tile tile = look_at(&scene)->tiles[8 + 1];
    ck_assert_msg(tile == 7 || tile == TILE_UNREADABLE, "%s", tile_name(tile));
    scene_close(&scene);
}
END_TEST

/* As Qt does: to the unscaled size and back, each time by the nearest pixel. */
static int rough_line(int line, float origin, float scale)
{
    float own = floorf((line + 0.5F) / scale) + 0.5F;
    return (int)((own - origin) * scale - 0.01F);
}

static void paint_roughly(Scene *scene, Tile tile, float x, float y, float scale)
{
    const Image *sample = &scene->tiles[tile];
    int left = (int)lroundf(x * scale), top = (int)lroundf(y * scale), last = sample->width - 1;
    for (int row = top; row <= top + last + 1; row++)
        for (int column = left; column <= left + last + 1; column++)
            image_row(&scene->frame, row)[column] = image_row(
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
    Scene scene;
    scene_open(&scene, &look);
    fill(&scene, (Rect){0, 0, WIDTH, HEIGHT}, look.wall);
    uint8_t tiles[SIDE * SIDE];
    for (int y = 0, cell = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++, cell++) {
            tiles[cell] = cell % 10 < 8 ? 1 + cell % 10 : TILE_FLAG + cell % 2;
            paint_roughly(&scene, tiles[cell], left + x * PITCH, top + y * PITCH, scale);
        }
    const Reading *reading = look_at(&scene);
    ck_assert_msg(reading->sight == SIGHT_PLAYING, "%s", reading->trouble);
    ck_assert_int_eq(position_size(&reading->position), SIDE * SIDE);
    ck_assert_mem_eq(reading->tiles, tiles, sizeof tiles);
    scene_close(&scene);
}
END_TEST

START_TEST(a_blotch_in_a_chequer_is_no_digit)
{
    Scene scene;
    scene_open(&scene, &(Look){"xbomb", "default", "tiles-48-fixed.png", 0xffffff, 0, 0});
    lay_out(&scene, 8, 8, (Rect){50, 50, 48, 48}, 0);
    Rect cell = grid_cell(&scene.grid, 3 * 8 + 3);
    fill(&scene, (Rect){cell.x + 12, cell.y + 20, 6, 6}, 0xffffff);
    fill(&scene, (Rect){cell.x + 24, cell.y + 20, 6, 6}, 0x4040f0);
    ck_assert_int_ge(look_at(&scene)->tiles[3 * 8 + 3], TILE_COVERED);
    scene_close(&scene);
}
END_TEST

START_TEST(a_covered_cell_is_unreadable_until_it_shows_again)
{
    Scene scene;
    scene_open(&scene, winemine);
    lay_out(&scene, 16, 16, (Rect){30, 50, 16, 16}, 0);
    fill(&scene, grid_cell(&scene.grid, 3 * 16 + 5), 0); /* as black as an open cell's middle */
    const Reading *reading = look_at(&scene);
    ck_assert_int_eq(reading->sight, SIGHT_UNREADABLE);
    ck_assert_ptr_nonnull(strstr(reading->trouble, "cell 5,3 of"));
    ck_assert_float_eq(reading->confidence[3 * 16 + 5], 0);
    paint_cell(&scene, 3 * 16 + 5, TILE_FLAG);
    ck_assert_int_eq(look_at(&scene)->sight, SIGHT_PLAYING);
    scene_close(&scene);
}
END_TEST

START_TEST(a_popup_from_side_to_side_does_not_split_the_board)
{
    Scene scene;
    scene_open(&scene, gnome);
    lay_out(&scene, 8, 16, (Rect){100, 20, 30, 30}, 0);
    fill(&scene, (Rect){60, 20 + 7 * 30, 320, 3 * 30}, POPUP);
    const Reading *reading = look_at(&scene);
    ck_assert_int_eq(reading->sight, SIGHT_UNREADABLE);
    assert_grid(&scene, reading, 1);
    paint_rows(&scene, "1X");
    ck_assert_int_eq(look_at(&scene)->sight, SIGHT_LOST);
    scene_close(&scene);
}
END_TEST

START_TEST(a_blank_cell_amid_a_popup_is_not_believed)
{
    Scene scene;
    scene_open(&scene, gnome);
    lay_out(&scene, 12, 12, (Rect){100, 20, 30, 30}, 0);
    fill(&scene, (Rect){100 + 4 * 30, 20 + 4 * 30, 4 * 30, 3 * 30}, POPUP);
    paint_cell(&scene, 5 * 12 + 7, TILE_COVERED);
    ck_assert_int_eq(look_at(&scene)->tiles[5 * 12 + 7], TILE_UNREADABLE);
    scene_close(&scene);
}
END_TEST

START_TEST(a_board_cut_anywhere_is_never_a_smaller_one)
{
    enum { SMALLEST_CELL = 20 };
    Scene scene;
    scene_open(&scene, &(Look){"gnome-mines", "bgcolors", "tiles-20.png", gnome->wall, 0, 0});
    for (int cut = 400; cut < 400 + SMALLEST_CELL; cut++) {
        lay_out(&scene, 30, 16, (Rect){20, 20, SMALLEST_CELL, SMALLEST_CELL}, 0);
        fill(&scene, (Rect){cut, 0, WIDTH - cut, HEIGHT}, gnome->wall);
        Sight sight = look_at(&scene)->sight;
        ck_assert_msg(sight == SIGHT_CLIPPED, "cut at %d: %s", cut, sight_name(sight));
    }
    lay_out(&scene, 30, 16, (Rect){20, 20, SMALLEST_CELL, SMALLEST_CELL}, 0);
    ck_assert_int_eq(look_at(&scene)->sight, SIGHT_PLAYING);
    scene_close(&scene);
}
END_TEST

START_TEST(a_new_level_is_noticed_although_its_cells_lie_on_the_old_ones)
{
    Scene scene;
    scene_open(&scene, winemine);
    for (int turn = 0; turn < 4; turn++) {
        int columns = turn % 2 ? 30 : 16;
        lay_out(&scene, columns, 16, (Rect){320 - 8 * columns, 100, 16, 16}, 0);
        const Reading *reading = look_at(&scene);
        assert_grid(&scene, reading, 0);
        ck_assert_int_eq(reading->position.mines, turn % 2 ? 99 : 40);
        ck_assert_int_eq(reading->mines_source, MINES_FROM_LEVEL);
    }
    scene_close(&scene);
}
END_TEST

START_TEST(the_theme_of_a_fresh_board_is_settled_by_its_first_digits)
{
    Scene scene;
    scene_open(&scene, &looks[2]);
    lay_out(&scene, 8, 8, (Rect){50, 50, 32, 32}, 0);
    look_at(&scene);
    paint_rows(&scene, "1");
    ck_assert_str_eq(look_at(&scene)->theme, "default");
    scene_close(&scene);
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
    Scene scene;
    scene_open(&scene, winemine);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        lay_out(&scene, 9, 9, (Rect){50, 50, 16, 16}, 0);
        look_at(&scene);
        paint_rows(&scene, cases[i].rows);
        ck_assert_msg(look_at(&scene)->tiles[0] == cases[i].first, "%s", cases[i].rows);
    }
    scene_close(&scene);
}
END_TEST

START_TEST(a_win_needs_flags_only_where_the_profile_says_so)
{
    Scene scene;
    scene_open(&scene, winemine);
    lay_out(&scene, 9, 9, (Rect){50, 50, 16, 16}, 0);
    paint_rows(&scene, "HHHHHHHHH/H43333332/110000000/000000000/000000000/000000000/000000000/"
                       "000000000/000000000");
    ck_assert_int_eq(look_at(&scene)->sight, SIGHT_WON);
    scene.profile.win_needs_flags = true;
    ck_assert_int_eq(look_at(&scene)->sight, SIGHT_PLAYING);
    paint_rows(&scene, "FFFFFFFFF/F");
    ck_assert_int_eq(look_at(&scene)->sight, SIGHT_WON);
    paint_rows(&scene, "FFFFFFFFF/FF");
    ck_assert_int_eq(look_at(&scene)->sight, SIGHT_PLAYING);
    scene_close(&scene);
}
END_TEST

START_TEST(a_patch_of_zeros_is_no_won_game)
{
    Scene scene;
    scene_open(&scene, winemine);
    lay_out(&scene, 7, 3, (Rect){50, 50, 16, 16}, 0);
    paint_rows(&scene, "0000000/0000000/0000000");
    ck_assert_int_ne(look_at(&scene)->sight, SIGHT_WON);
    scene_close(&scene);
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
        Count count = {.found = true, .shows_total = true, .mines = mines, .left = mines};
        verdict_on_board(&(Evidence){&find, matches, count, false, false}, &TALLY_INIT, &reading);
        ck_assert_int_eq(reading.sight == SIGHT_CLIPPED, mines > COVERED);
    }
    position_free(&reading.position);
}
END_TEST

static bool keep_led(void *context, int label, const Image *sample, Error *error)
{
    return label >= GLYPH_SLASH || keep_first(context, label, sample, error);
}

static void paint_counter(Scene *scene, int left)
{
    Theme theme;
    Image digits[GLYPH_SLASH] = {0};
    ck_assert(theme_load(&theme, unit_source_path("templates/winemine/default"), NULL));
    ck_assert(sheets_read(&theme, &theme.glyphs, keep_led, digits, NULL));
    const CounterPlace *place = theme.counter_places.places;
    for (int i = place->digits - 1; i >= 0; i--, left /= 10)
        image_paste(&scene->frame, scene->grid.x[scene->grid.columns] + place->x + i * place->step,
                    scene->grid.y[0] + place->y, &digits[left % 10]);
    for (int i = 0; i < COUNT_OF(digits); i++)
        image_free(&digits[i]);
    theme_free(&theme);
}

START_TEST(a_frame_between_a_flag_and_its_counter_keeps_the_number_of_mines)
{
    Scene scene;
    scene_open(&scene, winemine);
    lay_out(&scene, 20, 20, (Rect){50, 50, 16, 16}, 0);
    ck_assert_int_eq(look_at(&scene)->position.mines, MINES_UNKNOWN);
    paint_counter(&scene, 107);
    paint_rows(&scene, "1");
    ck_assert_int_eq(look_at(&scene)->position.mines, 107);
    paint_counter(&scene, 106);
    ck_assert_int_eq(look_at(&scene)->position.mines, 107);
    paint_rows(&scene, "1F");
    ck_assert_int_eq(look_at(&scene)->position.mines, 107);
    scene_close(&scene);
}
END_TEST

START_TEST(a_counter_that_the_position_rules_out_is_not_believed)
{
    Scene scene;
    scene_open(&scene, winemine);
    lay_out(&scene, 10, 10, (Rect){50, 50, 16, 16}, 0);
    paint_rows(&scene, "HHHHHH/H8HH5H");
    paint_counter(&scene, 12);
    ck_assert_int_eq(look_at(&scene)->position.mines, MINES_UNKNOWN);
    paint_counter(&scene, 99);
    ck_assert_int_eq(look_at(&scene)->position.mines, MINES_UNKNOWN);
    paint_counter(&scene, 13);
    ck_assert_int_eq(look_at(&scene)->position.mines, 13);
    scene_close(&scene);
}
END_TEST

START_TEST(a_picture_of_any_tiny_size_holds_no_board)
{
    Scene scene;
    scene_open(&scene, gnome);
    lay_out(&scene, 8, 8, (Rect){0, 0, 24, 24}, 0);
    for (int side = 1; side < 48; side += 3)
        for (int long_side = 0; long_side < 3; long_side++) {
            Rect part = {0, 0, long_side == 1 ? WIDTH : side, long_side == 2 ? HEIGHT : side};
            Image view = image_view(&scene.frame, part);
            ck_assert_int_eq(reader_read(scene.reader, &view, NULL)->sight, SIGHT_NO_BOARD);
        }
    scene_close(&scene);
}
END_TEST

static bool is_set(void *flag)
{
    return *(bool *)flag;
}

START_TEST(an_interrupted_search_can_be_made_again)
{
    Scene scene;
    Error error;
    bool stop = true;
    scene_open(&scene, winemine);
    lay_out(&scene, 9, 9, (Rect){50, 50, 16, 16}, 0);
    reader_set_interrupt(scene.reader, is_set, &stop);
    ck_assert_ptr_null(reader_read(scene.reader, &scene.frame, &error));
    ck_assert_int_eq(error.kind, ERROR_STOPPED);
    stop = false;
    ck_assert_int_eq(look_at(&scene)->sight, SIGHT_PLAYING);
    scene_close(&scene);
}
END_TEST

UNIT_SUITE(reader)
{
    tcase_add_loop_test(tests, any_board_is_read_at_any_size_and_place, 0, COUNT_OF(looks));
    tcase_add_test(tests, each_edge_of_an_uneven_pitch_is_found);
    tcase_add_test(tests, a_few_narrower_columns_of_zeros_are_not_evened_out);
    tcase_add_loop_test(tests, a_translucent_board_ends_at_its_frame_although_its_rim_is_blank, 0,
                        5);
    tcase_add_loop_test(tests, a_bevelled_frame_neither_hides_a_row_of_zeros_nor_adds_one, 0, 3);
    tcase_add_test(tests, a_washed_out_digit_is_no_blank_cell);
    tcase_add_loop_test(tests, fine_print_is_read_at_a_fractional_scale, 0, 4);
    tcase_add_test(tests, a_blotch_in_a_chequer_is_no_digit);
    tcase_add_test(tests, a_covered_cell_is_unreadable_until_it_shows_again);
    tcase_add_test(tests, a_popup_from_side_to_side_does_not_split_the_board);
    tcase_add_test(tests, a_blank_cell_amid_a_popup_is_not_believed);
    tcase_add_test(tests, a_board_cut_anywhere_is_never_a_smaller_one);
    tcase_add_test(tests, a_new_level_is_noticed_although_its_cells_lie_on_the_old_ones);
    tcase_add_test(tests, the_theme_of_a_fresh_board_is_settled_by_its_first_digits);
    tcase_add_test(tests, a_zero_that_cannot_be_true_is_a_pressed_cell);
    tcase_add_test(tests, a_win_needs_flags_only_where_the_profile_says_so);
    tcase_add_test(tests, a_patch_of_zeros_is_no_won_game);
    tcase_add_test(tests, a_board_with_no_room_for_its_printed_total_is_not_whole);
    tcase_add_test(tests, a_frame_between_a_flag_and_its_counter_keeps_the_number_of_mines);
    tcase_add_test(tests, a_counter_that_the_position_rules_out_is_not_believed);
    tcase_add_test(tests, an_interrupted_search_can_be_made_again);
    tcase_add_test(tests, a_picture_of_any_tiny_size_holds_no_board);
}
