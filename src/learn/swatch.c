/* A cell's picture at one fixed size. */
#include "learn/swatch.h"

#include "base/util.h"

enum { POINTS = SWATCH_SIDE * SWATCH_SIDE };

static const float FACE_REACH = 10;    /* shades this near each other are one ground */
static const float SAME_POINT = 24;    /* one tile differs by less at every point... */
static const float SAME_TINT = 3;      /* ...and by less on average, */
static const float BACKDROP_TINT = 30; /* or by less than this, if it is translucent */

static Shade interpolate(const Image *cell, float x, float y)
{
    x = fminf(fmaxf(x, 0), cell->width - 1);
    y = fminf(fmaxf(y, 0), cell->height - 1);
    int left = (int)x, top = (int)y, right = min_int(left + 1, cell->width - 1);
    const uint32_t *upper = image_row(cell, top);
    const uint32_t *lower = image_row(cell, min_int(top + 1, cell->height - 1));
    float across = x - left, down = y - top;
    Shade sum = shade_add((Shade){0}, shade_of(upper[left]), (1 - across) * (1 - down));
    sum = shade_add(sum, shade_of(upper[right]), across * (1 - down));
    sum = shade_add(sum, shade_of(lower[left]), (1 - across) * down);
    return shade_add(sum, shade_of(lower[right]), across * down);
}

void swatch_take(Swatch *swatch, const Image *image, Rect cell)
{
    Image view = image_view(image, cell);
    int probes = (max_int(cell.width, cell.height) + SWATCH_SIDE - 1) / SWATCH_SIDE;
    int side = SWATCH_SIDE * probes;
    *swatch = (Swatch){0};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            Shade *point = &swatch->at[y / probes][x / probes];
            Shade probe = interpolate(&view, (x + 0.5F) * cell.width / side - 0.5F,
                                      (y + 0.5F) * cell.height / side - 0.5F);
            *point = shade_add(*point, probe, 1.0F / (probes * probes));
        }
}

/* Moves `centre` to the mean of the middle's shades that are near it. Returns their number,
 * or 0 if a quarter of the cell has none: a face surrounds its glyph, and a bevel does not. */
static int gather(const Swatch *swatch, Shade *centre)
{
    const int margin = SWATCH_SIDE / 8, half = SWATCH_SIDE / 2;
    Shade sum = {0};
    int count = 0, quarters[2][2] = {0};
    for (int y = margin; y < SWATCH_SIDE - margin; y++)
        for (int x = margin; x < SWATCH_SIDE - margin; x++) {
            Shade step = shade_add(swatch->at[y][x], *centre, -1);
            if (fabsf(step.luma) < FACE_REACH &&
                fabsf(step.blue) + fabsf(step.red) < 3 * FACE_REACH) {
                sum = shade_add(sum, swatch->at[y][x], 1);
                count++;
                quarters[y / half][x / half]++;
            }
        }
    if (count)
        *centre = shade_add((Shade){0}, sum, 1.0F / count);
    return quarters[0][0] && quarters[0][1] && quarters[1][0] && quarters[1][1] ? count : 0;
}

Shade swatch_face(const Swatch *swatch)
{
    /* The search starts where few glyphs reach, and further in only if a thick bevel is there. */
    const int outer = 5, inner = 9, enough = 80;
    Shade face = {0};
    int most = -1;
    for (int inset = outer; inset <= inner && most < enough; inset += 2) {
        const int places[] = {inset, SWATCH_SIDE - 1 - inset, SWATCH_SIDE / 2};
        for (int i = 0; i < 6; i++) {
            Shade centre = swatch->at[places[i / 2]][places[i % 2]];
            gather(swatch, &centre);
            int count = gather(swatch, &centre);
            if (count > most) {
                most = count;
                face = centre;
            }
        }
    }
    return face;
}

bool swatch_is_inked(const Swatch *swatch)
{
    const int margin = SWATCH_SIDE / 4, block = 4;
    const float ink = 30;
    Shade first = {0};
    for (int top = margin; top < SWATCH_SIDE - margin; top += block)
        for (int left = margin; left < SWATCH_SIDE - margin; left += block) {
            Shade mean = {0};
            for (int i = 0; i < block * block; i++)
                mean = shade_add(mean, swatch->at[top + i / block][left + i % block],
                                 1.0F / (block * block));
            first = top == margin && left == margin ? mean : first;
            if (shade_distance(first, mean) > ink)
                return true;
        }
    return false;
}

bool swatch_alike(const Swatch *a, const Swatch *b, bool any_backdrop)
{
    Shade tint = {0};
    for (int y = 0; y < SWATCH_SIDE; y++)
        for (int x = 0; x < SWATCH_SIDE; x++)
            tint = shade_add(tint, shade_add(a->at[y][x], b->at[y][x], -1), 1.0F / POINTS);
    if (shade_distance(tint, (Shade){0}) > (any_backdrop ? BACKDROP_TINT : SAME_TINT))
        return false;
    for (int y = 0; y < SWATCH_SIDE; y++)
        for (int x = 0; x < SWATCH_SIDE; x++)
            if (shade_distance(a->at[y][x], shade_add(b->at[y][x], tint, 1)) > SAME_POINT)
                return false;
    return true;
}
