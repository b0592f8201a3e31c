/* Qt draws a tile at its true size, drops lines until it has its unscaled size, and doubles others
 * to show it. Which are dropped depends on whether the board begins on a whole unscaled pixel or a
 * half, and can turn a digit of a few pixels into the likeness of another. */
#include "vision/cell/roughen.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"

enum {
    MARGIN = 2,         /* pixels round a cell, by which its place may be out */
    SMALLEST_SIDE = 16, /* that shows a pattern of doubled lines */
};

/* So many pixels of the screen show so many of Qt's, in a pattern that repeats. */
typedef struct {
    int shown, own;
} Scale;

static const Scale scales[] = {{5, 4}, {3, 2}, {7, 4}};

/* The line of the tile that becomes this one of Qt's own. It rounds a tie down. */
static int kept_line(int line, int halves, Scale scale, int lines)
{
    return clamp_int(((2 * line + 1 - halves) * scale.shown - 1) / (2 * scale.own), 0, lines - 1);
}

static void drop_lines(const Image *tile, Scale scale, int halves_x, int halves_y, Image *rough)
{
    for (int y = 0; y < rough->height; y++) {
        const uint32_t *row = image_row(tile, kept_line(y, halves_y, scale, tile->height));
        for (int x = 0; x < rough->width; x++)
            image_row(rough, y)[x] = row[kept_line(x, halves_x, scale, tile->width)];
    }
}

int roughen_tile(const Image *tile, const Theme *theme, Detail details[MOST_ROUGH_DETAILS])
{
    uint32_t pixels[LARGEST_ROUGH_SIDE * LARGEST_ROUGH_SIDE];
    int count = 0;
    for (int i = 0; i < COUNT_OF(scales); i++) {
        float scale = (float)scales[i].shown / scales[i].own;
        int side = (int)lroundf(tile->width / scale);
        if (lroundf(side * scale) != tile->width || side >= LARGEST_ROUGH_SIDE)
            continue;
        Image rough = {side + 1, side + 1, side + 1, pixels};
        for (int place = 0; place < 4; place++) {
            int halves_x = place % 2, halves_y = place / 2;
            drop_lines(tile, scales[i], halves_x, halves_y, &rough);
            detail_of_cell(&rough, (Box){halves_x, halves_y, side, side}, theme->match,
                           theme->focus, &details[count++]);
        }
    }
    return count;
}

typedef struct {
    Scale scale;
    int phase;
    float blemish; /* how much the doubled lines differ, as a share of how much the others do */
} Doubling;

static int own_line(const Doubling *doubling, int line)
{
    return (line + doubling->phase) * doubling->scale.own / doubling->scale.shown;
}

/* How much each column, or else each row, differs from the one before it. */
static void measure_steps(const Image *part, bool of_columns, int *steps)
{
    for (int y = 1; y < part->height; y++) {
        const uint32_t *row = image_row(part, y);
        const uint32_t *before = of_columns ? row - 1 : image_row(part, y - 1);
        for (int x = 1; x < part->width; x++)
            steps[of_columns ? x : y] +=
                abs(pixel_brightness(row[x]) - pixel_brightness(before[x]));
    }
}

/* The lines at the ends may be seams, or parts of other cells. */
static Doubling find_doubling(const int *steps, int length, Scale scale)
{
    Doubling best = {scale, 0, INFINITY};
    for (Doubling trial = best; trial.phase < scale.shown; trial.phase++) {
        float sums[2] = {1, 0}, counts[2] = {0};
        for (int i = 2 * MARGIN + 1; i < length - 2 * MARGIN; i++) {
            bool is_double = own_line(&trial, i) == own_line(&trial, i - 1);
            sums[is_double] += steps[i];
            counts[is_double]++;
        }
        trial.blemish = (sums[true] + 1) / (counts[true] + 0.01F) * counts[false] / sums[false];
        if (trial.blemish < best.blemish)
            best = trial;
    }
    return best;
}

static bool find_doublings(const Image *part, Doubling *across, Doubling *down)
{
    int column_steps[LARGEST_ROUGH_SIDE] = {0}, row_steps[LARGEST_ROUGH_SIDE] = {0};
    measure_steps(part, true, column_steps);
    measure_steps(part, false, row_steps);
    const float most_blemish = 0.9F;
    float least = most_blemish;
    for (int i = 0; i < COUNT_OF(scales); i++) {
        Doubling x = find_doubling(column_steps, part->width, scales[i]);
        Doubling y = find_doubling(row_steps, part->height, scales[i]);
        if (x.blemish + y.blemish < least) {
            least = x.blemish + y.blemish;
            *across = x;
            *down = y;
        }
    }
    return least < most_blemish;
}

static float own_place(const Doubling *doubling, float place)
{
    const Scale *scale = &doubling->scale;
    return ((place + doubling->phase - 0.5F) * scale->own + 0.5F) / scale->shown -
           own_line(doubling, 0);
}

bool roughen_undouble(const Image *image, Box cell, Undoubled *out)
{
    Box reach = {cell.x - MARGIN, cell.y - MARGIN, cell.width + 2 * MARGIN,
                 cell.height + 2 * MARGIN};
    Rect rect = box_pixels(reach, image);
    Image part = image_view(image, rect);
    Doubling across = {.scale = scales[0]}, down = across;
    if (min_int(rect.width, rect.height) < SMALLEST_SIDE ||
        max_int(rect.width, rect.height) > LARGEST_ROUGH_SIDE ||
        !find_doublings(&part, &across, &down))
        return false;
    int left = own_line(&across, 0), top = own_line(&down, 0);
    out->image = (Image){own_line(&across, rect.width - 1) - left + 1,
                         own_line(&down, rect.height - 1) - top + 1, rect.width, out->pixels};
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++)
            image_row(&out->image, own_line(&down, y) - top)[own_line(&across, x) - left] =
                image_row(&part, y)[x];
    float side = roundf(cell.width * across.scale.own / across.scale.shown);
    out->cell = (Box){roundf(own_place(&across, cell.x - rect.x)),
                      roundf(own_place(&down, cell.y - rect.y)), side, side};
    return true;
}
