/* Outlines place a grid to about a pixel. The tiles' details do the rest. */
#include "vision/edges.h"

#include <math.h>
#include <string.h>

#include "base/util.h"

enum { WITNESSES = 12, CANDIDATES = 5 /* for each witness */ };

typedef struct {
    Edges *edges;
    Tileset *tileset;
    const Image *image;
    int witnesses[WITNESSES];
} Refinement;

/* How far the first and the last edge of each axis go. */
typedef struct {
    float first[AXES], last[AXES];
} Move;

static Match match_cell(const Refinement *refinement, int cell)
{
    return tileset_match_exactly(refinement->tileset, refinement->image,
                                 edges_cell(refinement->edges, cell), false);
}

/* From each part of the board, the cell that has most to gain. Blank ones fit anywhere. */
static void choose_witnesses(Refinement *refinement)
{
    int cells = edges_cells(refinement->edges);
    for (int i = 0; i < WITNESSES; i++) {
        float most = -1;
        for (int j = 0; j < CANDIDATES; j++) {
            int cell = scattered_cell(i * CANDIDATES + j, cells);
            float strain = match_cell(refinement, cell).strain;
            if (j == 0 ||
                (strain < HOPELESS_STRAIN && (strain > most || most >= HOPELESS_STRAIN))) {
                most = strain;
                refinement->witnesses[i] = cell;
            }
        }
    }
}

static float mean_strain(const Refinement *refinement)
{
    float sum = 0;
    for (int i = 0; i < WITNESSES; i++)
        sum += fminf(match_cell(refinement, refinement->witnesses[i]).strain, HOPELESS_STRAIN);
    return sum / WITNESSES;
}

static void move_edges(Edges *edges, const Move *move, float sign)
{
    for (int axis = 0; axis < AXES; axis++)
        for (int i = 0, count = edges->count[axis]; i <= count; i++)
            edges->at[axis][i] +=
                sign * (move->first[axis] + (move->last[axis] - move->first[axis]) * i / count);
}

static void polish(const Refinement *refinement)
{
    enum { MOST_REPEATS = 6 };
    static const Move moves[] = {
        {{1, 1}, {1, 1}},
        {{0.5F, 0}, {0.5F, 0}},
        {{0, 0.5F}, {0, 0.5F}},
        {{0.375F, 0}, {-0.375F, 0}},
        {{0, 0.375F}, {0, -0.375F}},
        {{0.25F, 0}, {0.25F, 0}},
        {{0, 0.25F}, {0, 0.25F}},
    };
    const float good_enough = 0.05F;
    float best = mean_strain(refinement);
    for (int i = 0; i < 2 * COUNT_OF(moves) && best > good_enough; i++)
        for (int made = 0, sign = i % 2 ? -1 : 1; made < MOST_REPEATS; made++) {
            move_edges(refinement->edges, &moves[i / 2], sign);
            float strain = mean_strain(refinement);
            if (strain >= best) {
                move_edges(refinement->edges, &moves[i / 2], -sign);
                break;
            }
            best = strain;
        }
}

/* A game's own cells begin on whole pixels, and then those that are alike are matched only once. */
static void snap_to_pixels(const Refinement *refinement)
{
    const float allowance = 0.02F;
    Edges *edges = refinement->edges, unsnapped = *edges;
    float before = mean_strain(refinement);
    for (int axis = 0; axis < AXES; axis++)
        for (int i = 0; i <= edges->count[axis]; i++)
            edges->at[axis][i] = roundf(edges->at[axis][i]);
    if (mean_strain(refinement) > before + allowance)
        *edges = unsnapped;
}

/* Against the very tiles that they show, which places them better than the nearest shape does. */
static float outlines_misfit(const Refinement *refinement, const Tile tiles[WITNESSES])
{
    float sum = 0;
    for (int i = 0; i < WITNESSES; i++) {
        Outline outline;
        outline_of_cell(refinement->image, edges_cell(refinement->edges, refinement->witnesses[i]),
                        &outline);
        sum += fminf(tiles[i] == TILE_UNREADABLE
                         ? tileset_misfit(refinement->tileset, &outline)
                         : tileset_misfit_with(refinement->tileset, &outline, tiles[i]),
                     1);
    }
    return sum / WITNESSES;
}

/* An outline cannot place a hair line within an eighth of a cell, so such a grid drifts. Tries an
 * even one in its place, at each whole pixel nearby. */
static void try_pitch(const Refinement *refinement, int axis, float pitch)
{
    enum { REACH = 4 };
    const float clearly_better = 0.9F, no_worse = 0.03F;
    float *at = refinement->edges->at[axis], best[MAX_BOARD_SIDE + 1];
    int count = refinement->edges->count[axis];
    float start = roundf((at[0] + at[count] - pitch * count) / 2);
    if (fabsf(at[count] - at[0] - pitch * count) > pitch / 2)
        return;
    Tile tiles[WITNESSES];
    for (int i = 0; i < WITNESSES; i++)
        tiles[i] = match_cell(refinement, refinement->witnesses[i]).tile;
    float least = clearly_better * outlines_misfit(refinement, tiles);
    float most_strain = mean_strain(refinement) + no_worse;
    memcpy(best, at, (count + 1) * sizeof *at);
    for (int shift = -REACH; shift <= REACH; shift++) {
        for (int i = 0; i <= count; i++)
            at[i] = start + shift + i * pitch;
        float misfit = outlines_misfit(refinement, tiles);
        if (misfit < least && mean_strain(refinement) < most_strain) {
            least = misfit;
            memcpy(best, at, (count + 1) * sizeof *at);
        }
    }
    memcpy(at, best, (count + 1) * sizeof *at);
}

static bool holds_a_tile(const Refinement *refinement, int axis, int line)
{
    const int *count = refinement->edges->count;
    for (int i = 0; i < count[!axis]; i++) {
        int cell = axis == ACROSS ? i * count[ACROSS] + line : line * count[ACROSS] + i;
        if (tileset_match(refinement->tileset, refinement->image,
                          edges_cell(refinement->edges, cell), false)
                .tile != TILE_UNREADABLE)
            return true;
    }
    return false;
}

/* A board's frame can have the outline of more lines of cells. */
static void drop_frame(const Refinement *refinement, int axis)
{
    int *count = &refinement->edges->count[axis];
    float *at = refinement->edges->at[axis];
    while (*count > FEWEST_LINES && !holds_a_tile(refinement, axis, *count - 1))
        --*count;
    while (*count > FEWEST_LINES && !holds_a_tile(refinement, axis, 0))
        memmove(at, at + 1, (*count)-- * sizeof *at);
}

void edges_refine(Edges *edges, Tileset *tileset, const Image *image, Box seed)
{
    const float nearly_whole = 0.1F;
    Refinement refinement = {edges, tileset, image, {0}};
    choose_witnesses(&refinement);
    for (int axis = 0; axis < AXES; axis++) {
        float pitch = axis == ACROSS ? seed.width : seed.height;
        bool is_whole = fabsf(pitch - roundf(pitch)) < nearly_whole;
        if (is_whole)
            try_pitch(&refinement, axis, roundf(pitch));
        if (!is_whole || fabsf(pitch - roundf(pitch)) * edges->count[axis] > 1)
            try_pitch(&refinement, axis, pitch);
        float square = axis == ACROSS ? seed.height : seed.width;
        if (fabsf(square - pitch) * edges->count[axis] > 1)
            try_pitch(&refinement, axis, square);
    }
    if (tileset->theme->match == MATCH_PICTURE)
        polish(&refinement);
    snap_to_pixels(&refinement);
    for (int axis = 0; axis < AXES; axis++)
        drop_frame(&refinement, axis);
}
