/* Names and sizes of the standard games. */
#include "board/rules.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/util.h"
#include "board/position.h"

static const BoardSize standard_sizes[] = {
    [LEVEL_BEGINNER] = {9, 9, 10},
    [LEVEL_INTERMEDIATE] = {16, 16, 40},
    [LEVEL_EXPERT] = {30, 16, 99},
    {8, 8, 10}, /* the older Beginner */
};

const char *first_click_name(FirstClick rule)
{
    static const char *const names[] = {"safe", "opening", "none"};
    return names[rule];
}

const char *level_name(Level level)
{
    static const char *const names[] = {"beginner", "intermediate", "expert"};
    return names[level];
}

BoardSize level_size(Level level)
{
    return standard_sizes[level];
}

int standard_mines(int width, int height)
{
    for (int i = 0; i < COUNT_OF(standard_sizes); i++) {
        BoardSize size = standard_sizes[i];
        if ((size.width == width && size.height == height) ||
            (size.width == height && size.height == width))
            return size.mines;
    }
    return MINES_UNKNOWN;
}

/* Reads a number and the character that must follow it. */
static bool take_number(const char **text, char next, long *number)
{
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    *number = strtol(*text, &end, 10);
    *text = end + 1;
    return tolower((unsigned char)*end) == next;
}

bool board_size_parse(const char *text, BoardSize *size, Error *error)
{
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (strcasecmp(text, level_name(level)) == 0) {
            *size = level_size(level);
            return true;
        }
    }
    const char *rest = text;
    long width, height, mines;
    if (!take_number(&rest, 'x', &width) || !take_number(&rest, 'x', &height) ||
        !take_number(&rest, '\0', &mines))
        return INVALID(error, "'%s' is not a board: give WxHxM or " LEVEL_CHOICES, text);
    if (width < 1 || height < 1 || width > MAX_BOARD_SIDE || height > MAX_BOARD_SIDE)
        return INVALID(error, "the board %s is past the limit: each side is 1 to %d cells", text,
                       MAX_BOARD_SIDE);
    if (mines >= width * height)
        return INVALID(error, "too many mines: the board %s has no safe cell", text);
    *size = (BoardSize){(int)width, (int)height, (int)mines};
    return true;
}
