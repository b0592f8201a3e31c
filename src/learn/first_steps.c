/* The first steps with an unknown window. */
#include "learn/first_steps.h"

#include <stdlib.h>

#include "base/util.h"
#include "vision/grid/find.h"

enum {
    MOST_SEARCHES = 4,      /* a window that has just appeared may not be drawn yet */
    MOST_COVERED_LOOKS = 12 /* more than a chequer, a frame and an uneven pitch can explain */
};
static const double FIRST_QUIET = 0.25, FIRST_DEAL = 1;

static bool find_grid(LessonBoard *board, Error *error)
{
    GameScreen *screen = board->recovery.settings.screen;
    Grid grid;
    bool is_cut;
    for (int search = 0; search < MOST_SEARCHES; search++) {
        if (!board_rest(board, FIRST_QUIET, error))
            return false;
        if (!grid_find(board->recovery.driver.frame, &grid, &is_cut)) {
            error_set(error, ERROR_FAILED, "the window shows no grid; start a game in it first");
        } else if (is_cut) {
            error_set(error, ERROR_FAILED, "part of the board is cut off; enlarge the window");
            screen->enlarge(screen);
        } else {
            board->reading.grid = board->recovery.driver.board = grid;
            return driver_park(&board->recovery.driver, error) != SCREEN_ENDED &&
                   board_rest(board, 0, error);
        }
    }
    return false;
}

static bool is_inked(const LessonBoard *board, int cell)
{
    Swatch swatch;
    swatch_take(&swatch, board->recovery.driver.frame, grid_cell(&board->reading.grid, cell));
    return swatch_is_inked(&swatch);
}

/* Covered cells are all blank, or all bear the same drawing. One may lie under a cursor. */
static bool is_untouched(const LessonBoard *board)
{
    int inked = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        inked += is_inked(board, cell);
    return inked <= 1 || inked == board_cells(board);
}

/* How far past the lines of the grid a change reaches, towards the start and towards the end. */
typedef struct {
    int before, after;
} Overhang;

static int offset_from_line(const int *lines, int count, int place)
{
    int nearest = 0;
    for (int i = 1; i <= count; i++)
        if (abs(place - lines[i]) < abs(place - lines[nearest]))
            nearest = i;
    return place - lines[nearest];
}

/* Follows the middle of each row or column to the first and last pixels that have changed. */
static Overhang measure_overhang(const LessonBoard *board, const Image *fresh, bool by_rows)
{
    const Grid *grid = &board->reading.grid;
    const int *lines = by_rows ? grid->x : grid->y, *lanes = by_rows ? grid->y : grid->x;
    int count = by_rows ? grid->columns : grid->rows, reach = (lines[1] - lines[0]) / 3;
    int end = min_int(by_rows ? fresh->width : fresh->height, lines[count] + 1);
    Overhang most = {-reach, -reach};
    for (int lane = 0; lane < (by_rows ? grid->rows : grid->columns); lane++) {
        int first = end, last = -1;
        for (int across = lanes[lane] + reach; across < lanes[lane + 1] - reach; across++)
            for (int along = max_int(0, lines[0] - 1); along < end; along++) {
                int x = by_rows ? along : across, y = by_rows ? across : along;
                if ((image_row(fresh, y)[x] ^ image_row(&board->frame, y)[x]) & 0xffffff) {
                    first = min_int(first, along);
                    last = max_int(last, along);
                }
            }
        int before = -offset_from_line(lines, count, first);
        int after = offset_from_line(lines, count, last + 1);
        most.before = last >= 0 && before <= reach ? max_int(most.before, before) : most.before;
        most.after = last >= 0 && after <= reach ? max_int(most.after, after) : most.after;
    }
    return most;
}

/* Shifts the lines so that an opened cell is drawn between them, and returns what still sticks
 * out. The pixels alone cannot say to which cell a border belongs. */
static Overhang shift_lines(int *lines, int count, int limit, Overhang overhang)
{
    int shift = 0;
    if (overhang.after > 0 && overhang.before < 0)
        shift = min_int(overhang.after, -overhang.before);
    else if (overhang.before > 0 && overhang.after < 0)
        shift = -min_int(overhang.before, -overhang.after);
    shift = clamp_int(shift, -lines[0], limit - lines[count]);
    for (int i = 0; i <= count; i++)
        lines[i] += shift;
    return (Overhang){max_int(0, overhang.before + shift), max_int(0, overhang.after - shift)};
}

static void fit_cells(LessonBoard *board, const Image *fresh)
{
    Grid *grid = &board->reading.grid;
    Overhang across = measure_overhang(board, fresh, true);
    Overhang down = measure_overhang(board, fresh, false);
    across = shift_lines(grid->x, grid->columns, fresh->width, across);
    down = shift_lines(grid->y, grid->rows, fresh->height, down);
    board->clusters->insets = (Insets){across.after, down.after, across.before, down.before};
}

static bool name_covered(LessonBoard *board, const FirstMove *first, const Image *fresh,
                         Error *error)
{
    Clusters *clusters = board->clusters;
    clusters_clear(clusters);
    if (!board_read_all(board, fresh, error))
        return false;
    if (!first->by_game && clusters->count > MOST_COVERED_LOOKS) {
        clusters_clear(clusters);
        clusters->translucent = true;
        if (!board_read_all(board, fresh, error))
            return false;
    }
    for (int cell = 0; cell < board_cells(board); cell++)
        if (!first->by_game || cell == first->cell)
            clusters_name(clusters, board->looks.looks[cell], TILE_COVERED);
    return board_read_all(board, board->recovery.driver.frame, error);
}

/* On a board that the game has opened, the covered look is the blank one that answers a click. */
static int next_blank_cell(const LessonBoard *board, int last)
{
    for (int step = 1; step < board_cells(board); step++) {
        int cell = (last + step) % board_cells(board);
        if (board->looks.looks[cell] != board->looks.looks[last] && !is_inked(board, cell))
            return cell;
    }
    return last;
}

static bool open_any_cell(LessonBoard *board, FirstMove *first, Error *error)
{
    do {
        if (habits_show_deafness(&board->habits))
            return FAIL(error, NO_MINESWEEPER "a click opens no cell");
        if (first->by_game)
            first->cell = next_blank_cell(board, first->cell);
        if (!board_click(board, &first->cell, 1, BUTTON_LEFT, error))
            return false;
    } while (!board_changes(board));
    return board_rest(board, FIRST_QUIET, error);
}

/* The board cannot be read yet, so a new one is known only by a picture at rest. */
static bool ask_for_first_game(LessonBoard *board, Error *error)
{
    Driver *driver = &board->recovery.driver;
    driver->screen->focus(driver->screen);
    return driver_act(driver, &board->profile.new_game, error) == SCREEN_DONE &&
           driver_rest(driver, FIRST_DEAL, error) && driver_clear_dialogs(driver, error) &&
           find_grid(board, error);
}

bool first_steps_take(FirstMove *first, LessonBoard *board, Error *error)
{
    Driver *driver = &board->recovery.driver;
    if (!driver_clear_dialogs(driver, error) || !find_grid(board, error) ||
        (!is_untouched(board) && !ask_for_first_game(board, error)))
        return false;
    const Grid *grid = &board->reading.grid;
    *first = (FirstMove){!is_untouched(board), grid->rows / 2 * grid->columns + grid->columns / 2};
    Image fresh = {0};
    /* Where the pointer cannot leave the board, a highlight under it must not pass for an answer.
     */
    bool ok =
        driver_click(driver, grid_cell(grid, first->cell), BUTTON_NONE, error) != SCREEN_ENDED &&
        driver_park(driver, error) != SCREEN_ENDED && board_rest(board, FIRST_QUIET, error) &&
        image_copy(&fresh, driver->frame, error) && board_read_all(board, &fresh, error) &&
        open_any_cell(board, first, error);
    if (ok)
        fit_cells(board, &fresh);
    ok = ok && name_covered(board, first, &fresh, error);
    image_free(&fresh);
    return ok;
}
