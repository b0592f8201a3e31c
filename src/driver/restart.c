/* Asks for a new game until one is there. */
#include "driver/restart.h"

#include <math.h>

#define LOOK_SECONDS 0.03
/* Long enough for a lagging game: a second request would deal again under our first clicks. */
#define SECONDS_BEFORE_ASKING_AGAIN 2.0
/* After a dialog the request often goes unheard, while the focus is on its way back. */
#define SECONDS_BEFORE_ASKING_AFTER_DIALOG 0.6
/* A dialog that has closed may be followed by another. */
#define SECONDS_AFTER_DIALOG 0.1
#define SECONDS_BEFORE_CLOSING_AGAIN 0.3
#define DEAL_QUIET_SECONDS 0.08
#define SECONDS_FOR_DIALOG_TO_COME 1.5

typedef struct {
    double seen_at, closed_at; /* of the last dialog */
    double ask_at;
    int asked;
    int covered_before;     /* when the last game ended */
    const char *dialog_key; /* to press in the next dialog, in place of closing it; or NULL */
    bool only_by_dialog;
} Restart;

/* Closing a dialog that asks "play again?" means no, and may quit the game. */
static void answer_dialog(Recovery *recovery, Restart *restart)
{
    GameScreen *screen = recovery->settings.screen;
    if (!restart->dialog_key || !screen->has_dialog(screen)) {
        driver_close_dialog(&recovery->driver);
    } else if (screen->answer_dialog(screen, restart->dialog_key, NULL) == SCREEN_DONE) {
        restart->asked = 1;
        restart->closed_at += SECONDS_FOR_DIALOG_TO_COME;
        restart->dialog_key = restart->only_by_dialog ? restart->dialog_key : NULL;
    }
}

static bool close_any_dialog(Recovery *recovery, Restart *restart, Error *error)
{
    if (!driver_has_dialog(&recovery->driver))
        return false;
    restart->seen_at = driver_now(&recovery->driver);
    if (restart->seen_at >= restart->closed_at + SECONDS_BEFORE_CLOSING_AGAIN) {
        restart->closed_at = restart->seen_at;
        answer_dialog(recovery, restart);
    }
    /* A request made under a dialog went unheard. */
    restart->ask_at = fmax(restart->seen_at, restart->closed_at) + SECONDS_AFTER_DIALOG;
    error_set(error, ERROR_FAILED, "a dialog of the game will not close");
    return true;
}

static int count_tiles(const Reading *reading, Tile tile)
{
    int count = 0;
    for (int cell = 0; cell < position_size(&reading->position); cell++)
        count += reading->tiles[cell] == tile;
    return count;
}

/* One cell may lie under a cursor; but so may the one mine of a game lost at its first click. */
static bool is_untouched(const Reading *reading, const Restart *restart)
{
    int others = position_size(&reading->position) - count_tiles(reading, TILE_COVERED);
    return others == 0 ||
           (others == 1 && count_tiles(reading, TILE_UNREADABLE) == 1 && restart->asked > 1);
}

static bool shows_game_in_play(const Recovery *recovery)
{
    return recovery_has_board(recovery) && recovery->reading->sight == SIGHT_PLAYING;
}

/* A clone that opens an area itself may be half way through painting over the last game. */
static bool confirm_fresh(Recovery *recovery, const Restart *restart, bool *fresh, Error *error)
{
    *fresh = restart->asked > 0 && shows_game_in_play(recovery);
    if (!*fresh || is_untouched(recovery->reading, restart))
        return true;
    double quiet = restart->asked > 1 ? SECONDS_BEFORE_ASKING_AGAIN : DEAL_QUIET_SECONDS;
    Settling settling = {.quiet = quiet, .longest = 2 * SECONDS_BEFORE_ASKING_AGAIN};
    recovery->stale = true;
    if (driver_settle(&recovery->driver, &settling, error) == SCREEN_ENDED ||
        !recovery_glance(recovery, error))
        return false;
    const Reading *reading = recovery->reading;
    *fresh = shows_game_in_play(recovery) &&
             count_tiles(reading, TILE_COVERED) > restart->covered_before;
    return true;
}

static bool ask(Recovery *recovery, Restart *restart, const Action *new_game, Error *error)
{
    if (!recovery->reading)
        return true;
    if (new_game->kind == ACTION_NONE) {
        error_set(error, ERROR_FAILED,
                  "the game is over, and how to start another is not known: start one yourself, "
                  "or give --new-game KEY or --new-game-at X,Y");
        double waited =
            driver_now(&recovery->driver) - fmax(recovery->progress_at, restart->seen_at);
        return restart->only_by_dialog && waited < SECONDS_BEFORE_ASKING_AGAIN;
    }
    if (recovery->reading->sight >= SIGHT_UNREADABLE)
        error_set(error, ERROR_FAILED, "%s", recovery->reading->trouble);
    else if (restart->asked > 0)
        error_set(error, ERROR_FAILED,
                  "the game does not start anew: check its new-game key or button");
    if (driver_now(&recovery->driver) < restart->ask_at)
        return true;
    ScreenStatus status = driver_act(&recovery->driver, new_game, error);
    if (status == SCREEN_DONE) {
        restart->asked++;
        restart->ask_at = driver_now(&recovery->driver) + (restart->seen_at > 0
                                                               ? SECONDS_BEFORE_ASKING_AFTER_DIALOG
                                                               : SECONDS_BEFORE_ASKING_AGAIN);
    }
    return status != SCREEN_ENDED;
}

bool restart_game(Recovery *recovery, const Profile *profile, bool in_mid_game, Error *error)
{
    const Reading *last = recovery->reading;
    const Action *new_game = &profile->new_game;
    /* A finished game that we cannot tell from one in play must not pass for the new one. */
    Restart restart = {.covered_before = last && last->sight == SIGHT_PLAYING
                                             ? count_tiles(last, TILE_COVERED)
                                             : 0,
                       .only_by_dialog = profile->careful && new_game->kind == ACTION_NONE};
    if (restart.only_by_dialog)
        restart.dialog_key = "Return";
    else if (profile->careful && new_game->kind == ACTION_KEY && !profile->ends_with_dialogs)
        restart.dialog_key = new_game->key;
    recovery_progress(recovery);
    do {
        bool fresh;
        if (!recovery_glance(recovery, error))
            return false;
        if (in_mid_game && restart.asked > 0 && recovery->reading &&
            recovery->reading->sight == SIGHT_DIALOG)
            return FAIL(error, "the game asks before it gives up a board");
        if (close_any_dialog(recovery, &restart, error))
            continue;
        if (!confirm_fresh(recovery, &restart, &fresh, error))
            return false;
        if (fresh)
            return true;
        if (!ask(recovery, &restart, new_game, error))
            return false;
    } while (recovery_wait(recovery, LOOK_SECONDS, error));
    return false;
}

void restart_clear_dialogs(Recovery *recovery, const Profile *profile)
{
    Restart restart = {.seen_at = driver_now(&recovery->driver)};
    double deadline = restart.seen_at + recovery->settings.patience;
    while (profile->ends_with_dialogs &&
           driver_now(&recovery->driver) <
               fmin(restart.seen_at + SECONDS_FOR_DIALOG_TO_COME, deadline) &&
           driver_rest(&recovery->driver, LOOK_SECONDS, NULL) && recovery_glance(recovery, NULL))
        close_any_dialog(recovery, &restart, NULL);
}
