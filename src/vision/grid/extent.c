/* The board is the rectangle of sites with the greatest odds of being a board's. */
#include "vision/grid/extent.h"

#include <math.h>
#include <stdlib.h>

static const Belief *belief_at(const Sites *sites, int x, int y)
{
    return &sites->beliefs[y * sites->edges.count[ACROSS] + x];
}

/* No one site is believed beyond about 50 to 1. */
static float odds_inside(const Belief *belief)
{
    const float doubt = 0.02F;
    return logf((1 - belief->outside + doubt) / (belief->outside + doubt));
}

static Rect best_rectangle(const Sites *sites, float *odds)
{
    int columns = sites->edges.count[ACROSS], rows = sites->edges.count[DOWN];
    float most = 0;
    Rect best = {0};
    for (int top = 0; top < rows; top++) {
        float sums[MAX_BOARD_SIDE] = {0};
        for (int bottom = top; bottom < rows; bottom++) {
            float run = 0;
            for (int x = 0, left = 0; x < columns; x++) {
                run += sums[x] += odds[bottom * columns + x];
                if (run > most) {
                    most = run;
                    best = (Rect){left, top, x + 1 - left, bottom + 1 - top};
                }
                left = run <= 0 ? x + 1 : left;
                run = run <= 0 ? 0 : run;
            }
        }
    }
    return best;
}

/* The line of sites along a side: the last within it at 0, and the next at 1. */
static Rect line_along(Rect cells, Side side, int beyond)
{
    if (side == SIDE_ABOVE || side == SIDE_BELOW)
        return (Rect){cells.x,
                      side == SIDE_ABOVE ? cells.y - beyond : cells.y + cells.height - 1 + beyond,
                      cells.width, 1};
    return (Rect){side == SIDE_LEFT ? cells.x - beyond : cells.x + cells.width - 1 + beyond,
                  cells.y, 1, cells.height};
}

static Rect without_line(Rect cells, Side side)
{
    bool is_row = side == SIDE_ABOVE || side == SIDE_BELOW;
    return (Rect){cells.x + (side == SIDE_LEFT), cells.y + (side == SIDE_ABOVE),
                  cells.width - !is_row, cells.height - is_row};
}

typedef struct {
    float outside, readable; /* means over the line */
    float surest;            /* that one of its sites is a cell that can be read */
    float in_view;           /* the share of its thickness */
} LineBelief;

static LineBelief believe_line(const Sites *sites, Rect line, Side side, const Image *image)
{
    const int *count = sites->edges.count;
    LineBelief mean = {0};
    if (rect_is_empty(rect_intersection(line, (Rect){0, 0, count[ACROSS], count[DOWN]})))
        return mean;
    for (int i = 0, length = line.width * line.height; i < length; i++) {
        const Belief *belief = belief_at(sites, line.x + i % line.width, line.y + i / line.width);
        mean.surest =
            fmaxf(mean.surest, (1 - belief->outside) * (1 - belief->tiles[TILE_UNREADABLE]));
        mean.outside += belief->outside / length;
        mean.readable += (1 - belief->tiles[TILE_UNREADABLE]) / length;
    }
    bool is_row = side == SIDE_ABOVE || side == SIDE_BELOW;
    const float *at = &sites->edges.at[is_row][is_row ? line.y : line.x];
    mean.in_view =
        (fminf(at[1], is_row ? image->height : image->width) - fmaxf(at[0], 0)) / (at[1] - at[0]);
    return mean;
}

static bool is_readable(LineBelief line)
{
    const float least_in_view = 0.8F, least_readable = 0.2F, sure = 0.7F;
    return line.in_view > least_in_view && line.readable > least_readable && line.surest > sure;
}

OpenSides extent_open_sides(const Sites *sites, Rect cells, const Image *image)
{
    const float surely = 0.9F, least_in_view = 0.04F;
    const float widest_gap =
        0.13F; /* so little beyond a side may be the gap before the next cell */
    OpenSides open = {0};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        LineBelief next = believe_line(sites, line_along(cells, side, 1), side, image);
        if (next.in_view > least_in_view && next.outside < 1 - surely)
            open.cut |= 1U << side;
        else if (next.in_view <= widest_gap || next.outside < surely)
            open.unseen |= 1U << side;
    }
    return open;
}

/* How many of a line's sites most likely show the tile. */
static int count_tiles(const Sites *sites, Rect line, Tile tile)
{
    int count = 0;
    for (int i = 0; i < line.width * line.height; i++)
        count +=
            belief_at(sites, line.x + i % line.width, line.y + i / line.width)->tiles[tile] > 0.5F;
    return count;
}

/* The ground round a board can pass for lines of zeros, which would call the covered cells beside
 * them safe. True zeros would have opened those. */
static Rect without_ground(const Sites *sites, Rect cells, Side side)
{
    Rect rest = cells;
    for (; !rect_is_empty(rest); rest = without_line(rest, side)) {
        Rect line = line_along(rest, side, 0);
        int zeros = count_tiles(sites, line, 0);
        if (zeros == 0 ||
            zeros + count_tiles(sites, line, TILE_UNREADABLE) < line.width * line.height)
            return count_tiles(sites, line, TILE_COVERED) > 0 ? rest : cells;
    }
    return cells;
}

/* Whether the line has nothing but bare ground, and things that are no tiles. */
static bool is_bare(const Sites *sites, Rect line)
{
    const float flat = 1.5F; /* levels */
    for (int i = 0; i < line.width * line.height; i++) {
        int site = (line.y + i / line.width) * sites->edges.count[ACROSS] + line.x + i % line.width;
        const Belief *belief = &sites->beliefs[site];
        bool is_ground =
            belief->tiles[0] > 0.5F && sighting_contrast(&sites->sightings[site]) < flat;
        if (!is_ground && belief->tiles[TILE_UNREADABLE] < 0.5F && belief->outside < 0.5F)
            return false;
    }
    return true;
}

Extent extent_of_board(const Sites *sites, const Image *image)
{
    int count = edges_cells(&sites->edges);
    float *odds = calloc(count, sizeof *odds);
    for (int site = 0; odds && site < count; site++)
        odds[site] = odds_inside(&sites->beliefs[site]);
    Extent extent = {.cells = odds ? best_rectangle(sites, odds) : (Rect){0}};
    free(odds);
    for (int i = 0; i < 2 * SIDE_COUNT; i++) {
        Side side = i % SIDE_COUNT;
        while (!rect_is_empty(extent.cells) &&
               !is_readable(believe_line(sites, line_along(extent.cells, side, 0), side, image)))
            extent.cells = without_line(extent.cells, side);
    }
    OpenSides open =
        rect_is_empty(extent.cells) ? extent.open : extent_open_sides(sites, extent.cells, image);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        /* With no end in sight, bare zeros cannot be told from the wall. */
        while ((open.cut | open.unseen) >> side & 1 && !rect_is_empty(extent.cells) &&
               is_bare(sites, line_along(extent.cells, side, 0)))
            extent.cells = without_line(extent.cells, side);
        extent.cells = without_ground(sites, extent.cells, side);
    }
    if (min_int(extent.cells.width, extent.cells.height) < FEWEST_LINES)
        return (Extent){0};
    extent.open = extent_open_sides(sites, extent.cells, image);
    return extent;
}
