/* Making, copying and walking positions. */
#include "board/position.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"

const char *side_name(Side side)
{
    static const char *const names[SIDE_COUNT] = {"top", "bottom", "left", "right"};
    return names[side];
}

bool position_is_beside_cut(const Position *position, int cell)
{
    int x = cell % position->width, y = cell / position->width;
    return position->cut & ((y == 0) << SIDE_ABOVE | (y == position->height - 1) << SIDE_BELOW |
                            (x == 0) << SIDE_LEFT | (x == position->width - 1) << SIDE_RIGHT);
}

bool position_is_partial(const Position *position)
{
    return position->cut || memchr(position->cells, CELL_UNKNOWN, position_size(position));
}

bool position_check_size(int width, int height, int mines, Error *error)
{
    if (width < 1 || height < 1 || width > MAX_BOARD_SIDE || height > MAX_BOARD_SIDE)
        return INVALID(error, "a board of %dx%d is past the limit: each side is 1 to %d cells",
                       width, height, MAX_BOARD_SIDE);
    if (mines < MINES_UNKNOWN || mines > width * height)
        return INVALID(error, "too many mines: %d do not fit on a %dx%d board", mines, width,
                       height);
    return true;
}

bool position_init(Position *position, int width, int height, int mines, Error *error)
{
    *position = (Position){0};
    if (!position_check_size(width, height, mines, error))
        return false;
    int size = width * height;
    Cell *cells = malloc(size);
    if (!cells)
        return OUT_OF_MEMORY(error);
    memset(cells, CELL_COVERED, size);
    *position = (Position){width, height, mines, cells, .cut = 0};
    return true;
}

bool position_copy(Position *copy, const Position *original, Error *error)
{
    Cell *cells = realloc(copy->cells, max_int(position_size(original), 1));
    if (!cells)
        return OUT_OF_MEMORY(error);
    *copy = *original;
    copy->cells = cells;
    if (original->cells)
        memmove(cells, original->cells, position_size(original));
    return true;
}

void position_free(Position *position)
{
    free(position->cells);
    *position = (Position){0};
}

bool position_equal(const Position *a, const Position *b)
{
    return a->width == b->width && a->height == b->height && a->mines == b->mines &&
           a->cut == b->cut &&
           (position_size(a) == 0 || memcmp(a->cells, b->cells, position_size(a)) == 0);
}

int position_count_covered(const Position *position)
{
    int covered = 0;
    for (int cell = 0; cell < position_size(position); cell++)
        covered += cell_is_covered(position->cells[cell]);
    return covered;
}

int position_neighbours(const Position *position, int cell, int neighbours[MAX_NEIGHBOURS])
{
    int width = position->width, x = cell % width, y = cell / width, count = 0;
    for (int row = max_int(y - 1, 0); row <= min_int(y + 1, position->height - 1); row++)
        for (int column = max_int(x - 1, 0); column <= min_int(x + 1, width - 1); column++)
            if (column != x || row != y)
                neighbours[count++] = row * width + column;
    return count;
}
