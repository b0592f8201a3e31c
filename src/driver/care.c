/* The extra looks and waits of careful play. */
#include "driver/care.h"

/* A page goes on moving for a while after it was scrolled or zoomed. */
#define SECONDS_AFTER_USER 0.4
/* An end is believed once it has stood this long; longer if the board has only vanished. */
#define END_SECONDS 0.3
#define VANISHED_SECONDS 1.5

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
    *care = (Care){care->recovery, care->tracker, care->planned, care->habits,
                   .user_inputs = screen_of(care)->user_inputs(screen_of(care))};
}

static void close_any_menu(Care *care)
{
    if (care->menu_may_show && !screen_of(care)->has_dialog(screen_of(care)))
        screen_of(care)->close_menu(screen_of(care));
    care->menu_may_show = false;
}

CareVerdict care_park(Care *care, Error *error)
{
    if (care->parked)
        return CARE_PROCEED;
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
    return look_again_if(driver_rest(&care->recovery->driver, SECONDS_AFTER_USER, error));
}

static GameEnd judge(const Care *care, bool is_same_board)
{
    bool has_dialog = screen_of(care)->has_dialog(screen_of(care));
    GameEnd end = game_end_judge(care->tracker, care->planned, care->recovery->reading, has_dialog);
    if (care->cleared)
        return end != END_NOT_SEEN || !is_same_board ? END_WON : END_NOT_SEEN;
    return is_same_board || !care->disturbed ? end : END_NOT_SEEN;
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
    return end == END_WON ? CARE_WON : care->unread_guess ? CARE_LOST_BY_GUESS : CARE_LOST;
}

/* A page that was scrolled can show a part of its board that looks whole. */
static bool is_part_of_board(const Care *care)
{
    const Position *seen = &care->recovery->reading->position;
    return recovery_has_board(care->recovery) && care->planned->cells &&
           position_size(seen) != position_size(care->planned) &&
           position_count_covered(seen) < position_size(seen);
}

CareVerdict care_check_reading(Care *care, Error *error)
{
    CareVerdict verdict = wait_out_user(care, error);
    if (verdict != CARE_PROCEED || !care->recovery->reading)
        return verdict;
    bool is_same_board =
        recovery_has_board(care->recovery) &&
        (!care->planned->cells || reading_continues(care->recovery->reading, care->planned));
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
    error_set(error, ERROR_FAILED, "only part of the board is in view; scroll back to it");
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
    return !care->habits.one_at_a_time && is_right_click(click) == care->menu_may_show &&
           (!is_right_click(click) || care->habits.marks == MARKS_WORK);
}

void care_note_click(Care *care, Click click, ScreenStatus status)
{
    if (status != SCREEN_DONE) {
        close_any_menu(care);
        return;
    }
    care->parked = false;
    care->menu_may_show = is_right_click(click);
}

static CareVerdict review_marks(Care *care, int sent, int missed)
{
    Habits *habits = &care->habits;
    if (missed < sent) {
        habits->marks = MARKS_WORK;
    } else if (sent > 0) {
        close_any_menu(care);
        if (care->cleared && care->tracker->flags == 0) {
            habits->wins_without_flags = true;
            return CARE_WON;
        }
        habits->marks = habits->marks == MARKS_WORK ? MARKS_WORK : MARKS_FAIL;
    }
    return CARE_PROCEED;
}

static CareVerdict review_openings(Care *care, int sent, int missed, Error *error)
{
    const ClickTracker *tracker = care->tracker;
    Habits *habits = &care->habits;
    if (sent > missed)
        care->unread_guess = tracker->last_opening == CLICK_GUESS &&
                             tracker->cells[tracker->last_opened].tile > TILE_OPEN_UNKNOWN;
    /* A game that is over says nothing of how it takes clicks. */
    if (care->unread_guess && sent > 0 && sent == missed && habits->instant_answers > 0)
        return ++habits->silences > 1 ? CARE_LOST_BY_GUESS : CARE_PROCEED;
    habits_note_opening(habits, sent, missed);
    screen_of(care)->press_seconds = habits->press_seconds;
    if (care->unread_guess && habits->silences > 2)
        return CARE_LOST_BY_GUESS;
    if (!habits_show_deafness(habits))
        return CARE_PROCEED;
    error_set(error, ERROR_FAILED,
              "a click opens no cell, so this is no Minesweeper that takes the mouse");
    return CARE_FAILED;
}

CareVerdict care_review(Care *care, const Click *clicks, int count, Error *error)
{
    int sent[2] = {0}, missed[2] = {0}; /* left clicks, then right ones */
    for (int i = 0; i < count; i++) {
        const TrackedCell *entry = &care->tracker->cells[clicks[i].cell];
        bool right = is_right_click(clicks[i]);
        bool was_sent = right ? entry->marked : entry->opened_by != CLICK_NONE;
        sent[right] += was_sent;
        missed[right] += was_sent && entry->tile == TILE_COVERED &&
                         care->planned->cells[clicks[i].cell] != CELL_FLAGGED;
    }
    CareVerdict verdict = review_marks(care, sent[true], missed[true]);
    return verdict != CARE_PROCEED ? verdict
                                   : review_openings(care, sent[false], missed[false], error);
}

/* Only a cell that was clicked can be a pressed one. */
bool care_believes_zero(const Care *care, double overdue)
{
    return care->tracker->cells[care->tracker->doubtful].opened_by == CLICK_NONE ||
           (care->habits.marks == MARKS_FAIL && overdue >= STEADY_SECONDS);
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
