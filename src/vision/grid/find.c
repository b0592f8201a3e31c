/* The picture's edges give the spacing, the glyph network where a cell begins, and the board
 * network where the board ends. */
#include "vision/grid/find.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "vision/grid/spacing.h"

enum { GLANCED = 12, MARGIN = 3 /* sites beyond the board that are judged with it */ };

typedef struct {
    float turns[AXES]; /* how far the boxes lie past their cells */
    float agreement;   /* from 0 to 1 */
} Phase;

static Phase mean_phase(const Sighting *sightings, Rect part, int columns)
{
    Phase phase = {.agreement = 1};
    int count = part.width * part.height;
    for (int axis = 0; axis < AXES; axis++) {
        float cosine = 0, sine = 0;
        for (int i = 0; i < count; i++) {
            const Sighting *sighting =
                &sightings[(part.y + i / part.width) * columns + part.x + i % part.width];
            cosine += sighting->phase[axis][0] / count;
            sine += sighting->phase[axis][1] / count;
        }
        phase.turns[axis] = atan2f(sine, cosine) / (2 * (float)M_PI);
        phase.agreement = fminf(phase.agreement, hypotf(sine, cosine));
    }
    return phase;
}

static void correct_phase(Edges *edges, Phase phase)
{
    for (int axis = 0; axis < AXES; axis++)
        edges_shift(edges, axis, -phase.turns[axis] * edges_pitch(edges, axis));
}

static Edges edges_over(const Lattice *lattice)
{
    Edges edges;
    const Rect *extent = &lattice->extent;
    for (int axis = 0; axis < AXES; axis++) {
        float pitch = lattice->pitch[axis],
              length = axis == ACROSS ? extent->width : extent->height;
        int count = edges.count[axis] = clamp_int((int)(length / pitch), 2, MAX_BOARD_SIDE);
        float start = (axis == ACROSS ? extent->x : extent->y) + (length - count * pitch) / 2;
        for (int i = 0; i <= count; i++)
            edges.at[axis][i] = start + i * pitch;
    }
    return edges;
}

/* A bare wall looks like the middle of a cell wherever the box lies, so each site is also seen half
 * a cell off, and only the difference counts. */
static Phase glance(const Edges *edges, const Image *image, int first)
{
    Box boxes[2 * GLANCED];
    Sighting sightings[2 * GLANCED];
    for (int i = 0; i < GLANCED; i++) {
        Box box = boxes[i] = edges_cell(edges, scattered_cell(first + i, edges_cells(edges)));
        boxes[GLANCED + i] =
            (Box){box.x + box.width / 2, box.y + box.height / 2, box.width, box.height};
    }
    if (!glyphs_see(image, boxes, 2 * GLANCED, sightings))
        return (Phase){0};
    for (int i = GLANCED; i < 2 * GLANCED; i++)
        for (int part = 0; part < 2 * AXES; part++)
            sightings[i].phase[part / 2][part % 2] *= -1;
    return mean_phase(sightings, (Rect){0, 0, 2 * GLANCED, 1}, 0);
}

Placement grid_place(const Lattice *lattice, const EdgeMap *map)
{
    enum { ROUNDS = 2, LOWEST_CELL = 10 };
    if (lattice->pitch[DOWN] < LOWEST_CELL)
        return (Placement){.promise = 0};
    Placement placement = {edges_over(lattice), 1};
    spacing_fit(&placement.edges, map);
    for (int round = 0; round < ROUNDS && placement.promise > LEAST_PROMISE / 2; round++) {
        Phase phase = glance(&placement.edges, map->image, round * GLANCED);
        correct_phase(&placement.edges, phase);
        placement.promise = phase.agreement;
    }
    return placement;
}

Edges edges_of_part(const Edges *edges, Rect part)
{
    Edges inner = {.count = {part.width, part.height}};
    memcpy(inner.at[ACROSS], &edges->at[ACROSS][part.x], (part.width + 1) * sizeof(float));
    memcpy(inner.at[DOWN], &edges->at[DOWN][part.y], (part.height + 1) * sizeof(float));
    return inner;
}

static bool may_widen(const Edges *edges, const Image *image, int side)
{
    int axis = side / 2, count = edges->count[axis];
    float limit = axis == ACROSS ? image->width : image->height,
          half = edges_pitch(edges, axis) / 2;
    return count < MAX_BOARD_SIDE &&
           (side % 2 ? edges->at[axis][count] < limit + half : edges->at[axis][0] > -half);
}

static Rect widen(Edges *edges, const Image *image, const int margins[2 * AXES])
{
    Rect cells = {0, 0, edges->count[ACROSS], edges->count[DOWN]};
    for (int side = 0; side < 2 * AXES; side++)
        for (int i = 0; i < margins[side] && may_widen(edges, image, side); i++) {
            edges_add_line(edges, side, edges_pitch(edges, side / 2));
            cells = rect_moved(cells, side == 0, side == 2);
        }
    return cells;
}

Rect grid_add_margin(Edges *edges, const Image *image)
{
    return widen(edges, image, (int[]){MARGIN, MARGIN, MARGIN, MARGIN});
}

/* Where the board reaches the last site that was judged, it may go on. */
static bool choose_margins(const Sites *sites, const Extent *extent, const Image *image,
                           int margins[2 * AXES])
{
    const int *count = sites->edges.count;
    Rect cells = extent->cells;
    const int spare[] = {cells.x, count[ACROSS] - cells.x - cells.width, cells.y,
                         count[DOWN] - cells.y - cells.height};
    bool may_go_on = false;
    for (int side = 0; side < 2 * AXES; side++) {
        bool reaches = spare[side] < 2 && may_widen(&sites->edges, image, side);
        margins[side] = reaches && spare[side] == 0 ? MARGIN + count[side / 2] / 2 : MARGIN;
        may_go_on |= reaches;
    }
    return may_go_on;
}

static bool has_moved(const Edges *before, const Edges *after)
{
    const float unnoticed = 0.04F; /* of a cell */
    for (int axis = 0; axis < AXES; axis++)
        for (int i = 0; i <= before->count[axis]; i++)
            if (fabsf(before->at[axis][i] - after->at[axis][i]) >
                fmaxf(unnoticed * edges_pitch(before, axis), 0.6F))
                return true;
    return false;
}

Extent grid_survey(const Edges *edges, const EdgeMap *map, int *budget, Sites *sites)
{
    enum { MOST_ROUNDS = 6, ROUNDS_TO_SETTLE = 3 };
    int margins[2 * AXES] = {MARGIN, MARGIN, MARGIN, MARGIN};
    *sites = (Sites){.edges = *edges};
    for (int round = 1;; round++) {
        widen(&sites->edges, map->image, margins);
        if (edges_cells(&sites->edges) > *budget)
            return (Extent){0};
        *budget -= edges_cells(&sites->edges);
        if (!sites_describe(sites, map->image) || !sites_judge(sites))
            return (Extent){0};
        Extent extent = extent_of_board(sites, map->image);
        if (rect_is_empty(extent.cells) || round == MOST_ROUNDS)
            return extent;
        Edges found = edges_of_part(&sites->edges, extent.cells), refitted = found;
        correct_phase(&refitted,
                      mean_phase(sites->sightings, extent.cells, sites->edges.count[ACROSS]));
        spacing_fit(&refitted, map);
        if (!choose_margins(sites, &extent, map->image, margins) &&
            (round >= ROUNDS_TO_SETTLE || !has_moved(&found, &refitted)))
            return extent;
        sites_free(sites);
        sites->edges = refitted;
    }
}

/* The board network doubts a fresh board with faint lines, which graph paper is much like. Here the
 * user has said that it is a game. */
static Extent extent_of_game(Sites *sites, const Image *image)
{
    enum { FEWEST_ALIKE = 16 };
    int count = edges_cells(&sites->edges), *alike = calloc(count, sizeof *alike), commonest = 0;
    for (int site = 0; alike && site < count; site++) {
        int look = sites->looks[site];
        alike[look] += sighting_contrast(&sites->sightings[site]) > 0.3F;
        commonest = alike[look] > alike[commonest] ? look : commonest;
    }
    for (int site = 0; alike && alike[commonest] >= FEWEST_ALIKE && site < count; site++)
        if (sites->looks[site] == commonest)
            sites->beliefs[site] = (Belief){.tiles[TILE_COVERED] = 1};
    free(alike);
    return extent_of_board(sites, image);
}

bool grid_find(const Image *image, Grid *grid, bool *is_cut)
{
    enum { TRIED = 6, BUDGET = 20000 };
    const float least_promise = 0.4F; /* more than usual, since no rules check this grid */
    EdgeMap map;
    Lattice lattices[MOST_LATTICES];
    int count = edge_map_make(&map, image) ? lattices_find(&map, true, lattices) : 0;
    int budget = BUDGET;
    float most = 0;
    for (int i = 0; i < count && i < TRIED; i++) {
        Sites sites = {0};
        Placement placement = grid_place(&lattices[i], &map);
        Extent extent = placement.promise > least_promise
                            ? grid_survey(&placement.edges, &map, &budget, &sites)
                            : (Extent){0};
        if (sites.beliefs)
            extent = extent_of_game(&sites, image);
        Edges edges = edges_of_part(&sites.edges, extent.cells);
        Box bounds = edges_bounds(&edges);
        float worth =
            rect_is_empty(extent.cells) ? 0 : bounds.width * bounds.height * placement.promise;
        if (worth > most) {
            edges_round(&edges, image, grid);
            *is_cut = extent.open.cut;
            most = worth;
        }
        sites_free(&sites);
    }
    edge_map_free(&map);
    return most > 0;
}
