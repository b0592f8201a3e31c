/* A clone's profile: how to recognise, start and play it. Loaded from CLONE/clone.ini, whose
 * format docs/profiles.md describes. A profile owns its strings; those not given are NULL. */
#ifndef XSAPPER_CLONE_PROFILE_H
#define XSAPPER_CLONE_PROFILE_H

#include "base/error.h"
#include "board/rules.h"

#define PROFILE_FILE "clone.ini"

enum { PROFILE_FORMAT = 1, MAX_KEY_NAME = 48, MAX_OTHER_BOARDS = 16 };

typedef enum { BUTTON_NONE, BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } MouseButton;

/* A place along one side of a window: "40", "50%", "50%+12", or "-10" from the far edge. */
typedef struct {
    int percent, pixels;
} Offset;

/* Something done to a game's window: "key ctrl+r", "click 50%,40" or "click-by-board 50%,0%-150".
 * In the last the offsets lie along the board, and count hundredths of a cell. */
typedef struct {
    enum { ACTION_NONE, ACTION_KEY, ACTION_CLICK, ACTION_CLICK_BY_BOARD } kind;
    char key[MAX_KEY_NAME];
    Offset x, y;
} Action;

typedef struct {
    BoardSize board; /* zeroed when the clone has no such level */
    char *setting;   /* what the launch command finds in $SETTING */
    Action choose;   /* picks the level in the running game */
} ProfileLevel;

typedef struct {
    BoardSize sizes[MAX_OTHER_BOARDS];
    int count;
} BoardList;

typedef struct {
    char *name;
    char *folder; /* holds clone.ini, and one folder for each theme */
    int format;
    char *description;

    char *window_class, *window_title; /* shell patterns; at least one is given */

    FirstClick first_click; /* FIRST_CLICK_NONE where it is unknown */
    bool win_needs_flags;
    bool win_rule_unknown;  /* flags are then tried on a cleared board */
    BoardList other_boards; /* built-in sizes besides the three levels */

    Action new_game, resume;
    Action dismiss;           /* closes a dialog that is drawn inside the window */
    MouseButton chord;        /* given only where chords save time */
    MouseButton chord_button; /* for the efficient style, where they do not */
    int game_interval_ms;
    bool ends_with_dialogs;
    bool careful; /* its habits and its endings are not known, and are found out in play */

    char *program, *packages, *command;
    ProfileLevel levels[LEVEL_COUNT];
} Profile;

/* A damaged or newer profile is ERROR_INVALID, with the file, the line and the cause. */
bool profile_load(Profile *profile, const char *folder, Error *error);
void profile_free(Profile *profile);

/* The levels, and then the other built-in sizes. */
int profile_board_count(const Profile *profile);
BoardSize profile_board(const Profile *profile, int i);
/* The mine count of the clone's level of this size, or MINES_UNKNOWN. */
int profile_level_mines(const Profile *profile, int width, int height);
/* Whether a window with this WM_CLASS pair and title belongs to the clone. */
bool profile_matches_window(const Profile *profile, const char *instance, const char *class_name,
                            const char *title);

/* For a game of which nothing is known. It owns no strings, and is not freed. */
Profile profile_stand_in(void);
/* Whether the profile knows its windows by their class alone. A title may be any web page's. */
bool profile_owns_window(const Profile *profile);

bool action_parse(const char *text, Action *action, Error *error);
/* The pixel that an offset names along a side of this length. */
int offset_pixel(Offset offset, int length);

#endif
