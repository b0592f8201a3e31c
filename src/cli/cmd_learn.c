/* xsapper learn: plays an unknown clone until it knows its tiles and rules, and keeps a profile. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/report.h"
#include "cli/target.h"
#include "learn/profile_store.h"

enum { DEFAULT_SECONDS = 8, MAX_SECONDS = 3600, DIGITS_SIZE = 2 * MAX_NEIGHBOURS + 3 };

typedef struct {
    TargetFlags target;
    NewGameFlags new_game;
    const char *name;
    int seconds;
    bool force, json;
} LearnFlags;

/* Spells the digits that have, or have not, been met. */
static const char *list_digits(const Clusters *clusters, bool met, char text[DIGITS_SIZE])
{
    char *end = text;
    for (int digit = 0; digit <= MAX_NEIGHBOURS; digit++)
        if (clusters_has(clusters, digit) == met)
            end += sprintf(end, end == text ? "%d" : " %d", digit);
    return end == text ? "none" : text;
}

static void note_progress(const Lesson *lesson)
{
    const Clusters *clusters = &lesson->clusters;
    char digits[DIGITS_SIZE];
    report_note("game %d, %.0f s: %d cleared; knows %s%s%s", lesson->games, lesson->seconds,
                lesson->won, clusters_has(clusters, TILE_FLAG) ? "the flag, " : "",
                clusters_has(clusters, TILE_EXPLODED) || clusters_has(clusters, TILE_MINE)
                    ? "the mine, "
                    : "",
                list_digits(clusters, true, digits));
}

static void print_json(const Lesson *lesson, const char *name, const char *folder)
{
    json_t *missing = json_array();
    for (int digit = 0; digit <= MAX_NEIGHBOURS; digit++)
        if (!clusters_has(&lesson->clusters, digit))
            json_array_append_new(missing, json_integer(digit));
    BoardSize board = lesson->board;
    report_json(json_pack(
        "{so so si si so so so so si si sf}", "clone", json_of_text(name), "folder",
        json_of_text(folder), "width", board.width, "height", board.height, "mines",
        board.mines == MINES_UNKNOWN ? json_null() : json_integer(board.mines), "first_click",
        json_of_text(lesson->knows_first_click ? first_click_name(lesson->first_click) : "unknown"),
        "win_needs_flags", lesson->knows_win ? json_boolean(lesson->win_needs_flags) : json_null(),
        "digits_not_met", missing, "games", lesson->games, "won", lesson->won, "seconds",
        round(lesson->seconds * 10) / 10));
}

static void print_lesson(const Lesson *lesson, const char *name, const char *folder)
{
    static const char *const first_clicks[] = {"is never a mine", "opens an area", "can be a mine"};
    char text[PATH_MAX];
    printf("Learned %s from %d games in %.0f s.\n", name, lesson->games, lesson->seconds);
    printf("  board           %dx%d", lesson->board.width, lesson->board.height);
    if (lesson->board.mines != MINES_UNKNOWN)
        printf(" with %d mines", lesson->board.mines);
    printf("\n  first click     %s\n", lesson->knows_first_click
                                           ? first_clicks[lesson->first_click]
                                           : "was not settled, so it counts as a guess");
    printf("  a win           %s\n", !lesson->knows_win ? "was not seen, so flags will be tried"
                                     : lesson->win_needs_flags ? "needs every mine flagged"
                                                               : "needs no flags");
    if (!lesson->has_flags)
        printf("  a right click   was not seen to set a flag\n");
    printf("  digits not met  %s\n", list_digits(&lesson->clusters, false, text));
    printf("  profile         %s\n", text_plain(folder, text, sizeof text));
    printf("Its tiles are in " CONTACT_SHEET_FILE " there. Try: xsapper play --clone %s\n", name);
}

/* A button near the middle or the far edge stays there when the board changes size. */
static Offset anchored(int pixel, int length)
{
    if (abs(2 * pixel - length) < length / 5)
        return (Offset){.percent = 50, .pixels = pixel - length / 2};
    if (4 * pixel > 3 * length)
        return (Offset){.percent = 100, .pixels = pixel - length};
    return (Offset){.pixels = pixel};
}

static void anchor_in_window(Action *action, const WindowInfo *window)
{
    int x = offset_pixel(action->x, window->width), y = offset_pixel(action->y, window->height);
    if (!action->x.percent)
        action->x = anchored(x, window->width);
    if (!action->y.percent && 2 * y > window->height)
        action->y = anchored(y, window->height);
}

/* Asks for the new-game button if neither it nor a key was given. */
static bool settle_new_game(Target *target, Action *action, Error *error)
{
    if (action->kind == ACTION_NONE) {
        WindowInfo picked;
        game_window_return_mouse(target->window);
        report_note(
            "but first, click the game's button for a new game (or press Escape, and name its key "
            "with --new-game)");
        if (!windows_pick(target->connection, &picked, error))
            return false;
        if (picked.id != target->info.id)
            return FAIL(error, "that click was not in the game's window");
        if (!target_take_mouse(target, error))
            return false;
        *action = (Action){ACTION_CLICK, .x.pixels = picked.picked_x, .y.pixels = picked.picked_y};
    }
    return target_check_new_game(target, action, error);
}

static bool learn(const LearnFlags *flags, Target *target, Action new_game, Store *store,
                  Error *error)
{
    if (!settle_new_game(target, &new_game, error))
        return false;
    Lesson lesson;
    store->screen = target->screen;
    LessonPlan plan = {target->screen, new_game, flags->seconds, note_progress};
    bool learned = lesson_take(&lesson, &plan, error);
    game_window_return_mouse(target->window);
    if (lesson.new_game.kind == ACTION_CLICK)
        anchor_in_window(&lesson.new_game, &target->info);
    if (flags->target.mines != MINES_UNKNOWN)
        lesson.board.mines = flags->target.mines;
    Identity identity = {target->info.class_name, target->info.title};
    learned = learned && store_keep(store, &lesson, &identity, error);
    if (learned)
        (flags->json ? print_json : print_lesson)(&lesson, flags->name, store->folder);
    else if (error->kind == ERROR_FAILED)
        error_locate(error, "nothing was learned");
    lesson_free(&lesson);
    return learned;
}

static int run(int argc, char **argv)
{
    LearnFlags flags = {.target = TARGET_FLAGS_INIT, .seconds = DEFAULT_SECONDS};
    const Option options[] = {
        TARGET_OPTIONS(&flags.target),
        NEW_GAME_OPTIONS(&flags.new_game),
        {"seconds", "N", "how long to look for rules and digits (default 8)",
         .number = &flags.seconds, .min = 1, .max = MAX_SECONDS},
        {"force", NULL, "replace your profile of this name", .on = &flags.force},
        {"json", NULL, "print what was learned as JSON", .on = &flags.json},
        {0},
    };
    Operands operands = command_parse(&learn_command, options, argc, argv);
    if (operands.count == 0)
        return report_usage("name the new profile, as in 'xsapper learn my-mines --pick'");
    flags.name = operands.words[0];

    Error error = {0};
    char parent[PATH_MAX];
    Store store;
    Action new_game;
    Target target;
    if (!new_game_parse(&flags.new_game, &new_game, &error) ||
        !catalogue_user_folder(parent, &error) ||
        !store_choose(&store, parent, flags.name, flags.force, &error) ||
        !target_open(&target, &flags.target, TARGET_CONTROL, &error))
        return report_error(&error);
    bool learned = learn(&flags, &target, new_game, &store, &error);
    target_close(&target);
    return learned ? STATUS_DONE : report_error(&error);
}

const Command learn_command = {
    .name = "learn",
    .summary = "teach itself a game that it has never seen",
    .operands = "NAME",
    .max_operands = 1,
    .description = "Plays some games in a Minesweeper window, works out its tiles and rules, and\n"
                   "keeps them as the profile NAME, for play, overlay and read. Start a new game\n"
                   "first: a larger board shows more digits. With no --new-game, it asks you to\n"
                   "click the game's button for a new game. It is for local games: online sites\n"
                   "forbid bots.",
    .examples = "xsapper learn my-mines --pick --new-game F2\n"
                "xsapper learn my-mines --window 0x1a00003 --new-game-at 120,22 --force",
    .run = run,
};
