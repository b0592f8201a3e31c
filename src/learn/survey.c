/* Finds grids: rules lines over the picture at each likely pitch, and keeps the largest block of
 * cells that have an edge on all four sides. */
#include "learn/survey.h"

#include <stdlib.h>

#include "base/util.h"
#include "learn/ruling.h"
#include "learn/swatch.h"

enum { SMALLEST_PITCH = 9, LARGEST_PITCH = 200, PITCHES_TRIED = 4, SMALLEST_AREA = 256 };
static const float LEAST_REPETITION = 0.2F;
/* An edge must be this share of the grid's own faint ones, within limits. */
static const float EDGE_SHARE = 0.3F, FAINTEST_EDGE = 2.2F, PLAIN_EDGE = 7;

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
        for (int k = max_int(0, i - 2 - pitch / 10); k < i; k++)
            contrast = fmaxf(contrast, shade_distance(means[i], means[k]));
    }
    return contrast;
}

typedef enum { FLANK_LEFT, FLANK_TOP, FLANK_RIGHT, FLANK_BOTTOM, FLANK_COUNT } Flank;

/* The contrast that both halves of one side of a cell show. */
static float side_contrast(const Image *image, Rect cell, Flank side)
{
    Axis axis = side % 2 ? AXIS_Y : AXIS_X;
    int from = axis == AXIS_X ? cell.y : cell.x, pitch = axis == AXIS_X ? cell.height : cell.width;
    int place = (int[]){cell.x, cell.y, cell.x + cell.width, cell.y + cell.height}[side];
    int inset = pitch / 5, middle = from + pitch / 2;
    return fminf(edge_contrast(image, axis, place, from + inset, middle, pitch),
                 edge_contrast(image, axis, place, middle, from + pitch - inset, pitch));
}

typedef struct {
    float sides[FLANK_COUNT];
} Box;

/* The contrasts of all sides of all cells. */
typedef struct {
    int columns, rows;
    Box *boxes;
} Boxes;

static const float *sides_at(const Boxes *boxes, int x, int y)
{
    return boxes->boxes[y * boxes->columns + x].sides;
}

/* For or against being a cell of the board. At its rim, one side may merge with the window. */
static int vote(const float sides[FLANK_COUNT], float faintest)
{
    static const int by_edges[] = {-4, -4, -4, 1, 3};
    int edges = 0;
    for (Flank side = 0; side < FLANK_COUNT; side++)
        edges += sides[side] > faintest;
    return by_edges[edges];
}

/* The block of cells with the greatest sum. */
static Rect best_block(const Boxes *boxes, float faintest)
{
    int columns = boxes->columns, rows = boxes->rows;
    Rect best = {0};
    int most = 0;
    for (int top = 0; top < rows; top++) {
        int column_sums[MAX_BOARD_SIDE] = {0};
        for (int bottom = top; bottom < rows; bottom++)
            for (int x = 0, left = 0, sum = 0; x < columns; x++) {
                column_sums[x] += vote(sides_at(boxes, x, bottom), faintest);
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

/* The boldest edge that would still leave nine tenths of the block's edges standing. */
static float edge_threshold(const Boxes *boxes, Rect block)
{
    float threshold = PLAIN_EDGE;
    for (; threshold > FAINTEST_EDGE; threshold *= 0.8F) {
        int faint = 0;
        for (int y = block.y; y < block.y + block.height; y++)
            for (int x = block.x; x < block.x + block.width; x++)
                faint += EDGE_SHARE * sides_at(boxes, x, y)[(x + y) % FLANK_COUNT] < threshold;
        if (5 * faint < block.width * block.height)
            break;
    }
    return fmaxf(threshold, FAINTEST_EDGE);
}

/* The share of the cells along one side of a block that have an edge there. */
static float closure(const Boxes *boxes, Rect block, Flank side, float faintest)
{
    int length = side % 2 ? block.width : block.height, edges = 0;
    int x = block.x + (side == FLANK_RIGHT ? block.width - 1 : 0);
    int y = block.y + (side == FLANK_BOTTOM ? block.height - 1 : 0);
    for (int i = 0; i < length; i++)
        edges += sides_at(boxes, x + i * (side % 2), y + i * (1 - side % 2))[side] > faintest;
    return (float)edges / length;
}

/* Open cells may have no lines between them. A side that ends among such cells is moved out to
 * where the board's own edge closes it, if there is such a place. */
static Rect close_side(const Boxes *boxes, Rect block, Flank side, float faintest)
{
    const float closed = 0.95F;
    for (Rect larger = block; larger.x >= 0 && larger.y >= 0 &&
                              larger.x + larger.width <= boxes->columns &&
                              larger.y + larger.height <= boxes->rows;) {
        if (closure(boxes, larger, side, faintest) > closed)
            return larger;
        if (closure(boxes, larger, (side + 1) % FLANK_COUNT, faintest) < closed ||
            closure(boxes, larger, (side + 3) % FLANK_COUNT, faintest) < closed)
            break;
        larger.x -= side == FLANK_LEFT;
        larger.y -= side == FLANK_TOP;
        *(side % 2 ? &larger.height : &larger.width) += 1;
    }
    return block;
}

static Rect board_block(const Image *image, const Grid *grid)
{
    Boxes boxes = {grid->columns, grid->rows,
                   calloc(grid->columns * (size_t)grid->rows, sizeof(Box))};
    if (!boxes.boxes)
        return (Rect){0};
    for (int cell = 0; cell < grid->columns * grid->rows; cell++)
        for (Flank side = 0; side < FLANK_COUNT; side++)
            boxes.boxes[cell].sides[side] =
                side == FLANK_LEFT && cell % grid->columns
                    ? boxes.boxes[cell - 1].sides[FLANK_RIGHT]
                : side == FLANK_TOP && cell >= grid->columns
                    ? boxes.boxes[cell - grid->columns].sides[FLANK_BOTTOM]
                    : side_contrast(image, grid_cell(grid, cell), side);
    float faintest = edge_threshold(&boxes, best_block(&boxes, FAINTEST_EDGE));
    Rect block = best_block(&boxes, faintest);
    for (Flank side = 0; side < FLANK_COUNT && block.width; side++)
        block = close_side(&boxes, block, side, faintest);
    free(boxes.boxes);
    return block;
}

static void keep_boxed_cells(const Image *image, Grid *grid)
{
    Rect block = board_block(image, grid);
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
    if (ruling_tally(&across, image, area, AXIS_X, pitch) &&
        ruling_tally(&down, image, area, AXIS_Y, pitch)) {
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

/* Whether most of the inner lines along `axis` go on past `end`, in the direction of `sign`. */
static bool lines_run_on(const Image *image, const Grid *grid, Axis axis, int end, int sign)
{
    const int *lines = axis == AXIS_X ? grid->x : grid->y;
    int count = axis == AXIS_X ? grid->columns : grid->rows, pitch = lines[2] - lines[1];
    int length = max_int(2, pitch / 8), outside = end + sign * (pitch / 4) - (sign < 0) * length;
    int inside = end - sign * pitch / 2, going = 0, clutter = 0;
    if (outside < 0 || outside + length > (axis == AXIS_X ? image->height : image->width))
        return false;
    for (int i = 1; i < count; i++) {
        float faintest =
            fmaxf(FAINTEST_EDGE, EDGE_SHARE * edge_contrast(image, axis, lines[i], inside,
                                                            inside + length, pitch));
        going += edge_contrast(image, axis, lines[i], outside, outside + length, pitch) > faintest;
        /* Text has edges everywhere, between the lines too. */
        clutter += edge_contrast(image, axis, lines[i] - pitch / 2, outside, outside + length,
                                 pitch) > faintest;
    }
    return 10 * going >= 7 * (count - 1) && 4 * clutter < 3 * going;
}

static bool is_clipped(const Image *image, const Grid *grid)
{
    return lines_run_on(image, grid, AXIS_X, grid->y[0], -1) ||
           lines_run_on(image, grid, AXIS_X, grid->y[grid->rows], 1) ||
           lines_run_on(image, grid, AXIS_Y, grid->x[0], -1) ||
           lines_run_on(image, grid, AXIS_Y, grid->x[grid->columns], 1);
}

static int shared_area(Rect a, Rect b)
{
    return max_int(0, min_int(a.x + a.width, b.x + b.width) - max_int(a.x, b.x)) *
           max_int(0, min_int(a.y + a.height, b.y + b.height) - max_int(a.y, b.y));
}

/* Of two grids in one place only the better is kept. */
static void offer(Survey *survey, const Plot *plot)
{
    Rect box = grid_bounds(&plot->grid);
    int kept = 0;
    for (int i = 0; i < survey->count; i++)
        if (shared_area(box, grid_bounds(&survey->plots[i].grid)) &&
            survey->plots[i].merit >= plot->merit)
            return;
    for (int i = 0; i < survey->count; i++)
        if (!shared_area(box, grid_bounds(&survey->plots[i].grid)))
            survey->plots[kept++] = survey->plots[i];
    int place = kept;
    for (; place > 0 && survey->plots[place - 1].merit < plot->merit; place--)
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
    if (ruling_tally(&across, image, area, AXIS_X, 0) &&
        ruling_tally(&down, image, area, AXIS_Y, 0))
        for (int pitch = SMALLEST_PITCH; pitch <= largest; pitch++)
            rating[pitch] =
                fminf(ruling_repetition(&across, pitch), ruling_repetition(&down, pitch));
    free(across.strength);
    free(down.strength);
}

/* Many cells count for a grid, and so does regularity: JPEG's blocks make many, but faintly. */
static bool assess(const Image *image, Plot *plot, int pitch)
{
    float rating[LARGEST_PITCH + 2] = {0};
    rate_pitches(image, widened(image, grid_bounds(&plot->grid), pitch / 4, pitch / 4), rating);
    float repetition = fmaxf(rating[pitch], fmaxf(rating[pitch - 1], rating[pitch + 1]));
    plot->merit = plot->grid.columns * plot->grid.rows * repetition * repetition;
    plot->clipped = is_clipped(image, &plot->grid);
    return repetition > LEAST_REPETITION;
}

/* Whether a grid already found reaches into the area, with this pitch or a part of it. */
static bool is_surveyed(const Survey *survey, Rect area, int pitch)
{
    for (int i = 0; i < survey->count; i++) {
        Rect box = grid_bounds(&survey->plots[i].grid);
        double ratio = (double)pitch * survey->plots[i].grid.columns / box.width;
        if (5 * shared_area(area, box) > area.width * area.height &&
            fabs(ratio - round(ratio)) < 0.05)
            return true;
    }
    return false;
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
        if (rating[pitch] < fmaxf(LEAST_REPETITION, best / 3) ||
            rating[pitch] <= rating[pitch - 1] || rating[pitch] < rating[pitch + 1])
            continue;
        Plot plot;
        tried++;
        if (!is_surveyed(survey, area, pitch) &&
            grow_grid(survey->image, area, pitch, &plot.grid) &&
            assess(survey->image, &plot, pitch))
            offer(survey, &plot);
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
