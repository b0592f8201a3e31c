/* The notes are kept as text until the board's size is known. */
#include "notation/view_notes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "notation/row.h"

/* A spreadsheet or a chat may have put quotes, tabs or brackets among the values. */
#define BETWEEN_VALUES " \t\xc2\xa0,;\"'`*[]"

static char *find_notes(char *text)
{
    char *cut = strcasestr(text, "cut:"), *unknown = strcasestr(text, "unknown:");
    char *first = cut && (!unknown || cut < unknown) ? cut : unknown;
    const char *before = first;
    while (before && before > text && strchr(BETWEEN_VALUES, before[-1]))
        before--;
    return before && before > text && isdigit((unsigned char)before[-1]) ? first : NULL;
}

bool view_notes_take(ViewNotes *notes, TextLines *lines, Error *error)
{
    for (int i = 0; i < lines->count; i++) {
        char *found = find_notes(lines->line[i].text);
        if (!found)
            continue;
        *notes = (ViewNotes){strdup(found), lines->line[i].number};
        *found = '\0';
        return notes->text || OUT_OF_MEMORY(error);
    }
    return true;
}

/* Where the values of a note begin; "" if there is no such note. */
static const char *values_of(const ViewNotes *notes, const char *key)
{
    const char *found = notes->text ? strcasestr(notes->text, key) : NULL;
    return found ? row_skip(found + strlen(key), BETWEEN_VALUES) : "";
}

bool view_notes_read_cut(const ViewNotes *notes, unsigned *cut, Error *error)
{
    *cut = 0;
    for (const char *word = values_of(notes, "cut:");
         *word && strncasecmp(word, "unknown:", strlen("unknown:")) != 0;) {
        size_t length = strcspn(word, BETWEEN_VALUES);
        Side side = 0;
        while (side < SIDE_COUNT && (length != strlen(side_name(side)) ||
                                     strncasecmp(word, side_name(side), length) != 0))
            side++;
        if (side == SIDE_COUNT)
            return INVALID(error, "line %d: a cut side is left, right, top or bottom", notes->line);
        *cut |= 1U << side;
        word = row_skip(word + length, BETWEEN_VALUES);
    }
    return true;
}

static bool take_coordinate(const char **text, int limit, int *value)
{
    bool read = row_read_number(text, value);
    *text = row_skip(*text, BETWEEN_VALUES);
    return read && *value < limit;
}

bool view_notes_mark_unknown(const ViewNotes *notes, Position *position, Error *error)
{
    for (const char *text = values_of(notes, "unknown:");
         *text && strncasecmp(text, "cut:", strlen("cut:")) != 0;) {
        int x, y;
        if (!take_coordinate(&text, position->width, &x) ||
            !take_coordinate(&text, position->height, &y))
            return INVALID(error, "line %d: an unknown cell is given as x,y, within the board",
                           notes->line);
        position->cells[y * position->width + x] = CELL_UNKNOWN;
    }
    return true;
}

void view_notes_free(ViewNotes *notes)
{
    free(notes->text);
    *notes = (ViewNotes){0};
}
