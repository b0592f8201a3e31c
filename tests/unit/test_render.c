/* What must hold of the marks at every cell size, judged from the pixels. */
#include "unit.h"

#include <string.h>

#include "base/rect.h"
#include "base/util.h"
#include "explain/neighbours.h"
#include "render/caption.h"
#include "screen/overlay_window.h"

static const int sides[] = {12, 13, 16, 17, 21, 30, 35, 64};

/* 0,0 and 0,1 are mines; 0,2 is safe and 3,2 is too, under a flag. */
#define CERTAIN "H22H/H22F/H11F"
enum { MINE = 0, SAFE = 8, FLAGGED_MINE = 7, WRONG_FLAG = 11 };

typedef struct {
    Position position;
    Solver *solver;
    Proofs *proofs;
    Analysis analysis;
    Grid grid;
    Focus focus;
    Image picture;
} Easel;

static Scene scene_of(const Easel *easel)
{
    return (Scene){&easel->grid, &easel->position, &easel->analysis, &easel->focus};
}

static void set_up(Easel *easel, int mines, const char *rows, int side)
{
    *easel = (Easel){.position = unit_position(mines, rows), .focus.cell = NO_CELL};
    easel->solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST, .brisk = true}, NULL);
    easel->analysis = *solver_analyse(easel->solver, &easel->position, NULL);
    easel->proofs = proofs_find(&easel->position, &easel->analysis, NULL);
    easel->grid.columns = easel->position.width;
    easel->grid.rows = easel->position.height;
    for (int i = 0; i <= MAX_BOARD_SIDE; i++)
        easel->grid.x[i] = easel->grid.y[i] = i * side;
}

static void draw(Easel *easel)
{
    Rect board = grid_bounds(&easel->grid);
    Scene scene = scene_of(easel);
    image_free(&easel->picture);
    ck_assert(image_init(&easel->picture, board.width, board.height, NULL));
    cairo_t *cairo = render_begin(&easel->picture, CAIRO_FORMAT_ARGB32);
    render_advice(cairo, &scene);
    ck_assert(render_end(cairo, NULL));
}

static void tear_down(Easel *easel)
{
    image_free(&easel->picture);
    proofs_free(easel->proofs);
    solver_free(easel->solver);
    position_free(&easel->position);
}

/* A fingerprint of the shape in the middle of a cell; 0 when nothing is there. */
static uint64_t shape_in(const Easel *easel, int cell, int margin)
{
    Rect rect = grid_cell(&easel->grid, cell);
    uint64_t shape = 0;
    for (int y = margin; y < rect.height - margin; y++)
        for (int x = margin; x < rect.width - margin; x++)
            shape = 3 * shape +
                    overlay_pixel_is_solid(image_row(&easel->picture, rect.y + y)[rect.x + x]);
    return shape;
}

static void check_numbers_are_bare(const Easel *easel)
{
    int margin = grid_cell(&easel->grid, 0).width / 5;
    for (int cell = 0; cell < position_size(&easel->position); cell++)
        if (!cell_is_covered(easel->position.cells[cell]))
            ck_assert_msg(shape_in(easel, cell, margin) == 0, "cell %d is drawn over", cell);
}

START_TEST(marks_differ_in_shape_and_leave_the_numbers_bare)
{
    Easel easel;
    set_up(&easel, 4, CERTAIN, sides[_i]);
    draw(&easel);
    const int marked[] = {MINE, SAFE, FLAGGED_MINE, WRONG_FLAG};
    for (int i = 0; i < COUNT_OF(marked); i++) {
        ck_assert_uint_ne(shape_in(&easel, marked[i], 0), 0);
        for (int j = 0; j < i; j++)
            ck_assert_uint_ne(shape_in(&easel, marked[i], 0), shape_in(&easel, marked[j], 0));
    }
    check_numbers_are_bare(&easel);

    easel.focus = focus_on_cell(&easel.position, &easel.analysis, easel.proofs, SAFE);
    draw(&easel);
    ck_assert_uint_ne(shape_in(&easel, easel.focus.numbers.cells[0], 0), 0);
    check_numbers_are_bare(&easel);
    tear_down(&easel);
}
END_TEST

START_TEST(a_hint_marks_no_covered_cell)
{
    Easel easel;
    set_up(&easel, 4, CERTAIN, sides[_i]);
    easel.focus = focus_on_hint(&easel.position, &easel.analysis, easel.proofs);
    draw(&easel);
    for (int cell = 0; cell < position_size(&easel.position); cell++)
        if (cell_is_covered(easel.position.cells[cell]))
            ck_assert_uint_eq(shape_in(&easel, cell, 2), 0);
    ck_assert_uint_ne(shape_in(&easel, easel.focus.numbers.cells[0], 0), 0);
    tear_down(&easel);
}
END_TEST

START_TEST(risks_go_on_the_frontier_and_once_beyond_it)
{
    Easel easel;
    set_up(&easel, 6, "1HHHHHHHHH/HHHHHHHHHH/HHHHHHHHHH/HHHHHHHHHH/HHHHHHHHHH", sides[_i]);
    draw(&easel);
    uint32_t rows_beyond = 0;
    for (int cell = 1; cell < position_size(&easel.position); cell++) {
        bool marked = shape_in(&easel, cell, sides[_i] / 3) != 0;
        if (cell_on_frontier(&easel.position, cell) || cell == easel.analysis.move.cell)
            ck_assert(marked);
        else
            rows_beyond |= marked << cell / easel.position.width;
    }
    ck_assert_int_eq(__builtin_popcount(rows_beyond), 1);
    check_numbers_are_bare(&easel);

    Image exact = {0};
    ck_assert(image_copy(&exact, &easel.picture, NULL));
    easel.analysis.exact = false;
    draw(&easel);
    ck_assert(memcmp(exact.pixels, easel.picture.pixels, 4UL * exact.stride * exact.height) != 0);
    image_free(&exact);
    tear_down(&easel);
}
END_TEST

START_TEST(the_caption_stays_on_the_screen_and_off_its_cells)
{
    Easel easel;
    set_up(&easel, 2, "HHH/H21/H10", sides[_i]);
    easel.focus = focus_on_cell(&easel.position, &easel.analysis, easel.proofs, 0);
    Scene scene = scene_of(&easel);
    Rect board = grid_bounds(&easel.grid);
    for (int corner = 0; corner < 4; corner++) {
        Rect screen = {corner % 2 * (board.width - 800), corner / 2 * (board.height - 600), 800,
                       600};
        Rect card = caption_place(&scene, board, screen);
        ck_assert(!rect_is_empty(card) && rect_equal(rect_intersection(card, screen), card));
        ck_assert(rect_is_empty(rect_intersection(card, board)));
    }
    tear_down(&easel);
}
END_TEST

START_TEST(a_verdict_leaves_the_games_buttons_bare)
{
    Easel easel;
    set_up(&easel, 2, "HHH/H21/H10", 16);
    easel.focus = (Focus){.topic = TOPIC_VERDICT, .cell = NO_CELL, .reason.text = "Bad luck."};
    Scene scene = scene_of(&easel);
    Rect board = grid_bounds(&easel.grid);
    Rect game = {board.x, board.y - 100, board.width, board.height + 100};
    Rect card = caption_place(&scene, game, (Rect){game.x, game.y, 800, 600});
    ck_assert(rect_is_empty(rect_intersection(card, game)));
    tear_down(&easel);
}
END_TEST

UNIT_SUITE(render)
{
    tcase_add_test(tests, a_verdict_leaves_the_games_buttons_bare);
    tcase_add_loop_test(tests, marks_differ_in_shape_and_leave_the_numbers_bare, 0,
                        COUNT_OF(sides));
    tcase_add_loop_test(tests, a_hint_marks_no_covered_cell, 0, COUNT_OF(sides));
    tcase_add_loop_test(tests, risks_go_on_the_frontier_and_once_beyond_it, 0, COUNT_OF(sides));
    tcase_add_loop_test(tests, the_caption_stays_on_the_screen_and_off_its_cells, 0,
                        COUNT_OF(sides));
}
