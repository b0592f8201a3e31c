/* Runs a profile's launch command, and finds the window that it opens. */
#include "screen/launch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/process.h"
#include "base/util.h"
#include "clone/folders.h"

#define LOG_FILE "launch.log"
#define LOOK_SECONDS 0.03

/* Wine's first start makes a whole prefix. */
enum { LAUNCH_SECONDS = 120 };

typedef struct {
    const char *name, *command;
    const Profile *profile; /* NULL for a command of the user's */
    Level level;
    char folder[PATH_MAX]; /* holds the log, and is a clone's home */
} Program;

/* Debian keeps games in a folder that not every PATH has. */
static void search_path(char path[PATH_MAX])
{
    const char *own = getenv("PATH");
    snprintf(path, PATH_MAX, "%s:/usr/local/games:/usr/games", own ? own : "/usr/bin:/bin");
}

bool launch_is_installed(const Profile *profile)
{
    if (!profile->program)
        return profile->command;
    if (strchr(profile->program, '/'))
        return access(profile->program, X_OK) == 0;
    char path[PATH_MAX], file[2 * PATH_MAX], *rest = path;
    search_path(path);
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        snprintf(file, sizeof file, "%s/%s", folder, profile->program);
        if (access(file, X_OK) == 0)
            return true;
    }
    return false;
}

static void set_number(const char *name, int number)
{
    char text[sizeof "-2147483648"];
    snprintf(text, sizeof text, "%d", number);
    setenv(name, text, true);
}

static void steer_to_x11(void)
{
    char path[PATH_MAX];
    search_path(path);
    setenv("PATH", path, true);
    unsetenv("WAYLAND_DISPLAY");
    setenv("XDG_SESSION_TYPE", "x11", true);
    setenv("GDK_BACKEND", "x11", true);
    setenv("QT_QPA_PLATFORM", "xcb", true);
    setenv("SDL_VIDEODRIVER", "x11", true);
}

static void move_home(const char *home, const ProfileLevel *level)
{
    static const char *const dropped[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME",
                                          "XDG_CACHE_HOME", "SESSION_MANAGER"};
    char path[PATH_MAX];
    if (chdir(home) != 0)
        _exit(CANNOT_RUN);
    mkdir(".config", S_IRWXU);
    const char *own_home = getenv("HOME");
    if (own_home) {
        snprintf(path, sizeof path, "%s/.Xauthority", own_home);
        setenv("XAUTHORITY", path, false);
    }
    setenv("HOME", home, true);
    for (int i = 0; i < COUNT_OF(dropped); i++)
        unsetenv(dropped[i]);
    set_number("WIDTH", level->board.width);
    set_number("HEIGHT", level->board.height);
    set_number("MINES", level->board.mines);
    setenv("SETTING", level->setting ? level->setting : "", true);
}

static _Noreturn void become_game(const Program *program)
{
    char log[PATH_MAX + sizeof LOG_FILE];
    snprintf(log, sizeof log, "%s/" LOG_FILE, program->folder);
    process_detach(log);
    steer_to_x11();
    if (program->profile)
        move_home(program->folder, &program->profile->levels[program->level]);
    execl("/bin/sh", "sh", "-c", program->command, (char *)NULL);
    _exit(CANNOT_RUN);
}

static bool is_listed(const WindowList *list, WindowId id)
{
    for (int i = 0; i < list->count; i++)
        if (list->windows[i].id == id)
            return true;
    return false;
}

/* Leaves window->id at 0 while there is none. */
static bool find_new_window(Connection *connection, const Profile *profile,
                            const WindowList *before, WindowInfo *window, Error *error)
{
    WindowList now;
    if (!windows_list(connection, &now, error))
        return false;
    for (int i = 0; i < now.count; i++) {
        const WindowInfo *info = &now.windows[i];
        if (info->on_show && !is_listed(before, info->id) &&
            (!profile ||
             profile_matches_window(profile, info->instance, info->class_name, info->title)))
            *window = *info;
    }
    windows_free(&now);
    return true;
}

/* Leaves the child unreaped, so that its id still names our group and no other. */
static bool has_failed(const Launch *launch)
{
    siginfo_t child = {0};
    waitid(P_PID, launch->group, &child, WEXITED | WNOHANG | WNOWAIT);
    return child.si_pid != 0 && child.si_status != 0;
}

static bool await_window(const Launch *launch, Connection *connection, const Program *program,
                         const WindowList *before, WindowInfo *window, Error *error)
{
    window->id = 0;
    for (double start = clock_seconds(); clock_seconds() - start < LAUNCH_SECONDS;) {
        if (!connection_rest(connection, LOOK_SECONDS, error) ||
            !find_new_window(connection, program->profile, before, window, error))
            return false;
        if (window->id)
            return true;
        if (has_failed(launch))
            return FAIL(error, "%s failed to start; its output is in %s/" LOG_FILE, program->name,
                        program->folder);
    }
    return FAIL(error, "%s opened no window in %d s; its output is in %s/" LOG_FILE, program->name,
                LAUNCH_SECONDS, program->folder);
}

static bool check_launchable(const Profile *profile, Error *error)
{
    if (!profile->command)
        return INVALID(error,
                       "the profile of %s does not say how to start it: start the game "
                       "yourself, and leave out --launch",
                       profile->name);
    if (!launch_is_installed(profile))
        return FAIL(error, "%s is not installed%s%s", profile->name,
                    profile->packages ? "; on Debian: apt install " : "",
                    profile->packages ? profile->packages : "");
    return true;
}

static bool start(Launch *launch, Connection *connection, const Program *program,
                  WindowInfo *window, Error *error)
{
    WindowList before;
    if (!folders_create(program->folder, error) || !windows_list(connection, &before, error))
        return false;
    pid_t child = fork();
    if (child == 0)
        become_game(program);
    launch->group = child > 0 ? child : 0;
    bool started = child > 0 ? await_window(launch, connection, program, &before, window, error)
                             : FAIL(error, "cannot start %s: %s", program->name, strerror(errno));
    windows_free(&before);
    if (!started)
        launch_end(launch);
    return started;
}

bool launch_start(Launch *launch, Connection *connection, const Profile *profile, Level level,
                  WindowInfo *window, Error *error)
{
    char home[PATH_MAX];
    snprintf(home, sizeof home, "homes/%s", profile->name);
    Program program = {profile->name, profile->command, profile, level, ""};
    return check_launchable(profile, error) &&
           folders_path(FOLDER_CACHE, home, program.folder, error) &&
           start(launch, connection, &program, window, error);
}

bool launch_command(Launch *launch, Connection *connection, const char *command, WindowInfo *window,
                    Error *error)
{
    Program program = {.name = "the command", .command = command};
    return folders_path(FOLDER_CACHE, "command", program.folder, error) &&
           start(launch, connection, &program, window, error);
}

void launch_end(Launch *launch)
{
    process_end_group(launch->group);
    launch->group = 0;
}
