/* The game in front of the learner. */
#include "learn/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"

/* In seconds. */
static const double USUAL_QUIET = 0.04, FIRST_ANSWER = 0.6, LEAST_PATIENCE = 0.4;
static const double PER_CLICK = 0.02, RESTLESS = 3, BLOCKED_PATIENCE = 20;
enum { PATIENCE_IN_ANSWERS = 4 };

int table_size(const Table *table)
{
    return table->grid.columns * table->grid.rows;
}

double table_now(const Table *table)
{
    return driver_now(&table->driver);
}

Tile table_tile(const Table *table, int cell)
{
    return album_tile(table->album, table->board.looks[cell]);
}

static bool has_kept_size(const Table *table, Error *error)
{
    const Image *frame = table->driver.frame;
    return (frame->width == table->frame.width && frame->height == table->frame.height) ||
           FAIL(error, "the window changed its size");
}

/* A dialog that is drawn inside the window dims all of it, which no move in the game does. */
static bool is_dimmed(const void *context)
{
    enum { POINTS = 24 }; /* each way */
    const Table *table = context;
    const Image *frame = table->driver.frame;
    if (!table->board.looks || !has_kept_size(table, NULL))
        return false;
    Rect board = grid_bounds(&table->grid);
    int outside = 0, changed = 0;
    for (int i = 0; i < POINTS * POINTS; i++) {
        int x = (2 * (i % POINTS) + 1) * frame->width / (2 * POINTS);
        int y = (2 * (i / POINTS) + 1) * frame->height / (2 * POINTS);
        if (!rect_is_empty(rect_intersection(board, (Rect){x, y, 1, 1})))
            continue;
        outside++;
        changed += ((image_row(frame, y)[x] ^ image_row(&table->frame, y)[x]) & 0xffffff) != 0;
    }
    return outside > POINTS && 4 * changed > 3 * outside;
}

/* Notes whether a failure came from a screen that stayed blocked. */
static bool went_through(Table *table, ScreenStatus status, Error *error)
{
    table->blocked = status == SCREEN_BLOCKED;
    return status == SCREEN_DONE && has_kept_size(table, error);
}

bool table_open(Table *table, GameScreen *screen, Album *album, Error *error)
{
    static const Action dismiss = {.kind = ACTION_KEY, .key = DISMISS_KEY};
    *table = (Table){.driver = {screen, BLOCKED_PATIENCE, .clears_dialogs = true,
                                .shows_dialog = is_dimmed, .context = table, .dismiss = &dismiss},
                     .album = album,
                     .quiet = USUAL_QUIET,
                     .slowest = FIRST_ANSWER};
    return driver_grab(&table->driver, error) == SCREEN_DONE &&
           image_copy(&table->frame, table->driver.frame, error);
}

bool table_enlarge(Table *table, bool *grew, Error *error)
{
    const double redrawing = 0.7;
    GameScreen *screen = table->driver.screen;
    Album *album = table->album;
    if (!(*grew = screen->enlarge(screen)))
        return true;
    table_close(table);
    return screen->rest(screen, redrawing, error) != SCREEN_ENDED &&
           table_open(table, screen, album, error);
}

void table_close(Table *table)
{
    image_free(&table->frame);
    free(table->board.looks);
    table->board.looks = NULL;
}

static bool differ(const Image *a, const Image *b, Rect area)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint32_t *one = image_row(a, y) + area.x, *other = image_row(b, y) + area.x;
        uint32_t difference = 0;
        for (int x = 0; x < area.width; x++)
            difference |= one[x] ^ other[x];
        if (difference & 0xffffff)
            return true;
    }
    return false;
}

static bool has_changed(const Table *table, int cell)
{
    return differ(&table->frame, table->driver.frame,
                  album_focus(table->album, grid_cell(&table->grid, cell)));
}

static bool read_cell(Table *table, const Image *frame, int cell, Error *error)
{
    table->board.looks[cell] =
        album_find(table->album, frame, grid_cell(&table->grid, cell), error);
    return table->board.looks[cell] != NO_LOOK;
}

bool table_read_all(Table *table, const Image *frame, Error *error)
{
    free(table->board.looks);
    table->board =
        (LookBoard){table->grid.columns, table->grid.rows, calloc(table_size(table), sizeof(int))};
    if (!table->board.looks)
        return OUT_OF_MEMORY(error);
    for (int cell = 0; cell < table_size(table); cell++)
        if (!read_cell(table, frame, cell, error))
            return false;
    return true;
}

static bool accept_latest(Table *table, Error *error)
{
    table->changed = 0;
    for (int cell = 0; cell < table_size(table); cell++) {
        if (!has_changed(table, cell))
            continue;
        table->changed++;
        if (table->board.looks && !read_cell(table, table->driver.frame, cell, error))
            return false;
    }
    return image_copy(&table->frame, table->driver.frame, error);
}

/* What a wait is for, besides a board at rest. */
typedef struct {
    Table *table;
    const int *cells; /* all of these change; with none, any cell does */
    int count;
    double answered_at; /* 0 until they have */
} Expectation;

static bool is_met(const Expectation *expected)
{
    const Table *table = expected->table;
    for (int i = 0; i < expected->count; i++)
        if (!has_changed(table, expected->cells[i]))
            return false;
    return expected->count || differ(&table->frame, table->driver.frame, grid_bounds(&table->grid));
}

static Answer look_for_answer(void *context, Error *error)
{
    Expectation *expected = context;
    if (!has_kept_size(expected->table, error))
        return ANSWER_FAILED;
    if (!is_met(expected) && !expected->table->driver.dialog_met)
        expected->answered_at = 0;
    else if (!expected->answered_at)
        expected->answered_at = table_now(expected->table);
    return expected->answered_at ? ANSWER_SEEN : ANSWER_AWAITED;
}

/* `patience` is 0 when no change is expected. */
static bool await(Expectation expected, double patience, double quiet, Error *error)
{
    Table *table = expected.table;
    double start = table_now(table);
    Settling settling = {quiet,
                         RESTLESS,
                         grid_bounds(&table->grid),
                         .look_for_answer = look_for_answer,
                         .context = &expected,
                         .answer_seconds = patience};
    if (!went_through(table, driver_settle(&table->driver, &settling, error), error))
        return false;
    /* A slow answer is believed at once, and forgotten by degrees. */
    if (expected.answered_at && expected.count > 0 && !table->driver.dialog_met)
        table->slowest = fmax(expected.answered_at - start - (expected.count - 1) * PER_CLICK,
                              0.7 * table->slowest);
    return accept_latest(table, error);
}

static double patience(const Table *table)
{
    return LEAST_PATIENCE + PATIENCE_IN_ANSWERS * table->slowest;
}

bool table_rest(Table *table, double quiet, Error *error)
{
    return await((Expectation){.table = table}, 0, quiet, error);
}

static bool point_at(Table *table, int cell, MouseButton button, Error *error)
{
    return went_through(
        table, driver_click(&table->driver, grid_cell(&table->grid, cell), button, error), error);
}

bool table_park(Table *table, Error *error)
{
    table->driver.board = table->grid;
    return went_through(table, driver_park(&table->driver, error), error);
}

bool table_click(Table *table, const int *cells, int count, MouseButton button, Error *error)
{
    for (int i = 0; i < count && !table->driver.dialog_met; i++)
        if (!point_at(table, cells[i], button, error))
            return false;
    return table_park(table, error) &&
           await((Expectation){table, cells, count, 0}, patience(table) + count * PER_CLICK,
                 table->quiet, error);
}

bool table_act(Table *table, const Action *action, Error *error)
{
    Driver *driver = &table->driver;
    if (!driver_clear_dialogs(driver, error))
        return false;
    driver->screen->focus(driver->screen);
    if (!went_through(table, driver_act(driver, action, error), error))
        return false;
    driver->dialog_met = false;
    return table_park(table, error) &&
           await((Expectation){.table = table}, patience(table), table->quiet, error);
}

bool table_hover(Table *table, int cell, Tile tile, Error *error)
{
    int before = table->board.looks[cell];
    double quiet = 2 * table->quiet;
    if (!point_at(table, cell, BUTTON_NONE, error) || !table_rest(table, quiet, error))
        return false;
    int hovered = table->board.looks[cell];
    if (!table_park(table, error) || (hovered != before && !await((Expectation){table, &cell, 1, 0},
                                                                  patience(table), quiet, error)))
        return false;
    if (table->board.looks[cell] == before)
        album_name(table->album, hovered, tile);
    return true;
}
