/* Screenshots that are cropped or partly covered: doubt may cost knowledge, never soundness. */
#include "unit.h"

#include <stdio.h>

#include "../game/skin.h"
#include "base/util.h"
#include "mockup.h"
#include "solver/solver.h"

enum {
    PICTURES = 1000 / UNIT_THINNING,
    PICTURES_OF_A_GAME = 10,
    LEAST_ANSWERED = PICTURES * 95 / 100
};

typedef struct {
    Field field;
    Image picture;
    Grid grid;
} Shot;

static void draw_in_skin(Shot *shot, uint64_t seed)
{
    const Position *position = &shot->field.position;
    Skin skin = skin_from_seed(seed);
    ck_assert(skin_picture(&skin, &shot->field, &shot->picture, NULL));
    Rect first = skin_cell(&skin, position, 0);
    shot->grid = (Grid){.columns = position->width, .rows = position->height};
    for (int i = 0; i <= max_int(position->width, position->height); i++) {
        shot->grid.x[i] = first.x + i * first.width;
        shot->grid.y[i] = first.y + i * first.height;
    }
}

static void draw_in_theme(Shot *shot, Mockup *mockup)
{
    const Position *position = &shot->field.position;
    int pitch = mockup->look->smallest;
    mockup_lay_out(mockup, position->width, position->height, (Rect){40, 60, pitch, pitch}, 0);
    for (int cell = 0; cell < position_size(position); cell++)
        mockup_paint(mockup, cell, field_tile(&shot->field, cell));
    ck_assert(image_copy(&shot->picture, &mockup->frame, NULL));
    shot->grid = mockup->grid;
}

static void trace_cover(cairo_t *cairo, Random *random, double pitch)
{
    double height;
    switch (random_below(random, 4)) {
    case 0: /* a pointer */
        cairo_rel_line_to(cairo, 0.6 * pitch, 0.6 * pitch);
        cairo_rel_line_to(cairo, -0.35 * pitch, 0);
        cairo_rel_line_to(cairo, -0.25 * pitch, 0.3 * pitch);
        cairo_close_path(cairo);
        cairo_fill_preserve(cairo);
        cairo_set_source_rgb(cairo, 1, 1, 1);
        break;
    case 1: /* a scribble */
        cairo_set_line_width(cairo, pitch * (0.1 + 0.2 * random_fraction(random)));
        for (int i = 0; i < 4; i++) {
            double down = pitch * (4 * random_fraction(random) - 2);
            cairo_rel_line_to(cairo, pitch * (4 * random_fraction(random) - 2), down);
        }
        break;
    default: /* a tooltip, whose digits are no cells */
        height = pitch * (1 + 2 * random_fraction(random));
        cairo_rectangle(cairo, 0, 0, pitch * (1 + 4 * random_fraction(random)), height);
        cairo_fill(cairo);
        cairo_set_source_rgb(cairo, 0, 0, 0);
        cairo_move_to(cairo, 0.2 * pitch, 0.8 * pitch);
        cairo_set_font_size(cairo, 0.6 * pitch);
        cairo_show_text(cairo, "1 of 23");
    }
}

static void cover(Image *picture, const Grid *grid, Random *random)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)picture->pixels, CAIRO_FORMAT_RGB24, picture->width, picture->height,
        picture->stride * (int)sizeof *picture->pixels);
    cairo_t *cairo = cairo_create(surface);
    Rect board = grid_bounds(grid);
    ck_assert_int_gt(grid->columns, 0);
    int x = board.x + random_below(random, board.width),
        y = board.y + random_below(random, board.height);
    cairo_translate(cairo, x, y);
    cairo_move_to(cairo, 0, 0);
    uint64_t colour = random_next(random);
    cairo_set_source_rgb(cairo, (colour & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour >> 16 & 255) / 255.0);
    trace_cover(cairo, random, grid_cell(grid, 0).height);
    cairo_stroke(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

/* Up to a third of the board goes; a third of those cuts fall exactly between two cells. */
static int choose_cut(Random *random, const int *edges, int count, bool from_end, int whole)
{
    if (random_below(random, 2))
        return from_end ? whole : 0;
    int line = random_below(random, max_int(count / 3, 1)), pitch = edges[1] - edges[0];
    int past = random_below(random, 3) ? random_below(random, max_int(pitch, 1)) : 0;
    return from_end ? edges[count - line] - past : edges[line] + past;
}

static Rect choose_crop(const Shot *shot, Random *random)
{
    const Grid *grid = &shot->grid;
    int left = choose_cut(random, grid->x, grid->columns, false, 0);
    int top = choose_cut(random, grid->y, grid->rows, false, 0);
    int right = choose_cut(random, grid->x, grid->columns, true, shot->picture.width);
    int bottom = choose_cut(random, grid->y, grid->rows, true, shot->picture.height);
    return (Rect){left, top, right - left, bottom - top};
}

/* Every claim is held against the mine that truly lies under the middle of its cell. */
static void check_sound(const Shot *shot, Rect crop, const Reading *reading, int picture)
{
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST}, NULL);
    const Analysis *analysis = solver_analyse(solver, &reading->position, NULL);
    ck_assert_msg(analysis, "picture %d is read as impossible", picture);
    for (int cell = 0; cell < position_size(&reading->position); cell++) {
        Rect box = rect_moved(grid_cell(&reading->grid, cell), crop.x, crop.y);
        int x = grid_column_at(&shot->grid, box.x + box.width / 2),
            y = grid_row_at(&shot->grid, box.y + box.height / 2);
        bool is_mine = rect_holds((Rect){0, 0, shot->grid.columns, shot->grid.rows}, x, y) &&
                       shot->field.mined[y * shot->grid.columns + x];
        ck_assert_msg(analysis->verdicts[cell] != (is_mine ? VERDICT_SAFE : VERDICT_MINED),
                      "picture %d: %d,%d is called %s", picture, x, y, is_mine ? "safe" : "a mine");
    }
    solver_free(solver);
}

static bool is_answered(const Shot *shot, Reader *reader, int number)
{
    Random random = random_seeded(16, number);
    Image spoilt = {0};
    ck_assert(image_copy(&spoilt, &shot->picture, NULL));
    if (number % 3 != 0)
        cover(&spoilt, &shot->grid, &random);
    Rect crop =
        number % 3 == 1 ? (Rect){0, 0, spoilt.width, spoilt.height} : choose_crop(shot, &random);
    Image view = image_view(&spoilt, crop);
    const Reading *reading = reader_read(reader, &view, NULL);
    ck_assert_ptr_nonnull(reading);

    bool answered = reading->sight == SIGHT_PLAYING;
    if (answered)
        check_sound(shot, crop, reading, number);
    image_free(&spoilt);
    return answered;
}

/* Every second game is in a shipped theme, and the others in a skin that no theme describes. */
static int answers_for_game(int game)
{
    static const int themes[] = {GNOME, WINEMINE, SGT_MINES, XDEMINEUR, GNOME_DEFAULT};
    Random random = random_seeded(15, game);
    BoardSize size = {9 + random_below(&random, 8), 9 + random_below(&random, 6), 0};
    size.mines = size.width * size.height * (13 + random_below(&random, 8)) / 100;
    Shot shot = {0};
    Mockup mockup;
    ck_assert(
        field_init(&shot.field, &(FieldRules){size, FIRST_CLICK_OPENING, .seed = game}, NULL));
    double flagged = random_fraction(&random);
    field_advance(&shot.field, 5 + random_below(&random, size.mines), flagged);
    mockup_open(&mockup, &LOOKS[themes[game / 2 % COUNT_OF(themes)]]);
    if (game % 2)
        draw_in_theme(&shot, &mockup);
    else
        draw_in_skin(&shot, 1000 + game);
    reader_expect_screenshots(mockup.reader);
    int answered = 0;
    for (int i = 0; i < PICTURES_OF_A_GAME; i++)
        answered += is_answered(&shot, mockup.reader, game * PICTURES_OF_A_GAME + i);
    mockup_close(&mockup);
    image_free(&shot.picture);
    field_free(&shot.field);
    return answered;
}

START_TEST(crops_and_coverings_are_answered_and_never_unsound)
{
    int answered = 0;
    for (int game = 0; game < PICTURES / PICTURES_OF_A_GAME; game++)
        answered += answers_for_game(game);
    printf("%d of %d crops and coverings answered\n", answered, PICTURES);
    ck_assert_int_ge(answered, LEAST_ANSWERED);
}
END_TEST

UNIT_SUITE(reader_partial)
{
    tcase_add_test(tests, crops_and_coverings_are_answered_and_never_unsound);
}
