/* Bounded waits, and remedies for a board that is out of sight. */
#include "driver/recovery.h"

#include <math.h>
#include <string.h>

/* The end of a blockage need not change the picture. */
#define RETRY_SECONDS 0.03
/* Most bad frames are only half drawn, and need no help. */
#define SECONDS_BEFORE_HELP 0.25
#define SECONDS_BETWEEN_HELPS 0.75
#define SECONDS_BEFORE_TELLING 2.0
#define LONGEST_ANIMATION_SECONDS 1.0
#define QUICK_REFUSAL_SECONDS 4.0

/* The signs of a dialog are only some of its looks, so it is also what makes a board vanish. */
static bool shows_drawn_dialog(const void *context)
{
    const Recovery *recovery = context;
    const Reading *reading = recovery->reading;
    if (!reading || !recovery->profile || recovery->profile->dismiss.kind == ACTION_NONE)
        return false;
    return reading->sight == SIGHT_DIALOG ||
           (reading->sight == SIGHT_NO_BOARD &&
            driver_now(&recovery->driver) > recovery->recognised_at + SECONDS_BETWEEN_HELPS);
}

void recovery_init(Recovery *recovery, const RecoverySettings *settings)
{
    *recovery = (Recovery){
        .settings = *settings,
        .driver = {settings->screen, .shows_dialog = shows_drawn_dialog, .context = recovery},
        .stale = true};
    recovery_progress(recovery);
}

void recovery_release_anchor(Recovery *recovery)
{
    if (recovery->reading == &recovery->anchor.reading)
        recovery->reading = NULL;
    anchor_release(&recovery->anchor);
}

void recovery_progress(Recovery *recovery)
{
    recovery->progress_at = driver_now(&recovery->driver);
    recovery->told = recovery->lost_focus = recovery->resume_next = false;
}

static void note_clone(Recovery *recovery)
{
    if (recovery->reading && recovery->reading->profile) {
        recovery->profile = recovery->reading->profile;
        recovery->driver.dismiss = &recovery->profile->dismiss;
        recovery->recognised_at = driver_now(&recovery->driver);
    }
}

static void note_place_to_wake(Recovery *recovery)
{
    const Reading *reading = recovery->reading;
    const uint8_t *blank = memchr(reading->tiles, 0, position_size(&reading->position));
    recovery->wake = (Action){0};
    if (!blank)
        return;
    Rect cell = grid_cell(&reading->grid, (int)(blank - reading->tiles));
    recovery->wake = (Action){.kind = ACTION_CLICK,
                              .x.pixels = cell.x + cell.width / 2,
                              .y.pixels = cell.y + cell.height / 2};
    recovery->wake_width = recovery->driver.frame->width;
    recovery->wake_height = recovery->driver.frame->height;
}

static ScreenStatus grab(Recovery *recovery, Error *error)
{
    Settling settling = {recovery->quiet, LONGEST_ANIMATION_SECONDS,
                         .area = grid_bounds(&recovery->driver.board)};
    return recovery->quiet > 0 ? driver_settle(&recovery->driver, &settling, error)
                               : driver_grab(&recovery->driver, error);
}

bool recovery_has_board(const Recovery *recovery)
{
    const Reading *reading = recovery->reading;
    return reading && reading->sight < SIGHT_UNREADABLE && !reading->position.cut;
}

bool recovery_glance(Recovery *recovery, Error *error)
{
    const RecoverySettings *settings = &recovery->settings;
    bool changed;
    if (!driver_wait(&recovery->driver, 0, &changed, error))
        return false;
    note_clone(recovery);
    if (!changed && !recovery->stale && recovery->reading)
        return true;
    recovery->reading = NULL;
    recovery->stale = false;
    ScreenStatus status = grab(recovery, error);
    if (status != SCREEN_DONE)
        return status == SCREEN_BLOCKED;
    recovery->reading = settings->read(settings->reader, recovery->driver.frame, error);
    if (!recovery->reading)
        driver_rest(&recovery->driver, 0,
                    error); /* if the reader was interrupted, this says by what */
    else
        recovery->reading =
            anchor_apply(&recovery->anchor, recovery->reading, recovery->driver.frame);
    note_clone(recovery);
    if (recovery->reading && recovery->reading->sight <= SIGHT_UNREADABLE)
        recovery->driver.board = recovery->reading->grid;
    if (recovery_has_board(recovery))
        note_place_to_wake(recovery);
    return recovery->reading;
}

static bool wait_within(Recovery *recovery, double seconds, double patience, Error *error)
{
    double waited = driver_now(&recovery->driver) - recovery->progress_at;
    if (waited >= patience)
        return FAIL(error, "%s (gave up after %.0f s)", error->message, waited);
    if (waited >= SECONDS_BEFORE_TELLING && !recovery->told && recovery->settings.on_hold_up) {
        recovery->told = true;
        recovery->settings.on_hold_up(error->message);
    }
    bool changed;
    if (!driver_wait(&recovery->driver, fmin(seconds, patience - waited), &changed, error))
        return false;
    recovery->stale |= changed;
    return true;
}

bool recovery_wait(Recovery *recovery, double seconds, Error *error)
{
    return wait_within(recovery, seconds, recovery->settings.patience, error);
}

/* The focus alone ends some pauses, and the key would then start another, so they take turns. */
static const Action *way_out_of_pause(Recovery *recovery)
{
    GameScreen *screen = recovery->settings.screen;
    const Reading *reading = recovery->reading;
    bool refocused = screen->focus(screen);
    recovery->lost_focus |= refocused;
    recovery->resume_next = !recovery->resume_next && !refocused;
    if (!recovery->resume_next || reading->sight < SIGHT_PAUSED)
        return NULL;
    if (reading->sight == SIGHT_PAUSED && reading->profile &&
        reading->profile->resume.kind != ACTION_NONE)
        return &reading->profile->resume;
    /* A game that hid its board on losing the focus may want a click; on a 0 it opens nothing. */
    bool same_size = recovery->driver.frame->width == recovery->wake_width &&
                     recovery->driver.frame->height == recovery->wake_height;
    bool wakes = recovery->lost_focus && same_size;
    recovery->lost_focus = false;
    return wakes ? &recovery->wake : NULL;
}

static bool help(Recovery *recovery, Error *error)
{
    GameScreen *screen = recovery->settings.screen;
    const Reading *reading = recovery->reading;
    double now = driver_now(&recovery->driver);
    if (now < recovery->progress_at + SECONDS_BEFORE_HELP ||
        now < recovery->helped_at + SECONDS_BETWEEN_HELPS)
        return true;
    recovery->helped_at = now;
    const Action *action = NULL;
    if (driver_has_dialog(&recovery->driver) && !recovery->spares_dialogs)
        driver_close_dialog(&recovery->driver);
    else if (!reading)
        return true;
    else if (reading->sight == SIGHT_CLIPPED || reading->position.cut)
        screen->enlarge(screen);
    else if (reading->sight == SIGHT_START_SCREEN && reading->profile)
        action = &reading->profile->levels[recovery->settings.level].choose;
    else if (reading->sight >= SIGHT_UNREADABLE)
        action = way_out_of_pause(recovery);
    /* The pointer may light up the cell under it in a way that the theme does not know. */
    if (reading && reading->sight == SIGHT_UNREADABLE)
        driver_park(&recovery->driver, NULL);
    Error refusal;
    if (!action || driver_act(&recovery->driver, action, &refusal) != SCREEN_ENDED)
        return true;
    *error = refusal;
    return false;
}

bool recovery_hold_up(Recovery *recovery, Error *error)
{
    return help(recovery, error) && recovery_wait(recovery, RETRY_SECONDS, error);
}

bool recovery_distrust(Recovery *recovery, Error *error)
{
    double patience = recovery->settings.patience;
    if (recovery->quick_to_refuse)
        patience = fmin(patience, QUICK_REFUSAL_SECONDS);
    if (help(recovery, error) && wait_within(recovery, RETRY_SECONDS, patience, error))
        return true;
    recovery->picture_at_fault = driver_now(&recovery->driver) - recovery->progress_at >= patience;
    return false;
}

bool recovery_seek(Recovery *recovery, Error *error)
{
    const Reading *reading = recovery->reading;
    if (!reading)
        return recovery_hold_up(recovery, error);
    error_set(error, ERROR_FAILED, "%s",
              reading->sight < SIGHT_UNREADABLE
                  ? "part of the board is out of view; scroll to it, or enlarge the window"
                  : reading->trouble);
    if (reading->sight == SIGHT_UNREADABLE || reading->sight == SIGHT_NO_BOARD)
        return recovery_distrust(recovery, error);
    return reading->sight != SIGHT_UNSUPPORTED && recovery_hold_up(recovery, error);
}

const Reading *recovery_board(Recovery *recovery, Error *error)
{
    while (recovery_glance(recovery, error)) {
        if (recovery_has_board(recovery))
            return recovery->reading;
        if (!recovery_seek(recovery, error))
            break;
    }
    return NULL;
}
