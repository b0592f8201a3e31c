/* Carries tiles from one grid to another by where they lie in the frame. */
#include "driver/anchor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "vision/rules.h"

bool anchor_hold(GridAnchor *anchor, const Reading *reading, const Image *frame, Error *error)
{
    Reading *held = &anchor->reading;
    if (reading == held)
        return true;
    anchor_release(anchor);
    int cells = position_size(&reading->position);
    held->tiles = malloc(cells);
    held->confidence = calloc(cells, sizeof *held->confidence);
    if (!held->tiles || !held->confidence ||
        !position_copy(&held->position, &reading->position, error)) {
        anchor_release(anchor);
        return OUT_OF_MEMORY(error);
    }
    held->grid = reading->grid;
    anchor->frame_width = frame->width;
    anchor->frame_height = frame->height;
    return true;
}

void anchor_release(GridAnchor *anchor)
{
    position_free(&anchor->reading.position);
    free(anchor->reading.tiles);
    free(anchor->reading.confidence);
    *anchor = (GridAnchor){0};
}

/* Whether both ends of the seen lines fall on the held ones, continued if need be. `first` is then
 * the held cell at which they begin. */
static bool lines_agree(const int *held, int held_count, const int *seen, int seen_count,
                        int *first)
{
    const double slack = 0.25; /* of a cell */
    double pitch = (double)(held[held_count] - held[0]) / held_count;
    double start = (seen[0] - held[0]) / pitch, end = (seen[seen_count] - held[0]) / pitch;
    *first = (int)lround(start);
    return fabs(start - *first) < slack && fabs(end - *first - seen_count) < slack;
}

/* Returns whether what falls outside the held grid may be more of the board, and is no margin or
 * header. */
static bool carry_tiles(Reading *held, const Reading *seen, int left, int top)
{
    int width = held->grid.columns, height = held->grid.rows;
    int beyond[TILE_UNREADABLE + 1] = {0};
    memset(held->tiles, TILE_UNREADABLE, (size_t)width * height);
    for (int cell = 0; cell < position_size(&seen->position); cell++) {
        int x = left + cell % seen->grid.columns, y = top + cell / seen->grid.columns;
        if (x >= 0 && y >= 0 && x < width && y < height)
            held->tiles[y * width + x] = seen->tiles[cell];
        else
            beyond[seen->tiles[cell]]++;
    }
    for (int cell = 0; cell < width * height; cell++)
        held->position.cells[cell] = cell_of_tile(held->tiles[cell]);
    for (Tile tile = 1; tile < TILE_UNREADABLE; tile++)
        if (beyond[tile] && (tile != TILE_COVERED || beyond[TILE_UNREADABLE] <= 1))
            return true;
    return false;
}

const Reading *anchor_apply(GridAnchor *anchor, const Reading *reading, const Image *frame)
{
    Reading *held = &anchor->reading;
    const Grid *ours = &held->grid, *theirs = &reading->grid;
    int left, top;
    if (frame->width != anchor->frame_width || frame->height != anchor->frame_height ||
        reading->sight > SIGHT_CLIPPED ||
        (ours->columns == theirs->columns && ours->rows == theirs->rows &&
         !reading->position.cut) ||
        !lines_agree(ours->x, ours->columns, theirs->x, theirs->columns, &left) ||
        !lines_agree(ours->y, ours->rows, theirs->y, theirs->rows, &top) ||
        (carry_tiles(held, reading, left, top) && reading->sight != SIGHT_LOST))
        return reading;
    if (!anchor->proved && (theirs->columns < ours->columns || theirs->rows < ours->rows))
        return reading;
    held->sight = reading->sight == SIGHT_CLIPPED ? SIGHT_PLAYING : reading->sight;
    held->profile = reading->profile;
    held->theme = reading->theme;
    held->position.mines = reading->position.mines;
    held->mines_source = reading->mines_source;
    memcpy(held->trouble, reading->trouble, sizeof held->trouble);
    return held;
}
