/* Reads clone.ini, by a table of the keys that it may hold. */
#include "clone/profile.h"

#include <errno.h>
#include <fnmatch.h>
#include <ini.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "base/util.h"
#include "board/position.h"

enum { WHOLE = 100 /* percent */, MAX_NUMBER = 60000, MAX_FILE_BYTES = 64 * 1024 };

typedef bool ParseValue(const char *text, void *field, Error *error);

/* Reads a whole number within the limits, and steps past it. */
static bool take_number(const char **text, int min, int max, int *number)
{
    char *end;
    long value = strtol(*text, &end, 10);
    if (end == *text || value < min || value > max)
        return false;
    *text = end;
    *number = (int)value;
    return true;
}

static bool take_offset(const char **text, Offset *offset)
{
    int number;
    if (!take_number(text, -MAX_NUMBER, MAX_NUMBER, &number))
        return false;
    if (**text != '%') {
        *offset = (Offset){number < 0 ? WHOLE : 0, number};
        return true;
    }
    *offset = (Offset){number, 0};
    bool shifted = *++*text == '+' || **text == '-';
    return number >= 0 && number <= WHOLE &&
           (!shifted || take_number(text, -MAX_NUMBER, MAX_NUMBER, &offset->pixels));
}

bool action_parse(const char *text, Action *action, Error *error)
{
    *action = (Action){0};
    if (strncmp(text, "key ", strlen("key ")) == 0) {
        const char *key = text + strlen("key ");
        key += strspn(key, " ");
        action->kind = ACTION_KEY;
        if (*key && !strchr(key, ' ') &&
            snprintf(action->key, sizeof action->key, "%s", key) < MAX_KEY_NAME)
            return true;
    } else if (strncmp(text, "click ", strlen("click ")) == 0) {
        const char *rest = text + strlen("click ");
        action->kind = ACTION_CLICK;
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

/* A value that goes on over several lines arrives line by line. */
static bool parse_text(const char *text, void *field, Error *error)
{
    char **stored = field, *joined;
    if (asprintf(&joined, "%s%s%s", *stored ? *stored : "", *stored ? "\n" : "", text) < 0)
        return OUT_OF_MEMORY(error);
    free(*stored);
    *stored = joined;
    return true;
}

static bool parse_number(const char *text, void *field, Error *error)
{
    const char *rest = text;
    if (!take_number(&rest, 0, MAX_NUMBER, field) || *rest)
        return INVALID(error, "expected a whole number from 0 to %d, not '%s'", MAX_NUMBER, text);
    return true;
}

static bool parse_format(const char *text, void *field, Error *error)
{
    const char *rest = text;
    int *format = field;
    if (!take_number(&rest, 1, INT_MAX, format) || *rest)
        return INVALID(error, "expected %d, not '%s'", PROFILE_FORMAT, text);
    if (*format > PROFILE_FORMAT)
        return INVALID(error, "%d is newer than the %d that this xsapper reads; update xsapper",
                       *format, PROFILE_FORMAT);
    return true;
}

/* The index of `text` among choices such as "a|b", or -1 with the error set. */
static int find_choice(const char *text, const char *choices, Error *error)
{
    int index = 0;
    for (const char *choice = choices; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (strlen(text) == length && strncmp(text, choice, length) == 0)
            return index;
        choice += length + (choice[length] == '|');
    }
    error_set(error, ERROR_INVALID, "expected %s, not '%s'", choices, text);
    return -1;
}

static bool parse_switch(const char *text, void *field, Error *error)
{
    int choice = find_choice(text, "no|yes", error);
    *(bool *)field = choice == 1;
    return choice >= 0;
}

static bool parse_first_click(const char *text, void *field, Error *error)
{
    int choice = find_choice(text, FIRST_CLICK_CHOICES, error);
    *(FirstClick *)field = (FirstClick)max_int(choice, 0);
    return choice >= 0;
}

static bool parse_button(const char *text, void *field, Error *error)
{
    int choice = find_choice(text, "none|left|middle|right", error);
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

typedef enum { KEY_OPTIONAL, KEY_REQUIRED, KEY_REPEATABLE } KeyUse;

typedef struct {
    const char *section, *name;
    ParseValue *parse;
    size_t offset;
    KeyUse use;
} Key;

#define FIELD(member) offsetof(Profile, member)

static const Key keys[] = {
    {"clone", "format", parse_format, FIELD(format), KEY_REQUIRED},
    {"clone", "description", parse_text, FIELD(description), KEY_OPTIONAL},
    {"window", "class", parse_text, FIELD(window_class), KEY_OPTIONAL},
    {"window", "title", parse_text, FIELD(window_title), KEY_OPTIONAL},
    {"rules", "first_click", parse_first_click, FIELD(first_click), KEY_OPTIONAL},
    {"rules", "win_needs_flags", parse_switch, FIELD(win_needs_flags), KEY_OPTIONAL},
    {"rules", "other_board", parse_other_board, FIELD(other_boards), KEY_REPEATABLE},
    {"play", "new_game", parse_action, FIELD(new_game), KEY_OPTIONAL},
    {"play", "resume", parse_action, FIELD(resume), KEY_OPTIONAL},
    {"play", "chord", parse_button, FIELD(chord), KEY_OPTIONAL},
    {"play", "game_interval_ms", parse_number, FIELD(game_interval_ms), KEY_OPTIONAL},
    {"launch", "program", parse_text, FIELD(program), KEY_OPTIONAL},
    {"launch", "packages", parse_text, FIELD(packages), KEY_OPTIONAL},
    {"launch", "command", parse_text, FIELD(command), KEY_REPEATABLE},
    {"beginner", "board", parse_board, FIELD(levels[LEVEL_BEGINNER].board), KEY_OPTIONAL},
    {"beginner", "setting", parse_text, FIELD(levels[LEVEL_BEGINNER].setting), KEY_OPTIONAL},
    {"beginner", "choose", parse_action, FIELD(levels[LEVEL_BEGINNER].choose), KEY_OPTIONAL},
    {"intermediate", "board", parse_board, FIELD(levels[LEVEL_INTERMEDIATE].board), KEY_OPTIONAL},
    {"intermediate", "setting", parse_text, FIELD(levels[LEVEL_INTERMEDIATE].setting),
     KEY_OPTIONAL},
    {"intermediate", "choose", parse_action, FIELD(levels[LEVEL_INTERMEDIATE].choose),
     KEY_OPTIONAL},
    {"expert", "board", parse_board, FIELD(levels[LEVEL_EXPERT].board), KEY_OPTIONAL},
    {"expert", "setting", parse_text, FIELD(levels[LEVEL_EXPERT].setting), KEY_OPTIONAL},
    {"expert", "choose", parse_action, FIELD(levels[LEVEL_EXPERT].choose), KEY_OPTIONAL},
};

typedef struct {
    Profile *profile;
    FILE *file;
    int line;
    bool seen[COUNT_OF(keys)];
    int failed_line; /* of the first fault, which `fault` describes; else 0 */
    Error fault;
} Parser;

static bool refuse_key(const char *section, const char *name, Error *error)
{
    const char *names[COUNT_OF(keys)];
    int count = 0;
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(keys[i].section, section) == 0)
            names[count++] = keys[i].name;
    if (count == 0)
        return INVALID(error, "'%s' stands in the unknown section [%s]", name, section);
    const char *nearest = text_nearest(name, names, count);
    if (nearest)
        return INVALID(error, "unknown key '%s' in [%s]; did you mean '%s'?", name, section,
                       nearest);
    return INVALID(error, "unknown key '%s' in [%s]", name, section);
}

static bool store(Parser *parser, const char *section, const char *name, const char *value)
{
    Error *error = &parser->fault;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const Key *key = &keys[i];
        if (strcmp(key->section, section) != 0 || strcmp(key->name, name) != 0)
            continue;
        if (parser->seen[i] && key->use != KEY_REPEATABLE)
            return INVALID(error, "'%s' is given twice", name);
        parser->seen[i] = true;
        if (!*value)
            return INVALID(error, "'%s' has no value", name);
        if (key->parse(value, (char *)parser->profile + key->offset, error))
            return true;
        error_locate(error, "%s", name);
        return false;
    }
    return refuse_key(section, name, error);
}

static int on_value(void *context, const char *section, const char *name, const char *value)
{
    Parser *parser = context;
    if (!store(parser, section, name, value))
        parser->failed_line = parser->line;
    return !parser->failed_line;
}

/* Feeds inih, which tells its handler no line numbers and would split a long line in two. */
static char *next_line(char *line, int size, void *context)
{
    Parser *parser = context;
    if (parser->failed_line || !fgets(line, size, parser->file))
        return NULL;
    parser->line++;
    if (strchr(line, '\n') || feof(parser->file))
        return line;
    error_set(&parser->fault, ERROR_INVALID, "the line is not text, or is over %d bytes long",
              size - 2);
    parser->failed_line = parser->line;
    return NULL;
}

static bool check_complete(Parser *parser)
{
    const Profile *profile = parser->profile;
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].use == KEY_REQUIRED && !parser->seen[i])
            return INVALID(&parser->fault, "[%s] lacks '%s'", keys[i].section, keys[i].name);
    if (!profile->window_class && !profile->window_title)
        return INVALID(&parser->fault, "[window] needs a 'class' or a 'title'");
    return true;
}

static bool parse_file(Profile *profile, const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > MAX_FILE_BYTES))
        return INVALID(error, "%s: not a file of at most %d bytes", path, MAX_FILE_BYTES);
    Parser parser = {.profile = profile, .file = fopen(path, "re")};
    if (!parser.file)
        return INVALID(error, "%s: %s", path, strerror(errno));
    int line = ini_parse_stream(next_line, &parser, on_value, &parser);
    fclose(parser.file);
    if (line != 0 && line != parser.failed_line)
        return INVALID(error, "%s:%d: expected '[section]' or 'key = value'", path, line);
    if (!parser.failed_line && check_complete(&parser))
        return true;
    error_set(error, parser.fault.kind, "%s:%d: %s", path, max_int(parser.line, 1),
              parser.fault.message);
    return false;
}

bool profile_load(Profile *profile, const char *folder, Error *error)
{
    const char *slash = strrchr(folder, '/');
    *profile = (Profile){.name = strdup(slash ? slash + 1 : folder), .folder = strdup(folder)};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" PROFILE_FILE, folder);
    bool loaded =
        profile->name && profile->folder ? parse_file(profile, path, error) : OUT_OF_MEMORY(error);
    if (!loaded)
        profile_free(profile);
    return loaded;
}

void profile_free(Profile *profile)
{
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].parse == parse_text)
            free(*(char **)((char *)profile + keys[i].offset));
    free(profile->name);
    free(profile->folder);
    *profile = (Profile){0};
}

int profile_level_mines(const Profile *profile, int width, int height)
{
    for (int i = 0; i < LEVEL_COUNT + profile->other_boards.count; i++) {
        BoardSize size = i < LEVEL_COUNT ? profile->levels[i].board
                                         : profile->other_boards.sizes[i - LEVEL_COUNT];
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
