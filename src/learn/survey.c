/* Finds grids: rules lines over the picture at each likely pitch, and keeps the largest block of
 * cells that have an edge on all four sides. */
#include "learn/survey.h"

#include <stdlib.h>

#include "base/util.h"
#include "learn/ruling.h"
#include "learn/swatch.h"

enum { SMALLEST_PITCH = 9, LARGEST_PITCH = 200, PITCHES_TRIED = 4, SMALLEST_AREA = 256 };
static const float FAINTEST_EDGE = 4, LEAST_REPETITION = 0.15F;

typedef struct {
    const Image *image;
    Plot *plots;
    int count;
} Survey;

/* The contrast across a stretch of the line at `place`. The picture's own edge counts as one. */
static float edge_contrast(const Image *image, Axis axis, int place, int from, int to, int pitch)
{
    bool upright = axis == AXIS_X;
    int reach = max_int(2, pitch / 6), limit = upright ? image->width : image->height;
    if (place < reach || place + reach > limit)
        return INFINITY;
    Shade means[2 * LARGEST_PITCH] = {0};
    float contrast = 0;
    for (int i = 0; i < 2 * reach; i++) {
        int across = place - reach + i;
        for (int along = from; along < to; along++) {
            uint32_t pixel =
                upright ? image_row(image, along)[across] : image_row(image, across)[along];
            means[i] = shade_add(means[i], shade_of(pixel), 1.0F / (to - from));
        }
        /* Over a few pixels only: a gradient is no edge. */
        for (int k = max_int(0, i - 2 - pitch / 16); k < i; k++)
            contrast = fmaxf(contrast, shade_distance(means[i], means[k]));
    }
    return contrast;
}

/* Whether both halves of one side of a cell show an edge. */
static bool has_edge(const Image *image, Axis axis, int place, int from, int to)
{
    int pitch = to - from, inset = pitch / 5, middle = from + pitch / 2;
    return edge_contrast(image, axis, place, from + inset, middle, pitch) > FAINTEST_EDGE &&
           edge_contrast(image, axis, place, middle, to - inset, pitch) > FAINTEST_EDGE;
}

/* For or against being a cell of the board. At its rim, one side may merge with the window. */
static int vote(const Image *image, Rect cell)
{
    static const int by_sides[] = {-4, -4, -4, 1, 3};
    int right = cell.x + cell.width, bottom = cell.y + cell.height;
    return by_sides[has_edge(image, AXIS_X, cell.x, cell.y, bottom) +
                    has_edge(image, AXIS_Y, cell.y, cell.x, right) +
                    has_edge(image, AXIS_X, right, cell.y, bottom) +
                    has_edge(image, AXIS_Y, bottom, cell.x, right)];
}

/* The block of cells with the greatest sum. */
static Rect best_block(const int8_t *votes, int columns, int rows)
{
    Rect best = {0};
    int most = 0;
    for (int top = 0; top < rows; top++) {
        int column_sums[MAX_BOARD_SIDE] = {0};
        for (int bottom = top; bottom < rows; bottom++)
            for (int x = 0, left = 0, sum = 0; x < columns; x++) {
                column_sums[x] += votes[bottom * columns + x];
                if (sum <= 0) {
                    sum = 0;
                    left = x;
                }
                sum += column_sums[x];
                if (sum > most) {
                    most = sum;
                    best = (Rect){left, top, x + 1 - left, bottom + 1 - top};
                }
            }
    }
    return best;
}

static void keep_boxed_cells(const Image *image, Grid *grid)
{
    int size = grid->columns * grid->rows;
    int8_t *votes = malloc(size);
    for (int cell = 0; votes && cell < size; cell++)
        votes[cell] = vote(image, grid_cell(grid, cell));
    Rect block = votes ? best_block(votes, grid->columns, grid->rows) : (Rect){0};
    free(votes);
    grid->columns = block.width;
    grid->rows = block.height;
    for (int i = 0; i <= block.width; i++)
        grid->x[i] = grid->x[block.x + i];
    for (int i = 0; i <= block.height; i++)
        grid->y[i] = grid->y[block.y + i];
}

static Rect widened(const Image *image, Rect area, int by_x, int by_y)
{
    int left = max_int(0, area.x - by_x), top = max_int(0, area.y - by_y);
    return (Rect){left, top, min_int(image->width, area.x + area.width + by_x) - left,
                  min_int(image->height, area.y + area.height + by_y) - top};
}

/* Rules the lines seen in `area` over `reach`. */
static bool rule_grid(const Image *image, Rect area, Rect reach, int pitch, Grid *grid)
{
    Tally across = {0}, down = {0};
    grid->columns = grid->rows = 0;
    if (ruling_tally(&across, image, area, AXIS_X) && ruling_tally(&down, image, area, AXIS_Y)) {
        grid->columns = ruling_place(&across, pitch, reach.x, reach.x + reach.width, grid->x);
        grid->rows = ruling_place(&down, pitch, reach.y, reach.y + reach.height, grid->y);
    }
    free(across.strength);
    free(down.strength);
    if (grid->columns > 0 && grid->rows > 0)
        keep_boxed_cells(image, grid);
    return grid->columns >= SMALLEST_SIDE && grid->rows >= SMALLEST_SIDE;
}

/* A frame round the board draws the outer lines astray, so they are set by the inner ones. */
static void level_ends(int *lines, int count, int limit)
{
    lines[0] = max_int(0, 2 * lines[1] - lines[2]);
    lines[count] = min_int(limit, 2 * lines[count - 1] - lines[count - 2]);
}

/* Rules again from the cells found, with less and less of the surroundings in the way. */
static bool grow_grid(const Image *image, Rect area, int pitch, Grid *grid)
{
    const int rounds = 8;
    if (!rule_grid(image, area, area, pitch, grid))
        return false;
    for (int round = 0, size = 0; round < rounds && size != grid->columns * grid->rows; round++) {
        Rect found = grid_bounds(grid);
        size = grid->columns * grid->rows;
        if (!rule_grid(image, widened(image, found, pitch / 4, pitch / 4),
                       widened(image, found, found.width, found.height), pitch, grid))
            return false;
    }
    level_ends(grid->x, grid->columns, image->width);
    level_ends(grid->y, grid->rows, image->height);
    return true;
}

/* Whether most of the inner lines along `axis` go on from `from` to `to`, outside the grid. */
static bool lines_run_on(const Image *image, const Grid *grid, Axis axis, int from, int to)
{
    const int *lines = axis == AXIS_X ? grid->x : grid->y;
    int count = axis == AXIS_X ? grid->columns : grid->rows, pitch = lines[1] - lines[0], going = 0;
    if (from < 0 || to > (axis == AXIS_X ? image->height : image->width))
        return false;
    int clutter = 0; /* text has edges everywhere, between the lines too */
    for (int i = 1; i < count; i++) {
        going += edge_contrast(image, axis, lines[i], from, to, pitch) > FAINTEST_EDGE;
        clutter +=
            edge_contrast(image, axis, lines[i] - pitch / 2, from, to, pitch) > FAINTEST_EDGE;
    }
    return 10 * going >= 9 * (count - 1) && 4 * clutter < 3 * going;
}

static bool is_clipped(const Image *image, const Grid *grid)
{
    Rect box = grid_bounds(grid);
    int pitch = box.width / grid->columns, near = pitch / 4, far = near + max_int(2, pitch / 8);
    int right = box.x + box.width, bottom = box.y + box.height;
    return lines_run_on(image, grid, AXIS_X, box.y - far, box.y - near) ||
           lines_run_on(image, grid, AXIS_X, bottom + near, bottom + far) ||
           lines_run_on(image, grid, AXIS_Y, box.x - far, box.x - near) ||
           lines_run_on(image, grid, AXIS_Y, right + near, right + far);
}

static int cell_count(const Plot *plot)
{
    return plot->grid.columns * plot->grid.rows;
}

static int shared_area(Rect a, Rect b)
{
    return max_int(0, min_int(a.x + a.width, b.x + b.width) - max_int(a.x, b.x)) *
           max_int(0, min_int(a.y + a.height, b.y + b.height) - max_int(a.y, b.y));
}

/* Of two grids in one place the finer is true: the other has a multiple of its pitch. */
static void offer(Survey *survey, const Plot *plot)
{
    Rect box = grid_bounds(&plot->grid);
    int kept = 0;
    for (int i = 0; i < survey->count; i++)
        if (shared_area(box, grid_bounds(&survey->plots[i].grid)) &&
            cell_count(&survey->plots[i]) >= cell_count(plot))
            return;
    for (int i = 0; i < survey->count; i++)
        if (!shared_area(box, grid_bounds(&survey->plots[i].grid)))
            survey->plots[kept++] = survey->plots[i];
    int place = kept;
    for (; place > 0 && cell_count(&survey->plots[place - 1]) < cell_count(plot); place--)
        if (place < MAX_PLOTS)
            survey->plots[place] = survey->plots[place - 1];
    if (place < MAX_PLOTS)
        survey->plots[place] = *plot;
    survey->count = min_int(kept + 1, MAX_PLOTS);
}

static void rate_pitches(const Image *image, Rect area, float rating[LARGEST_PITCH + 2])
{
    Tally across = {0}, down = {0};
    int largest = min_int(LARGEST_PITCH, min_int(area.width, area.height) / SMALLEST_SIDE);
    if (ruling_tally(&across, image, area, AXIS_X) && ruling_tally(&down, image, area, AXIS_Y))
        for (int pitch = SMALLEST_PITCH; pitch <= largest; pitch++)
            rating[pitch] =
                fminf(ruling_repetition(&across, pitch), ruling_repetition(&down, pitch));
    free(across.strength);
    free(down.strength);
}

static void survey_area(Survey *survey, Rect area)
{
    for (int i = 0; i < survey->count; i++)
        if (2 * shared_area(area, grid_bounds(&survey->plots[i].grid)) > area.width * area.height)
            return;
    float rating[LARGEST_PITCH + 2] = {0}, best = 0;
    rate_pitches(survey->image, area, rating);
    for (int pitch = SMALLEST_PITCH; pitch <= LARGEST_PITCH; pitch++)
        best = fmaxf(best, rating[pitch]);
    for (int pitch = SMALLEST_PITCH, tried = 0; pitch <= LARGEST_PITCH && tried < PITCHES_TRIED;
         pitch++) {
        if (rating[pitch] < fmaxf(LEAST_REPETITION, best / 2) ||
            rating[pitch] <= rating[pitch - 1] || rating[pitch] < rating[pitch + 1])
            continue;
        Plot plot;
        tried++;
        if (grow_grid(survey->image, area, pitch, &plot.grid)) {
            plot.clipped = is_clipped(survey->image, &plot.grid);
            offer(survey, &plot);
        }
    }
}

int survey_picture(const Image *image, Plot plots[MAX_PLOTS])
{
    const int most_parts = 15;
    Survey survey = {image, plots, 0};
    /* The whole, then ever smaller overlapping parts, in which a small board stands out. */
    for (int side = max_int(image->width, image->height), parts = 1; parts <= most_parts;
         side /= 2, parts = 2 * parts + 1) {
        int width = min_int(side, image->width), height = min_int(side, image->height);
        for (int y = 0; y - side / 2 + height < image->height; y += max_int(1, side / 2))
            for (int x = 0; x - side / 2 + width < image->width; x += max_int(1, side / 2))
                survey_area(&survey, (Rect){min_int(x, image->width - width),
                                            min_int(y, image->height - height), width, height});
        if (side / 2 < SMALLEST_AREA / 2)
            break;
    }
    return survey.count;
}
