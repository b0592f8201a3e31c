/* The WINDOW flags that several commands share, and the opening of the window that they name. */
#ifndef XSAPPER_CLI_TARGET_H
#define XSAPPER_CLI_TARGET_H

#include "board/position.h"
#include "cli/command.h"
#include "clone/catalogue.h"
#include "screen/game_window.h"
#include "screen/launch.h"
#include "screen/private_display.h"
#include "vision/reader.h"

enum { LEVEL_NOT_GIVEN = -1 };

typedef struct {
    const char *window, *launch, *command, *clone;
    bool pick, close;
    bool keep; /* a game on a private display, which otherwise ends with us */
    int level; /* a Level, or LEVEL_NOT_GIVEN */
    int mines; /* or MINES_UNKNOWN */
} TargetFlags;

#define TARGET_FLAGS_INIT                                                                          \
    {                                                                                              \
        .level = LEVEL_NOT_GIVEN, .mines = MINES_UNKNOWN                                           \
    }

/* Rows for a command's table of options. */
/* clang-format off */
#define TARGET_OPTIONS(flags) \
    {"window", "ID", "use this window (hex or decimal)", .text = &(flags)->window}, \
    {"pick", NULL, "use the window that you click next", .on = &(flags)->pick}, \
    {"launch", "CLONE", "start this game, apart from your own settings and scores", \
     .text = &(flags)->launch}, \
    {"launch-command", "CMD", "start any game, with this shell command", \
     .text = &(flags)->command}, \
    {"level", LEVEL_CHOICES, "the level to start (default expert)", .choice = &(flags)->level}, \
    {"close", NULL, "close the launched game at the end", .on = &(flags)->close}, \
    {"clone", "NAME", "look for this clone only, or take the window for it", \
     .text = &(flags)->clone}, \
    {"mines", "N", "the number of mines, whatever the counter says", .number = &(flags)->mines, \
     .max = MAX_BOARD_SIDE * MAX_BOARD_SIDE}
/* clang-format on */

typedef struct {
    const char *key, *point;
} NewGameFlags;

/* clang-format off */
#define NEW_GAME_OPTIONS(flags) \
    {"new-game", "KEY", "the key that starts a new game, such as F2 or ctrl+n", \
     .text = &(flags)->key}, \
    {"new-game-at", "X,Y", "or the button that does, in the window's pixels", \
     .text = &(flags)->point}
/* clang-format on */

/* ACTION_NONE when neither is given. */
bool new_game_parse(const NewGameFlags *flags, Action *action, Error *error);

typedef enum {
    TARGET_WATCH,   /* pictures only; needs no XTEST */
    TARGET_CONTROL, /* takes the mouse, and says how to stop */
} TargetUse;

typedef struct {
    Catalogue catalogue;
    const Profile *profile; /* NULL for a window of no known clone */
    const Profile *named;   /* that one, if it applies whatever the board looks like */
    Connection *connection;
    WindowInfo info;
    GameWindow *window;
    GameScreen *screen;
    Level level; /* --level, or its default */
    Launch launch;
    PrivateDisplay private_display; /* for a game that we launch and play on Wayland */
    bool close_game;
} Target;

/* Whether any flag names a window, which rules out a picture or a file. */
bool target_flags_name_window(const TargetFlags *flags);
/* Whether we start the game. */
bool target_flags_launch(const TargetFlags *flags);

/* From here until target_close, Ctrl+C and SIGTERM end the screen's waits with ERROR_STOPPED.
 * On failure nothing is left to close. */
bool target_open(Target *target, const TargetFlags *flags, TargetUse use, Error *error);
/* A reader for the open window, which the caller frees before target_close. */
Reader *target_reader(const Target *target, Error *error);
/* Refuses a new-game button that lies outside the window. */
bool target_check_new_game(const Target *target, const Action *action, Error *error);
/* For a TARGET_CONTROL that has returned the mouse. */
bool target_take_mouse(Target *target, Error *error);
/* Puts the pointer back and lets go of everything. */
void target_close(Target *target);

#endif
