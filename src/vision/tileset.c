/* Matches a cell with the nearest sample of each tile, and judges whether the best will do. */
#include "vision/tileset.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "vision/sheets.h"

enum { REMEMBERED_MATCHES = 4096 };

/* A cell may differ from its sample by this many levels, plus a share of the sample's contrast. */
static const float flat_tolerance = 5.5F, contrast_tolerance = 0.5F;
/* Where a digit may be one that the theme has never seen, it must match this much more closely. */
static const float unmet_digit_strictness = 0.2F;
/* How surely a cell must be nearer to its tile than to any other: at 0 it lies half way between
 * the two samples, and at 1 on its own. */
static const float least_margin = 0.25F;
static const float alike_shapes_misfit = 0.06F;

static float colour_slack(const Tileset *tileset)
{
    return tileset->theme->translucent ? 8 : 1;
}

static float colour_weight(const Tileset *tileset)
{
    return tileset->theme->translucent ? 0.05F : 1;
}

static bool add_sample(void *context, int label, const Image *picture, Error *error)
{
    (void)error;
    Tileset *tileset = context;
    Sample *sample = &tileset->samples[tileset->count];
    Box whole = {0, 0, picture->width, picture->height};
    sample->tile = (Tile)label;
    sample->after_loss = tileset->count++ >= sheets_count_samples(&tileset->theme->tiles);
    sample->width = picture->width;
    outline_of_cell(picture, whole, &sample->outline);
    detail_of_cell(picture, whole, tileset->theme->match, tileset->theme->focus, &sample->detail);
    if (tileset_misfit(tileset, &sample->outline) > alike_shapes_misfit)
        tileset->shapes[tileset->shape_count++] = &sample->outline;
    return true;
}

bool tileset_load(Tileset *tileset, const Theme *theme, Error *error)
{
    int count = sheets_count_samples(&theme->tiles) + sheets_count_samples(&theme->lost);
    *tileset = (Tileset){.theme = theme,
                         .samples = calloc(count, sizeof(Sample)),
                         .shapes = calloc(count, sizeof(const Outline *)),
                         .memory = calloc(REMEMBERED_MATCHES, sizeof(RememberedMatch))};
    if (!tileset->samples || !tileset->shapes || !tileset->memory)
        return OUT_OF_MEMORY(error);
    if (!sheets_read(theme, &theme->tiles, add_sample, tileset, error))
        return false;
    unsigned present = 0, digits = (1U << (MAX_NEIGHBOURS + 1)) - 1;
    for (int i = 0; i < tileset->count; i++)
        present |= 1U << tileset->samples[i].tile;
    tileset->lacks_digits = (present & digits) != digits;
    return sheets_read(theme, &theme->lost, add_sample, tileset, error);
}

void tileset_free(Tileset *tileset)
{
    free(tileset->samples);
    free(tileset->shapes);
    free(tileset->memory);
    *tileset = (Tileset){0};
}

float tileset_misfit(const Tileset *tileset, const Outline *outline)
{
    float least = 1, slack = colour_slack(tileset);
    for (int i = 0; i < tileset->shape_count; i++) {
        float misfit = outline_misfit(outline, tileset->shapes[i], slack);
        least = misfit < least ? misfit : least;
    }
    return least;
}

typedef struct {
    Outline outline;
    Detail detail;
} Look;

typedef struct {
    const Sample *sample;
    float distance;
} Nearest;

static float misfit_with_tile(const Tileset *tileset, const Outline *outline, Tile tile)
{
    float least = INFINITY;
    for (int i = 0; i < tileset->count; i++)
        if (tileset->samples[i].tile == tile)
            least = fminf(least, outline_misfit(outline, &tileset->samples[i].outline,
                                                colour_slack(tileset)));
    return least;
}

/* How surely the cell shows the first tile and not the second; negative when it is the second.
 * Noise adds alike to both distances, so their difference is what counts. */
static float margin_between(const Tileset *tileset, const Look *look, const Nearest *first,
                            const Nearest *second)
{
    const float twins = 4, outline_noise = 0.02F;
    float apart =
        detail_distance(&first->sample->detail, &second->sample->detail, colour_weight(tileset));
    if (apart > twins)
        return (second->distance - first->distance) / apart;
    /* Alike in the middle, as under a keyboard cursor: only their rims can tell them apart. */
    float own = misfit_with_tile(tileset, &look->outline, first->sample->tile);
    float other = misfit_with_tile(tileset, &look->outline, second->sample->tile);
    return (other - own) / (other + own + outline_noise);
}

/* The least margin over the other tiles, and in `closest` the tile that leaves it. */
static float margin_over_rivals(const Tileset *tileset, const Look *look, const Nearest *nearest,
                                Tile best, Tile *closest)
{
    float least = 1;
    for (Tile rival = 0; rival < TILE_UNREADABLE; rival++) {
        if (rival == best || !nearest[rival].sample ||
            (tile_means_loss(rival) && tile_means_loss(best)))
            continue;
        float margin = margin_between(tileset, look, &nearest[best], &nearest[rival]);
        if (margin < least) {
            least = margin;
            *closest = rival;
        }
    }
    return least;
}

static float allowed_difference(const Tileset *tileset, const Sample *sample)
{
    float share = contrast_tolerance;
    if (tileset->lacks_digits && sample->tile < TILE_OPEN_UNKNOWN)
        share *= unmet_digit_strictness;
    return (flat_tolerance + share * sqrtf(sample->detail.tone.variance)) *
           tileset->theme->tolerance / 100;
}

/* Once the detail has named the tile, the outline has only to show that nothing covers the cell.
 * Where the glyphs may have any shape and spill over, it can show even that only roughly. */
static bool has_outline_of(const Tileset *tileset, const Outline *outline, Tile tile)
{
    const float most_misfit = 0.9F, most_with_any_glyph = 4;
    bool any_glyph = tileset->theme->match == MATCH_COLOUR && tile != 0 && tile != TILE_COVERED;
    return misfit_with_tile(tileset, outline, tile) <
           (any_glyph ? most_with_any_glyph : most_misfit);
}

static Match match_among(const Tileset *tileset, const Look *look, bool after_loss)
{
    Nearest nearest[TILE_UNREADABLE] = {0};
    const Nearest *best = NULL;
    for (int i = 0; i < tileset->count; i++) {
        const Sample *sample = &tileset->samples[i];
        if (sample->after_loss != after_loss)
            continue;
        float distance = detail_distance(&look->detail, &sample->detail, colour_weight(tileset));
        Nearest *own = &nearest[sample->tile];
        if (!own->sample || distance < own->distance)
            *own = (Nearest){sample, distance};
        if (!best || distance < best->distance)
            best = own;
    }
    if (!best)
        return (Match){.tile = TILE_UNREADABLE, .strain = INFINITY};
    Tile tile = best->sample->tile, closest = tile;
    float margin = margin_over_rivals(tileset, look, nearest, tile, &closest);
    if (margin < 0) {
        tile = closest;
        margin = margin_over_rivals(tileset, look, nearest, tile, &closest);
    }
    const Sample *sample = nearest[tile].sample;
    float strain = sqrtf(nearest[tile].distance) / allowed_difference(tileset, sample);
    if (!(strain < 1) || margin < least_margin || !has_outline_of(tileset, &look->outline, tile))
        return (Match){.tile = TILE_UNREADABLE, .strain = strain};
    return (Match){tile, fminf(1 - strain * strain, margin), strain, sample->width};
}

/* The mean square difference along the sides of two outlines, where no glyph reaches. */
static float rim_distance(const Outline *a, const Outline *b)
{
    float sum = 0;
    for (int i = 0; i < OUTLINE_SIDE * OUTLINE_SIDE; i++) {
        int x = i % OUTLINE_SIDE, y = i / OUTLINE_SIDE;
        if (x % (OUTLINE_SIDE - 1) == 0 || y % (OUTLINE_SIDE - 1) == 0) {
            Colour first = outline_colour(a, x, y), second = outline_colour(b, x, y);
            sum += colour_distance(&first, &second);
        }
    }
    return sum / (4 * (OUTLINE_SIDE - 1));
}

/* Whether the cell has the rim of an open cell, much more than that of any other. */
static bool has_open_rim(const Tileset *tileset, const Outline *outline)
{
    const float tolerance = 16;
    float open = INFINITY, other = INFINITY;
    for (int i = 0; i < tileset->count; i++) {
        const Sample *sample = &tileset->samples[i];
        float distance = rim_distance(outline, &sample->outline);
        if (sample->tile <= TILE_OPEN_UNKNOWN)
            open = fminf(open, distance);
        else if (!tile_means_loss(sample->tile))
            other = fminf(other, distance);
    }
    return open < tolerance * tolerance && 2 * open < other;
}

static Match match_afresh(const Tileset *tileset, const Image *image, Box cell, bool lost)
{
    const float unmet_digit_confidence = 0.5F;
    Look look;
    outline_of_cell(image, cell, &look.outline);
    detail_of_cell(image, cell, tileset->theme->match, tileset->theme->focus, &look.detail);
    Match playing = match_among(tileset, &look, false), after = match_among(tileset, &look, true);
    /* A tile of a lost game may look just like another of a live one. */
    bool believable = lost || tile_means_loss(after.tile);
    if (after.tile != TILE_UNREADABLE && believable && after.strain <= playing.strain)
        return after;
    if (playing.tile == TILE_UNREADABLE && tileset->lacks_digits &&
        has_open_rim(tileset, &look.outline))
        return (Match){TILE_OPEN_UNKNOWN, unmet_digit_confidence, 1, 0};
    return playing;
}

/* Tells apart the pixels that a cell touches, and how it lies on them. */
static uint64_t hash_cell(const Image *image, Box cell, bool lost)
{
    const float parts_of_pixel = 64, nearly_half = 0.49F;
    Box reach = {cell.x - nearly_half, cell.y - nearly_half, cell.width + 2 * nearly_half,
                 cell.height + 2 * nearly_half};
    Rect rect = box_pixels(reach, image);
    const float place[] = {cell.x - rect.x, cell.y - rect.y, cell.width, cell.height};
    uint64_t hash = lost;
    for (int i = 0; i < 4; i++)
        hash = random_mix(hash + (uint64_t)(int64_t)(place[i] * parts_of_pixel));
    for (int y = 0; y < rect.height; y++) {
        const uint32_t *row = image_row(image, rect.y + y) + rect.x;
        uint64_t sum = 0;
        for (int x = 0; x < rect.width; x++)
            sum = (sum + (row[x] & 0xffffff)) * 0x9e3779b97f4a7c15U;
        hash = random_mix(hash + sum);
    }
    return hash | 1;
}

Match tileset_match(Tileset *tileset, const Image *image, Box cell, bool lost)
{
    uint64_t key = hash_cell(image, cell, lost);
    RememberedMatch *remembered = &tileset->memory[(key >> 1) % REMEMBERED_MATCHES];
    if (remembered->key != key)
        *remembered = (RememberedMatch){key, match_afresh(tileset, image, cell, lost)};
    return remembered->match;
}
