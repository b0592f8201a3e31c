/* Outlines place a grid to about a pixel. The tiles' details do the rest. */
#include "vision/grid/align.h"

#include <math.h>
#include <string.h>

#include "base/util.h"

enum { WITNESSES = 12 };

typedef struct {
    Edges *edges;
    Tileset *tileset;
    const Image *image;
    int witnesses[WITNESSES];
} Refinement;

/* How far the first and the last edge of each axis go. */
typedef struct {
    float first[AXES], last[AXES];
} EdgeMove;

static Match match_cell(const Refinement *refinement, int cell)
{
    return cell_match_exactly(refinement->tileset, refinement->image,
                              edges_cell(refinement->edges, cell), false);
}

/* How much a cell has to gain by a better place. A blank one fits nearly anywhere, and its faint
 * bevel may even fit best a pixel or two away. */
static float worth_as_witness(const Refinement *refinement, int cell)
{
    Match match = match_cell(refinement, cell);
    bool is_blank = match.tile == 0 || match.tile == TILE_COVERED;
    if (match.strain >= HOPELESS_STRAIN)
        return -1;
    return match.strain + (refinement->tileset->theme->match == MATCH_PICTURE && !is_blank);
}

/* One from each part of the board. */
static void choose_witnesses(Refinement *refinement, int candidates)
{
    int cells = edges_cells(refinement->edges);
    for (int i = 0; i < WITNESSES; i++) {
        float most = -INFINITY;
        for (int j = 0; j < candidates; j++) {
            int cell = scattered_cell(i * candidates + j, cells);
            float worth = worth_as_witness(refinement, cell);
            if (worth > most) {
                most = worth;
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

static void move_edges(Edges *edges, const EdgeMove *move, float sign)
{
    for (int axis = 0; axis < AXES; axis++)
        for (int i = 0, count = edges->count[axis]; i <= count; i++)
            edges->at[axis][i] +=
                sign * (move->first[axis] + (move->last[axis] - move->first[axis]) * i / count);
}

static void polish(const Refinement *refinement)
{
    enum { MOST_REPEATS = 6 };
    static const EdgeMove moves[] = {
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
    bool is_even = true;
    for (int axis = 0; axis < AXES; axis++) {
        float *at = edges->at[axis];
        for (int i = 0; i <= edges->count[axis]; i++) {
            at[i] = roundf(at[i]);
            is_even &= i == 0 || at[i] - at[i - 1] == at[1] - at[0];
        }
    }
    /* Fine print is matched by its size, which rounding would falsify. */
    if ((refinement->tileset->theme->fine_print && !is_even) ||
        mean_strain(refinement) > before + allowance)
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

/* Of the worse of the first and last lines: where the cells are uneven, an even grid can suit
 * every witness and still be off at one end. */
static float ends_misfit(const Refinement *refinement, int axis)
{
    enum { PROBES = 6 };
    const int *count = refinement->edges->count;
    float sums[2] = {0};
    for (int i = 0; i < 2 * PROBES && !refinement->tileset->theme->even_cells; i++) {
        int line = i % 2 * (count[axis] - 1), along = i / 2 * count[!axis] / PROBES;
        int cell = axis == ACROSS ? along * count[ACROSS] + line : line * count[ACROSS] + along;
        Outline outline;
        outline_of_cell(refinement->image, edges_cell(refinement->edges, cell), &outline);
        sums[i % 2] += tileset_misfit(refinement->tileset, &outline);
    }
    return fmaxf(sums[0], sums[1]) / PROBES;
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
    float most_at_ends = ends_misfit(refinement, axis) + no_worse;
    memcpy(best, at, (count + 1) * sizeof *at);
    for (int shift = -REACH; shift <= REACH; shift++) {
        for (int i = 0; i <= count; i++)
            at[i] = start + shift + i * pitch;
        float misfit = outlines_misfit(refinement, tiles);
        if (misfit < least && mean_strain(refinement) < most_strain &&
            ends_misfit(refinement, axis) < most_at_ends) {
            least = misfit;
            memcpy(best, at, (count + 1) * sizeof *at);
        }
    }
    memcpy(at, best, (count + 1) * sizeof *at);
}

void edges_refine(Edges *edges, Tileset *tileset, const Image *image, Box seed)
{
    enum { CANDIDATES = 5 }; /* for each witness */
    const float nearly_whole = 0.1F;
    Refinement refinement = {edges, tileset, image, {0}};
    choose_witnesses(&refinement, CANDIDATES);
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
}

static float shifted_misfit(const Edges *edges, const Tileset *tileset, const Image *image,
                            int axis, int pixels)
{
    float sum = 0;
    for (int i = 0; i < WITNESSES; i++) {
        Outline outline;
        Box cell = edges_cell(edges, scattered_cell(i, edges_cells(edges)));
        *(axis == ACROSS ? &cell.x : &cell.y) += pixels;
        outline_of_cell(image, cell, &outline);
        sum += tileset_misfit(tileset, &outline);
    }
    return sum;
}

void edges_take_cut(Edges *edges, const Tileset *tileset, const Image *image)
{
    for (int axis = 0; axis < AXES; axis++) {
        int reach = 1 + (int)(edges_pitch(edges, axis) / 12), best = 0;
        float least = shifted_misfit(edges, tileset, image, axis, 0);
        for (int pixels = -reach; pixels <= reach; pixels++) {
            float misfit = shifted_misfit(edges, tileset, image, axis, pixels);
            if (misfit < least) {
                least = misfit;
                best = pixels;
            }
        }
        edges_shift(edges, axis, best);
    }
}

/* Tries each end of an axis at each of several places, however poor those in between. */
static void search_axis(const Refinement *refinement, int axis)
{
    enum { REACH = 3 };
    Edges *edges = refinement->edges, start = *edges;
    float step = fmaxf(1, (start.at[axis][1] - start.at[axis][0]) / 40), least = INFINITY;
    EdgeMove best = {0};
    for (int first = -REACH; first <= REACH; first++)
        for (int last = -REACH; last <= REACH; last++) {
            EdgeMove move = {0};
            move.first[axis] = first * step;
            move.last[axis] = last * step;
            move_edges(edges, &move, 1);
            float strain = mean_strain(refinement);
            if (strain < least) {
                least = strain;
                best = move;
            }
            *edges = start;
        }
    move_edges(edges, &best, 1);
}

void edges_search_wider(Edges *edges, Tileset *tileset, const Image *image)
{
    enum { CANDIDATES = 25, PASSES = 2 };
    Refinement refinement = {edges, tileset, image, {0}};
    choose_witnesses(&refinement, CANDIDATES);
    for (int i = 0; i < PASSES * AXES; i++)
        search_axis(&refinement, i % AXES);
    polish(&refinement);
    snap_to_pixels(&refinement);
}

static int count_readable(const Refinement *refinement, const int *cells, int count)
{
    int readable = 0;
    for (int i = 0; i < count; i++)
        readable += match_cell(refinement, cells[i]).tile != TILE_UNREADABLE;
    return readable;
}

bool edges_clear_bevels(Edges *edges, Tileset *tileset, const Image *image)
{
    enum { SUFFERERS = 4, REACH = 2, SIDE = 2 * REACH + 1 };
    Refinement refinement = {edges, tileset, image, {0}};
    int cells = edges_cells(edges), sufferers[SUFFERERS], count = 0;
    for (int i = 0; i < cells && count < SUFFERERS; i++) {
        sufferers[count] = scattered_cell(i, cells);
        count += !count_readable(&refinement, &sufferers[count], 1);
    }
    /* The middle of the places that cure them all is the furthest from any bevel. */
    Edges start = *edges;
    float step = fmaxf(1, roundf(edges_cell(edges, 0).width / 32)), sum[AXES] = {0};
    int cures = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int across = i % SIDE - REACH, down = i / SIDE - REACH;
        move_edges(edges, &(EdgeMove){{across, down}, {across, down}}, step);
        if (count && count_readable(&refinement, sufferers, 1) &&
            count_readable(&refinement, sufferers, count) == count) {
            sum[ACROSS] += across;
            sum[DOWN] += down;
            cures++;
        }
        *edges = start;
    }
    if (cures == 0)
        return false;
    float across = roundf(sum[ACROSS] / cures), down = roundf(sum[DOWN] / cures);
    move_edges(edges, &(EdgeMove){{across, down}, {across, down}}, step);
    return true;
}
