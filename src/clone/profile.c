/* Reads clone.ini, by a table of the keys that it may hold. */
#include "clone/profile.h"

#include <fnmatch.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "board/position.h"
#include "clone/ini_file.h"

enum { WHOLE = 100 /* percent */ };

static bool take_offset(const char **text, Offset *offset)
{
    int number;
    if (!ini_take_number(text, -MAX_INI_NUMBER, MAX_INI_NUMBER, &number))
        return false;
    if (**text != '%') {
        *offset = (Offset){number < 0 ? WHOLE : 0, number};
        return true;
    }
    *offset = (Offset){number, 0};
    bool shifted = *++*text == '+' || **text == '-';
    return number >= 0 && number <= WHOLE &&
           (!shifted || ini_take_number(text, -MAX_INI_NUMBER, MAX_INI_NUMBER, &offset->pixels));
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool action_parse(const char *text, Action *action, Error *error)
{
    *action = (Action){0};
    if (starts_with(text, "key ")) {
        const char *key = text + strlen("key ");
        key += strspn(key, " ");
        action->kind = ACTION_KEY;
        if (*key && !strchr(key, ' ') &&
            snprintf(action->key, sizeof action->key, "%s", key) < MAX_KEY_NAME)
            return true;
    } else if (starts_with(text, "click ") || starts_with(text, "click-by-board ")) {
        const char *rest = strchr(text, ' ') + 1;
        action->kind = starts_with(text, "click ") ? ACTION_CLICK : ACTION_CLICK_BY_BOARD;
        if (take_offset(&rest, &action->x) && *rest++ == ',' && take_offset(&rest, &action->y) &&
            !*rest)
            return true;
    }
    return INVALID(error, "expected 'key NAME' or 'click X,Y', not '%s'", text);
}

int offset_pixel(Offset offset, int length)
{
    return length * offset.percent / WHOLE + offset.pixels;
}

static bool parse_action(const char *text, void *field, Error *error)
{
    return action_parse(text, field, error);
}

static bool parse_format(const char *text, void *field, Error *error)
{
    return ini_parse_format(text, PROFILE_FORMAT, field, error);
}

static bool parse_first_click(const char *text, void *field, Error *error)
{
    int choice = ini_find_choice(text, FIRST_CLICK_CHOICES "|unknown", error);
    *(FirstClick *)field = (FirstClick)clamp_int(choice, 0, FIRST_CLICK_NONE);
    return choice >= 0;
}

static bool parse_win_rule(const char *text, void *whole, Error *error)
{
    Profile *profile = whole;
    profile->win_rule_unknown = strcmp(text, "unknown") == 0;
    return profile->win_rule_unknown || ini_parse_switch(text, &profile->win_needs_flags, error);
}

static bool parse_button(const char *text, void *field, Error *error)
{
    int choice = ini_find_choice(text, "none|left|middle|right", error);
    *(MouseButton *)field = (MouseButton)max_int(choice, 0);
    return choice >= 0;
}

static bool parse_board(const char *text, void *field, Error *error)
{
    return board_size_parse(text, field, error);
}

static bool parse_other_board(const char *text, void *field, Error *error)
{
    BoardList *list = field;
    if (list->count == MAX_OTHER_BOARDS)
        return INVALID(error, "more than %d boards", MAX_OTHER_BOARDS);
    return board_size_parse(text, &list->sizes[list->count++], error);
}

#define KEY(section, name, parse, member, use)                                                     \
    {                                                                                              \
        section, name, parse, offsetof(Profile, member), use, NULL                                 \
    }

static const IniKey keys[] = {
    KEY("clone", "format", parse_format, format, KEY_REQUIRED),
    KEY("clone", "description", ini_parse_text, description, KEY_OPTIONAL),
    KEY("window", "class", ini_parse_text, window_class, KEY_OPTIONAL),
    KEY("window", "title", ini_parse_text, window_title, KEY_OPTIONAL),
    KEY("rules", "first_click", parse_first_click, first_click, KEY_OPTIONAL),
    {"rules", "win_needs_flags", parse_win_rule, 0, KEY_OPTIONAL, NULL},
    KEY("rules", "other_board", parse_other_board, other_boards, KEY_REPEATABLE),
    KEY("play", "new_game", parse_action, new_game, KEY_OPTIONAL),
    KEY("play", "resume", parse_action, resume, KEY_OPTIONAL),
    KEY("play", "dismiss", parse_action, dismiss, KEY_OPTIONAL),
    KEY("play", "chord", parse_button, chord, KEY_OPTIONAL),
    KEY("play", "chord_button", parse_button, chord_button, KEY_OPTIONAL),
    KEY("play", "game_interval_ms", ini_parse_number, game_interval_ms, KEY_OPTIONAL),
    KEY("play", "ends_with_dialogs", ini_parse_switch, ends_with_dialogs, KEY_OPTIONAL),
    KEY("play", "careful", ini_parse_switch, careful, KEY_OPTIONAL),
    KEY("launch", "program", ini_parse_text, program, KEY_OPTIONAL),
    KEY("launch", "packages", ini_parse_text, packages, KEY_OPTIONAL),
    KEY("launch", "command", ini_parse_text, command, KEY_REPEATABLE),
    KEY("beginner", "board", parse_board, levels[LEVEL_BEGINNER].board, KEY_OPTIONAL),
    KEY("beginner", "setting", ini_parse_text, levels[LEVEL_BEGINNER].setting, KEY_OPTIONAL),
    KEY("beginner", "choose", parse_action, levels[LEVEL_BEGINNER].choose, KEY_OPTIONAL),
    KEY("intermediate", "board", parse_board, levels[LEVEL_INTERMEDIATE].board, KEY_OPTIONAL),
    KEY("intermediate", "setting", ini_parse_text, levels[LEVEL_INTERMEDIATE].setting,
        KEY_OPTIONAL),
    KEY("intermediate", "choose", parse_action, levels[LEVEL_INTERMEDIATE].choose, KEY_OPTIONAL),
    KEY("expert", "board", parse_board, levels[LEVEL_EXPERT].board, KEY_OPTIONAL),
    KEY("expert", "setting", ini_parse_text, levels[LEVEL_EXPERT].setting, KEY_OPTIONAL),
    KEY("expert", "choose", parse_action, levels[LEVEL_EXPERT].choose, KEY_OPTIONAL),
};

static bool check_window(const void *target, Error *error)
{
    const Profile *profile = target;
    return profile->window_class || profile->window_title ||
           INVALID(error, "[window] needs a 'class' or a 'title'");
}

bool profile_load(Profile *profile, const char *folder, Error *error)
{
    const char *slash = strrchr(folder, '/');
    *profile = (Profile){.name = strdup(slash ? slash + 1 : folder), .folder = strdup(folder)};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" PROFILE_FILE, folder);
    bool loaded = profile->name && profile->folder
                      ? ini_file_load(path, keys, COUNT_OF(keys), profile, check_window, error)
                      : OUT_OF_MEMORY(error);
    if (!loaded)
        profile_free(profile);
    return loaded;
}

void profile_free(Profile *profile)
{
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].parse == ini_parse_text)
            free(*(char **)((char *)profile + keys[i].offset));
    free(profile->name);
    free(profile->folder);
    *profile = (Profile){0};
}

Profile profile_stand_in(void)
{
    return (Profile){.name = "unknown",
                     .first_click = FIRST_CLICK_NONE,
                     .win_rule_unknown = true,
                     .careful = true};
}

bool profile_owns_window(const Profile *profile)
{
    return !profile->window_title;
}

int profile_board_count(const Profile *profile)
{
    return LEVEL_COUNT + profile->other_boards.count;
}

BoardSize profile_board(const Profile *profile, int i)
{
    return i < LEVEL_COUNT ? profile->levels[i].board
                           : profile->other_boards.sizes[i - LEVEL_COUNT];
}

int profile_level_mines(const Profile *profile, int width, int height)
{
    for (int i = 0; i < profile_board_count(profile); i++) {
        BoardSize size = profile_board(profile, i);
        if (size.width == width && size.height == height)
            return size.mines;
    }
    return MINES_UNKNOWN;
}

static bool matches(const char *pattern, const char *text)
{
    return !pattern || fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}

bool profile_matches_window(const Profile *profile, const char *instance, const char *class_name,
                            const char *title)
{
    return (matches(profile->window_class, instance) ||
            matches(profile->window_class, class_name)) &&
           matches(profile->window_title, title);
}
