/* The ridges of all the cells are folded onto one. The right spacing gives the sharpest fold. */
#include "vision/grid/spacing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "vision/grid/lattice.h"

enum {
    MOST_BINS = 2 * MAX_PITCH,
    REACH = 24 /* pixels from an even grid */,
    OFFSETS = 2 * REACH + 1
};

typedef struct {
    const float *ridges;
    int first, length; /* pixels */
    int count, bins;
    float fold[MOST_BINS];
} Folding;

static float ridge_at(const Folding *folding, float place)
{
    float within = place - folding->first;
    if (within < 0 || within >= folding->length - 1)
        return 0;
    const float *pair = &folding->ridges[(int)within];
    return pair[0] + (within - (int)within) * (pair[1] - pair[0]);
}

/* Returns how sharp the fold is. */
static float fold(Folding *folding, const float *edges)
{
    float sharpness = 0;
    for (int bin = 0; bin < folding->bins; bin++) {
        float sum = 0;
        for (int cell = 0; cell < folding->count; cell++)
            sum += ridge_at(folding, edges[cell] + bin);
        folding->fold[bin] = sum;
        sharpness += sum * sum;
    }
    return sharpness;
}

static void space_evenly(float *edges, int count, float middle, float pitch)
{
    for (int i = 0; i <= count; i++)
        edges[i] = middle + (i - count / 2.0F) * pitch;
}

/* The first edge is laid on a whole pixel, as it is where a game draws its own cells. */
static float sharpness_at(Folding *folding, float middle, float pitch)
{
    float edges[MAX_BOARD_SIDE + 1], half = pitch * folding->count / 2;
    space_evenly(edges, folding->count, roundf(middle - half) + half, pitch);
    return fold(folding, edges);
}

static float best_pitch(Folding *folding, float middle, float rough)
{
    const float most_drift = 0.25F; /* pixels over the whole grid, from one pitch to the next */
    const float nearly = 0.93F;
    float best = rough, sharpest = 0;
    int steps =
        (int)(fminf(0.5F + rough / 40, rough / folding->count) * folding->count / most_drift);
    for (int step = -steps; step <= steps; step++) {
        float pitch = rough + step * most_drift / folding->count;
        float sharpness = sharpness_at(folding, middle, pitch);
        if (sharpness > sharpest) {
            sharpest = sharpness;
            best = pitch;
        }
    }
    return sharpness_at(folding, middle, roundf(best)) > nearly * sharpest ? roundf(best) : best;
}

static float agreement(const Folding *folding, float start)
{
    float sum = 0;
    for (int bin = 0; bin < folding->bins; bin++)
        sum += folding->fold[bin] * ridge_at(folding, start + bin);
    return sum;
}

/* Some toolkits give their spare pixels to the first cells. Moves each edge to where its cell
 * agrees best with the fold, by at most a pixel more than the one before it (Viterbi's method). */
static void follow_cells(const Folding *folding, float toll, float *edges)
{
    int8_t steps[MAX_BOARD_SIDE][OFFSETS] = {0};
    float totals[OFFSETS] = {0}, next[OFFSETS];
    int reach = min_int(REACH, folding->bins / 2), best = reach;
    for (int cell = 0; cell < folding->count; cell++) {
        for (int offset = 0; offset <= 2 * reach; offset++) {
            next[offset] = totals[offset];
            for (int step = -1; step <= 1; step += 2)
                if (abs(offset + step - reach) <= reach &&
                    totals[offset + step] - toll > next[offset]) {
                    next[offset] = totals[offset + step] - toll;
                    steps[cell][offset] = (int8_t)step;
                }
            next[offset] += agreement(folding, edges[cell] + offset - reach);
        }
        memcpy(totals, next, (2 * reach + 1) * sizeof *next);
    }
    for (int offset = 0; offset <= 2 * reach; offset++)
        best = totals[offset] > totals[best] ? offset : best;
    edges[folding->count] += best - reach;
    for (int cell = folding->count; cell-- > 0; best += steps[cell][best])
        edges[cell] += best - reach;
}

static void try_uneven(Folding *folding, float *edges)
{
    enum { ROUNDS = 2, FIRST_FOLDED = 6 };
    const float toll_of_cell = 0.15F, clearly = 1.3F;
    float moved[MAX_BOARD_SIDE + 1], even = fold(folding, edges), drift = 0;
    memcpy(moved, edges, (folding->count + 1) * sizeof *edges);
    /* The middle cells alone give the first fold, since all of them would blur it. */
    int all = folding->count, few = min_int(all, FIRST_FOLDED);
    folding->count = few;
    float sharpness = fold(folding, &edges[(all - few) / 2]) * all / few;
    folding->count = all;
    for (int round = 0; round < ROUNDS; round++) {
        follow_cells(folding, toll_of_cell * sharpness / all, moved);
        sharpness = fold(folding, moved);
    }
    for (int i = 0; i <= folding->count; i++)
        drift += (moved[i] - edges[i]) / (folding->count + 1);
    for (int i = 0; sharpness > clearly * even && i <= folding->count; i++)
        edges[i] = moved[i] - drift;
}

static void fit_axis(Folding *folding, float *edges)
{
    float middle = 0, rough = (edges[folding->count] - edges[0]) / folding->count;
    for (int i = 0; i <= folding->count; i++)
        middle += edges[i] / (folding->count + 1);
    folding->bins = min_int((int)rough, MOST_BINS);
    float pitch = best_pitch(folding, middle, rough);
    /* Cells that begin on whole pixels are alike to the last bit. */
    if (pitch == roundf(pitch))
        middle = roundf(middle - pitch * folding->count / 2) + pitch * folding->count / 2;
    space_evenly(edges, folding->count, middle, pitch);
    try_uneven(folding, edges);
}

void spacing_fit(Edges *edges, const EdgeMap *map)
{
    Rect area = box_pixels(edges_bounds(edges), map->image);
    float *ridges = malloc(max_int(area.width, area.height) * sizeof *ridges);
    for (int axis = 0; ridges && axis < AXES; axis++) {
        Folding folding = {ridges, axis == ACROSS ? area.x : area.y,
                           axis == ACROSS ? area.width : area.height, .count = edges->count[axis]};
        edge_map_ridges(map, area, axis, ridges);
        fit_axis(&folding, edges->at[axis]);
    }
    free(ridges);
}
