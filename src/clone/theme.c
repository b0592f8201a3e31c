/* Reads theme.ini. */
#include "clone/theme.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "clone/ini_file.h"

enum { WHOLE = 100 /* percent */, NARROWEST_FOCUS = 20, MAX_LED_DIGITS = 6, MAX_LED_OFFSET = 2000 };

#define TILE_CHOICES "0|1|2|3|4|5|6|7|8|open-unknown|covered|flag|question|mine|exploded|wrong-flag"

const char *tile_name(Tile tile)
{
    static const char *const names[] = {
        "0",          "1",         "2",        "3",    "4",
        "5",          "6",         "7",        "8",    "open-unknown",
        "covered",    "flag",      "question", "mine", "exploded",
        "wrong-flag", "unreadable"};
    return names[tile];
}

static Sheet *find_or_add_sheet(SheetList *list, const char *file, int line)
{
    if (list->count > 0 && strcmp(list->sheets[list->count - 1].file, file) == 0)
        return &list->sheets[list->count - 1];
    Sheet *sheets = reallocarray(list->sheets, list->count + 1, sizeof *sheets);
    if (!sheets)
        return NULL;
    list->sheets = sheets;
    sheets[list->count] = (Sheet){.file = strdup(file), .line = line};
    return sheets[list->count].file ? &sheets[list->count++] : NULL;
}

/* A list of labels that goes on over several lines arrives line by line. */
static bool add_labels(Sheet *sheet, const char *text, const char *choices, Error *error)
{
    uint8_t *labels = sheet ? realloc(sheet->labels, sheet->count + strlen(text)) : NULL;
    if (!labels)
        return OUT_OF_MEMORY(error);
    sheet->labels = labels;
    for (; *text; text += strspn(text, " \t")) {
        char word[32];
        int length = (int)strcspn(text, " \t");
        snprintf(word, sizeof word, "%.*s", length, text);
        int label = ini_find_choice(word, choices, error);
        if (label < 0)
            return false;
        labels[sheet->count++] = (uint8_t)label;
        text += length;
    }
    return true;
}

static bool parse_tiles(const char *file, const char *text, int line, void *field, Error *error)
{
    return add_labels(find_or_add_sheet(field, file, line), text, TILE_CHOICES, error);
}

static bool parse_glyphs(const char *file, const char *text, int line, void *field, Error *error)
{
    return add_labels(find_or_add_sheet(field, file, line), text, "0|1|2|3|4|5|6|7|8|9|/|-|other",
                      error);
}

static bool parse_signs(const char *file, const char *text, int line, void *field, Error *error)
{
    return add_labels(find_or_add_sheet(field, file, line), text,
                      "paused|start-screen|hexagons|triangles|dialog", error);
}

static bool parse_format(const char *text, void *field, Error *error)
{
    return ini_parse_format(text, THEME_FORMAT, field, error);
}

static bool parse_match(const char *text, void *field, Error *error)
{
    int choice = ini_find_choice(text, "picture|glyph|colour", error);
    *(MatchMode *)field = (MatchMode)max_int(choice, 0);
    return choice >= 0;
}

static bool parse_style(const char *text, void *field, Error *error)
{
    int choice = ini_find_choice(text, "none|led|number|fraction", error);
    *(CounterStyle *)field = (CounterStyle)max_int(choice, 0);
    return choice >= 0;
}

static bool parse_side(const char *text, void *field, Error *error)
{
    int choice = ini_find_choice(text, "above|below|left|right", error);
    *(unsigned *)field |= 1U << max_int(choice, 0);
    return choice >= 0;
}

static bool parse_focus(const char *text, void *field, Error *error)
{
    Percentages *focus = field;
    const char *rest = text;
    if (ini_take_number(&rest, 0, WHOLE, &focus->left) &&
        ini_take_number(&rest, 0, WHOLE, &focus->top) &&
        ini_take_number(&rest, focus->left + NARROWEST_FOCUS, WHOLE, &focus->right) &&
        ini_take_number(&rest, focus->top + NARROWEST_FOCUS, WHOLE, &focus->bottom) && !*rest)
        return true;
    return INVALID(error,
                   "expected the percentages LEFT TOP RIGHT BOTTOM, at least %d apart, not '%s'",
                   NARROWEST_FOCUS, text);
}

static bool parse_place(const char *text, void *field, Error *error)
{
    CounterPlaces *list = field;
    if (list->count == MAX_COUNTER_PLACES)
        return INVALID(error, "more than %d places", MAX_COUNTER_PLACES);
    CounterPlace *place = &list->places[list->count++];
    place->from_right = strncmp(text, "right ", strlen("right ")) == 0;
    const char *rest = text + strcspn(text, " ");
    if ((place->from_right || strncmp(text, "left ", strlen("left ")) == 0) &&
        ini_take_number(&rest, -MAX_LED_OFFSET, MAX_LED_OFFSET, &place->x) &&
        ini_take_number(&rest, -MAX_LED_OFFSET, MAX_LED_OFFSET, &place->y) &&
        ini_take_number(&rest, 1, MAX_LED_OFFSET, &place->width) &&
        ini_take_number(&rest, 1, MAX_LED_OFFSET, &place->height) &&
        ini_take_number(&rest, 1, MAX_LED_OFFSET, &place->step) &&
        ini_take_number(&rest, 1, MAX_LED_DIGITS, &place->digits) &&
        ini_take_number(&rest, 1, MAX_LED_OFFSET, &place->pitch) && !*rest)
        return true;
    return INVALID(error, "expected left|right X Y WIDTH HEIGHT STEP DIGITS PITCH, not '%s'", text);
}

#define KEY(section, name, parse, member, use)                                                     \
    {                                                                                              \
        section, name, parse, offsetof(Theme, member), use, NULL                                   \
    }
#define SHEETS(section, parse, member)                                                             \
    {                                                                                              \
        section, NULL, NULL, offsetof(Theme, member), KEY_REPEATABLE, parse                        \
    }

static const IniKey keys[] = {
    KEY("theme", "format", parse_format, format, KEY_REQUIRED),
    KEY("theme", "match", parse_match, match, KEY_OPTIONAL),
    KEY("theme", "focus", parse_focus, focus, KEY_OPTIONAL),
    KEY("theme", "tolerance", ini_parse_number, tolerance, KEY_OPTIONAL),
    KEY("theme", "translucent", ini_parse_switch, translucent, KEY_OPTIONAL),
    KEY("theme", "pressed_looks_open", ini_parse_switch, pressed_looks_open, KEY_OPTIONAL),
    KEY("theme", "even_cells", ini_parse_switch, even_cells, KEY_OPTIONAL),
    KEY("theme", "fine_print", ini_parse_switch, fine_print, KEY_OPTIONAL),
    KEY("theme", "bare_zeros", ini_parse_switch, bare_zeros, KEY_OPTIONAL),
    KEY("theme", "levels_only", ini_parse_switch, levels_only, KEY_OPTIONAL),
    KEY("theme", "smallest_cell", ini_parse_number, smallest_cell, KEY_OPTIONAL),
    KEY("counter", "style", parse_style, counter, KEY_OPTIONAL),
    KEY("counter", "side", parse_side, counter_sides, KEY_REPEATABLE),
    KEY("counter", "stops_at_zero", ini_parse_switch, counter_stops_at_zero, KEY_OPTIONAL),
    KEY("counter", "place", parse_place, counter_places, KEY_REPEATABLE),
    SHEETS("tiles", parse_tiles, tiles),
    SHEETS("lost", parse_tiles, lost),
    SHEETS("glyphs", parse_glyphs, glyphs),
    SHEETS("signs", parse_signs, signs),
};

static bool check_complete(const void *target, Error *error)
{
    const Theme *theme = target;
    if (theme->counter == COUNTER_LED && theme->counter_places.count == 0)
        return INVALID(error, "an LED counter needs a 'place'");
    for (int i = 0; i < theme->tiles.count; i++)
        if (memchr(theme->tiles.sheets[i].labels, TILE_COVERED, theme->tiles.sheets[i].count))
            return true;
    return INVALID(error, "[tiles] has no 'covered' tile");
}

bool theme_load(Theme *theme, const char *folder, Error *error)
{
    const char *slash = strrchr(folder, '/');
    *theme = (Theme){.name = strdup(slash ? slash + 1 : folder),
                     .folder = strdup(folder),
                     .focus = {0, 0, WHOLE, WHOLE},
                     .tolerance = WHOLE};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" THEME_FILE, folder);
    bool loaded = theme->name && theme->folder
                      ? ini_file_load(path, keys, COUNT_OF(keys), theme, check_complete, error)
                      : OUT_OF_MEMORY(error);
    if (!loaded)
        theme_free(theme);
    return loaded;
}

static void free_sheets(SheetList *list)
{
    for (int i = 0; i < list->count; i++) {
        free(list->sheets[i].file);
        free(list->sheets[i].labels);
    }
    free(list->sheets);
}

void theme_free(Theme *theme)
{
    free_sheets(&theme->tiles);
    free_sheets(&theme->lost);
    free_sheets(&theme->glyphs);
    free_sheets(&theme->signs);
    free(theme->name);
    free(theme->folder);
    *theme = (Theme){0};
}
