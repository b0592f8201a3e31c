/* Fine digits are tried as drawn at the cell's own size, and in other forms only for the tiles that
 * are then still in question. */
#include "vision/cell/nearest.h"

#include <math.h>
#include <stdlib.h>

#include "vision/cell/roughen.h"

typedef struct {
    const Shelves *shelves;
    const Detail *seen;
    float least_pitch, most_pitch;
    bool rough;
    float least_distance; /* of any tile so far */
} SearchRound;

static int compare_samples(const void *first, const void *second)
{
    const Sample *a = *(Sample *const *)first, *b = *(Sample *const *)second;
    if (a->tile != b->tile)
        return (int)a->tile - (int)b->tile;
    int wider = a->picture.width - b->picture.width;
    return wider ? wider : (int)(a - b);
}

bool shelves_fill(Shelves *shelves, Sample *samples, int count)
{
    shelves->samples = calloc(count + 1, sizeof(Sample *));
    if (!shelves->samples)
        return false;
    for (int i = 0; i < count; i++) {
        shelves->samples[i] = &samples[i];
        for (int later = (int)samples[i].tile + 1; later <= TILE_UNREADABLE; later++)
            shelves->first[later]++;
    }
    qsort(shelves->samples, count, sizeof(Sample *), compare_samples);
    return true;
}

/* Of a tile that is far off, any one sample will do. */
static void try_detail(SearchRound *round, const Detail *detail, Nearest *nearest)
{
    const float times_as_far = 9, noise = 30, weight = round->shelves->colour_weight;
    if (nearest->detail) {
        float least = detail_least_distance(round->seen, detail, weight);
        if (least > nearest->distance || least > times_as_far * round->least_distance + noise)
            return;
    }
    float distance = detail_distance(round->seen, detail, weight);
    if (distance < nearest->distance)
        *nearest = (Nearest){detail, nearest->tile, distance};
    if (distance < round->least_distance)
        round->least_distance = distance;
}

static void try_sample(SearchRound *round, Sample *sample, Nearest *nearest)
{
    try_detail(round, &sample->detail, nearest);
    if (!round->rough || !sample->picture.pixels)
        return;
    if (!sample->rough && (sample->rough = malloc(MOST_ROUGH_DETAILS * sizeof(Detail))))
        sample->rough_count = roughen_tile(&sample->picture, round->shelves->theme, sample->rough);
    for (int i = 0; i < sample->rough_count; i++)
        try_detail(round, &sample->rough[i], nearest);
}

/* The largest samples stand for all larger sizes, and the smallest for all smaller ones. */
static void try_tile(SearchRound *round, Nearest *nearest, bool first_only)
{
    Sample **samples = round->shelves->samples;
    int first = round->shelves->first[nearest->tile];
    int end = round->shelves->first[nearest->tile + 1];
    for (int i = first; i < end; i++) {
        int pitch = samples[i]->picture.width;
        if ((first_only || pitch > round->most_pitch) && nearest->detail)
            return;
        if (pitch == 0 || pitch >= round->least_pitch || i == end - 1)
            try_sample(round, samples[i], nearest);
    }
}

static const Nearest *nearest_of_all(const Nearest *nearest)
{
    const Nearest *best = nearest;
    for (Tile tile = 0; tile < TILE_UNREADABLE; tile++)
        if (nearest[tile].distance < best->distance)
            best = &nearest[tile];
    return best->detail ? best : NULL;
}

/* Nothing is in question when one tile is far nearer than the rest, or when none is at all alike.
 */
static void try_tiles_in_question(SearchRound *round, Nearest *nearest)
{
    const float times_as_far = 5;
    const Nearest *best = nearest_of_all(nearest);
    if (!best || best->distance > round->seen->tone.variance + best->detail->tone.variance)
        return;
    float bound = times_as_far * best->distance;
    int rivals = 0;
    for (Tile tile = 0; tile < TILE_UNREADABLE; tile++)
        rivals += nearest[tile].distance < bound;
    for (Tile tile = 0; rivals > 1 && tile < TILE_UNREADABLE; tile++)
        if (tile_has_glyph(tile) && nearest[tile].distance < bound)
            try_tile(round, &nearest[tile], false);
}

const Nearest *shelves_find_nearest(const Shelves *shelves, const Detail *seen, float pitch,
                                    Fate fate, Nearest nearest[TILE_UNREADABLE])
{
    const float rounding = 0.7F, most_shrinking = 1.45F, most_stretching = 1.6F;
    SearchRound round = {shelves, seen, pitch - rounding, pitch + rounding, fate == FATE_ROUGHENED,
                         INFINITY};
    for (Tile tile = 0; tile < TILE_UNREADABLE; tile++) {
        nearest[tile] = (Nearest){NULL, tile, INFINITY};
        try_tile(&round, &nearest[tile], true);
    }
    /* The likeliest tile comes first, because a near sample spares trying far ones. */
    const Nearest *likeliest = nearest_of_all(nearest);
    for (int i = 0, first = likeliest ? (int)likeliest->tile : 0; i < TILE_UNREADABLE; i++)
        try_tile(&round, &nearest[(first + i) % TILE_UNREADABLE], false);
    if (fate == FATE_RESCALED) {
        round.least_pitch = pitch / most_stretching;
        round.most_pitch = pitch * most_shrinking;
        round.rough = true;
        try_tiles_in_question(&round, nearest);
    }
    return nearest_of_all(nearest);
}
