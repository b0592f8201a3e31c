/* A true 0 has no mine beside it, and opens all its neighbours but the marked. */
#include "vision/cell/pressed.h"

#include <stdlib.h>

/* A chord presses at most this many cells. */
enum { MOST_PRESSED = MAX_NEIGHBOURS + 1 };

typedef struct {
    const Position *board;
    const Match *matches;
    int zeros[MOST_PRESSED];
    int count;
} Patch;

static bool is_within(const Patch *patch, int cell, int reach)
{
    int width = patch->board->width;
    for (int i = 0; i < patch->count; i++)
        if (abs(patch->zeros[i] % width - cell % width) <= reach &&
            abs(patch->zeros[i] / width - cell / width) <= reach)
            return true;
    return false;
}

/* Adds the zeros that are joined to the first. False when they are too many to be pressed. */
static bool gather_zeros(Patch *patch)
{
    for (int i = 0; i < patch->count; i++) {
        int around[MAX_NEIGHBOURS];
        for (int n = position_neighbours(patch->board, patch->zeros[i], around); n-- > 0;) {
            if (patch->matches[around[n]].tile != 0 || is_within(patch, around[n], 0))
                continue;
            if (patch->count == MOST_PRESSED)
                return false;
            patch->zeros[patch->count++] = around[n];
        }
    }
    return true;
}

/* Whether the cell is a number with too few places for its mines, if the zeros are true. */
static bool lacks_room(const Patch *patch, int cell)
{
    int around[MAX_NEIGHBOURS], room = 0;
    if (patch->matches[cell].tile >= TILE_OPEN_UNKNOWN)
        return false;
    for (int n = position_neighbours(patch->board, cell, around); n-- > 0;)
        room += patch->matches[around[n]].tile >= TILE_COVERED && !is_within(patch, around[n], 1);
    return (int)patch->matches[cell].tile > room;
}

/* One covered neighbour is allowed, if the numbers agree: a flag may have been taken off it. */
bool pressed_cell_is_covered(const Position *board, const Match *matches, int cell)
{
    Patch patch = {board, matches, {cell}, 1};
    if (!gather_zeros(&patch))
        return false;
    int covered = NO_CELL;
    for (int i = 0; i < patch.count; i++) {
        int around[MAX_NEIGHBOURS], further[MAX_NEIGHBOURS];
        for (int n = position_neighbours(board, patch.zeros[i], around); n-- > 0;) {
            Tile tile = matches[around[n]].tile;
            if (tile == TILE_COVERED) {
                if (covered != NO_CELL && covered != around[n])
                    return true;
                covered = around[n];
            }
            if (lacks_room(&patch, around[n]))
                return true;
            for (int f = position_neighbours(board, around[n], further);
                 tile >= TILE_COVERED && f-- > 0;)
                if (lacks_room(&patch, further[f]))
                    return true;
        }
    }
    return false;
}
