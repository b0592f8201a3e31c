/* Matches a cell with the nearest sample of each tile, and judges whether the best will do. */
#include "vision/cell/tileset.h"

#include <math.h>
#include <stdlib.h>

#include "vision/cell/glyph.h"
#include "vision/sheets.h"

/* A cell may differ from its sample by this many levels, plus a share of the sample's contrast. */
static const float flat_tolerance = 5.5F, contrast_tolerance = 0.5F;
/* Where a digit may be one that the theme has never seen, it must match this much more closely. */
static const float unmet_digit_strictness = 0.1F, unmet_glyph_strictness = 0.3F;
/* How surely a cell must be nearer to its tile than to any other: at 0 it lies half way between
 * the two samples, and at 1 on its own. */
static const float least_margin = 0.25F;
/* Two samples whose details are nearer than this are one picture. */
static const float twins = 4;
static const float alike_shapes_misfit = 0.15F;

/* The picture behind translucent tiles changes their colour, and adds its own faint edges. */
static Slack outline_slack(const Tileset *tileset, bool tile_is_named)
{
    const Slack opaque = {1, 0}, translucent = {8, tile_is_named ? 24 : 0};
    return tileset->theme->translucent ? translucent : opaque;
}

static float colour_weight(const Tileset *tileset)
{
    return tileset->theme->translucent ? 0.05F : 1;
}

static bool add_sample(void *context, int label, const Image *picture, Error *error)
{
    Tileset *tileset = context;
    Sample *sample = &tileset->samples[tileset->count];
    Box whole = {0, 0, picture->width, picture->height};
    sample->tile = (Tile)label;
    tileset->count++;
    outline_of_cell(picture, whole, &sample->outline);
    detail_of_cell(picture, whole, tileset->theme->match, tileset->theme->focus, &sample->detail);
    bool is_fine = tileset->theme->fine_print && tile_has_glyph(sample->tile);
    /* The later samples of a translucent tile show the edges of the picture behind it, which
     * would find cells in that picture. */
    bool is_later = tileset->count > 1 && sample[-1].tile == sample->tile;
    bool is_bare = tileset->theme->bare_zeros && sample->tile == 0;
    if (!(tileset->theme->translucent && is_later) && !is_bare &&
        tileset_misfit(tileset, &sample->outline) > (is_fine ? 2 : 1) * alike_shapes_misfit)
        tileset->shapes[tileset->shape_count++] = &sample->outline;
    return !is_fine || image_copy(&sample->picture, picture, error);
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
    int live = tileset->count;
    tileset->live = tileset->lost = (Shelves){theme, colour_weight(tileset), NULL, {0}};
    return sheets_read(theme, &theme->lost, add_sample, tileset, error) &&
           ((shelves_fill(&tileset->live, tileset->samples, live) &&
             shelves_fill(&tileset->lost, tileset->samples + live, count - live)) ||
            OUT_OF_MEMORY(error));
}

void tileset_free(Tileset *tileset)
{
    for (int i = 0; i < tileset->count; i++) {
        image_free(&tileset->samples[i].picture);
        free(tileset->samples[i].rough);
    }
    free(tileset->live.samples);
    free(tileset->lost.samples);
    free(tileset->samples);
    free(tileset->shapes);
    free(tileset->memory);
    *tileset = (Tileset){0};
}

static float nearest_shape(const Tileset *tileset, const Outline *outline, const Outline **shape)
{
    float least = 1;
    Slack slack = outline_slack(tileset, false);
    for (int i = 0; i < tileset->shape_count; i++) {
        float misfit = outline_misfit(outline, tileset->shapes[i], slack, least);
        if (misfit < least) {
            least = misfit;
            *shape = tileset->shapes[i];
        }
    }
    return least;
}

float tileset_misfit(const Tileset *tileset, const Outline *outline)
{
    const Outline *shape;
    return nearest_shape(tileset, outline, &shape);
}

float tileset_misfit_in_line(const Tileset *tileset, const Outline *outline, bool in_column)
{
    const float least_share = 0.12F;
    const Outline *shape = NULL;
    float misfit = nearest_shape(tileset, outline, &shape);
    bool is_frame = shape && outline_variation(outline, in_column) <
                                 least_share * outline_variation(shape, in_column);
    return is_frame ? 1 : misfit;
}

typedef struct {
    const Image *image;
    Box cell;
    Occasion occasion;
    Detail detail;
    bool has_outline; /* most cells are named without it */
    Outline outline;
} Look;

static const Outline *outline_of(Look *look)
{
    if (!look->has_outline)
        outline_of_cell(look->image, look->cell, &look->outline);
    look->has_outline = true;
    return &look->outline;
}

float tileset_misfit_with(const Tileset *tileset, const Outline *outline, Tile tile)
{
    float least = INFINITY;
    for (int i = 0; i < tileset->count; i++)
        if (tileset->samples[i].tile == tile)
            least = fminf(least, outline_misfit(outline, &tileset->samples[i].outline,
                                                outline_slack(tileset, true), least));
    return least;
}

float tileset_band_misfit(const Tileset *tileset, const Outline *outline, Tile tile, bool downwards)
{
    float least = 1;
    for (int i = 0; i < tileset->count; i++)
        if (tileset->samples[i].tile == tile)
            least =
                fminf(least, outline_band_misfit(outline, &tileset->samples[i].outline, downwards));
    return least;
}

/* How surely the cell shows the first tile and not the second; negative when it is the second.
 * Noise adds alike to both distances, so their difference is what counts. */
static float margin_between(const Tileset *tileset, Look *look, const Nearest *first,
                            const Nearest *second)
{
    /* A cell that is further from both samples than they are from each other says little. */
    const float harmless_residue = 0.6F;
    const float outline_noise = 0.02F, settled_by_neighbours = 0.5F;
    float apart = detail_distance(first->detail, second->detail, colour_weight(tileset));
    if (apart > twins)
        return (second->distance - first->distance) / apart -
               fmaxf(sqrtf(fminf(first->distance, second->distance) / apart) - harmless_residue, 0);
    /* Alike in the middle, as under a keyboard cursor: only their rims can tell them apart. */
    float own = tileset_misfit_with(tileset, outline_of(look), first->tile);
    float other = tileset_misfit_with(tileset, outline_of(look), second->tile);
    float margin = (other - own) / (other + own + outline_noise);
    /* Where they are alike all over, the neighbours will tell a 0 from a covered cell. A learned
     * theme may just lack samples of this size, and then whole regions would pass for zeros. */
    if (tileset->theme->pressed_looks_open && !tileset->lacks_digits &&
        fabsf(margin) < settled_by_neighbours) {
        if (first->tile == 0 && second->tile == TILE_COVERED)
            return settled_by_neighbours;
        if (first->tile == TILE_COVERED && second->tile == 0)
            return -settled_by_neighbours;
    }
    return margin;
}

static bool is_blank(const Detail *detail)
{
    const float faintest_pattern = 4;
    return detail->tone.variance <= faintest_pattern;
}

/* The least margin over the other tiles, and in `closest` the tile that leaves it. */
static float margin_over_rivals(const Tileset *tileset, Look *look, const Nearest *nearest,
                                Tile best, Tile *closest)
{
    float least = 1;
    for (Tile rival = 0; rival < TILE_UNREADABLE; rival++) {
        if (rival == best || !nearest[rival].detail ||
            (tile_means_loss(rival) && tile_means_loss(best)))
            continue;
        float margin = margin_between(tileset, look, &nearest[best], &nearest[rival]);
        /* A poor picture washes a pale glyph out, but puts none into a blank cell. */
        if (is_blank(nearest[best].detail) && tile_has_glyph(rival))
            margin = 2 * margin - 1;
        if (margin < least) {
            least = margin;
            *closest = rival;
        }
    }
    return least;
}

static float allowed_difference(const Tileset *tileset, const Nearest *sample)
{
    float share = contrast_tolerance;
    if (tileset->lacks_digits && sample->tile < TILE_OPEN_UNKNOWN)
        share *=
            tileset->theme->match == MATCH_GLYPH ? unmet_glyph_strictness : unmet_digit_strictness;
    return (flat_tolerance + share * sqrtf(sample->detail->tone.variance)) *
           tileset->theme->tolerance / 100;
}

/* Rough scaling moves a bevel by a pixel, into the cell or out of it; and a pixel of the board's
 * frame outweighs the hair lines of a 0. */
static bool has_outline_nearby(const Tileset *tileset, Look *look, Tile tile)
{
    const float most_misfit = 0.9F, most_misfit_nearby = 0.75F, most_band_misfit = 0.25F;
    if (tileset_misfit_with(tileset, outline_of(look), tile) < most_misfit)
        return true;
    for (int i = 0; i < 3 * 3; i++) {
        Box moved = look->cell;
        int across = i % 3 - 1, down = i / 3 - 1;
        moved.x += across;
        moved.y += down;
        Outline outline;
        outline_of_cell(look->image, moved, &outline);
        if (tileset_misfit_with(tileset, &outline, tile) < most_misfit_nearby ||
            (tile == 0 && (tileset_band_misfit(tileset, &outline, tile, true) < most_band_misfit ||
                           tileset_band_misfit(tileset, &outline, tile, false) < most_band_misfit)))
            return true;
    }
    return false;
}

/* A patterned detail that matches shows that nothing covers the cell. A blank one could be a part
 * of any popup, so there the outline has to show it. */
static bool is_uncovered(const Tileset *tileset, Look *look, const Nearest *sample)
{
    const float most_unexplained = 0.4F;
    float variance = sample->detail->tone.variance;
    return (!is_blank(sample->detail) &&
            detail_distance(&look->detail, sample->detail, 0) < most_unexplained * variance) ||
           has_outline_nearby(tileset, look, sample->tile);
}

/* Where colours tell the tiles, a vivid ink would make up for a ground that is quite wrong. */
static bool is_on_its_ground(const Tileset *tileset, const Look *look, const Nearest *sample)
{
    const float most_levels = 32;
    return tileset->theme->match != MATCH_COLOUR ||
           fabsf(detail_ground(&look->detail) - detail_ground(sample->detail)) < most_levels;
}

static Match match_among(const Tileset *tileset, Look *look, const Shelves *shelves)
{
    Nearest nearest[TILE_UNREADABLE];
    const Nearest *best = shelves_find_nearest(shelves, &look->detail, look->occasion.pitch,
                                               look->occasion.fate, nearest);
    if (!best)
        return (Match){.tile = TILE_UNREADABLE, .strain = INFINITY};
    Tile tile = best->tile, closest = tile;
    float margin = margin_over_rivals(tileset, look, nearest, tile, &closest);
    if (margin < 0 && nearest[closest].distance < best->distance + twins) {
        tile = closest;
        margin = margin_over_rivals(tileset, look, nearest, tile, &closest);
    }
    const Nearest *sample = &nearest[tile];
    float strain = sqrtf(nearest[tile].distance) / allowed_difference(tileset, sample);
    if (!(strain < 1) || margin < least_margin || !is_on_its_ground(tileset, look, sample) ||
        !is_uncovered(tileset, look, sample))
        return (Match){.tile = TILE_UNREADABLE, .strain = strain};
    return (Match){tile, fminf(1 - strain * strain, margin), strain};
}

/* Whether the cell has the rim of an open cell, much more than that of any other. */
static bool looks_open(const Tileset *tileset, const Outline *outline)
{
    const float tolerance = 16;
    float open = INFINITY, other = INFINITY;
    for (int i = 0; i < tileset->count; i++) {
        const Sample *sample = &tileset->samples[i];
        float distance = outline_rim_distance(outline, &sample->outline);
        if (sample->tile <= TILE_OPEN_UNKNOWN)
            open = fminf(open, distance);
        else if (!tile_means_loss(sample->tile))
            other = fminf(other, distance);
    }
    return open < tolerance * tolerance && 2 * open < other;
}

static bool lacks_tile(const Tileset *tileset, Tile tile)
{
    return tileset->live.first[tile] == tileset->live.first[tile + 1];
}

/* The glyph network names a digit or a flag that a learned theme has no sample of. */
static Match match_unmet_tile(const Tileset *tileset, Look *look)
{
    const float sure = 0.98F, confidence = 0.6F;
    Sighting seen;
    bool is_sure =
        glyphs_see(look->image, &look->cell, 1, &seen) && seen.shows[seen.likeliest] > sure;
    if (is_sure && seen.likeliest == SHOWS_FLAG && lacks_tile(tileset, TILE_FLAG))
        return (Match){TILE_FLAG, confidence, 1};
    bool is_digit = is_sure && seen.likeliest > 0 && seen.likeliest <= MAX_NEIGHBOURS;
    if (is_digit && lacks_tile(tileset, seen.likeliest))
        return (Match){seen.likeliest, confidence, 1};
    if (is_digit || looks_open(tileset, outline_of(look)))
        return (Match){TILE_OPEN_UNKNOWN, DOUBTFUL_CONFIDENCE, 1};
    return (Match){.tile = TILE_UNREADABLE};
}

Match tileset_match_afresh(const Tileset *tileset, const Image *image, Box cell, Occasion occasion)
{
    const float easy = 0.3F;
    Look look = {.image = image, .cell = cell, .occasion = occasion};
    detail_of_cell(image, cell, tileset->theme->match, tileset->theme->focus, &look.detail);
    Match playing = match_among(tileset, &look, &tileset->live);
    if (!occasion.lost && playing.tile != TILE_UNREADABLE && playing.strain < easy)
        return playing;
    Match after = match_among(tileset, &look, &tileset->lost);
    /* A tile of a lost game may look just like another of a live one. */
    const float clearly = 0.5F;
    bool believable =
        occasion.lost ? after.strain <= playing.strain
                      : tile_means_loss(after.tile) && (playing.tile == TILE_UNREADABLE ||
                                                        after.strain < clearly * playing.strain);
    if (after.tile != TILE_UNREADABLE && believable)
        return after;
    if (playing.tile != TILE_UNREADABLE || !tileset->lacks_digits)
        return playing;
    Match unmet = match_unmet_tile(tileset, &look);
    return unmet.tile == TILE_UNREADABLE ? playing : unmet;
}
