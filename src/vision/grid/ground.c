/* Measures the bare ground on each side of what shows of the board. */
#include "vision/grid/ground.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"

typedef struct {
    Edges *edges;
    Tileset *tileset;
    const Image *image;
} Placing;

typedef struct {
    int shown;  /* cells that are read, and are not 0 */
    int closed; /* of those, the ones that no 0 can lie beside */
} OuterLine;

static OuterLine read_outer_line(const Placing *placing, int side)
{
    const int *count = placing->edges->count;
    int axis = side / 2, at = side % 2 ? count[axis] - 1 : 0;
    OuterLine line = {0};
    for (int i = 0; i < count[!axis]; i++) {
        int cell = axis == ACROSS ? i * count[ACROSS] + at : at * count[ACROSS] + i;
        Tile tile =
            cell_match(placing->tileset, placing->image, edges_cell(placing->edges, cell), false)
                .tile;
        line.shown += tile != 0 && tile != TILE_UNREADABLE;
        line.closed += tile > TILE_OPEN_UNKNOWN && tile != TILE_UNREADABLE;
    }
    return line;
}

/* Of a line of pixels at right angles to `axis`, beside one of the board's cells. */
static int mean_brightness(const Placing *placing, int axis, int cell, int place)
{
    const float *along = &placing->edges->at[!axis][cell];
    int limit = axis == ACROSS ? placing->image->height : placing->image->width;
    int from = clamp_int((int)along[0], 0, limit - 1), sum = 0;
    int to = clamp_int((int)along[1], from + 1, limit);
    for (int i = from; i < to; i++)
        sum += pixel_brightness(axis == ACROSS ? image_row(placing->image, i)[place]
                                               : image_row(placing->image, place)[i]);
    return sum / (to - from);
}

static float pitch_of(const Edges *edges, int axis)
{
    return (edges->at[axis][edges->count[axis]] - edges->at[axis][0]) / edges->count[axis];
}

static float margin_at(const Placing *placing, int side, int cell)
{
    enum { NOISE = 5 /* levels */ };
    int axis = side / 2, step = side % 2 ? 1 : -1;
    int limit = axis == ACROSS ? placing->image->width : placing->image->height;
    float edge = placing->edges->at[axis][side % 2 ? placing->edges->count[axis] : 0];
    float pitch = pitch_of(placing->edges, axis);
    int place = clamp_int((int)(edge + step * pitch / 4), 0, limit - 1);
    int level = mean_brightness(placing, axis, cell, place);
    while (place >= 0 && place < limit &&
           abs(mean_brightness(placing, axis, cell, place) - level) < NOISE)
        place += step;
    return fabsf(place - edge) / pitch;
}

/* How far the ground goes on beyond a side, in cells. A dialog may lie on part of it. */
static float margin_beyond(const Placing *placing, int side)
{
    return fmaxf(margin_at(placing, side, 0),
                 margin_at(placing, side, placing->edges->count[!(side / 2)] - 1));
}

static bool has_room_for(const Placing *placing, int side, int lines)
{
    return lines == 0 ||
           (placing->edges->count[side / 2] + lines <= MAX_BOARD_SIDE &&
            margin_beyond(placing, side) >= lines && read_outer_line(placing, side).closed == 0);
}

static void add_lines(const Placing *placing, int side, int lines)
{
    while (lines-- > 0)
        edges_add_line(placing->edges, side, pitch_of(placing->edges, side / 2));
}

static void centre(const Placing *placing, int axis)
{
    const float off_centre = 0.3F; /* as in a picture that was cropped */
    float surplus = margin_beyond(placing, 2 * axis + 1) - margin_beyond(placing, 2 * axis);
    int side = 2 * axis + (surplus > 0), lines = (int)lroundf(fabsf(surplus));
    if (fabsf(fabsf(surplus) - lines) < off_centre && has_room_for(placing, side, lines))
        add_lines(placing, side, lines);
}

/* Centring cannot see the lines that are missing on both sides alike. */
static bool grow_to(const Placing *placing, BoardSize level)
{
    int missing[AXES] = {level.width - placing->edges->count[ACROSS],
                         level.height - placing->edges->count[DOWN]};
    for (int side = 0; side < 2 * AXES; side++)
        if (missing[side / 2] < 0 || missing[side / 2] % 2 ||
            !has_room_for(placing, side, missing[side / 2] / 2))
            return false;
    for (int side = 0; side < 2 * AXES; side++)
        add_lines(placing, side, missing[side / 2] / 2);
    return true;
}

void ground_place_board(Edges *edges, Tileset *tileset, const Profile *profile, const Image *image)
{
    Placing placing = {edges, tileset, image};
    for (int side = 0; side < 2 * AXES; side++)
        while (edges->count[side / 2] > FEWEST_LINES && read_outer_line(&placing, side).shown == 0)
            edges_drop_line(edges, side);
    for (int axis = 0; axis < AXES; axis++)
        centre(&placing, axis);
    for (int i = 0; i < profile_board_count(profile); i++)
        if (grow_to(&placing, profile_board(profile, i)))
            return;
}
