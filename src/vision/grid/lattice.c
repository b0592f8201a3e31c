/* Looks for the period of the ridges along each axis, by autocorrelation. */
#include "vision/grid/lattice.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_PERIODS = 3, MAX_LAG = MAX_PITCH + 2, SMALLEST_AREA = 160 };

static const float weakest_lattice = 0.12F;

typedef struct {
    float *values;
    int length;
    float power;
    float depth; /* of a typical ridge, in levels */
    float correlation[MAX_LAG + 1];
} Ridges;

typedef struct {
    Ridges axes[AXES];
    Rect area;
    Lattice *found;
    int count;
} LatticeSearch;

static float correlate(const Ridges *ridges, int lag)
{
    const Lanes *own = (const Lanes *)ridges->values, *later = (const Lanes *)&ridges->values[lag];
    Lanes even = {0}, odd = {0};
    for (int i = 0; 4 * (i + 2) + lag <= ridges->length; i += 2) {
        even += own[i] * later[i];
        odd += own[i + 1] * later[i + 1];
    }
    even += odd;
    return (even[0] + even[1] + even[2] + even[3]) / ridges->power;
}

/* The fractional lag of the highest correlation near `lag`, which goes into `height`. */
static float find_peak(const Ridges *ridges, float lag, int reach, float *height)
{
    int best = (int)lroundf(lag);
    *height = correlate(ridges, best);
    for (int near = best - reach, last = best + reach; near <= last; near++) {
        float correlation = correlate(ridges, near);
        if (correlation > *height) {
            *height = correlation;
            best = near;
        }
    }
    float before = correlate(ridges, best - 1), after = correlate(ridges, best + 1);
    float bend = 2 * *height - before - after;
    return best + (bend > 0 ? fmaxf(-0.5F, fminf(0.5F, (after - before) / (2 * bend))) : 0);
}

/* Each doubling of the lag that still has its peak halves the error. */
static float refine_pitch(const Ridges *ridges, int lag)
{
    float first_height, height;
    float pitch = find_peak(ridges, lag, 1 + lag / 16, &first_height);
    for (int periods = 2; periods * pitch < ridges->length / 2.0F; periods *= 2) {
        float peak = find_peak(ridges, periods * pitch, 1, &height);
        if (height < first_height / 2)
            break;
        pitch = peak / periods;
    }
    return pitch;
}

/* The stretch in which the ridges agree best with themselves one pitch on. */
static void find_extent(const Ridges *ridges, float pitch, int *start, int *length)
{
    int lag = (int)lroundf(pitch);
    float toll = 0.4F * correlate(ridges, lag) * ridges->power / ridges->length;
    float sum = 0, best = 0;
    *start = 0;
    *length = ridges->length;
    for (int at = 0, from = 0; at + lag < ridges->length; at++) {
        sum += ridges->values[at] * ridges->values[at + lag] - toll;
        if (sum <= 0) {
            sum = 0;
            from = at + 1;
        } else if (sum > best) {
            best = sum;
            *start = from;
            *length = at + lag + 1 - from;
        }
    }
}

/* The middle of the strongest line that repeats, to half a pixel. */
static float find_line(const Ridges *ridges, float pitch)
{
    enum { RADIUS = 7 }; /* takes in both sides of a gap */
    float best = 0, most = -INFINITY;
    for (int halves = 0; halves < 2 * pitch; halves++) {
        float sum = 0;
        for (int line = 0; (line + 1) * pitch + 2 * RADIUS < ridges->length; line++) {
            float middle = RADIUS + halves / 2.0F + line * pitch;
            for (int at = (int)middle - RADIUS; at < (int)middle + RADIUS; at++) {
                float off = at + 0.5F - middle, weight = RADIUS * RADIUS - off * off;
                sum += ridges->values[at] > 0 && weight > 0 ? ridges->values[at] * weight : 0;
            }
        }
        if (sum > most) {
            most = sum;
            best = RADIUS + halves / 2.0F;
        }
    }
    return best;
}

bool lattices_agree(const Lattice *a, const Lattice *b)
{
    const float share = 0.03F, rounding = 0.3F;
    Rect both = rect_intersection(a->extent, b->extent);
    for (int axis = 0; axis < AXES; axis++)
        if (fabsf(a->pitch[axis] - b->pitch[axis]) > rounding + share * a->pitch[axis])
            return false;
    return 2 * both.width * both.height >
           min_int(a->extent.width * a->extent.height, b->extent.width * b->extent.height);
}

static int compare_weights(const void *first, const void *second)
{
    float a = ((const Lattice *)first)->weight, b = ((const Lattice *)second)->weight;
    return (a < b) - (a > b);
}

/* The same lattice shows in many areas. It is kept as the one where it weighs most has it. */
static void offer(LatticeSearch *search, const int lags[AXES], float strength)
{
    const Ridges *axes = search->axes;
    Lattice lattice = {.pitch = {refine_pitch(&axes[ACROSS], lags[ACROSS]),
                                 refine_pitch(&axes[DOWN], lags[DOWN])}};
    Rect *extent = &lattice.extent;
    find_extent(&axes[ACROSS], lattice.pitch[ACROSS], &extent->x, &extent->width);
    find_extent(&axes[DOWN], lattice.pitch[DOWN], &extent->y, &extent->height);
    *extent = rect_moved(*extent, search->area.x, search->area.y);
    /* A rescaled photograph repeats too, but faintly. */
    const float faint = 2;
    float depth = fminf(axes[ACROSS].depth, axes[DOWN].depth);
    lattice.weight =
        strength * powf((float)extent->width * extent->height, 0.25F) * depth / (depth + faint);
    int slot = 0;
    while (slot < search->count && !lattices_agree(&lattice, &search->found[slot]))
        slot++;
    slot = min_int(slot, MOST_LATTICES - 1);
    if (slot < search->count && search->found[slot].weight >= lattice.weight)
        return;
    lattice.line[ACROSS] = search->area.x + find_line(&axes[ACROSS], lattice.pitch[ACROSS]);
    lattice.line[DOWN] = search->area.y + find_line(&axes[DOWN], lattice.pitch[DOWN]);
    search->found[slot] = lattice;
    search->count = max_int(search->count, slot + 1);
    qsort(search->found, search->count, sizeof lattice, compare_weights);
}

/* Leaves each lag that is a peak of both with its strength, and the others with 0. */
static void score_lags(const Ridges *first, const Ridges *second, float strengths[MAX_LAG + 1])
{
    float both[MAX_LAG + 1] = {0};
    for (int lag = 0; lag <= MAX_LAG; lag++) {
        float a = first->correlation[lag], b = second->correlation[lag];
        both[lag] = (a + b) / 4 + (a < b ? a : b) / 2;
        strengths[lag] = 0;
    }
    for (int lag = MIN_PITCH; lag <= MAX_PITCH; lag++)
        if (both[lag] > both[lag - 1] && both[lag] >= both[lag + 1] && both[lag] > weakest_lattice)
            strengths[lag] = both[lag];
}

/* The strongest lag, or a whole fraction of it that is nearly as strong. 0 when none is left. */
static int best_lag(const float strengths[MAX_LAG + 1])
{
    const float nearly = 0.6F;
    int best = 0;
    for (int lag = MIN_PITCH; lag <= MAX_PITCH; lag++)
        if (strengths[lag] > strengths[best])
            best = lag;
    for (int parts = best / MIN_PITCH; parts > 1; parts--)
        for (int lag = best / parts; lag <= (best + parts - 1) / parts; lag++)
            if (strengths[lag] > nearly * strengths[best])
                return lag;
    return best;
}

static void offer_squares(LatticeSearch *search, int most)
{
    float strengths[MAX_LAG + 1];
    score_lags(&search->axes[ACROSS], &search->axes[DOWN], strengths);
    /* A multiple of the pitch is as strong as the pitch, and must not outweigh it. */
    float limit = 1;
    for (int lag; most-- > 0 && (lag = best_lag(strengths)) != 0; strengths[lag] = 0) {
        offer(search, (int[]){lag, lag}, fminf(strengths[lag], limit));
        limit = 0.8F * fminf(strengths[lag], limit);
    }
}

static void offer_oblongs(LatticeSearch *search)
{
    enum { TRIED = 2 };
    const float most_oblong = 3.3F, less_likely = 0.8F;
    int lags[AXES][TRIED];
    float strengths[MAX_LAG + 1], heights[AXES][TRIED];
    for (int axis = 0; axis < AXES; axis++) {
        score_lags(&search->axes[axis], &search->axes[axis], strengths);
        for (int i = 0; i < TRIED; i++) {
            lags[axis][i] = best_lag(strengths);
            heights[axis][i] = strengths[lags[axis][i]] * (i ? less_likely : 1);
            strengths[lags[axis][i]] = 0;
        }
    }
    for (int i = 0; i < TRIED * TRIED - 1; i++) {
        int width = lags[ACROSS][i % TRIED], height = lags[DOWN][i / TRIED];
        if (abs(width - height) > 1 &&
            max_int(width, height) < most_oblong * min_int(width, height))
            offer(search, (int[]){width, height},
                  less_likely * fminf(heights[ACROSS][i % TRIED], heights[DOWN][i / TRIED]));
    }
}

static void search_area(LatticeSearch *search, const EdgeMap *map, Rect area, int squares)
{
    search->area = area;
    for (int axis = 0; axis < AXES; axis++) {
        Ridges *ridges = &search->axes[axis];
        *ridges = (Ridges){ridges->values, axis == ACROSS ? area.width : area.height, .power = 1};
        edge_map_ridges(map, area, axis, ridges->values);
        ridges->power = 1 + correlate(ridges, 0);
        ridges->depth =
            sqrtf(ridges->power / ridges->length) / (axis == ACROSS ? area.height : area.width);
        int last = min_int(ridges->length / FEWEST_PERIODS, MAX_PITCH) + 1;
        for (int lag = MIN_PITCH - 1; ridges->power > 1 && lag <= last; lag++)
            ridges->correlation[lag] = correlate(ridges, lag);
    }
    offer_squares(search, squares);
    offer_oblongs(search);
}

/* Each area overlaps the next by at least a half. */
static void search_areas(LatticeSearch *search, const EdgeMap *map, int side)
{
    const Image *image = map->image;
    int width = min_int(side, image->width), height = min_int(side, image->height);
    int across = (2 * (image->width - width) + width - 1) / width;
    int down = (2 * (image->height - height) + height - 1) / height;
    for (int row = 0; row <= down; row++)
        for (int column = 0; column <= across; column++)
            search_area(search, map,
                        (Rect){(image->width - width) / max_int(across, 1) * column,
                               (image->height - height) / max_int(down, 1) * row, width, height},
                        2);
}

int lattices_find(const EdgeMap *map, bool closely, Lattice lattices[MOST_LATTICES])
{
    enum { SQUARES_OF_THE_WHOLE = 4 };
    const Image *image = map->image;
    float *memory = min_int(image->width, image->height) >= FEWEST_PERIODS * MIN_PITCH
                        ? calloc((size_t)image->width + image->height, sizeof *memory)
                        : NULL;
    if (!memory)
        return 0;
    LatticeSearch search = {{{.values = memory}, {.values = memory + image->width}},
                            .found = lattices};
    search_area(&search, map, (Rect){0, 0, image->width, image->height}, SQUARES_OF_THE_WHOLE);
    for (int side = max_int(image->width, image->height) / 2; closely && side >= SMALLEST_AREA;
         side /= 2)
        search_areas(&search, map, side);
    free(memory);
    return search.count;
}
