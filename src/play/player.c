/* The loop of a game. Each round plans on a picture that is beyond doubt, sends a batch of
 * clicks, and waits until the game has answered them all. */
#include "play/player.h"

#include <math.h>
#include <stdlib.h>

#include "driver/blame.h"
#include "driver/care.h"
#include "driver/restart.h"
#include "play/batch.h"
#include "solver/fewest_clicks.h"

/* A batch is interrupted this often to see that the board is still there. */
#define BURST_SECONDS 0.01

/* An unanswered click is sent again after some multiple of the time that answers have taken. */
#define FIRST_ANSWER_SECONDS 0.4
#define SHORTEST_ANSWER_SECONDS 0.06
#define LONGEST_ANSWER_SECONDS 0.75
#define TIMEOUT_IN_ANSWERS 4
/* A slow clone paints nothing until it has worked through its queue. */
#define TIMEOUT_PER_CLICK 0.02

enum { MAX_TRIES = 16, MAX_BOARDS_PER_GAME = 20 };

struct Player {
    PlayerSettings settings;
    Recovery recovery;
    Profile profile; /* as it applies to this game; it owns nothing */
    Care care;       /* used if that is careful */
    Action new_game; /* that of the settings, tied to the board */
    Rect tied_cell;  /* the first of that board */
    Solver *solver;
    ClickTracker tracker;
    Batch batch;
    Position begun;   /* what the first batch was planned on */
    Position planned; /* what the batch was planned on */
    GameReport *report;
    Move answered_guess; /* the last that the game did not ignore */
    bool game_over;
    int boards;                    /* seen in this game: someone else may start another */
    int frame_width, frame_height; /* for which the batch was planned */
    int glided_to;                 /* the cell that the pointer has been taken to, or NO_CELL */
    int user_inputs;               /* the screen's count when the game began */
    double first_click_at, first_answer_at, batch_begun_at;
    double active_at; /* the last click or answer */
    double answer_seconds;
    bool awaiting_first_answer, timed_out, batch_is_retry, batch_answered, batch_reviewed;
};

typedef enum { TURN_GO_ON, TURN_OVER, TURN_FAILED } Turn;

static Turn go_on_if(bool well)
{
    return well ? TURN_GO_ON : TURN_FAILED;
}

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

static double now(const Player *player)
{
    return driver_now(&player->recovery.driver);
}

static bool rest(Player *player, double seconds, Error *error)
{
    player->recovery.progress_at += seconds;
    return driver_rest(&player->recovery.driver, seconds, error);
}

static int user_inputs(const Player *player)
{
    GameScreen *screen = player->settings.recovery.screen;
    return screen->user_inputs(screen);
}

static bool user_took_part(const Player *player)
{
    return user_inputs(player) != player->user_inputs;
}

/* A game may borrow a clone's tiles and have other rules, or be a clone in an unknown theme. */
static Profile choose_profile(const PlayerSettings *settings, const Profile *seen, bool *known)
{
    const WindowInfo *window = settings->window;
    *known = settings->named ||
             (seen && (!window || profile_matches_window(seen, window->instance, window->class_name,
                                                         window->title)));
    Profile profile = seen ? *seen : settings->named ? *settings->named : profile_stand_in();
    profile.careful |= !seen || !*known;
    if (!*known) {
        profile.first_click = FIRST_CLICK_NONE;
        profile.win_needs_flags = false;
        profile.win_rule_unknown = true;
        profile.chord = profile.chord_button = BUTTON_NONE;
    }
    return profile;
}

static bool adopt_clone(Player *player, const Profile *seen, Error *error)
{
    bool known;
    FirstClick before = player->profile.first_click;
    player->profile = choose_profile(&player->settings, seen, &known);
    if (!known && player->settings.only_known)
        return FAIL(error,
                    "the window has a known game's title but not its looks; to play it as "
                    "an unknown game, give --window 0x%lx",
                    player->settings.window->id);
    Recovery *recovery = &player->recovery;
    recovery->quiet = player->profile.careful ? fmax(recovery->quiet, USUAL_QUIET_SECONDS) : 0;
    if (player->solver && before == player->profile.first_click)
        return true;
    SolverSettings settings = {.effort = player->settings.effort,
                               .style = player->settings.style,
                               .first_click = player->profile.first_click,
                               .interrupted = screen_has_ended,
                               .context = player->settings.recovery.screen};
    solver_free(player->solver);
    player->solver = solver_new(&settings, error);
    return player->solver;
}

static bool adopt_board(Player *player, const Position *seen, Error *error)
{
    player->boards++;
    player->care.unread_guess = NO_CELL;
    position_free(&player->begun);
    player->report->board = (BoardSize){seen->width, seen->height, seen->mines};
    return tracker_reset(&player->tracker, seen->width, seen->height, error) &&
           batch_reset(&player->batch, position_size(seen), error);
}

static void tie_new_game(Player *player)
{
    player->new_game = driver_tie_to_board(&player->recovery.driver, player->settings.new_game);
    player->tied_cell = grid_cell(&player->recovery.driver.board, 0);
}

/* Someone has started another game, which may be only half painted over the old one. */
static Turn change_board(Player *player, const Position *seen, Error *error)
{
    if (player->boards >= MAX_BOARDS_PER_GAME)
        return go_on_if(
            FAIL(error, "the board keeps changing by itself: is someone else playing?"));
    Settling settling = {.quiet = STEADY_SECONDS, .longest = 4 * STEADY_SECONDS};
    player->recovery.stale = true;
    position_free(&player->planned);
    /* The page has not been zoomed, so it was the first reading of the board that was off. */
    if (!player->care.habits.has_answered && !user_took_part(player) &&
        abs(grid_cell(&player->recovery.driver.board, 0).width - player->tied_cell.width) <= 1)
        tie_new_game(player);
    /* Or what was read as a number was a cell in the middle of a slow animation. */
    if (!user_took_part(player))
        player->recovery.quiet = fmin(2 * player->recovery.quiet, STEADY_SECONDS);
    return go_on_if(adopt_board(player, seen, error) &&
                    driver_settle(&player->recovery.driver, &settling, error) != SCREEN_ENDED);
}

static void note_answers(Player *player)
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
        note_answers(player);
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

/* GTK 4 sees a double click, which games ignore, in any two quick clicks on one spot of a cell,
 * whatever came between. So every second click goes a little to the side. */
static Rect place_to_click(const Player *player, int cell)
{
    Rect box = grid_cell(&player->recovery.reading->grid, cell);
    box.x += player->tracker.cells[cell].clicks % 2 * box.width / 5;
    return box;
}

static MouseButton chord_button(const Player *player)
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
    MouseButton button = click.kind == CLICK_CHORD  ? chord_button(player)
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

/* Careful play then plans anew. */
static void drop_rest_of_batch(Player *player)
{
    if (player->profile.careful)
        player->batch.count = player->batch.next;
}

static bool has_click_to_send(const Player *player)
{
    const Batch *batch = &player->batch;
    return batch->next < batch->count &&
           (!player->profile.careful ||
            care_lets_through(&player->care, batch->clicks[batch->next]));
}

static Turn send_burst(Player *player, Error *error)
{
    Batch *batch = &player->batch;
    double end = now(player) + BURST_SECONDS;
    while (has_click_to_send(player) && now(player) < end) {
        Click click = batch->clicks[batch->next];
        bool wanted = tracker_wants(&player->tracker, click);
        if (wanted && player->settings.delay > 0 && player->glided_to != click.cell)
            return glide_to(player, click.cell, error);
        ScreenStatus status = wanted ? send_click(player, click, error) : SCREEN_DONE;
        if (status != SCREEN_DONE) {
            drop_rest_of_batch(player);
            return go_on_if(status == SCREEN_BLOCKED && recovery_hold_up(&player->recovery, error));
        }
        batch->next++;
        player->glided_to = NO_CELL;
    }
    return TURN_GO_ON;
}

/* Playing on would be clicking at random. */
static Turn refuse_stray(Player *player, int cell, Error *error)
{
    int width = player->report->board.width;
    player->recovery.picture_at_fault = true;
    return go_on_if(
        FAIL(error,
             "cells other than those aimed at respond: %d,%d has changed, though it was "
             "not clicked",
             cell % width, cell / width));
}

static Turn await_answers(Player *player, Error *error)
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
        return refuse_stray(player, stray, error);
    /* Some answers and not others mean dropped clicks; none at all may mean a slower game. */
    if (!player->batch_answered)
        player->answer_seconds = 2 * usual;
    tracker_stop_waiting(&player->tracker);
    player->timed_out = true;
    drop_rest_of_batch(player); /* it may need other manners */
    return go_on_if(recovery_hold_up(&player->recovery, error));
}

static void begin_batch(Player *player)
{
    player->batch_begun_at = now(player);
    if (player->profile.careful)
        care_note_batch(&player->care, player->batch.clicks, player->batch.count);
    player->glided_to = NO_CELL;
    player->batch_is_retry = player->timed_out;
    player->timed_out = player->batch_answered = player->batch_reviewed = false;
}

static Turn send_alone(Player *player, ClickKind kind, int cell)
{
    batch_of_one(&player->batch, kind, cell);
    begin_batch(player);
    return TURN_GO_ON;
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
    return send_alone(player, CLICK_PROBE, cell);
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
    return blame.stray == NO_CELL ? turn : refuse_stray(player, blame.stray, error);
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
    BatchStyle style = {.flag_all = flags == FLAGS_ALL,
                        .flag_to_win = player->profile.win_needs_flags,
                        .chord = flags != FLAGS_NONE && chord_button(player) != BUTTON_NONE};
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
    if (reading->sight == SIGHT_PLAYING && !adopt_clone(player, reading->profile, error))
        return TURN_FAILED;
    double start = now(player);
    const Plan *plan = solver_plan(player->solver, &player->tracker.position, error);
    if (!plan)
        return refuse_position(player, error);
    player->recovery.progress_at += now(player) - start;
    chronicle_see(settings->chronicle, reading, player->tracker.position.mines, NO_CELL, start);
    int aside = cell_aside(player, plan);
    if (aside != NO_CELL)
        return send_alone(player, CLICK_ASIDE, aside);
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
    begin_batch(player);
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
        drop_rest_of_batch(player);
    if (in_play && has_click_to_send(player))
        return send_burst(player, error);
    if (in_play && player->tracker.awaited > 0)
        return await_answers(player, error);
    CareVerdict verdict = careful ? finish_batch(player, error) : CARE_PROCEED;
    if (verdict != CARE_PROCEED)
        return heed(player, verdict, error);
    if (player->tracker.doubtful != NO_CELL)
        return settle_doubt(player, error);
    return plan_batch(player, reading, error);
}

static Turn take_turn(Player *player, Error *error)
{
    Recovery *recovery = &player->recovery;
    bool careful = player->profile.careful;
    if (!recovery_glance(recovery, error))
        return TURN_FAILED;
    const Reading *reading = recovery->reading;
    if (player->boards == 0 && recovery_has_board(recovery) &&
        !adopt_board(player, &reading->position, error))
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
        return change_board(player, &reading->position, error);
    observe(player, reading);
    return move_on(player, reading, error);
}

static bool take_first_look(Player *player, Error *error)
{
    Recovery *recovery = &player->recovery;
    const Reading *reading = recovery_board(recovery, error);
    if (!reading || !adopt_clone(player, reading->profile, error))
        return false;
    tie_new_game(player);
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
    while ((turn = take_turn(player, error)) == TURN_GO_ON)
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
