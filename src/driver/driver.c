/* The loops round the screen's single attempts. */
#include "driver/driver.h"

#include <math.h>

#include "base/util.h"

#define RETRY_SECONDS 0.03
#define CLOSING_SECONDS 0.15
#define LONGEST_CLOSING_SECONDS 20.0

enum { PARKING_DISTANCE = 3, COLOUR_BITS = 0xffffff, HUNDREDTHS = 100, CELLS_TO_A_NEAR_BUTTON = 4 };

double driver_now(const Driver *driver)
{
    return driver->screen->seconds(driver->screen);
}

bool driver_rest(const Driver *driver, double seconds, Error *error)
{
    return driver->screen->rest(driver->screen, seconds, error) != SCREEN_ENDED;
}

bool driver_wait(const Driver *driver, double seconds, bool *changed, Error *error)
{
    return driver->screen->wait(driver->screen, seconds, changed, error) != SCREEN_ENDED;
}

static int pixel_by_board(Offset offset, const int *lines, int cells)
{
    int length = lines[cells] - lines[0];
    return lines[0] + length * offset.percent / HUNDREDTHS +
           (int)lround((double)offset.pixels * length / cells / HUNDREDTHS);
}

/* From the nearest of the board's start, middle and end, which holds on a board of another size. */
static bool offset_by_board(Offset *offset, const int *lines, int cells)
{
    double at = (double)(offset->pixels - lines[0]) * cells / (lines[cells] - lines[0]);
    int halves = clamp_int((int)lround(2 * at / cells), 0, 2);
    bool was_in_pixels = offset->percent == 0;
    *offset =
        (Offset){halves * HUNDREDTHS / 2, (int)lround((at - halves * cells / 2.0) * HUNDREDTHS)};
    return was_in_pixels && at >= -CELLS_TO_A_NEAR_BUTTON && at <= cells + CELLS_TO_A_NEAR_BUTTON;
}

Action driver_tie_to_board(const Driver *driver, Action action)
{
    const Grid *board = &driver->board;
    Action tied = {ACTION_CLICK_BY_BOARD, .x = action.x, .y = action.y};
    return action.kind == ACTION_CLICK && offset_by_board(&tied.x, board->x, board->columns) &&
                   offset_by_board(&tied.y, board->y, board->rows)
               ? tied
               : action;
}

static ScreenStatus act_once(const Driver *driver, const Action *action, Error *error)
{
    GameScreen *screen = driver->screen;
    if (action->kind == ACTION_KEY)
        return screen->key(screen, action->key, error);
    const Grid *board = &driver->board;
    if (action->kind == ACTION_CLICK_BY_BOARD)
        return board->columns == 0
                   ? screen_blocked(error, "the button lies by the board, and no board is in view")
                   : screen->click(screen, pixel_by_board(action->x, board->x, board->columns),
                                   pixel_by_board(action->y, board->y, board->rows), BUTTON_LEFT,
                                   error);
    if (action->kind == ACTION_CLICK)
        return screen->click(screen, offset_pixel(action->x, driver->frame->width),
                             offset_pixel(action->y, driver->frame->height), BUTTON_LEFT, error);
    return SCREEN_DONE;
}

static bool shows_drawn_dialog(const Driver *driver)
{
    return driver->shows_dialog && driver->shows_dialog(driver->context);
}

bool driver_has_dialog(const Driver *driver)
{
    return driver->screen->has_dialog(driver->screen) || shows_drawn_dialog(driver);
}

void driver_close_dialog(Driver *driver)
{
    driver->dialog_met = true;
    if (driver->screen->has_dialog(driver->screen)) {
        driver->screen->close_dialog(driver->screen);
    } else if (shows_drawn_dialog(driver)) {
        driver->drawn_dialog_met = true;
        act_once(driver, driver->dismiss, NULL);
    }
}

bool driver_clear_dialogs(Driver *driver, Error *error)
{
    for (double start = driver_now(driver); driver->screen->has_dialog(driver->screen);) {
        if (driver_now(driver) - start > LONGEST_CLOSING_SECONDS)
            return FAIL(error, "the game shows a dialog that does not close");
        driver_close_dialog(driver);
        if (!driver_rest(driver, CLOSING_SECONDS, error))
            return false;
    }
    return true;
}

/* Whether to try again, after a pause, what the screen would not do. If not, `status` stands. */
static bool outwait(Driver *driver, ScreenStatus *status, double since, Error *error)
{
    if (*status != SCREEN_BLOCKED || driver_now(driver) - since >= driver->patience)
        return false;
    if ((driver->clears_dialogs && !driver_clear_dialogs(driver, error)) ||
        !driver_rest(driver, RETRY_SECONDS, error))
        *status = SCREEN_ENDED;
    return *status == SCREEN_BLOCKED;
}

static ScreenStatus grab_as_it_is(Driver *driver, Error *error)
{
    double start = driver_now(driver);
    if (driver->clears_dialogs && !driver_clear_dialogs(driver, error))
        return SCREEN_ENDED;
    ScreenStatus status;
    do
        status = driver->screen->grab(driver->screen, &driver->frame, error);
    while (outwait(driver, &status, start, error));
    return status;
}

/* What only looks like a dialog may be a flash, which passes, or a new colour, which stays. */
ScreenStatus driver_grab(Driver *driver, Error *error)
{
    const double flash = 0.6, between_keys = 1, longest = 4;
    double start = driver_now(driver), dismiss_at = start + flash;
    ScreenStatus status;
    while ((status = grab_as_it_is(driver, error)) == SCREEN_DONE && driver->clears_dialogs &&
           shows_drawn_dialog(driver) && driver_now(driver) < start + longest) {
        if (driver_now(driver) >= dismiss_at) {
            dismiss_at = driver_now(driver) + between_keys;
            driver_close_dialog(driver);
        }
        if (!driver_rest(driver, RETRY_SECONDS, error))
            return SCREEN_ENDED;
    }
    return status;
}

uint64_t driver_fingerprint(const Driver *driver, Rect area)
{
    const Image *frame = driver->frame;
    Rect whole = {0, 0, frame->width, frame->height};
    area = rect_is_empty(area) ? whole : rect_intersection(area, whole);
    uint64_t sum = (uint64_t)frame->width;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            sum = sum * 31 + (image_row(frame, y)[x] & COLOUR_BITS);
    return sum;
}

ScreenStatus driver_settle(Driver *driver, const Settling *settling, Error *error)
{
    double start = driver_now(driver), drawn_at = start, due = start + settling->answer_seconds;
    uint64_t last = 0;
    for (bool changed = true; changed || !settling->trusts_reports;) {
        ScreenStatus status = driver_grab(driver, error);
        if (status != SCREEN_DONE)
            return status;
        Answer answer = settling->look_for_answer
                            ? settling->look_for_answer(settling->context, error)
                            : ANSWER_SEEN;
        if (answer == ANSWER_FAILED)
            return SCREEN_ENDED;
        uint64_t print =
            settling->trusts_reports ? last + 1 : driver_fingerprint(driver, settling->area);
        double now = driver_now(driver);
        drawn_at = print == last ? drawn_at : now;
        last = print;
        double until = fmax(drawn_at + settling->quiet, answer == ANSWER_SEEN ? 0 : due);
        if (now >= until || now >= due + settling->longest)
            break;
        if (!driver_wait(driver, until - now, &changed, error))
            return SCREEN_ENDED;
    }
    return SCREEN_DONE;
}

ScreenStatus driver_click(Driver *driver, Rect cell, MouseButton button, Error *error)
{
    GameScreen *screen = driver->screen;
    for (double start = driver_now(driver);;) {
        ScreenStatus status =
            screen->click(screen, cell.x + cell.width / 2, cell.y + cell.height / 2, button, error);
        if (!outwait(driver, &status, start, error) ||
            (status = driver_grab(driver, error)) != SCREEN_DONE)
            return status;
        if (driver->dialog_met && button != BUTTON_NONE)
            return SCREEN_DONE;
    }
}

bool driver_glide(const Driver *driver, Rect cell, double seconds, Error *error)
{
    return driver->screen->glide(driver->screen, cell.x + cell.width / 2, cell.y + cell.height / 2,
                                 seconds, error) != SCREEN_ENDED;
}

/* Empty if there is none. */
static Rect parking_spot(const Driver *driver)
{
    if (driver->board.columns == 0)
        return (Rect){0};
    Rect box = grid_bounds(&driver->board),
         spot = {box.x + box.width / 2, box.y + box.height / 2, 1, 1};
    /* Where no lines show, the grid may be off by a part of a cell. */
    Rect cell = grid_cell(&driver->board, 0);
    if (box.x >= PARKING_DISTANCE)
        spot.x = max_int(0, box.x - cell.width / 2);
    else if (box.y >= PARKING_DISTANCE)
        spot.y = max_int(0, box.y - cell.height / 2);
    else if (box.y + box.height + PARKING_DISTANCE < driver->frame->height)
        spot.y = box.y + box.height + PARKING_DISTANCE;
    else if (box.x + box.width + PARKING_DISTANCE < driver->frame->width)
        spot.x = box.x + box.width + PARKING_DISTANCE;
    else
        return (Rect){0};
    return spot;
}

bool driver_can_park(const Driver *driver)
{
    return !rect_is_empty(parking_spot(driver));
}

ScreenStatus driver_park(Driver *driver, Error *error)
{
    return driver_can_park(driver) ? driver_click(driver, parking_spot(driver), BUTTON_NONE, error)
                                   : SCREEN_DONE;
}

ScreenStatus driver_act(Driver *driver, const Action *action, Error *error)
{
    for (double start = driver_now(driver);;) {
        ScreenStatus status = act_once(driver, action, error);
        if (!outwait(driver, &status, start, error) ||
            (status = driver_grab(driver, error)) != SCREEN_DONE)
            return status;
    }
}
