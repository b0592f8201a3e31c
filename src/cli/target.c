/* From the WINDOW flags to an open window. */
#include "cli/target.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/process.h"
#include "base/text.h"
#include "cli/report.h"
#include "cli/sound_clones.h"
#include "driver/board_search.h"
#include "driver/driver.h"

#define FIRST_FRAME_SECONDS 10.0
#define LEVEL_QUIET_SECONDS 0.3

enum { TITLE_IN_MESSAGE = 48 };

#define KEY_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+"

bool target_flags_launch(const TargetFlags *flags)
{
    return flags->launch || flags->command;
}

bool target_flags_name_window(const TargetFlags *flags)
{
    return flags->window || flags->pick || target_flags_launch(flags);
}

bool new_game_parse(const NewGameFlags *flags, Action *action, Error *error)
{
    char text[ERROR_MESSAGE_SIZE];
    *action = (Action){0};
    if (flags->key && flags->point)
        return INVALID(error, "give either --new-game or --new-game-at");
    if (!flags->key && !flags->point)
        return true;
    snprintf(text, sizeof text, flags->key ? "key %s" : "click %s",
             flags->key ? flags->key : flags->point);
    if ((flags->point || !flags->key[strspn(flags->key, KEY_CHARACTERS)]) &&
        action_parse(text, action, NULL))
        return true;
    return flags->key
               ? INVALID(error, "--new-game takes a key such as F2 or ctrl+n, not '%s'", flags->key)
               : INVALID(error, "--new-game-at takes a point such as 120,22, not '%s'",
                         flags->point);
}

bool target_check_new_game(const Target *target, const Action *action, Error *error)
{
    const WindowInfo *window = &target->info;
    int x = offset_pixel(action->x, window->width), y = offset_pixel(action->y, window->height);
    return action->kind != ACTION_CLICK ||
           (x >= 0 && y >= 0 && x < window->width && y < window->height) ||
           INVALID(error, "the point %d,%d lies outside the game's window", x, y);
}

static const Profile *profile_of(const Catalogue *catalogue, const WindowInfo *window)
{
    for (int i = 0; i < catalogue->count; i++)
        if (profile_matches_window(&catalogue->profiles[i], window->instance, window->class_name,
                                   window->title))
            return &catalogue->profiles[i];
    return NULL;
}

static bool parse_window_id(const char *text, WindowId *id, Error *error)
{
    char *end;
    *id = strtoul(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    if (!isdigit((unsigned char)*text) || *end || *id == 0 || *id > UINT32_MAX)
        return INVALID(error, "--window takes a window's id, such as 0x1a00003, not '%s'", text);
    return true;
}

/* Refuses bad flags before the display is touched. */
static bool take_flags(Target *target, const TargetFlags *flags, Error *error)
{
    if ((flags->window != NULL) + flags->pick + (flags->launch != NULL) + (flags->command != NULL) >
        1)
        return INVALID(error, "give only one of --window, --pick, --launch and --launch-command");
    if (flags->command && !flags->command[strspn(flags->command, " \t\n")])
        return INVALID(error, "--launch-command takes the command that starts the game");
    if (!flags->launch && flags->level != LEVEL_NOT_GIVEN)
        return INVALID(error, "--level goes with --launch CLONE");
    if (!target_flags_launch(flags) && flags->close)
        return INVALID(error, "--close goes with --launch CLONE or --launch-command CMD");
    if (flags->close && flags->keep)
        return INVALID(error, "give only one of --close and --keep");
    if (flags->window && !parse_window_id(flags->window, &target->info.id, error))
        return false;
    const char *name = flags->launch ? flags->launch : flags->clone;
    if (!sound_clones_load(&target->catalogue, name, error))
        return false;
    if (name && !(target->profile = catalogue_find(&target->catalogue, name, error)))
        return false;
    if (flags->launch && flags->clone && strcmp(flags->launch, flags->clone) != 0)
        return INVALID(error, "--launch and --clone name different games");
    return true;
}

/* A game that runs and has no X11 window has a Wayland one. */
static const Profile *find_unseen_game(const Target *target)
{
    const Catalogue *catalogue = &target->catalogue;
    for (const Profile *profile = catalogue->profiles;
         profile < catalogue->profiles + catalogue->count; profile++)
        if ((!target->profile || profile == target->profile) && profile->program &&
            process_is_running(profile->program))
            return profile;
    return NULL;
}

/* Many games run only once: a second start would just raise the window that we cannot see. */
static bool refuse_wayland_window(const Target *target, Error *error)
{
    const Profile *unseen = find_unseen_game(target), *named = unseen ? unseen : target->profile;
    return FAIL(error,
                "%s%s; quit it first, then start it as 'env -u WAYLAND_DISPLAY GDK_BACKEND=x11 "
                "QT_QPA_PLATFORM=xcb %s', or add --launch %s. For the game in progress, take a "
                "screenshot and run 'xsapper solve' on that",
                unseen ? unseen->name : "no game can be seen",
                unseen ? " has a native Wayland window, which cannot be seen"
                       : ": if one is open, it has a native Wayland window",
                named && named->program ? named->program : "GAME", named ? named->name : "CLONE");
}

static bool refuse_no_game(const Target *target, Error *error)
{
    const char *name = target->profile ? target->profile->name : NULL;
    if (connection_is_xwayland(target->connection))
        return refuse_wayland_window(target, error);
    if (name)
        return FAIL(error, "%s is not open: start it, or add --launch %s", name, name);
    return FAIL(error, "no known Minesweeper game is open, and no window shows a board: start one, "
                       "or add --launch CLONE ('xsapper clones' lists them), or --pick its window");
}

static const Profile *wanted_profile(const Target *target, const WindowInfo *window)
{
    const Profile *named = target->profile;
    if (!named)
        return profile_of(&target->catalogue, window);
    return profile_matches_window(named, window->instance, window->class_name, window->title)
               ? named
               : NULL;
}

/* A board in a window that no profile names is watched unasked, but never clicked. */
static bool find_any_board(Target *target, TargetUse use, Error *error)
{
    WindowList list;
    Reader *reader = sound_clones_reader(&target->catalogue, error);
    if (reader)
        reader_doubt_themes(reader, NULL);
    bool searched = reader && board_search(target->connection, reader, &list, error);
    reader_free(reader);
    if (!searched)
        return false;
    char names[ERROR_MESSAGE_SIZE / 2] = "", title[TITLE_IN_MESSAGE];
    int count = list.count;
    for (int w = 0; w < count; w++) {
        size_t used = strlen(names);
        target->info = list.windows[w];
        snprintf(names + used, sizeof names - used, "%s0x%lx '%s'", w ? ", " : "", target->info.id,
                 text_plain(target->info.title, title, sizeof title));
    }
    windows_free(&list);
    if (count == 0)
        return refuse_no_game(target, error);
    if (count > 1)
        return FAIL(error,
                    "several windows show a board (%s): choose one with --window ID or --pick",
                    names);
    if (use == TARGET_CONTROL)
        return FAIL(
            error,
            "the window %s shows a board of no known game; to have it clicked, add --window 0x%lx",
            names, target->info.id);
    return true;
}

static bool find_only_game(Target *target, TargetUse use, Error *error)
{
    WindowList list;
    if (!windows_list(target->connection, &list, error))
        return false;
    char names[ERROR_MESSAGE_SIZE / 2] = "";
    int games = 0;
    for (int w = 0; w < list.count; w++) {
        const WindowInfo *window = &list.windows[w];
        const Profile *profile = wanted_profile(target, window);
        if (!profile)
            continue;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s 0x%lx", games++ ? ", " : "",
                 profile->name, window->id);
        target->info = *window;
    }
    windows_free(&list);
    if (games > 1)
        return FAIL(error,
                    "several games are open (%s): choose one with --window ID, --pick or "
                    "--clone NAME",
                    names);
    return games == 1 ||
           (target->profile ? refuse_no_game(target, error) : find_any_board(target, use, error));
}

static bool find_window(Target *target, const TargetFlags *flags, TargetUse use, Error *error)
{
    if (flags->launch && isatty(STDERR_FILENO))
        report_note("starting %s", flags->launch);
    if (flags->launch)
        return launch_start(&target->launch, target->connection, target->profile, target->level,
                            &target->info, error);
    if (flags->command)
        return launch_command(&target->launch, target->connection, flags->command, &target->info,
                              error);
    if (flags->window)
        return windows_describe(target->connection, target->info.id, &target->info, error);
    if (!flags->pick)
        return find_only_game(target, use, error);
    report_note("click the game's window, or press Escape to cancel%s",
                connection_is_xwayland(target->connection)
                    ? "; only an X11 window can be picked, and Ctrl+C cancels elsewhere"
                    : "");
    return windows_pick(target->connection, &target->info, error);
}

static void note_consent_request(void)
{
    report_note("waiting for the desktop's consent: allow remote control when it asks, or press "
                "Ctrl+C and use --launch, which needs none");
}

bool target_take_mouse(Target *target, Error *error)
{
    return game_window_take_mouse(target->window, note_consent_request, error);
}

/* For a clone whose command line cannot name a level. */
static bool choose_level_in_game(Target *target, const ProfileLevel *level, Error *error)
{
    if (level->setting || level->choose.kind == ACTION_NONE)
        return true;
    Driver driver = {target->screen, .patience = FIRST_FRAME_SECONDS};
    Settling settling = {.quiet = LEVEL_QUIET_SECONDS, .longest = FIRST_FRAME_SECONDS};
    if (driver_grab(&driver, error) != SCREEN_DONE || !target_take_mouse(target, error))
        return false;
    bool chosen = driver_act(&driver, &level->choose, error) == SCREEN_DONE &&
                  driver_settle(&driver, &settling, error) == SCREEN_DONE;
    game_window_return_mouse(target->window);
    return chosen;
}

static bool take_control(Target *target, Error *error)
{
    if (!target_take_mouse(target, error))
        return false;
    report_note(game_window_hears_escape(target->window)
                    ? "taking the mouse; to stop, press Escape, move the mouse or press Ctrl+C"
                    : "taking the mouse; to stop, move the mouse or press Ctrl+C (another program "
                      "has reserved Escape)");
    target->screen->raise(target->screen);
    return true;
}

/* On Wayland a game that we start and play gets a display of its own, where that can be had. */
static bool open_display(Target *target, const TargetFlags *flags, TargetUse use, Error *error)
{
    Connection *shared = target->connection = connection_open(error);
    if (!target_flags_launch(flags) || use != TARGET_CONTROL || !getenv("WAYLAND_DISPLAY") ||
        (shared && !connection_is_xwayland(shared)))
        return shared;
    connection_close(shared);
    target->connection = private_display_open(&target->private_display, flags->keep, error);
    if (!target->connection && shared)
        target->connection = connection_open(error);
    return target->connection;
}

static void choose_profile(Target *target)
{
    const Profile *matched = profile_of(&target->catalogue, &target->info);
    target->named = target->profile                           ? target->profile
                    : matched && profile_owns_window(matched) ? matched
                                                              : NULL;
    /* Otherwise every theme is needed, and a damaged one must not stop us. */
    if (!target->named)
        reader_free(sound_clones_reader(&target->catalogue, NULL));
    target->profile = target->named ? target->named : profile_of(&target->catalogue, &target->info);
}

Reader *target_reader(const Target *target, Error *error)
{
    if (target->named)
        return reader_new(target->named, 1, error);
    Reader *reader = reader_new(target->catalogue.profiles, target->catalogue.count, error);
    /* A learned game's title is often a page's, which any other may share. */
    if (reader)
        reader_doubt_themes(reader,
                            target->profile && !target->profile->careful ? target->profile : NULL);
    return reader;
}

static bool open_window(Target *target, const TargetFlags *flags, TargetUse use, Error *error)
{
    if (!take_flags(target, flags, error) || !open_display(target, flags, use, error) ||
        !find_window(target, flags, use, error) ||
        !(target->window = game_window_open(target->connection, target->info.id, error)))
        return false;
    if (target->private_display.server)
        private_display_frame(&target->private_display, target->info.id);
    target->screen = game_window_screen(target->window);
    choose_profile(target);
    if (flags->launch && target->profile &&
        !choose_level_in_game(target, &target->profile->levels[target->level], error))
        return false;
    return use == TARGET_WATCH || take_control(target, error);
}

bool target_open(Target *target, const TargetFlags *flags, TargetUse use, Error *error)
{
    *target =
        (Target){.level = flags->level == LEVEL_NOT_GIVEN ? LEVEL_EXPERT : (Level)flags->level,
                 .close_game = true};
    if (!open_window(target, flags, use, error)) {
        target_close(target);
        return false;
    }
    target->close_game = flags->close || (target->private_display.server && !flags->keep);
    return true;
}

void target_close(Target *target)
{
    game_window_close(target->window);
    connection_close(target->connection);
    if (target->close_game) {
        launch_end(&target->launch);
        private_display_end(&target->private_display);
    }
    catalogue_free(&target->catalogue);
    *target = (Target){0};
}
