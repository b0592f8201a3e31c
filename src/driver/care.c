/* The extra looks and waits of careful play. */
#include "driver/care.h"

/* A page goes on moving for a while after it was scrolled or zoomed. */
#define SECONDS_AFTER_USER 0.4
/* An end is believed once it has stood this long; longer if the board has only vanished. */
#define END_SECONDS 0.3
#define VANISHED_SECONDS 1.5
#define MENU_SECONDS 0.3

enum { MOST_MENU_CLOSINGS = 4 };

static double now(const Care *care)
{
    return driver_now(&care->recovery->driver);
}

static GameScreen *screen_of(const Care *care)
{
    return care->recovery->settings.screen;
}

static CareVerdict look_again_if(bool well)
{
    return well ? CARE_LOOK_AGAIN : CARE_FAILED;
}

void care_begin_game(Care *care)
{
    recovery_release_anchor(care->recovery);
    *care = (Care){
        care->recovery,          care->tracker,
        care->planned,           care->habits,
        .unread_guess = NO_CELL, .user_inputs = screen_of(care)->user_inputs(screen_of(care))};
}

/* A menu can be slow to open. But what stays in the way is none, and must keep the focus. */
static void close_any_menu(Care *care)
{
    if (!care->menu_may_show || care->menu_closings >= MOST_MENU_CLOSINGS ||
        now(care) < care->menu_closed_at + care->menu_closings * MENU_SECONDS ||
        screen_of(care)->has_dialog(screen_of(care)))
        return;
    screen_of(care)->close_menu(screen_of(care));
    care->menu_closings++;
    care->menu_closed_at = now(care);
}

CareVerdict care_park(Care *care, Error *error)
{
    if (care->parked)
        return CARE_PROCEED;
    if (care->habits.has_menu)
        close_any_menu(care);
    care->parked = care->recovery->stale = true;
    return look_again_if(driver_park(&care->recovery->driver, error) != SCREEN_ENDED);
}

static CareVerdict wait_out_user(Care *care, Error *error)
{
    int inputs = screen_of(care)->user_inputs(screen_of(care));
    if (inputs == care->user_inputs)
        return CARE_PROCEED;
    care->user_inputs = inputs;
    care->disturbed = care->recovery->stale = true;
    care->parked = false;
    recovery_release_anchor(care->recovery);
    return look_again_if(driver_rest(&care->recovery->driver, SECONDS_AFTER_USER, error));
}

/* Whatever grid is read now, it shows no mine, and a number where we clicked. */
static bool last_click_was_safe(const Care *care)
{
    const Reading *reading = care->recovery->reading;
    Rect aim = care->last_aim;
    bool is_number = false;
    for (int cell = 0; reading->sight <= SIGHT_CLIPPED && cell < position_size(&reading->position);
         cell++) {
        Rect middle = {aim.x + aim.width / 2, aim.y + aim.height / 2, 1, 1};
        if (tile_means_loss(reading->tiles[cell]))
            return false;
        is_number |= reading->tiles[cell] <= TILE_OPEN_UNKNOWN &&
                     !rect_is_empty(rect_intersection(middle, grid_cell(&reading->grid, cell)));
    }
    return is_number;
}

static GameEnd judge(const Care *care, bool is_same_board)
{
    bool has_dialog = screen_of(care)->has_dialog(screen_of(care));
    GameEnd end = game_end_judge(care->tracker, care->planned, care->recovery->reading, has_dialog);
    if (care->cleared)
        return end != END_NOT_SEEN || !is_same_board ? END_WON : END_NOT_SEEN;
    if (!is_same_board && (care->disturbed || (end == END_LOST && last_click_was_safe(care))))
        return END_NOT_SEEN;
    /* The next click tells, since a game that is over does not answer. */
    if (end >= END_SEEMS_WON && !care->disturbed && care->habits.silences == 0)
        return END_NOT_SEEN;
    return end == END_SEEMS_WON ? END_WON : end == END_SEEMS_LOST ? END_LOST : end;
}

static CareVerdict confirm_end(Care *care, GameEnd end, bool is_same_board, Error *error)
{
    bool shows_mine = care->recovery->reading->sight == SIGHT_LOST;
    if (!care->end_seen_at)
        care->end_seen_at = now(care);
    double left = care->end_seen_at - now(care) +
                  (is_same_board || shows_mine || care->cleared ? END_SECONDS : VANISHED_SECONDS);
    if (left > 0) {
        care->recovery->stale = true;
        return look_again_if(driver_rest(&care->recovery->driver, END_SECONDS / 2, error));
    }
    bool shows_hit =
        is_same_board && care->recovery->reading->tiles[care->tracker->last_opened] != TILE_COVERED;
    return end == END_WON                                ? CARE_WON
           : care->unread_guess != NO_CELL && !shows_hit ? CARE_LOST_BY_GUESS
                                                         : CARE_LOST;
}

/* A page that was scrolled can show a part of its board that looks whole. */
static bool is_part_of_board(const Care *care)
{
    const Position *seen = &care->recovery->reading->position;
    return recovery_has_board(care->recovery) && care->planned->cells &&
           position_size(seen) != position_size(care->planned) &&
           position_count_covered(seen) < position_size(seen);
}

static uint64_t look_of(const Care *care, int cell)
{
    const Driver *driver = &care->recovery->driver;
    return driver_fingerprint(driver, grid_cell(&care->recovery->reading->grid, cell));
}

void care_note_batch(Care *care, const Click *clicks, int count)
{
    care->disturbed = false;
    for (int i = 0; i < count; i++) {
        TrackedCell *entry = &care->tracker->cells[clicks[i].cell];
        if (entry->seen == TILE_COVERED)
            entry->plain_look = look_of(care, clicks[i].cell);
    }
}

bool care_find_disguised_answers(Care *care)
{
    /* While a menu holds the pointer, the cell under it stays lit. */
    if (care->menu_may_show && care->menu_closings == 0) {
        care->menu_closings++;
        close_any_menu(care);
        care->parked = false;
        return true;
    }
    bool found = false;
    for (int cell = 0; cell < position_size(&care->tracker->position); cell++) {
        TrackedCell *entry = &care->tracker->cells[cell];
        if (entry->awaited != CLICK_NONE && entry->seen == TILE_COVERED && entry->plain_look &&
            !entry->disguised && !care->disturbed && driver_can_park(&care->recovery->driver) &&
            entry->plain_look != look_of(care, cell))
            found = entry->disguised = true;
    }
    return found;
}

/* A blank cell that keeps its new look after later clicks is neither pressed nor under a cursor. */
static bool shows_disguised_zero(const Care *care, int cell)
{
    const ClickTracker *tracker = care->tracker;
    const TrackedCell *entry = &tracker->cells[cell];
    return entry->disguised && !entry->marked && care->parked && tracker->awaited == 0 &&
           care->recovery->reading->tiles[cell] == TILE_COVERED && tracker->last_opened != cell &&
           tracker->cells[tracker->last_opened].tile != TILE_COVERED;
}

static void follow_zeros(Care *care, int cell)
{
    TrackedCell *entry = &care->tracker->cells[cell];
    if (entry->opened_by == CLICK_NONE || entry->marked || !entry->plain_look)
        return;
    if (!care->habits.zero_look && shows_disguised_zero(care, cell))
        care->habits.zero_look = look_of(care, cell);
    entry->is_zero = care->habits.zero_look && care->habits.zero_look == look_of(care, cell);
}

static void follow_cells(Care *care)
{
    for (int cell = 0; cell < position_size(care->planned); cell++) {
        TrackedCell *entry = &care->tracker->cells[cell];
        bool was_unread = entry->opened_by != CLICK_NONE && entry->seen == TILE_UNREADABLE &&
                          driver_can_park(&care->recovery->driver);
        entry->disguised = (entry->disguised || was_unread) && entry->plain_look &&
                           entry->plain_look != look_of(care, cell);
        follow_zeros(care, cell);
    }
    const uint8_t *tiles = care->recovery->reading->tiles;
    if (care->unread_guess != NO_CELL && tiles[care->unread_guess] <= TILE_OPEN_UNKNOWN)
        care->unread_guess = NO_CELL;
    care->grid_proved |= care->tracker->last_opening != CLICK_NONE &&
                         tiles[care->tracker->last_opened] <= TILE_OPEN_UNKNOWN;
}

/* An untouched board says little of where its cells lie, and the first numbers can put that right.
 */
static bool corrects_first_reading(const Care *care)
{
    const Reading *reading = care->recovery->reading;
    if (care->grid_proved || care->disturbed || !recovery_has_board(care->recovery) ||
        reading->sight != SIGHT_PLAYING)
        return false;
    int numbers = 0, unreadable = 0;
    for (int cell = 0; cell < position_size(&reading->position); cell++) {
        numbers += reading->tiles[cell] < TILE_OPEN_UNKNOWN;
        unreadable += reading->tiles[cell] == TILE_UNREADABLE;
    }
    return numbers > unreadable;
}

CareVerdict care_check_reading(Care *care, Error *error)
{
    CareVerdict verdict = wait_out_user(care, error);
    if (verdict != CARE_PROCEED || !care->recovery->reading)
        return verdict;
    bool is_same_board =
        recovery_has_board(care->recovery) &&
        (!care->planned->cells || reading_continues(care->recovery->reading, care->planned));
    if (is_same_board && care->planned->cells)
        follow_cells(care);
    if (is_same_board && !anchor_hold(&care->recovery->anchor, care->recovery->reading,
                                      care->recovery->driver.frame, error))
        return CARE_FAILED;
    care->recovery->anchor.proved = care->grid_proved;
    if (!is_same_board && corrects_first_reading(care))
        return care_park(care, error);
    GameEnd end = judge(care, is_same_board);
    if ((end != END_NOT_SEEN || !is_same_board) && !care->parked)
        return care_park(care, error);
    if (end != END_NOT_SEEN) {
        /* Some games take any click on a finished board as the request for another. */
        care->habits.wins_without_flags |= care->cleared && !is_same_board && !care->tracker->flags;
        return confirm_end(care, end, is_same_board, error);
    }
    care->end_seen_at = 0;
    if (!is_part_of_board(care))
        return CARE_PROCEED;
    error_set(
        error, ERROR_FAILED,
        "the board now seems to have %dx%d cells; if part of it is out of view, scroll back to it",
        care->recovery->reading->position.width, care->recovery->reading->position.height);
    return look_again_if(recovery_distrust(care->recovery, error));
}

static bool is_right_click(Click click)
{
    return click.kind >= CLICK_MARK;
}

/* A game may look up the pointer only when it gets round to a click, so the pointer never goes to
 * a mine while a left click is unanswered. */
bool care_lets_through(const Care *care, Click click)
{
    if (screen_of(care)->user_inputs(screen_of(care)) != care->user_inputs)
        return false;
    if (care->tracker->awaited == 0)
        return true;
    const Habits *habits = &care->habits;
    return care->grid_proved && !habits->one_at_a_time &&
           is_right_click(click) == care->menu_may_show &&
           (!is_right_click(click) || habits->marks == MARKS_WORK);
}

void care_note_click(Care *care, Click click, ScreenStatus status)
{
    if (status != SCREEN_DONE) {
        care->habits.has_menu |= care->menu_may_show && care->tracker->awaited == 0;
        close_any_menu(care);
        return;
    }
    care->parked = false;
    care->menu_closings = 0;
    if (click.kind < CLICK_ASIDE)
        care->last_aim = grid_cell(&care->recovery->reading->grid, click.cell);
    care->menu_may_show = is_right_click(click);
}

/* What has become of the cells that seemed to take a mark. */
static Marks follow_marks(const Care *care)
{
    if (care->tracker->unmarked)
        return MARKS_WORK;
    for (int cell = 0; cell < position_size(care->planned); cell++) {
        const TrackedCell *entry = &care->tracker->cells[cell];
        bool was_no_flag =
            entry->tile <= TILE_OPEN_UNKNOWN || (entry->seen == TILE_COVERED && entry->tries == 1);
        if (entry->marked && entry->opened_by == CLICK_NONE && was_no_flag &&
            care->habits.marks == MARKS_APPEAR)
            return MARKS_FAIL;
    }
    return care->habits.marks;
}

/* Of `sent` right clicks on unflagged cells, `missed` have left no mark. */
static CareVerdict review_marks(Care *care, int sent, int missed)
{
    Habits *habits = &care->habits;
    habits->marks = follow_marks(care);
    if (sent > 0 && habits->marks == MARKS_UNTRIED)
        habits->marks = missed < sent ? MARKS_APPEAR : MARKS_FAIL;
    if (sent == 0 || missed < sent)
        return CARE_PROCEED;
    close_any_menu(care);
    if (!care->cleared || care->tracker->flags > 0)
        return CARE_PROCEED;
    habits->wins_without_flags = true;
    return CARE_WON;
}

static CareVerdict review_openings(Care *care, int sent, int missed, Error *error)
{
    const ClickTracker *tracker = care->tracker;
    Habits *habits = &care->habits;
    if (sent > missed)
        care->unread_guess = tracker->last_opening == CLICK_GUESS &&
                                     tracker->cells[tracker->last_opened].tile > TILE_OPEN_UNKNOWN
                                 ? tracker->last_opened
                                 : NO_CELL;
    care->grid_proved |= sent > missed;
    bool may_be_lost = care->unread_guess != NO_CELL;
    /* A game that is over says nothing of how it takes clicks. */
    if (may_be_lost && sent > 0 && sent == missed && habits->instant_answers > 0)
        return ++habits->silences > 1 ? CARE_LOST_BY_GUESS : CARE_PROCEED;
    habits_note_opening(habits, sent, missed);
    screen_of(care)->press_seconds = habits->press_seconds;
    if (may_be_lost && habits->silences > 2)
        return CARE_LOST_BY_GUESS;
    if (!habits_show_deafness(habits))
        return CARE_PROCEED;
    error_set(error, ERROR_FAILED,
              "a click opens no cell, so this is no Minesweeper that takes the mouse");
    return CARE_FAILED;
}

static bool has_stayed_shut(const TrackedCell *entry)
{
    return entry->tile == TILE_COVERED || entry->pokes > 0 ||
           (entry->seen == TILE_COVERED && !entry->has_spread);
}

CareVerdict care_review(Care *care, const Click *clicks, int count, Error *error)
{
    int sent[2] = {0}, missed[2] = {0}; /* left clicks, then right ones */
    for (int i = 0; i < count; i++) {
        const TrackedCell *entry = &care->tracker->cells[clicks[i].cell];
        bool right = is_right_click(clicks[i]);
        if (clicks[i].kind == CLICK_ASIDE ||
            (right ? !entry->marked || care->planned->cells[clicks[i].cell] == CELL_FLAGGED
                   : entry->opened_by == CLICK_NONE))
            continue;
        sent[right]++;
        missed[right] += right ? entry->tile <= TILE_COVERED : has_stayed_shut(entry);
    }
    CareVerdict verdict = review_marks(care, sent[true], missed[true]);
    return verdict != CARE_PROCEED ? verdict
                                   : review_openings(care, sent[false], missed[false], error);
}

/* A flag on any other cell would have to come off again. */
bool care_may_probe(const Care *care)
{
    int cell = tracker_cell_to_probe(care->tracker);
    return care->habits.marks == MARKS_WORK && cell != NO_CELL && care->tracker->cells[cell].mine &&
           !care->tracker->cells[cell].marked;
}

/* Only a cell that was clicked can be a pressed one. */
bool care_believes_zero(const Care *care, double overdue)
{
    return care->tracker->cells[care->tracker->doubtful].opened_by == CLICK_NONE ||
           (!care_may_probe(care) && overdue >= STEADY_SECONDS);
}

CareVerdict care_before_guess(Care *care, Error *error)
{
    const ClickTracker *tracker = care->tracker;
    for (int cell = 0; cell < position_size(&tracker->position); cell++) {
        double left = tracker->cells[cell].changed_at + STEADY_SECONDS - now(care);
        if (tracker->cells[cell].tile == TILE_UNREADABLE && left > 0) {
            error_set(error, ERROR_FAILED, "the board does not come to rest");
            return look_again_if(recovery_wait(care->recovery, left, error));
        }
    }
    return CARE_PROCEED;
}
