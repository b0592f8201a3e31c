/* A board is the largest block of cells that have an edge on every side. */
#include "learn/extent.h"

#include <stdlib.h>

#include "base/util.h"
#include "learn/ruling.h"
#include "learn/swatch.h"

/* An edge must be this share of the grid's own faint ones, within limits. */
static const float EDGE_SHARE = 0.3F, FAINTEST_EDGE = 2.2F, PLAIN_EDGE = 7;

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

typedef enum {
    CONTENT_BUSY,
    CONTENT_FLAT,
    CONTENT_MARK /* as by a digit, alone on a flat ground */
} Content;

typedef struct {
    float sides[FLANK_COUNT];
    Content content;
    Shade ground;
    bool open; /* it is flat, and of the ground of digits that have no lines round them */
} CellEdges;

static void find_content(const Image *image, Rect cell, CellEdges *found)
{
    const float plain = 14, bold = 45;
    int inset = cell.width / 7, right = cell.x + cell.width - 1, bottom = cell.y + cell.height - 1;
    float contrast = 0;
    found->ground = shade_of(image_row(image, cell.y + inset)[cell.x + inset]);
    for (int y = cell.y + inset; y <= bottom - inset; y++) {
        const uint32_t *row = image_row(image, y);
        if (shade_distance(found->ground, shade_of(row[cell.x + inset])) > plain ||
            shade_distance(found->ground, shade_of(row[right - inset])) > plain)
            return;
        contrast =
            fmaxf(contrast, shade_distance(found->ground, shade_of(row[cell.x + cell.width / 2])));
    }
    found->content = contrast > bold    ? CONTENT_MARK
                     : contrast < plain ? CONTENT_FLAT
                                        : CONTENT_BUSY;
}

static int count_edges(const CellEdges *cell, float faintest)
{
    int edges = 0;
    for (Flank side = 0; side < FLANK_COUNT; side++)
        edges += cell->sides[side] > faintest;
    return edges;
}

/* The contrasts of all sides of all cells. */
typedef struct {
    int columns, rows;
    CellEdges *boxes;
} Boxes;

static const float *sides_at(const Boxes *boxes, int x, int y)
{
    return boxes->boxes[y * boxes->columns + x].sides;
}

/* For or against being a cell of the board. At its rim, one side may merge with the window. */
static int vote(const CellEdges *cell, float faintest)
{
    static const int by_edges[] = {-3, -3, -4, 1, 3};
    int votes = by_edges[count_edges(cell, faintest)];
    return cell->content == CONTENT_MARK || cell->open ? max_int(2, votes) : votes;
}

/* Where the digits of a block have no lines between them, neither have its zeros. */
static void find_unlined_zeros(Boxes *boxes, Rect block, float faintest)
{
    const float same_ground = 3.5F;
    int marked = 0, unlined = 0;
    Shade ground = {0};
    for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++) {
            const CellEdges *cell = &boxes->boxes[y * boxes->columns + x];
            marked += cell->content == CONTENT_MARK;
            if (cell->content == CONTENT_MARK && count_edges(cell, faintest) < FLANK_COUNT - 1)
                ground = shade_add(ground, shade_add(cell->ground, ground, -1), 1.0F / ++unlined);
        }
    for (int i = 0; unlined > 2 && 2 * unlined > marked && i < boxes->columns * boxes->rows; i++)
        boxes->boxes[i].open = boxes->boxes[i].content == CONTENT_FLAT &&
                               shade_distance(boxes->boxes[i].ground, ground) < same_ground;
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
                column_sums[x] += vote(&boxes->boxes[bottom * columns + x], faintest);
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

/* The boldest threshold that four fifths of the block's edges pass with ease. */
static float edge_threshold(const Boxes *boxes, Rect block)
{
    float threshold = PLAIN_EDGE;
    while (threshold > FAINTEST_EDGE) {
        int faint = 0;
        for (int y = block.y; y < block.y + block.height; y++)
            for (int x = block.x; x < block.x + block.width; x++)
                faint += EDGE_SHARE * sides_at(boxes, x, y)[(x + y) % FLANK_COUNT] < threshold;
        if (5 * faint < block.width * block.height)
            break;
        threshold *= 0.8F;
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
                   calloc(grid->columns * (size_t)grid->rows, sizeof(CellEdges))};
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
    for (int cell = 0; cell < grid->columns * grid->rows; cell++)
        find_content(image, grid_cell(grid, cell), &boxes.boxes[cell]);
    float faintest = edge_threshold(&boxes, best_block(&boxes, FAINTEST_EDGE));
    find_unlined_zeros(&boxes, best_block(&boxes, faintest), faintest);
    Rect block = best_block(&boxes, faintest);
    for (Flank side = 0; side < FLANK_COUNT && block.width; side++)
        block = close_side(&boxes, block, side, faintest);
    free(boxes.boxes);
    return block;
}

void extent_crop(const Image *image, Grid *grid)
{
    Rect block = board_block(image, grid);
    grid->columns = block.width;
    grid->rows = block.height;
    for (int i = 0; i <= block.width; i++)
        grid->x[i] = grid->x[block.x + i];
    for (int i = 0; i <= block.height; i++)
        grid->y[i] = grid->y[block.y + i];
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

bool extent_is_clipped(const Image *image, const Grid *grid)
{
    return lines_run_on(image, grid, AXIS_X, grid->y[0], -1) ||
           lines_run_on(image, grid, AXIS_X, grid->y[grid->rows], 1) ||
           lines_run_on(image, grid, AXIS_Y, grid->x[0], -1) ||
           lines_run_on(image, grid, AXIS_Y, grid->x[grid->columns], 1);
}
