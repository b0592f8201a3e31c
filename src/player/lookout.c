/* Bounded waits, and remedies for a board that is out of sight. */
#include "player/lookout.h"

#include <math.h>

/* The end of a blockage need not change the picture. */
#define RETRY_SECONDS 0.03
/* Most bad frames are only half drawn, and need no help. */
#define SECONDS_BEFORE_HELP 0.25
#define SECONDS_BETWEEN_HELPS 0.75
#define SECONDS_BEFORE_TELLING 2.0
#define QUICK_REFUSAL_SECONDS 4.0

void lookout_init(Lookout *lookout, const LookoutSettings *settings)
{
    *lookout = (Lookout){.settings = *settings, .stale = true};
    lookout_progress(lookout);
}

double lookout_now(const Lookout *lookout)
{
    return lookout->settings.screen->seconds(lookout->settings.screen);
}

void lookout_progress(Lookout *lookout)
{
    lookout->progress_at = lookout_now(lookout);
    lookout->helps = 0;
    lookout->told = false;
}

bool lookout_glance(Lookout *lookout, Error *error)
{
    const LookoutSettings *settings = &lookout->settings;
    GameScreen *screen = settings->screen;
    bool changed;
    if (screen->wait(screen, 0, &changed, error) == SCREEN_ENDED)
        return false;
    if (!changed && !lookout->stale && lookout->reading)
        return true;
    lookout->reading = NULL;
    lookout->stale = false;
    ScreenStatus status = screen->grab(screen, &lookout->frame, error);
    if (status != SCREEN_DONE)
        return status == SCREEN_BLOCKED;
    lookout->reading = settings->read(settings->reader, lookout->frame, error);
    return lookout->reading;
}

static bool wait_within(Lookout *lookout, double seconds, double patience, Error *error)
{
    GameScreen *screen = lookout->settings.screen;
    double waited = lookout_now(lookout) - lookout->progress_at;
    if (waited >= patience)
        return FAIL(error, "%s (gave up after %.0f s)", error->message, waited);
    if (waited >= SECONDS_BEFORE_TELLING && !lookout->told && lookout->settings.on_hold_up) {
        lookout->told = true;
        lookout->settings.on_hold_up(error->message);
    }
    bool changed;
    if (screen->wait(screen, fmin(seconds, patience - waited), &changed, error) == SCREEN_ENDED)
        return false;
    lookout->stale |= changed;
    return true;
}

bool lookout_wait(Lookout *lookout, double seconds, Error *error)
{
    return wait_within(lookout, seconds, lookout->settings.patience, error);
}

/* The profile's action for a screen that is not the board, or NULL. */
static const Action *way_back(const Lookout *lookout)
{
    const Reading *reading = lookout->reading;
    if (!reading->profile)
        return NULL;
    if (reading->sight == SIGHT_START_SCREEN)
        return &reading->profile->levels[lookout->settings.level].choose;
    /* The focus alone ends some pauses, and the key would then start another. */
    return reading->sight == SIGHT_PAUSED && lookout->helps % 2 == 0 ? &reading->profile->resume
                                                                     : NULL;
}

static bool help(Lookout *lookout, Error *error)
{
    GameScreen *screen = lookout->settings.screen;
    const Reading *reading = lookout->reading;
    double now = lookout_now(lookout);
    if (!reading || now < lookout->progress_at + SECONDS_BEFORE_HELP ||
        now < lookout->helped_at + SECONDS_BETWEEN_HELPS)
        return true;
    lookout->helped_at = now;
    lookout->helps++;
    const Action *action = way_back(lookout);
    if (screen->has_dialog(screen)) {
        screen->close_dialog(screen);
    } else if (reading->sight == SIGHT_CLIPPED) {
        screen->enlarge(screen);
    } else if (action) {
        Error refusal;
        if (screen_act(screen, action, lookout->frame, &refusal) == SCREEN_ENDED) {
            *error = refusal;
            return false;
        }
    } else if (reading->sight >= SIGHT_UNREADABLE) {
        screen->focus(screen);
    }
    return true;
}

bool lookout_hold_up(Lookout *lookout, Error *error)
{
    return help(lookout, error) && lookout_wait(lookout, RETRY_SECONDS, error);
}

bool lookout_distrust(Lookout *lookout, Error *error)
{
    double patience = lookout->settings.patience;
    if (lookout->quick_to_refuse)
        patience = fmin(patience, QUICK_REFUSAL_SECONDS);
    lookout->picture_at_fault = lookout_now(lookout) - lookout->progress_at >= patience;
    return help(lookout, error) && wait_within(lookout, RETRY_SECONDS, patience, error);
}

const Reading *lookout_board(Lookout *lookout, Error *error)
{
    while (lookout_glance(lookout, error)) {
        const Reading *reading = lookout->reading;
        if (reading && reading->sight < SIGHT_UNREADABLE)
            return reading;
        if (reading)
            error_set(error, ERROR_FAILED, "%s", reading->trouble);
        if (reading && reading->sight == SIGHT_UNSUPPORTED)
            break;
        bool unreadable =
            reading && (reading->sight == SIGHT_UNREADABLE || reading->sight == SIGHT_NO_BOARD);
        if (!(unreadable ? lookout_distrust(lookout, error) : lookout_hold_up(lookout, error)))
            break;
    }
    return NULL;
}
