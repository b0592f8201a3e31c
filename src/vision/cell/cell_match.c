/* Tries a doubtful cell at other places and in other forms, and remembers what each try gave. */
#include "vision/cell/cell_match.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "vision/cell/roughen.h"

/* A match with more confidence is not sought any better. */
static const float sure = 0.55F;

static uint64_t stir(uint64_t hash, const uint32_t *two_pixels)
{
    uint64_t pair;
    memcpy(&pair, two_pixels, sizeof pair);
    hash = (hash + pair) * 0x9e3779b97f4a7c15U;
    return hash << 32 | hash >> 32;
}

/* In two chains, which the processor works on at once. */
static uint64_t hash_row(const uint32_t *row, int width)
{
    uint64_t first = 0, second = 1;
    int x = 0;
    for (; x + 4 <= width; x += 4) {
        first = stir(first, &row[x]);
        second = stir(second, &row[x + 2]);
    }
    for (; x < width; x++)
        first = stir(first, (uint32_t[]){row[x], 0});
    return random_mix(first) + second;
}

/* Tells apart the pixels that a cell touches, and how it lies on them. */
static uint64_t hash_cell(const Image *image, Box cell, uint64_t hash)
{
    const float parts_of_pixel = 64, nearly_half = 0.49F;
    Box reach = {cell.x - nearly_half, cell.y - nearly_half, cell.width + 2 * nearly_half,
                 cell.height + 2 * nearly_half};
    Rect rect = box_pixels(reach, image);
    const float place[] = {cell.x - rect.x, cell.y - rect.y, cell.width, cell.height};
    /* Each row is a wait for memory, unless all are asked for at once. */
    for (int y = 0; y < rect.height; y++) {
        const uint32_t *row = image_row(image, rect.y + y) + rect.x;
        __builtin_prefetch(row);
        __builtin_prefetch(row + rect.width / 2);
        __builtin_prefetch(row + rect.width - 1);
    }
    for (int i = 0; i < 4; i++)
        hash = random_mix(hash + (uint64_t)(int64_t)(place[i] * parts_of_pixel));
    for (int y = 0; y < rect.height; y++)
        hash = random_mix(hash + hash_row(image_row(image, rect.y + y) + rect.x, rect.width));
    return hash | 1;
}

static Match match_at(Tileset *tileset, const Image *image, Box cell, Occasion occasion)
{
    uint64_t key = hash_cell(image, cell, random_mix(2 * occasion.fate + occasion.lost));
    RememberedMatch *remembered = &tileset->memory[(key >> 1) % REMEMBERED_MATCHES];
    if (remembered->key != key)
        *remembered = (RememberedMatch){key, tileset_match_afresh(tileset, image, cell, occasion)};
    return remembered->match;
}

Match cell_match_exactly(Tileset *tileset, const Image *image, Box cell, bool lost)
{
    return match_at(tileset, image, cell, (Occasion){lost, FATE_AS_DRAWN, cell.width});
}

/* The place is chosen by strain alone, so a better place can also take a reading away. */
static Match match_nearby(Tileset *tileset, const Image *image, Box cell, Occasion occasion)
{
    static const float nudges[][2] = {{0.7F, 0},  {-0.7F, 0},  {0, 0.7F},  {0, -0.7F},
                                      {0.35F, 0}, {-0.35F, 0}, {0, 0.35F}, {0, -0.35F}};
    const float most_nudged_strain = 0.8F, unit = fmaxf(1, cell.width / 40);
    Match best = match_at(tileset, image, cell, occasion);
    if (best.confidence > sure || best.strain > HOPELESS_STRAIN ||
        tileset->theme->match != MATCH_PICTURE)
        return best;
    for (int i = 0; i < COUNT_OF(nudges); i++) {
        Box moved = {cell.x + unit * nudges[i][0], cell.y + unit * nudges[i][1], cell.width,
                     cell.height};
        Match match = match_at(tileset, image, moved, occasion);
        if (match.strain < fminf(best.strain, most_nudged_strain)) {
            best = match;
            cell = moved;
        }
    }
    return best;
}

/* A fine digit that is not just as it was drawn can be nearer to another digit than to its own. */
static bool is_settled(Match match)
{
    const float as_drawn = 0.2F;
    return match.confidence > sure && (!tile_has_glyph(match.tile) || match.strain < as_drawn);
}

static Match nearer(Match match, Match other)
{
    return other.strain < match.strain ? other : match;
}

static Match match_undoubled(Tileset *tileset, const Image *image, Box cell, bool lost)
{
    static const int shifts[] = {0, 1, -1};
    const int count = COUNT_OF(shifts);
    Match best = {.tile = TILE_UNREADABLE, .strain = INFINITY};
    Undoubled own;
    if (!roughen_undouble(image, cell, &own))
        return best;
    for (int i = 0; i < count * count && !is_settled(best); i++) {
        int across = shifts[i % count], down = shifts[i / count];
        Box moved = {own.cell.x + across, own.cell.y + down, own.cell.width, own.cell.height};
        best = nearer(best, match_at(tileset, &own.image, moved,
                                     (Occasion){lost, FATE_ROUGHENED, cell.width}));
    }
    return best;
}

/* Spares a frame, or another theme's cell, the search through every form of fine print. */
static bool has_outline_of_cell(const Tileset *tileset, const Image *image, Box cell)
{
    const float most_misfit = 0.7F;
    Outline outline;
    outline_of_cell(image, cell, &outline);
    return tileset_misfit(tileset, &outline) < most_misfit;
}

Match cell_match(Tileset *tileset, const Image *image, Box cell, bool lost)
{
    Occasion occasion = {lost, FATE_AS_DRAWN, cell.width};
    if (!tileset->theme->fine_print)
        return match_nearby(tileset, image, cell, occasion);
    Match best = match_at(tileset, image, cell, occasion);
    if (!is_settled(best) && best.strain < 2 * HOPELESS_STRAIN)
        best = nearer(best, match_undoubled(tileset, image, cell, lost));
    if (is_settled(best) || best.strain > HOPELESS_STRAIN)
        return best;
    best = nearer(best, match_nearby(tileset, image, cell, occasion));
    occasion.fate = FATE_RESCALED;
    if (!is_settled(best) && has_outline_of_cell(tileset, image, cell))
        best = nearer(best, match_nearby(tileset, image, cell, occasion));
    return best;
}
