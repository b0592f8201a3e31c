/* Begins each game, takes turns until it is over, and reports on it. */
#include "play/player.h"

#include <math.h>
#include <stdlib.h>

#include "driver/restart.h"
#include "play/adoption.h"
#include "play/turn.h"
#include "solver/fewest_clicks.h"

Player *player_new(const PlayerSettings *settings, Error *error)
{
    Player *player = calloc(1, sizeof *player);
    if (!player) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    player->settings = *settings;
    player->answer_seconds = FIRST_ANSWER_SECONDS;
    player->first_answer_at = -INFINITY;
    recovery_init(&player->recovery, &settings->recovery);
    player->care = (Care){
        .recovery = &player->recovery, .tracker = &player->tracker, .planned = &player->planned};
    if (settings->window && (!settings->named || settings->named->careful))
        player->recovery.quiet = USUAL_QUIET_SECONDS;
    player->recovery.quick_to_refuse = !settings->just_launched;
    return player;
}

void player_free(Player *player)
{
    if (!player)
        return;
    recovery_release_anchor(&player->recovery);
    solver_free(player->solver);
    tracker_free(&player->tracker);
    batch_free(&player->batch);
    position_free(&player->begun);
    position_free(&player->planned);
    free(player);
}

static bool take_first_look(Player *player, Error *error)
{
    Recovery *recovery = &player->recovery;
    const Reading *reading = recovery_board(recovery, error);
    if (!reading || !player_adopt_clone(player, reading->profile, error))
        return false;
    player_tie_new_game(player);
    player->game_over = reading->sight != SIGHT_PLAYING;
    if (player->profile.careful)
        player->answer_seconds = FIRST_ANSWER_SECONDS / 2; /* the first click may well be lost */
    return true;
}

static bool start_another_game(Player *player, Error *error)
{
    Profile profile = player->profile;
    if (player->new_game.kind != ACTION_NONE)
        profile.new_game = player->new_game;
    player->recovery.spares_dialogs = false;
    return restart_game(&player->recovery, &profile, false, error);
}

static bool begin_game(Player *player, Error *error)
{
    Recovery *recovery = &player->recovery;
    if ((!player->game_over && !take_first_look(player, error)) ||
        (player->game_over && !start_another_game(player, error)))
        return false;
    care_begin_game(&player->care);
    player->game_over = false;
    player->boards = 0;
    player->user_inputs = user_inputs(player);
    position_free(&player->planned);
    player->awaiting_first_answer = true;
    double left = player->first_answer_at + player->profile.game_interval_ms / 1e3 - now(player);
    if (!rest(player, fmax(left, 0), error))
        return false;
    recovery_progress(recovery);
    return true;
}

/* The winning click may show nothing, so the cells that it opened are worked out from the mines. */
static bool count_three_bv(Player *player, Error *error)
{
    GameReport *report = player->report;
    Position cleared = {0};
    bool done = !player->begun.cells || !batch_cleared_board(&player->tracker, &cleared) ||
                (fewest_plain_clicks(&cleared, NULL, &report->three_bv, error) &&
                 fewest_plain_clicks(&cleared, &player->begun, &report->three_bv_played, error));
    position_free(&cleared);
    return done;
}

bool player_play(Player *player, GameReport *report, Error *error)
{
    *report = (GameReport){.result = RESULT_STOPPED};
    player->report = report;
    if (!begin_game(player, error))
        return false;
    Turn turn;
    while ((turn = player_take_turn(player, error)) == TURN_GO_ON)
        continue;
    if (player->boards > 0)
        report->profile = &player->profile;
    if (report->clicks > 0)
        report->seconds = now(player) - player->first_click_at;
    return turn == TURN_OVER && (report->result != RESULT_WON || count_three_bv(player, error));
}

void player_finish(Player *player)
{
    if (player->game_over)
        restart_clear_dialogs(&player->recovery, &player->profile);
}

const Image *player_last_picture(const Player *player)
{
    const Image *frame = player->recovery.driver.frame;
    return frame && frame->pixels ? frame : NULL;
}

const Position *player_last_position(const Player *player)
{
    return player->planned.cells ? &player->planned : &player->tracker.position;
}

const Image *player_bad_picture(const Player *player)
{
    return player->recovery.picture_at_fault ? player->recovery.driver.frame : NULL;
}
