/* Clicks in bursts, and learns how long answers take. */
#include "play/sending.h"

#include <math.h>

#include "driver/blame.h"

/* A batch is interrupted this often to see that the board is still there. */
#define BURST_SECONDS 0.01

/* An unanswered click is sent again after some multiple of the time that answers have taken. */
#define SHORTEST_ANSWER_SECONDS 0.06
#define LONGEST_ANSWER_SECONDS 0.75
#define TIMEOUT_IN_ANSWERS 4
/* A slow clone paints nothing until it has worked through its queue. */
#define TIMEOUT_PER_CLICK 0.02

enum { MAX_TRIES = 16 };

void player_note_answers(Player *player)
{
    double time = now(player);
    if (!player->batch_is_retry && !player->batch_answered) {
        double taken = time - player->active_at;
        player->answer_seconds = fmax(taken, (taken + player->answer_seconds) / 2);
    }
    if (player->awaiting_first_answer)
        player->first_answer_at = time;
    player->awaiting_first_answer = false;
    player->batch_answered = true;
    player->active_at = time;
    recovery_progress(&player->recovery);
}

/* GTK 4 sees a double click, which games ignore, in any two quick clicks on one spot of a cell,
 * whatever came between. So every second click goes a little to the side. */
static Rect place_to_click(const Player *player, int cell)
{
    Rect box = grid_cell(&player->recovery.reading->grid, cell);
    box.x += player->tracker.cells[cell].clicks % 2 * box.width / 5;
    return box;
}

MouseButton player_chord_button(const Player *player)
{
    const Profile *profile = &player->profile;
    bool efficient = player->settings.style == STYLE_EFFICIENT;
    return efficient && profile->chord == BUTTON_NONE ? profile->chord_button : profile->chord;
}

static ScreenStatus send_click(Player *player, Click click, Error *error)
{
    GameReport *report = player->report;
    const TrackedCell *entry = &player->tracker.cells[click.cell];
    if (entry->tries >= MAX_TRIES) {
        error_set(error, ERROR_FAILED, "the game ignores clicks on the cell %d,%d (tried %d times)",
                  click.cell % report->board.width, click.cell / report->board.width, entry->tries);
        return SCREEN_ENDED;
    }
    MouseButton button = click.kind == CLICK_CHORD  ? player_chord_button(player)
                         : click.kind >= CLICK_MARK ? BUTTON_RIGHT
                                                    : BUTTON_LEFT;
    Rect cell = place_to_click(player, click.cell);
    ScreenStatus status = driver_click(&player->recovery.driver, cell, button, error);
    if (player->profile.careful)
        care_note_click(&player->care, click, status);
    if (status != SCREEN_DONE)
        return status;
    player->recovery.spares_dialogs = player->profile.careful;
    player->active_at = now(player);
    if (report->clicks++ == 0)
        player->first_click_at = player->active_at;
    report->guesses += click.kind == CLICK_GUESS && entry->opened_by == CLICK_NONE;
    tracker_record(&player->tracker, click, player->active_at);
    if (click.kind < CLICK_ASIDE)
        chronicle_click(player->settings.chronicle, click.cell, click.kind == CLICK_CHORD,
                        player->active_at);
    player->recovery.quick_to_refuse = false;
    return SCREEN_DONE;
}

/* The board may change meanwhile, so the click is left to the next turn. */
static Turn glide_to(Player *player, int cell, Error *error)
{
    Rect box = place_to_click(player, cell);
    player->glided_to = cell;
    player->recovery.progress_at += player->settings.delay;
    return go_on_if(driver_glide(&player->recovery.driver, box, player->settings.delay, error));
}

void player_drop_rest_of_batch(Player *player)
{
    if (player->profile.careful)
        player->batch.count = player->batch.next;
}

bool player_has_click_to_send(const Player *player)
{
    const Batch *batch = &player->batch;
    return batch->next < batch->count &&
           (!player->profile.careful ||
            care_lets_through(&player->care, batch->clicks[batch->next]));
}

Turn player_send_burst(Player *player, Error *error)
{
    Batch *batch = &player->batch;
    double end = now(player) + BURST_SECONDS;
    while (player_has_click_to_send(player) && now(player) < end) {
        Click click = batch->clicks[batch->next];
        bool wanted = tracker_wants(&player->tracker, click);
        if (wanted && player->settings.delay > 0 && player->glided_to != click.cell)
            return glide_to(player, click.cell, error);
        ScreenStatus status = wanted ? send_click(player, click, error) : SCREEN_DONE;
        if (status != SCREEN_DONE) {
            player_drop_rest_of_batch(player);
            return go_on_if(status == SCREEN_BLOCKED && recovery_hold_up(&player->recovery, error));
        }
        batch->next++;
        player->glided_to = NO_CELL;
    }
    return TURN_GO_ON;
}

Turn player_refuse_stray(Player *player, int cell, Error *error)
{
    int width = player->report->board.width;
    player->recovery.picture_at_fault = true;
    return go_on_if(
        FAIL(error,
             "cells other than those aimed at respond: %d,%d has changed, though it was "
             "not clicked",
             cell % width, cell / width));
}

Turn player_await_answers(Player *player, Error *error)
{
    double usual =
        fmin(fmax(player->answer_seconds, SHORTEST_ANSWER_SECONDS), LONGEST_ANSWER_SECONDS);
    double left = player->active_at + TIMEOUT_IN_ANSWERS * usual +
                  TIMEOUT_PER_CLICK * player->tracker.awaited - now(player);
    error_set(error, ERROR_FAILED, "the game does not answer clicks: it may be frozen or paused");
    if (left > 0)
        return go_on_if(recovery_wait(&player->recovery, left, error));
    bool careful = player->profile.careful;
    if (careful && !player->care.parked)
        return go_on_if(care_park(&player->care, error) != CARE_FAILED);
    if (careful && care_find_disguised_answers(&player->care)) {
        player->batch_answered = true; /* long ago, so the time says nothing of the game */
        return TURN_GO_ON;
    }
    int stray = blame_find_stray(&player->tracker, player->batch_begun_at, careful);
    /* A probe is sent just because it may land anywhere. */
    if (stray != NO_CELL && !player->tracker.needs_probe && !user_took_part(player))
        return player_refuse_stray(player, stray, error);
    /* Some answers and not others mean dropped clicks; none at all may mean a slower game. */
    if (!player->batch_answered)
        player->answer_seconds = 2 * usual;
    tracker_stop_waiting(&player->tracker);
    player->timed_out = true;
    player_drop_rest_of_batch(player); /* it may need other manners */
    return go_on_if(recovery_hold_up(&player->recovery, error));
}

void player_begin_batch(Player *player)
{
    player->batch_begun_at = now(player);
    if (player->profile.careful)
        care_note_batch(&player->care, player->batch.clicks, player->batch.count);
    player->glided_to = NO_CELL;
    player->batch_is_retry = player->timed_out;
    player->timed_out = player->batch_answered = player->batch_reviewed = false;
}

Turn player_send_alone(Player *player, ClickKind kind, int cell)
{
    batch_of_one(&player->batch, kind, cell);
    player_begin_batch(player);
    return TURN_GO_ON;
}
