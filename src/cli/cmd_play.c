/* xsapper play: plays the game on screen, and reports on each game and on the run. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/cmd_overlay.h"
#include "cli/evidence.h"
#include "cli/records.h"
#include "cli/report.h"
#include "cli/target.h"
#include "play/player.h"

#define FAREWELL_SECONDS 2.0

enum { DEFAULT_PATIENCE = 20, MAX_PATIENCE = 3600, MAX_DELAY_MS = 60000 };

typedef struct {
    TargetFlags target;
    NewGameFlags new_game_flags;
    Action new_game;
    int games, flags, delay_ms, effort, style, patience;
    const char *png, *record;
    bool no_guess, dry_run, hint, explain, json;
} PlayFlags;

/* A game that was stopped is not counted. */
typedef struct {
    int won, lost, blunders;
    double winning_seconds;
} RunTotals;

static const char *result_name(GameResult result)
{
    static const char *const names[] = {"stopped", "won", "lost"};
    return names[result];
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static json_t *json_of_guess(const GameReport *game)
{
    const Move *guess = &game->guess;
    if (guess->kind != MOVE_GUESS)
        return json_null();
    return json_pack("{sisisfso}", "x", guess->cell % game->board.width, "y",
                     guess->cell / game->board.width, "risk", guess->risk, "win_probability",
                     guess->win_probability == NOT_SEARCHED ? json_null()
                                                            : json_real(guess->win_probability));
}

static json_t *json_of_path(const char *path)
{
    return json_of_text(*path ? path : NULL);
}

static bool has_efficiency(const GameReport *game)
{
    return game->three_bv > 0 && game->clicks > 0;
}

static double efficiency(const GameReport *game)
{
    return (double)game->three_bv_played / game->clicks;
}

static void print_game_json(const GameReport *game, const EvidencePaths *evidence)
{
    BoardSize board = game->board;
    json_t *object = json_pack(
        "{sssssosisisosfsisisbsososo}", "event", "game", "result", result_name(game->result),
        "clone", json_of_text(game->profile->name), "width", board.width, "height", board.height,
        "mines", board.mines == MINES_UNKNOWN ? json_null() : json_integer(board.mines), "seconds",
        round(game->seconds * 1e3) / 1e3, "clicks", game->clicks, "guesses", game->guesses,
        "blunder", game->blunder, "last_guess", json_of_guess(game), "blunder_picture",
        json_of_path(evidence->picture), "blunder_position", json_of_path(evidence->position));
    json_object_update_new(object, has_efficiency(game) ? json_pack("{sisf}", "3bv", game->three_bv,
                                                                    "efficiency", efficiency(game))
                                                        : json_pack("{snsn}", "3bv", "efficiency"));
    report_json(object);
}

static void print_game(const GameReport *game, const RunTotals *totals, int number,
                       const PlayFlags *flags)
{
    int games = flags->games;
    char name[ERROR_MESSAGE_SIZE];
    printf("%s %dx%d", text_plain(game->profile->name, name, sizeof name), game->board.width,
           game->board.height);
    if (game->board.mines != MINES_UNKNOWN)
        printf("x%d", game->board.mines);
    if (games > 1)
        printf(", game %d of %d", number, games);
    printf(": %s after %.2f s, %d click%s, %d guess%s", result_name(game->result), game->seconds,
           game->clicks, plural(game->clicks), game->guesses, game->guesses == 1 ? "" : "es");
    if (flags->style == STYLE_EFFICIENT && has_efficiency(game))
        printf(", 3BV %d, efficiency %.0f%%", game->three_bv, 100 * efficiency(game));
    if (game->blunder)
        printf(", and not by a guess: a blunder");
    else if (game->result == RESULT_LOST && game->guesses > 0)
        printf(", the last with a %.1f%% risk", 100 * game->guess.risk);
    if (games > 1)
        printf(" (%d won so far)", totals->won);
    putchar('\n');
    fflush(stdout);
}

static void print_odds(const GameReport *game, bool json)
{
    const Move *guess = &game->guess;
    char line[ERROR_MESSAGE_SIZE];
    int length = snprintf(
        line, sizeof line,
        "no cell is certainly safe; the best guess is %d,%d, a mine with probability %.1f%%",
        guess->cell % game->board.width, guess->cell / game->board.width, 100 * guess->risk);
    if (guess->win_probability != NOT_SEARCHED)
        snprintf(line + length, sizeof line - length, ", and best play from here wins %.1f%%",
                 100 * guess->win_probability);
    if (json)
        report_note("%s", line);
    else
        puts(line);
}

static void print_summary(const RunTotals *totals, bool json)
{
    int games = totals->won + totals->lost;
    if (json) {
        report_json(json_pack("{sssisisisi}", "event", "summary", "games", games, "won",
                              totals->won, "lost", totals->lost, "blunders", totals->blunders));
        return;
    }
    printf("%d game%s finished: %d won", games, plural(games), totals->won);
    if (games > 1)
        printf(" (%.1f%%)", 100.0 * totals->won / games);
    printf(", %d lost, %d blunder%s", totals->lost, totals->blunders, plural(totals->blunders));
    if (totals->won > 1)
        printf("; a win took %.2f s on average", totals->winning_seconds / totals->won);
    putchar('\n');
    fflush(stdout);
}

/* Adds the picture's path to the error, or why it could not be saved. */
static void save_bad_picture(const Image *picture, Error *error)
{
    EvidencePaths paths;
    Error failure;
    bool saved = evidence_save("unreadable", picture, NULL, &paths, &failure);
    error_set(
        error, error->kind, "%s; the picture %s %s", error->message,
        saved ? "is saved as" : "could not be saved:", saved ? paths.picture : failure.message);
}

static void save_blunder(const Player *player, EvidencePaths *paths)
{
    Error error;
    if (evidence_save("blunders", player_last_picture(player), player_last_position(player), paths,
                      &error))
        report_note("a blunder is a defect of xsapper; the picture is saved as %s and the position "
                    "before it as %s",
                    paths->picture, paths->position);
    else
        report_note("the blunder could not be saved: %s", error.message);
}

static bool play_games(Player *player, const PlayFlags *flags, Records *records, RunTotals *totals,
                       Error *error)
{
    for (int number = 1; number <= flags->games; number++) {
        GameReport game;
        bool played = player_play(player, &game, error);
        totals->won += game.result == RESULT_WON;
        totals->lost += game.result == RESULT_LOST;
        totals->blunders += game.blunder;
        totals->winning_seconds += game.result == RESULT_WON ? game.seconds : 0;
        EvidencePaths evidence = {0};
        if (game.blunder)
            save_blunder(player, &evidence);
        if (game.profile && flags->json)
            print_game_json(&game, &evidence);
        else if (game.profile)
            print_game(&game, totals, number, flags);
        bool kept = records_keep_played(records, game.profile ? game.profile->name : NULL,
                                        game.result == RESULT_WON, game.result == RESULT_LOST,
                                        played ? error : NULL);
        if (!played || !kept)
            return false;
        if (game.result == RESULT_STOPPED) {
            print_odds(&game, flags->json);
            return true;
        }
    }
    player_finish(player);
    return true;
}

static const Reading *read_frame(void *reader, const Image *frame, Error *error)
{
    return reader_read(reader, frame, error);
}

static void note_hold_up(const char *reason)
{
    report_note("waiting: %s", reason);
}

static void note_unknown_mines(void)
{
    report_note(
        "the number of mines cannot be read, so play goes on without it; --mines N gives it");
}

static Player *make_player(const Target *target, Reader *reader, const PlayFlags *flags,
                           Chronicle *chronicle, Error *error)
{
    reader_believe_zeros(reader); /* the player has a surer way to tell a pressed cell */
    reader_set_interrupt(reader, screen_has_ended, target->screen);
    PlayerSettings settings = {
        .recovery = {.screen = target->screen,
                     .read = read_frame,
                     .reader = reader,
                     .level = target->level,
                     .patience = flags->patience,
                     .on_hold_up = isatty(STDERR_FILENO) ? note_hold_up : NULL},
        .window = &target->info,
        .named = target->named,
        .only_known = !target_flags_name_window(&flags->target),
        .new_game = flags->new_game,
        .just_launched = target_flags_launch(&flags->target),
        .effort = (Effort)flags->effort,
        .style = (PlayStyle)flags->style,
        .flags = (FlagChoice)flags->flags,
        .no_guess = flags->no_guess,
        .delay = flags->delay_ms / 1e3,
        .mines = flags->target.mines,
        .on_unknown_mines = note_unknown_mines,
        .chronicle = chronicle,
    };
    return player_new(&settings, error);
}

static bool save_last_picture(GameScreen *screen, const char *path, Error *error)
{
    Driver driver = {screen, .patience = 2};
    return driver_settle(&driver, &(Settling){.quiet = 0.2, .longest = 2}, error) == SCREEN_DONE &&
           image_save_png(driver.frame, path, error);
}

/* A game that is closed unasked stays long enough for its result to be seen. */
static void show_the_end(Target *target)
{
    game_window_return_mouse(target->window);
    target->screen->rest(target->screen, FAREWELL_SECONDS, NULL);
}

static int play(const PlayFlags *flags)
{
    Target target;
    Error error = {0};
    RunTotals totals = {0};
    Records records;
    if (!records_open(&records, flags->record, true, &error) ||
        !target_open(&target, &flags->target, TARGET_CONTROL, &error)) {
        if (error.kind == ERROR_STOPPED)
            print_summary(&totals, flags->json);
        return report_error(&error);
    }
    Reader *reader = target_check_new_game(&target, &flags->new_game, &error)
                         ? target_reader(&target, &error)
                         : NULL;
    Player *player =
        reader ? make_player(&target, reader, flags, &records.chronicle, &error) : NULL;
    bool done = player && play_games(player, flags, &records, &totals, &error);
    if (!done && player && player_bad_picture(player))
        save_bad_picture(player_bad_picture(player), &error);
    if (done && flags->png)
        done = save_last_picture(target.screen, flags->png, &error);
    int status = done ? STATUS_DONE : report_error(&error);
    /* A failure before any result is one line and no more, but a script always gets a summary. */
    if (flags->json || status == STATUS_STOPPED || totals.won + totals.lost > 0)
        print_summary(&totals, flags->json);
    if (done && target.close_game && !flags->target.close)
        show_the_end(&target);
    player_free(player);
    reader_free(reader);
    target_close(&target);
    return status;
}

static int run(int argc, char **argv)
{
    PlayFlags flags = {.target = TARGET_FLAGS_INIT,
                       .games = 1,
                       .flags = FLAGS_AUTO,
                       .effort = EFFORT_STRONG,
                       .patience = DEFAULT_PATIENCE};
    const Option options[] = {
        TARGET_OPTIONS(&flags.target),
        {"keep", NULL, "leave the launched game open on Wayland too", .on = &flags.target.keep},
        {"games", "N", "play N games, the one on screen first (default 1)", .number = &flags.games,
         .min = 1},
        NEW_GAME_OPTIONS(&flags.new_game_flags),
        {"flags", FLAG_CHOICES, "which mines to flag (default auto: where it saves time)",
         .choice = &flags.flags},
        {"no-guess", NULL, "stop at the first guess, and say what the odds are",
         .on = &flags.no_guess},
        {"delay", "MS", "glide to each click in this time, to be watched",
         .number = &flags.delay_ms, .max = MAX_DELAY_MS},
        {"effort", EFFORT_CHOICES, "how hard to think about guesses (default strong)",
         .choice = &flags.effort},
        {"style", STYLE_CHOICES, "efficient: flag and chord for the fewest clicks",
         .choice = &flags.style},
        {"patience", "SECONDS", "give up on a hidden or frozen game after this (default 20)",
         .number = &flags.patience, .min = 1, .max = MAX_PATIENCE},
        {"png", "OUT.png", "save a picture of the game at the end", .text = &flags.png},
        RECORD_OPTION(&flags.record),
        {"dry-run", NULL, "click nothing: draw advice, as 'xsapper overlay' does",
         .on = &flags.dry_run},
        {"hint", NULL, "with --dry-run: show only where to look", .on = &flags.hint},
        {"explain", NULL, "with --dry-run: print the reason for it", .on = &flags.explain},
        {"json", NULL, "print one JSON object for each game, and a summary", .on = &flags.json},
        {0},
    };
    command_parse(&play_command, options, argc, argv);
    if (flags.dry_run)
        return overlay_run(&flags.target, &(OverlayFlags){.effort = flags.effort,
                                                          .style = flags.style,
                                                          .record = flags.record,
                                                          .hint = flags.hint,
                                                          .explain = flags.explain,
                                                          .json = flags.json});
    if (flags.hint || flags.explain)
        return report_usage("--%s goes with --dry-run", flags.hint ? "hint" : "explain");
    if (flags.style == STYLE_EFFICIENT && flags.flags != FLAGS_AUTO)
        return report_usage(
            "--style efficient chooses its own flags, so it cannot go with --flags");
    if (flags.target.keep && !target_flags_launch(&flags.target))
        return report_usage("--keep goes with --launch CLONE or --launch-command CMD");
    Error error;
    if (!new_game_parse(&flags.new_game_flags, &flags.new_game, &error))
        return report_error(&error);
    flags.target.keep |= flags.no_guess && !flags.target.close; /* the user is to make the guess */
    return play(&flags);
}

const Command play_command = {
    .name = "play",
    .summary = "play the game on screen",
    .description =
        "Finds the Minesweeper game that is open, takes the mouse and plays to the end,\n"
        "from wherever the game stands. To stop it, press Escape, move the mouse or\n"
        "press Ctrl+C. It clicks nothing but the game, and waits while that is hidden.\n"
        "A game that it does not know is played too, once you name its window.",
    .examples = "xsapper play\n"
                "xsapper play --launch gnome-mines --level expert --games 10\n"
                "xsapper play --pick --games 5 --new-game F2\n"
                "xsapper play --no-guess --flags all --delay 100",
    .run = run,
};
