/* The loop of a game. Each round plans on a picture that is beyond doubt, sends a batch of
 * clicks, and waits until the game has answered them all. */
#include "play/turn.h"

#include <math.h>

#include "driver/blame.h"
#include "play/adoption.h"
#include "play/sending.h"

static void note_mine_count(Player *player, const Reading *reading)
{
    Position *position = &player->tracker.position;
    if (player->settings.mines != MINES_UNKNOWN)
        position->mines = player->settings.mines;
    else if (reading->position.mines != MINES_UNKNOWN && !player->tracker.marked)
        position->mines = reading->position.mines;
    player->report->board = (BoardSize){position->width, position->height, position->mines};
}

static void observe(Player *player, const Reading *reading)
{
    ClickTracker *tracker = &player->tracker;
    tracker->doubts_looks = player->profile.careful;
    if (tracker_observe(tracker, reading, now(player)) > 0)
        player_note_answers(player);
    note_mine_count(player, reading);

    /* A game that lags still shows its old layout in the resized window. */
    const Image *frame = player->recovery.driver.frame;
    if (frame->width != player->frame_width || frame->height != player->frame_height) {
        tracker->needs_probe |=
            player->frame_width > 0 &&
            position_count_covered(&tracker->position) < position_size(&tracker->position);
        batch_clear(&player->batch);
        player->frame_width = frame->width;
        player->frame_height = frame->height;
    }
}

static bool may_probe(const Player *player)
{
    return player->profile.careful ? care_may_probe(&player->care)
                                   : player->recovery.reading->sight == SIGHT_PLAYING;
}

static Turn settle_doubt(Player *player, Error *error)
{
    ClickTracker *tracker = &player->tracker;
    double left = tracker->cells[tracker->doubtful].changed_at + STEADY_SECONDS - now(player);
    int cell = tracker_cell_to_probe(tracker);
    error_set(error, ERROR_FAILED, "the board does not come to rest");
    if (player->profile.careful && left <= 0 && care_believes_zero(&player->care, -left)) {
        tracker_trust_doubtful(tracker);
        return TURN_GO_ON;
    }
    if (left > 0 || cell == NO_CELL || !may_probe(player))
        return go_on_if(recovery_wait(&player->recovery, left > 0 ? left : STEADY_SECONDS, error));
    return player_send_alone(player, CLICK_PROBE, cell);
}

static Turn end_game(Player *player, GameResult result)
{
    player->report->result = result;
    player->game_over = result != RESULT_STOPPED;
    return TURN_OVER;
}

static Turn lose_game(Player *player, const Reading *reading, Error *error)
{
    chronicle_see(player->settings.chronicle, reading, player->tracker.position.mines, NO_CELL,
                  now(player));
    Blame blame = blame_for_loss(&player->tracker, reading, user_took_part(player));
    player->report->blunder = blame.blunder;
    Turn turn = end_game(player, RESULT_LOST);
    return blame.stray == NO_CELL ? turn : player_refuse_stray(player, blame.stray, error);
}

/* For any verdict but CARE_PROCEED. */
static Turn heed(Player *player, CareVerdict verdict, Error *error)
{
    if (verdict == CARE_LOST)
        return lose_game(player, player->recovery.reading, error);
    if (verdict == CARE_LOST_BY_GUESS)
        player->report->guess = player->answered_guess;
    if (verdict == CARE_WON || verdict == CARE_LOST_BY_GUESS)
        return end_game(player, verdict == CARE_WON ? RESULT_WON : RESULT_LOST);
    return go_on_if(verdict == CARE_LOOK_AGAIN);
}

/* A position that no mines fit is a misread, or a picture caught half drawn. */
static Turn refuse_position(Player *player, Error *error)
{
    if (error->kind == ERROR_STOPPED)
        rest(player, 0, error); /* the solver knows only that the screen has ended, not why */
    if (error->kind != ERROR_INVALID)
        return TURN_FAILED;
    error_set(error, ERROR_FAILED, "the position on screen is impossible (%s): %s", error->message,
              player->settings.mines != MINES_UNKNOWN
                  ? "check --mines"
                  : "see what is misread with 'xsapper read --annotate', or give --mines");
    return go_on_if(recovery_distrust(&player->recovery, error));
}

/* No right click is relied on until it was seen to work. */
static BatchStyle restrain_style(const Player *player, BatchStyle style)
{
    const Habits *habits = &player->care.habits;
    bool may_need_flags = player->profile.win_rule_unknown && !habits->wins_without_flags;
    style.flag_to_win |= may_need_flags && habits->marks != MARKS_FAIL;
    style.try_mark = habits->marks == MARKS_UNTRIED && habits->has_answered &&
                     (style.flag_all || style.flag_to_win || style.chord);
    style.one_flag = habits->marks == MARKS_UNTRIED ||
                     (may_need_flags && player->care.cleared && player->tracker.flags == 0);
    style.flag_all &= habits->marks == MARKS_WORK;
    style.chord &= habits->marks == MARKS_WORK;
    return style;
}

static BatchStyle choose_style(const Player *player)
{
    FlagChoice flags = player->settings.flags;
    /* Flags that the win needs anyway cost nothing now, and allow more chords. */
    bool flags_are_free = flags == FLAGS_AUTO && player->settings.style == STYLE_EFFICIENT &&
                          player->profile.win_needs_flags;
    BatchStyle style = {.flag_all = flags == FLAGS_ALL || flags_are_free,
                        .flag_to_win = player->profile.win_needs_flags,
                        .chord = flags != FLAGS_NONE && player_chord_button(player) != BUTTON_NONE};
    return player->profile.careful ? restrain_style(player, style) : style;
}

/* A terminal's cursor hides the cell that was clicked last, which may spare a guess or tell what a
 * right click did. */
static int cell_aside(const Player *player, const Plan *plan)
{
    const ClickTracker *tracker = &player->tracker;
    int aside = player->profile.careful ? tracker_cell_aside(tracker) : NO_CELL;
    if (aside == NO_CELL || plan->move.kind == MOVE_GUESS)
        return aside;
    bool matters = plan->move.kind == MOVE_NONE
                       ? tracker->cells[tracker->last_clicked].seen == TILE_COVERED
                       : player->care.menu_may_show;
    return matters ? aside : NO_CELL;
}

/* The solver is done too when all that is left cannot be read. */
static CareVerdict check_plan(Player *player, const Plan *plan, Error *error)
{
    Care *care = &player->care;
    if (plan->move.kind == MOVE_GUESS)
        return care_before_guess(care, error);
    care->cleared = plan->move.kind == MOVE_NONE &&
                    game_end_is_cleared(&player->tracker, player->recovery.reading);
    if (care->cleared || plan->move.kind != MOVE_NONE)
        return CARE_PROCEED;
    error_set(error, ERROR_FAILED, "the cells that are left cannot be read");
    return recovery_distrust(&player->recovery, error) ? CARE_LOOK_AGAIN : CARE_FAILED;
}

static Turn plan_batch(Player *player, const Reading *reading, Error *error)
{
    const PlayerSettings *settings = &player->settings;
    if (reading->sight == SIGHT_PLAYING && !player_adopt_clone(player, reading->profile, error))
        return TURN_FAILED;
    double start = now(player);
    const Plan *plan = solver_plan(player->solver, &player->tracker.position, error);
    if (!plan)
        return refuse_position(player, error);
    player->recovery.progress_at += now(player) - start;
    chronicle_see(settings->chronicle, reading, player->tracker.position.mines, NO_CELL, start);
    int aside = cell_aside(player, plan);
    if (aside != NO_CELL)
        return player_send_alone(player, CLICK_ASIDE, aside);
    CareVerdict verdict = player->profile.careful       ? check_plan(player, plan, error)
                          : reading->sight == SIGHT_WON ? CARE_WON
                                                        : CARE_PROCEED;
    if (verdict != CARE_PROCEED)
        return heed(player, verdict, error);
    if (player->tracker.position.mines == MINES_UNKNOWN && player->settings.on_unknown_mines) {
        player->settings.on_unknown_mines();
        player->settings.on_unknown_mines = NULL;
    }
    if (player->care.habits.silences == 0)
        player->answered_guess = player->report->guess;
    if (plan->move.kind == MOVE_GUESS && plan->move.risk > 0) {
        player->report->guess = plan->move;
        if (settings->no_guess)
            return end_game(player, RESULT_STOPPED);
    }
    if (!position_copy(&player->planned, &player->tracker.position, error) ||
        (!player->begun.cells && !position_copy(&player->begun, &player->planned, error)))
        return TURN_FAILED;
    player->tracker.needs_probe &= may_probe(player);
    batch_plan(&player->batch, &player->tracker, plan, choose_style(player));
    player_begin_batch(player);
    return player->batch.count == 0 ? end_game(player, RESULT_WON) : TURN_GO_ON;
}

/* When every answer has come or been given up. */
static CareVerdict finish_batch(Player *player, Error *error)
{
    CareVerdict verdict = care_park(&player->care, error);
    if (verdict != CARE_PROCEED || player->batch_reviewed || !player->planned.cells)
        return verdict;
    player->batch_reviewed = true;
    return care_review(&player->care, player->batch.clicks, player->batch.count, error);
}

static Turn move_on(Player *player, const Reading *reading, Error *error)
{
    bool careful = player->profile.careful, in_play = careful || reading->sight == SIGHT_PLAYING;
    if (player->care.disturbed)
        player_drop_rest_of_batch(player);
    if (in_play && player_has_click_to_send(player))
        return player_send_burst(player, error);
    if (in_play && player->tracker.awaited > 0)
        return player_await_answers(player, error);
    CareVerdict verdict = careful ? finish_batch(player, error) : CARE_PROCEED;
    if (verdict != CARE_PROCEED)
        return heed(player, verdict, error);
    if (player->tracker.doubtful != NO_CELL)
        return settle_doubt(player, error);
    return plan_batch(player, reading, error);
}

Turn player_take_turn(Player *player, Error *error)
{
    Recovery *recovery = &player->recovery;
    bool careful = player->profile.careful;
    if (!recovery_glance(recovery, error))
        return TURN_FAILED;
    const Reading *reading = recovery->reading;
    if (player->boards == 0 && recovery_has_board(recovery) &&
        !player_adopt_board(player, &reading->position, error))
        return TURN_FAILED;
    CareVerdict verdict =
        careful && player->boards > 0 ? care_check_reading(&player->care, error) : CARE_PROCEED;
    if (verdict != CARE_PROCEED)
        return heed(player, verdict, error);
    if (!recovery_has_board(recovery))
        return go_on_if(recovery_seek(recovery, error));
    if (reading->sight == SIGHT_LOST && !careful)
        return lose_game(player, reading, error);
    /* Careful play takes in frames that it does not believe, for the sake of their answers. */
    bool same_size = reading->position.width == player->tracker.position.width &&
                     reading->position.height == player->tracker.position.height;
    if (careful
            ? !same_size || (player->planned.cells && !reading_continues(reading, &player->planned))
            : !reading_continues(reading, &player->tracker.position))
        return player_change_board(player, &reading->position, error);
    observe(player, reading);
    return move_on(player, reading, error);
}
