/* Reads a board by its clusters, and clicks it through the driver. */
#include "learn/lesson_board.h"

#include <stdlib.h>
#include <string.h>

#include "driver/care.h"
#include "driver/restart.h"

/* In seconds. */
static const double FIRST_ANSWER = 0.3, LEAST_PATIENCE = 0.4, PER_CLICK = 0.02;
static const double LONGEST_HOLD_UP = 20, RESTART = 8, RESTART_IN_PLAY = 1.5;
enum { PATIENCE_IN_ANSWERS = 4, COLOUR = 0xffffff };

int board_cells(const LessonBoard *board)
{
    return board->reading.grid.columns * board->reading.grid.rows;
}

Tile board_tile(const LessonBoard *board, int cell)
{
    return clusters_tile(board->clusters, board->looks.looks[cell]);
}

/* A highlight that comes or goes is no change. */
static bool has_changed(const LessonBoard *board, int cell)
{
    int before = board->before[cell];
    return board->looks.looks[cell] != before &&
           (board_tile(board, cell) != TILE_COVERED ||
            clusters_tile(board->clusters, before) != TILE_COVERED);
}

int board_changes(const LessonBoard *board)
{
    int changes = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        changes += has_changed(board, cell);
    return changes;
}

bool board_has_dialog(const LessonBoard *board)
{
    return driver_has_dialog(&board->recovery.driver);
}

static int count_differences(const Image *a, const Image *b, Rect area, int step)
{
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y += step)
        for (int x = area.x; x < area.x + area.width; x += step)
            count += ((image_row(a, y)[x] ^ image_row(b, y)[x]) & COLOUR) != 0;
    return count;
}

/* A dialog that is drawn inside the window dims all of it, which no move in the game does. */
static bool is_dimmed(const LessonBoard *board, const Image *frame)
{
    const int step = 3;
    Rect above = {0, 0, frame->width, board->reading.grid.y[0]};
    Rect inside = grid_bounds(&board->reading.grid);
    return above.height > 2 * step &&
           4 * step * step * count_differences(frame, &board->frame, above, step) >
               3 * above.width * above.height &&
           4 * step * step * count_differences(frame, &board->frame, inside, step) >
               3 * inside.width * inside.height;
}

static bool read_cells(LessonBoard *board, const Image *frame, bool all, Error *error)
{
    Reading *reading = &board->reading;
    reading->sight = SIGHT_PLAYING;
    for (int cell = 0; cell < board_cells(board); cell++) {
        Rect box = grid_cell(&reading->grid, cell);
        if ((all || count_differences(frame, &board->frame, box, 1)) &&
            (board->looks.looks[cell] = clusters_find(board->clusters, frame, box, error)) ==
                NO_LOOK)
            return false;
        reading->tiles[cell] = board_tile(board, cell);
        reading->sight = tile_means_loss(reading->tiles[cell]) ? SIGHT_LOST : reading->sight;
    }
    return image_copy(&board->frame, frame, error);
}

static const Reading *read_frame(void *reader, const Image *frame, Error *error)
{
    LessonBoard *board = reader;
    if (!board->looks.looks)
        return &board->reading;
    if (frame->width != board->frame.width || frame->height != board->frame.height) {
        error_set(error, ERROR_FAILED, "the window changed its size");
        return NULL;
    }
    board->reading.sight = SIGHT_DIALOG;
    return is_dimmed(board, frame) || read_cells(board, frame, false, error) ? &board->reading
                                                                             : NULL;
}

void board_open(LessonBoard *board, GameScreen *screen, Clusters *clusters, Action new_game)
{
    *board = (LessonBoard){.profile = {.new_game = new_game,
                                       .dismiss = {ACTION_KEY, .key = DISMISS_KEY},
                                       .careful = true},
                           .clusters = clusters,
                           .reading = {SIGHT_UNREADABLE, "a dialog of the game will not close",
                                       .profile = &board->profile},
                           .slowest = FIRST_ANSWER};
    recovery_init(&board->recovery,
                  &(RecoverySettings){screen, read_frame, board, .patience = LONGEST_HOLD_UP});
    board->recovery.quiet = USUAL_QUIET_SECONDS;
}

void board_close(LessonBoard *board)
{
    image_free(&board->frame);
    position_free(&board->reading.position);
    free(board->reading.tiles);
    free(board->looks.looks);
    free(board->before);
}

bool board_read_all(LessonBoard *board, const Image *frame, Error *error)
{
    Reading *reading = &board->reading;
    int columns = reading->grid.columns, rows = reading->grid.rows, cells = columns * rows;
    if (!board->looks.looks) {
        board->looks = (LookBoard){columns, rows, calloc(cells, sizeof(int))};
        board->before = calloc(cells, sizeof(int));
        reading->tiles = calloc(cells, 1);
        if (!board->looks.looks || !board->before || !reading->tiles ||
            !position_init(&reading->position, columns, rows, MINES_UNKNOWN, error))
            return OUT_OF_MEMORY(error);
    }
    return read_cells(board, frame, true, error);
}

bool board_rest(LessonBoard *board, double quiet, Error *error)
{
    Recovery *recovery = &board->recovery;
    double usual = recovery->quiet;
    recovery->quiet = fmax(quiet, usual);
    recovery->stale = true;
    recovery_progress(recovery);
    bool seen;
    while ((seen = recovery_glance(recovery, error)) && !recovery->reading &&
           (seen = recovery_hold_up(recovery, error)))
        continue;
    recovery->quiet = usual;
    return seen;
}

static bool press(LessonBoard *board, int cell, MouseButton button, Error *error)
{
    Recovery *recovery = &board->recovery;
    recovery_progress(recovery);
    for (;;) {
        ScreenStatus status =
            driver_click(&recovery->driver, grid_cell(&board->reading.grid, cell), button, error);
        if (status != SCREEN_BLOCKED || board_has_dialog(board))
            return status != SCREEN_ENDED;
        if (!driver_rest(&recovery->driver, USUAL_QUIET_SECONDS, error) ||
            !recovery_wait(recovery, 0, error) || !recovery_glance(recovery, error))
            return false;
    }
}

static int count_unchanged(const LessonBoard *board, const int *cells, int count)
{
    int unchanged = 0;
    for (int i = 0; i < count; i++)
        unchanged += !has_changed(board, cells[i]);
    return unchanged;
}

/* A slow answer is believed at once, and forgotten by degrees. */
static bool await_answers(LessonBoard *board, const int *cells, int count, Error *error)
{
    Recovery *recovery = &board->recovery;
    double start = driver_now(&recovery->driver);
    double patience = LEAST_PATIENCE + PATIENCE_IN_ANSWERS * board->slowest + count * PER_CLICK;
    for (double waited = 0; waited < patience && !board_has_dialog(board);) {
        if (!recovery_wait(recovery, USUAL_QUIET_SECONDS, error) ||
            !recovery_glance(recovery, error))
            return false;
        waited = driver_now(&recovery->driver) - start;
        if (count_unchanged(board, cells, count) == 0) {
            board->slowest = fmax(waited - count * PER_CLICK, 0.7 * board->slowest);
            break;
        }
    }
    return true;
}

bool board_click(LessonBoard *board, const int *cells, int count, MouseButton button, Error *error)
{
    memcpy(board->before, board->looks.looks, board_cells(board) * sizeof *board->before);
    if (button == BUTTON_NONE)
        return press(board, cells[0], button, error) &&
               board_rest(board, 2 * USUAL_QUIET_SECONDS, error);
    count = board->habits.one_at_a_time ? 1 : count;
    for (int i = 0; i < count && !board_has_dialog(board); i++)
        if (!press(board, cells[i], button, error))
            return false;
    if (!await_answers(board, cells, count, error) ||
        driver_park(&board->recovery.driver, error) == SCREEN_ENDED || !board_rest(board, 0, error))
        return false;
    /* Later, silence more likely means that the game is over. */
    int missed = count_unchanged(board, cells, count);
    if (button == BUTTON_LEFT && (missed < count || !board->habits.has_answered))
        habits_note_opening(&board->habits, count, missed);
    board->recovery.settings.screen->press_seconds = board->habits.press_seconds;
    return true;
}

/* The key is pressed sparingly, since with no dialog it may leave the game. */
bool board_clear_dialogs(LessonBoard *board, Error *error)
{
    Recovery *recovery = &board->recovery;
    if (!driver_clear_dialogs(&recovery->driver, error) || !board_rest(board, 0, error))
        return false;
    for (double closed_at = -INFINITY; board_has_dialog(board);) {
        double now = driver_now(&recovery->driver);
        if (now > closed_at + RESTART) {
            closed_at = now;
            driver_close_dialog(&recovery->driver);
        }
        error_set(error, ERROR_FAILED, "a dialog of the game will not close");
        if (!recovery_wait(recovery, USUAL_QUIET_SECONDS, error) ||
            !recovery_glance(recovery, error))
            return false;
    }
    return true;
}

bool board_restart(LessonBoard *board, bool in_mid_game, Error *error)
{
    Recovery *recovery = &board->recovery;
    recovery->settings.screen->focus(recovery->settings.screen);
    recovery->settings.patience =
        (in_mid_game ? RESTART_IN_PLAY : RESTART) + PATIENCE_IN_ANSWERS * board->slowest;
    bool restarted = restart_game(recovery, &board->profile, in_mid_game, error);
    recovery->settings.patience = LONGEST_HOLD_UP;
    return restarted &&
           (board->profile.new_game.kind == ACTION_KEY ||
            (driver_park(&recovery->driver, error) != SCREEN_ENDED && board_rest(board, 0, error)));
}
