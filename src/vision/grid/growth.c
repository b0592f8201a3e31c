/* Each new row or column is placed by its own cells, so an uneven pitch cannot add up. */
#include "vision/grid/growth.h"

#include <math.h>

#include "base/util.h"
#include "vision/grid/rim.h"

enum {
    PROBES = 5, /* cells of a line that are looked at */
    SEED_PASSES = 2,
    MIDDLE = MAX_BOARD_SIDE,
};

/* The rows or the columns found so far. The seed's is at MIDDLE. */
typedef struct {
    float centre[2 * MAX_BOARD_SIDE + 1];
    int first, last;
    float pitch;
} Lines;

typedef struct {
    float misfit; /* summed */
    int fitting, probed;
} LineFit;

typedef struct {
    const Tileset *tileset;
    const Image *image;
    Lines lines[AXES];
    LineFit accepted; /* summed over the lines */
} Growth;

static int line_count(const Lines *lines)
{
    return lines->last - lines->first + 1;
}

/* A cell of the line at `centre` on `axis`: the `probe`th of `probes` spread along it. */
static Box probe_box(const Growth *growth, int axis, float centre, int probe, int probes)
{
    const Lines *along = &growth->lines[!axis];
    float middle[AXES];
    middle[axis] = centre;
    middle[!axis] =
        along->centre[along->first + probe * (line_count(along) - 1) / max_int(probes - 1, 1)];
    float width = growth->lines[ACROSS].pitch, height = growth->lines[DOWN].pitch;
    return (Box){middle[ACROSS] - width / 2, middle[DOWN] - height / 2, width, height};
}

static bool lies_inside(const Growth *growth, int axis, float centre, float share_of_cell)
{
    float reach = share_of_cell / 2 * growth->lines[axis].pitch;
    return centre - reach >= 0 &&
           centre + reach <= (axis == ACROSS ? growth->image->width : growth->image->height);
}

static LineFit fit_line(const Growth *growth, int axis, float centre)
{
    const float least_visible = 0.85F;
    LineFit fit = {.probed = min_int(line_count(&growth->lines[!axis]), PROBES)};
    if (!lies_inside(growth, axis, centre, least_visible))
        return (LineFit){fit.probed, 0, fit.probed};
    for (int probe = 0; probe < fit.probed; probe++) {
        Outline outline;
        outline_of_cell(growth->image, probe_box(growth, axis, centre, probe, fit.probed),
                        &outline);
        float misfit = tileset_misfit_in_line(growth->tileset, &outline, axis == ACROSS);
        fit.misfit += misfit;
        fit.fitting += misfit < CELL_MISFIT;
    }
    return fit;
}

/* Faint tiles in a noisy picture fit poorly everywhere, so a line need only fit as others do. */
static bool is_line_of_cells(const Growth *growth, LineFit fit)
{
    const float most_misfit = 0.75F, times_usual = 2.2F;
    float usual = growth->accepted.misfit / max_int(growth->accepted.probed, 1);
    return 3 * fit.fitting >= fit.probed ||
           fit.misfit < fminf(times_usual * usual, most_misfit) * fit.probed;
}

static bool is_mostly_cells(LineFit fit)
{
    return 2 * fit.fitting > fit.probed;
}

/* Moves a line to where its cells fit best. False when they do not fit there either. */
static bool place_line(Growth *growth, int axis, float *centre)
{
    enum { MOST_STEPS = 3 };
    float step = fmaxf(0.5F, growth->lines[axis].pitch / 48);
    LineFit before = fit_line(growth, axis, *centre - step), here = fit_line(growth, axis, *centre),
            after = fit_line(growth, axis, *centre + step);
    if (after.misfit > before.misfit) {
        LineFit other = before;
        before = after;
        after = other;
        step = -step;
    }
    for (int steps = 0; steps < MOST_STEPS && after.misfit < here.misfit; steps++) {
        *centre += step;
        before = here;
        here = after;
        after = fit_line(growth, axis, *centre + step);
    }
    float bend = before.misfit + after.misfit - 2 * here.misfit;
    if (bend > 0 && after.misfit >= here.misfit)
        *centre += step * (before.misfit - after.misfit) / (2 * bend);
    if (!is_line_of_cells(growth, here))
        return false;
    growth->accepted.misfit += here.misfit;
    growth->accepted.probed += here.probed;
    return true;
}

/* Where the line so many cells outside the last would lie. The last three vote, so that one that
 * is out of place does not end the board. */
static float beyond(const Lines *lines, int direction, float cells)
{
    int last = direction < 0 ? lines->first : lines->last;
    float votes[3];
    for (int i = 0; i < 3; i++) {
        int back = line_count(lines) < 3 ? 0 : i;
        votes[i] =
            lines->centre[last - direction * back] + direction * (cells + back) * lines->pitch;
    }
    return fmaxf(fminf(votes[0], votes[1]), fminf(fmaxf(votes[0], votes[1]), votes[2]));
}

static void append(Lines *lines, int direction, float centre)
{
    enum { TRUST_IN_LATTICE = 4 /* lines */ };
    lines->centre[direction < 0 ? --lines->first : ++lines->last] = centre;
    float span = lines->centre[lines->last] - lines->centre[lines->first];
    lines->pitch =
        (TRUST_IN_LATTICE * lines->pitch + span) / (TRUST_IN_LATTICE + line_count(lines) - 1);
}

static bool extend(Growth *growth, int axis, int direction)
{
    Lines *lines = &growth->lines[axis];
    float centre = beyond(lines, direction, 1);
    if (!place_line(growth, axis, &centre))
        return false;
    append(lines, direction, centre);
    return true;
}

static void grow(Growth *growth, int most_lines)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (int side = 0; side < 2 * AXES; side++)
            while (line_count(&growth->lines[side / 2]) < most_lines &&
                   extend(growth, side / 2, side % 2 ? 1 : -1))
                grew = true;
    }
}

/* Takes in the hidden lines between a side and more cells further out. One line of those could
 * be any edge of the window, so there must be two. */
static bool bridge(Growth *growth, int axis, int direction)
{
    Lines *lines = &growth->lines[axis];
    for (int gap = 2; gap <= WIDEST_COVER && line_count(lines) + gap <= MAX_BOARD_SIDE; gap++)
        if (is_mostly_cells(fit_line(growth, axis, beyond(lines, direction, gap))) &&
            is_mostly_cells(fit_line(growth, axis, beyond(lines, direction, gap + 1)))) {
            while (gap-- > 0)
                append(lines, direction, beyond(lines, direction, 1));
            return true;
        }
    return false;
}

/* The first lines were placed by few cells. */
static void place_again(Growth *growth, int axis)
{
    Lines *lines = &growth->lines[axis];
    for (int i = lines->first; i <= lines->last; i++) {
        float centre = lines->centre[i];
        if (place_line(growth, axis, &centre))
            lines->centre[i] = centre;
        else if (i == lines->first && i < lines->last)
            lines->first++;
        else if (i == lines->last && i > lines->first)
            lines->last--;
    }
}

typedef struct {
    double start, slope;
} Trend;

static double stray(const float *centre, Trend trend, int i)
{
    return centre[i] - trend.start - trend.slope * i;
}

/* Least squares, in which a line counts for less the further it lies from an earlier fit. */
static Trend fit_trend(const float *centre, int count, Trend earlier, double scale)
{
    double total = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (int i = 0; i < count; i++) {
        double off = stray(centre, earlier, i) / scale, weight = 1 / (1 + off * off);
        total += weight;
        x += weight * i;
        y += weight * centre[i];
        xx += weight * i * i;
        xy += weight * i * centre[i];
    }
    double slope = (total * xy - x * y) / (total * xx - x * x);
    return (Trend){(y - slope * x) / total, slope};
}

/* Evenly spaced edges, unless the lines stray steadily from those. */
static int write_edges(const Lines *lines, bool always_even, float *edges)
{
    const double most_stray = 0.55, outlier = 0.7;
    const float *centre = &lines->centre[lines->first];
    int count = line_count(lines);
    Trend trend = fit_trend(centre, count, (Trend){0, 0}, INFINITY);
    bool even = true;
    for (int i = 1; i < count - 1; i++)
        even &= fabs(stray(centre, trend, i - 1) + stray(centre, trend, i) +
                     stray(centre, trend, i + 1)) < 3 * most_stray;
    if (!even && !always_even) {
        for (int i = 1; i < count; i++)
            edges[i] = (centre[i - 1] + centre[i]) / 2;
        edges[0] = 2 * centre[0] - edges[1];
        edges[count] = 2 * centre[count - 1] - edges[count - 1];
        return count;
    }
    for (int pass = 0; pass < 2; pass++)
        trend = fit_trend(centre, count, trend, outlier);
    double middle = trend.start + trend.slope * (count - 1) / 2;
    double pitch =
        fabs(trend.slope - round(trend.slope)) * count < 1 ? round(trend.slope) : trend.slope;
    for (int i = 0; i <= count; i++)
        edges[i] = middle + pitch * (i - count / 2.0);
    return count;
}

bool growth_find_edges(const Tileset *tileset, const Image *image, Box seed, Edges *edges)
{
    Growth growth = {tileset,
                     image,
                     {{{[MIDDLE] = seed.x + seed.width / 2}, MIDDLE, MIDDLE, seed.width},
                      {{[MIDDLE] = seed.y + seed.height / 2}, MIDDLE, MIDDLE, seed.height}},
                     {0, 0, 0}};
    /* A seed that is out of place would bend the first lines. */
    for (int pass = 0; pass < SEED_PASSES; pass++)
        for (int axis = 0; axis < AXES; axis++)
            place_again(&growth, axis);
    if (!is_mostly_cells(fit_line(&growth, ACROSS, growth.lines[ACROSS].centre[MIDDLE])))
        return false;
    grow(&growth, PROBES);
    for (int axis = 0; axis < AXES; axis++) {
        place_again(&growth, axis);
        if (line_count(&growth.lines[axis]) < 2)
            return false;
    }
    grow(&growth, MAX_BOARD_SIDE);
    for (int side = 0; side < 2 * AXES; side++)
        if (bridge(&growth, side / 2, side % 2 ? 1 : -1))
            grow(&growth, MAX_BOARD_SIDE);
    for (int axis = 0; axis < AXES; axis++) {
        if (line_count(&growth.lines[axis]) < FEWEST_LINES)
            return false;
        edges->count[axis] =
            write_edges(&growth.lines[axis], tileset->theme->even_cells, edges->at[axis]);
    }
    return true;
}

static void resume_growth(Growth *growth, const Edges *edges)
{
    for (int axis = 0; axis < AXES; axis++) {
        Lines *lines = &growth->lines[axis];
        const float *at = edges->at[axis];
        int count = edges->count[axis];
        for (int i = 0; i < count; i++)
            lines->centre[i] = (at[i] + at[i + 1]) / 2;
        lines->first = 0;
        lines->last = count - 1;
        lines->pitch = (at[count] - at[0]) / count;
    }
}

bool growth_ends_at(Tileset *tileset, const Image *image, const Edges *edges, int side)
{
    Growth growth = {.tileset = tileset, .image = image};
    resume_growth(&growth, edges);
    int axis = side / 2, direction = side % 2 ? 1 : -1;
    const Lines *lines = &growth.lines[axis];
    if (!tileset->theme->bare_zeros &&
        !is_line_of_cells(&growth, fit_line(&growth, axis, beyond(lines, direction, 0))) &&
        !rim_has_tiles(edges, tileset, image, side, 0))
        return false;
    /* Sought as a search would: the pitch of a half-drawn board is too rough to say where it is. */
    float next = beyond(lines, direction, 1);
    return !place_line(&growth, axis, &next) &&
           (tileset->lacks_digits || !rim_has_tiles(edges, tileset, image, side, 1));
}

static bool begins_a_tile(const Tileset *tileset, const Outline *seen, int axis, int direction)
{
    static const Side sides_facing_board[AXES][2] = {{SIDE_RIGHT, SIDE_LEFT},
                                                     {SIDE_BELOW, SIDE_ABOVE}};
    for (int i = 0; i < tileset->shape_count; i++)
        if (outline_begins_like(seen, tileset->shapes[i], sides_facing_board[axis][direction > 0]))
            return true;
    return false;
}

unsigned growth_cut_sides(const Tileset *tileset, const Image *image, const Edges *edges)
{
    static const Side sides[] = {SIDE_LEFT, SIDE_RIGHT, SIDE_ABOVE, SIDE_BELOW};
    unsigned cut = 0;
    Growth growth = {.tileset = tileset, .image = image};
    resume_growth(&growth, edges);
    for (int side = 0; side < 2 * AXES; side++) {
        int axis = side / 2, direction = side % 2 ? 1 : -1;
        const Lines *lines = &growth.lines[axis];
        if (!lies_inside(&growth, axis, beyond(lines, direction, 0.7F), 0))
            continue;
        LineFit fit = {.probed = min_int(line_count(&growth.lines[!axis]), PROBES)};
        for (int probe = 0; probe < fit.probed; probe++) {
            Outline outline;
            Box cell = probe_box(&growth, axis, beyond(lines, direction, 1), probe, fit.probed);
            outline_of_cell(image, cell, &outline);
            fit.fitting += begins_a_tile(tileset, &outline, axis, direction);
        }
        cut |= (unsigned)is_mostly_cells(fit) << sides[side];
    }
    return cut;
}
