/* Shows the cells to the glyph network in batches, each distinct one once. */
#include "vision/cell/glyph.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "vision/cell/tone.h"
#include "vision/network.h"

enum { PATCH_SIDE = 24, PATCH_POINTS = PATCH_SIDE * PATCH_SIDE, BATCH = 6, SLOTS = 1024 };

typedef struct {
    int count, cells[BATCH];
    float values[BATCH][PATCH_POINTS * CHANNELS];
} PatchBatch;

/* Returns a hash of the patch. */
static uint64_t summarise(const Colour *patch, Sighting *sighting)
{
    enum { BLOCK = PATCH_SIDE / THUMBNAIL_SIDE };
    int histograms[CHANNELS][LEVELS] = {0};
    uint64_t hash = 0;
    *sighting = (Sighting){0};
    for (int y = 0; y < PATCH_SIDE; y++)
        for (int x = 0; x < PATCH_SIDE; x++, patch++) {
            colour_add(&sighting->thumbnail[y / BLOCK * THUMBNAIL_SIDE + x / BLOCK], patch,
                       1.0F / (BLOCK * BLOCK));
            int pixel = 0;
            for (int c = 0; c < CHANNELS; c++) {
                int level = min_int((int)(patch->channel[c] + 0.5F), LEVELS - 1);
                histograms[c][level]++;
                pixel = pixel * LEVELS + level;
            }
            hash = hash * 0x9e3779b97f4a7c15U + pixel;
        }
    for (int c = 0; c < CHANNELS; c++)
        sighting->ground.channel[c] = median_level(histograms[c], PATCH_POINTS);
    return random_mix(hash) | 1;
}

static bool run_batch(PatchBatch *batch, Sighting *sightings)
{
    Tensor input = {batch->count, PATCH_SIDE, PATCH_SIDE, CHANNELS, batch->values[0]};
    Tensor answers = network_run(NETWORK_GLYPHS, &input);
    for (int i = 0; answers.values && i < batch->count; i++) {
        const float *scores = &answers.values[i * answers.channels];
        Sighting *sighting = &sightings[batch->cells[i]];
        network_softmax(scores, SHOWS_COUNT, sighting->shows);
        memcpy(sighting->phase, scores + SHOWS_COUNT, sizeof sighting->phase);
        for (int shown = 0; shown < SHOWS_COUNT; shown++)
            if (scores[shown] > scores[sighting->likeliest])
                sighting->likeliest = shown;
    }
    batch->count = 0;
    free(answers.values);
    return answers.values != NULL;
}

bool glyphs_see(const Image *image, const Box *cells, int count, Sighting *sightings)
{
    struct {
        uint64_t hash;
        int cell;
    } met[SLOTS] = {0};
    PatchBatch batch = {0};
    int *twins = malloc((count + 1) * sizeof *twins);
    bool ok = twins != NULL;
    for (int i = 0; ok && i < count; i++) {
        Colour patch[PATCH_POINTS];
        resample(image, &(Resampling){cells[i], PATCH_SIDE, PATCH_SIDE, 1, cells[i], NULL}, patch);
        uint64_t hash = summarise(patch, &sightings[i]), slot = (hash >> 1) % SLOTS;
        if (met[slot].hash != hash) {
            met[slot].hash = hash;
            met[slot].cell = batch.cells[batch.count] = i;
            network_normalise(patch, PATCH_POINTS, batch.values[batch.count++]);
        }
        twins[i] = met[slot].cell;
        if (batch.count == BATCH || (batch.count > 0 && i == count - 1))
            ok = run_batch(&batch, sightings);
    }
    for (int i = 0; ok && i < count; i++)
        if (twins[i] != i)
            sightings[i] = sightings[twins[i]];
    free(twins);
    return ok;
}

float thumbnail_distance(const Colour *a, const Colour *b)
{
    Lanes sum = {0};
    for (int i = 0; i < THUMBNAIL_POINTS; i++)
        sum += (a[i].lanes - b[i].lanes) * (a[i].lanes - b[i].lanes);
    return sqrtf((sum[0] + sum[1] + sum[2]) / (CHANNELS * THUMBNAIL_POINTS));
}

float sighting_contrast(const Sighting *sighting)
{
    float sum = 0;
    for (int i = 0; i < THUMBNAIL_POINTS; i++)
        sum += colour_distance(&sighting->thumbnail[i], &sighting->ground);
    return sqrtf(sum / THUMBNAIL_POINTS);
}
