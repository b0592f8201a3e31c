/* A change to the features needs the board network fitted again. */
#include "vision/cell/sites.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "vision/cell/tone.h"
#include "vision/network.h"

enum { MOST_EXAMPLES = 24, MOST_LOOKS = 256, LAST = THUMBNAIL_SIDE - 1 };

/* Cells whose meaning is plain without the board network. */
typedef enum {
    KIN_NUMBERS,
    KIN_MARKS,
    KIN_COVERED,
    KIN_BESIDE_NUMBERS,
    KIN_COMMON,
    KINDS_OF_KIN
} Kin;

typedef struct {
    const Sighting *of[MOST_EXAMPLES];
    int count;
} Examples;

typedef struct {
    Sites *sites;
    const Image *image;
    Position shape;
    int *alike; /* for each look, how many sites have it */
    Examples kin[KINDS_OF_KIN];
    int numbers;
} Description;

void sites_free(Sites *sites)
{
    free(sites->sightings);
    free(sites->looks);
    free(sites->features);
    free(sites->beliefs);
    *sites = (Sites){.edges = sites->edges};
}

static float ground_distance(const Sighting *a, const Sighting *b)
{
    return sqrtf(colour_distance(&a->ground, &b->ground));
}

static float whole_distance(const Sighting *a, const Sighting *b)
{
    return thumbnail_distance(a->thumbnail, b->thumbnail);
}

/* The point so deep inside a side, and so far along it. */
static const Colour *by_side(const Sighting *sighting, Side side, int depth, int along)
{
    int inward = side == SIDE_ABOVE || side == SIDE_LEFT ? depth : LAST - depth;
    return &sighting->thumbnail[side >= SIDE_LEFT ? along * THUMBNAIL_SIDE + inward
                                                  : inward * THUMBNAIL_SIDE + along];
}

/* Of the bevels and lines, whatever the colour of the ground. */
static float rim_distance(const Sighting *a, const Sighting *b)
{
    Lanes offset = a->ground.lanes - b->ground.lanes, sum = {0};
    for (int i = 0; i < THUMBNAIL_SIDE; i++) {
        const int points[] = {i, LAST * THUMBNAIL_SIDE + i, i * THUMBNAIL_SIDE,
                              i * THUMBNAIL_SIDE + LAST};
        for (int side = 0; side < SIDE_COUNT; side++) {
            Lanes apart =
                a->thumbnail[points[side]].lanes - b->thumbnail[points[side]].lanes - offset;
            sum += apart * apart;
        }
    }
    return sqrtf((sum[0] + sum[1] + sum[2]) / (CHANNELS * SIDE_COUNT * THUMBNAIL_SIDE));
}

static float strip_distance(const Sighting *a, const Sighting *b, Side side, int depth)
{
    float sum = 0;
    for (int i = 0; i < THUMBNAIL_SIDE; i++)
        sum += colour_distance(by_side(a, side, depth, i), by_side(b, side, depth, i));
    return sqrtf(sum / THUMBNAIL_SIDE);
}

/* A frame does not change along its length, and the beginning of a cell does. */
static float strip_variation(const Sighting *sighting, Side side, int depth)
{
    float sum = 0;
    for (int i = 0; i < LAST; i++)
        sum += colour_distance(by_side(sighting, side, depth, i),
                               by_side(sighting, side, depth, i + 1));
    return sqrtf(sum / LAST);
}

static void sort_into_looks(Description *description)
{
    const float noise = 1.5F, share_of_contrast = 0.1F;
    Sites *sites = description->sites;
    int firsts[MOST_LOOKS], count = 0;
    for (int site = 0; site < edges_cells(&sites->edges); site++) {
        const Sighting *own = &sites->sightings[site];
        float allowed = noise + share_of_contrast * sighting_contrast(own);
        int look = site;
        for (int i = count; i-- > 0 && look == site;) {
            const Sighting *other = &sites->sightings[firsts[i]];
            if (other->likeliest == own->likeliest && ground_distance(own, other) < 2 * allowed &&
                whole_distance(own, other) < allowed)
                look = firsts[i];
        }
        if (look == site && count < MOST_LOOKS)
            firsts[count++] = site;
        sites->looks[site] = look;
        description->alike[look]++;
    }
}

static void add_example(Description *description, Kin kin, int site)
{
    Examples *examples = &description->kin[kin];
    const Sighting *look = &description->sites->sightings[description->sites->looks[site]];
    for (int i = 0; i < examples->count; i++)
        if (examples->of[i] == look)
            return;
    if (examples->count < MOST_EXAMPLES)
        examples->of[examples->count++] = look;
}

static bool surely_shows(const Sighting *sighting, int first, int last)
{
    const float sure = 0.9F;
    return sighting->likeliest >= first && sighting->likeliest <= last &&
           sighting->shows[sighting->likeliest] > sure;
}

/* A number with no more unnumbered neighbours than mines shows what a covered cell looks like. */
static void learn_from_number(Description *description, int site)
{
    const Sighting *sightings = description->sites->sightings;
    int around[MAX_NEIGHBOURS], room = 0;
    int count = position_neighbours(&description->shape, site, around);
    for (int i = 0; i < count; i++)
        room += sightings[around[i]].likeliest > MAX_NEIGHBOURS;
    for (int i = 0; i < count; i++) {
        int shown = sightings[around[i]].likeliest;
        if (shown == SHOWS_NOTHING || shown == SHOWS_ODDITY)
            add_example(description,
                        room == sightings[site].likeliest ? KIN_COVERED : KIN_BESIDE_NUMBERS,
                        around[i]);
    }
    add_example(description, KIN_NUMBERS, site);
    description->numbers++;
}

static void gather_kin(Description *description)
{
    const Sites *sites = description->sites;
    int count = edges_cells(&sites->edges), commonest = 0;
    for (int i = 0; i < count; i++) {
        int site = scattered_cell(i, count);
        if (surely_shows(&sites->sightings[site], 1, MAX_NEIGHBOURS))
            learn_from_number(description, site);
        else if (surely_shows(&sites->sightings[site], SHOWS_FLAG, SHOWS_QUESTION))
            add_example(description, KIN_MARKS, site);
        if (description->alike[site] > description->alike[commonest])
            commonest = site;
    }
    add_example(description, KIN_COMMON, commonest);
}

/* From levels to about -1 to 2, finest near none. */
static float squash(float levels)
{
    return logf(levels + 0.5F) / 2 - 0.5F;
}

typedef float Distance(const Sighting *a, const Sighting *b);

static float nearest_kin(const Description *description, Kin kin, const Sighting *own,
                         Distance *distance)
{
    const Examples *examples = &description->kin[kin];
    float least = INFINITY;
    for (int i = 0; i < examples->count; i++)
        least = fminf(least, distance(own, examples->of[i]));
    return examples->count ? squash(least) : 0;
}

static float *describe_kin(const Description *description, const Sighting *own, float *out)
{
    for (Kin kin = 0; kin <= KIN_COVERED; kin++) {
        *out++ = description->kin[kin].count > 0;
        *out++ = nearest_kin(description, kin, own, rim_distance);
        *out++ = nearest_kin(description, kin, own, ground_distance);
    }
    for (Kin kin = KIN_COVERED; kin < KINDS_OF_KIN; kin++)
        *out++ = nearest_kin(description, kin, own, whole_distance);
    *out++ = squash(description->numbers);
    return out;
}

/* The site itself where that would lie off the lattice. */
static const Sighting *site_before(const Description *description, int site, int across, int down)
{
    int width = description->shape.width, x = site % width - across, y = site / width - down;
    return &description->sites->sightings[x < 0 || x >= width || y < 0 ? site : y * width + x];
}

static float *describe_neighbours(const Description *description, int site, float *out)
{
    const Sighting *own = &description->sites->sightings[site];
    for (int down = 0; down < 2; down++) {
        const Sighting *other = site_before(description, site, !down, down);
        *out++ = squash(whole_distance(own, other));
        *out++ = squash(ground_distance(own, other));
        *out++ = squash(rim_distance(own, other));
        for (int i = 0; i < 4; i++)
            *out++ =
                squash(strip_distance(own, other, (down ? SIDE_ABOVE : SIDE_LEFT) + i % 2, i / 2));
        *out++ = squash(whole_distance(own, site_before(description, site, 2 * !down, 2 * down)));
        *out++ = squash(whole_distance(own, site_before(description, site, 2 * down - 1, 1)));
    }
    return out;
}

static float *describe_alone(const Sighting *own, float *out)
{
    for (int shown = 0; shown < SHOWS_COUNT; shown++)
        *out++ = sqrtf(own->shows[shown]);
    float light[SIDE_COUNT] = {0};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        *out++ = squash(strip_variation(own, side, 0));
        for (int i = 0; i < THUMBNAIL_SIDE; i++)
            light[side] += colour_brightness(by_side(own, side, 0, i)) / THUMBNAIL_SIDE;
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        *out++ = asinhf((light[side] - colour_brightness(&own->ground)) / 2) / 2;
    for (int c = 0; c < CHANNELS; c++)
        *out++ = 2 * own->ground.channel[c] / LEVELS - 1;
    *out++ = squash(sighting_contrast(own));
    return out;
}

static float share_in_view(float start, float length, int limit)
{
    return fmaxf(fminf(start + length, limit) - fmaxf(start, 0), 0) / length;
}

static void describe_site(const Description *description, int site, float *out)
{
    const Sites *sites = description->sites;
    Box box = edges_cell(&sites->edges, site);
    float across = share_in_view(box.x, box.width, description->image->width);
    float down = share_in_view(box.y, box.height, description->image->height);
    if (across * box.width < 1 || down * box.height < 1)
        return;
    *out++ = sqrtf(across);
    *out++ = sqrtf(down);
    *out++ = 1;
    *out++ = squash(description->alike[sites->looks[site]]);
    *out++ = sqrtf((float)description->alike[sites->looks[site]] / edges_cells(&sites->edges));
    out = describe_alone(&sites->sightings[site], out);
    out = describe_neighbours(description, site, out);
    describe_kin(description, &sites->sightings[site], out);
}

bool sites_describe(Sites *sites, const Image *image)
{
    int count = edges_cells(&sites->edges);
    Description description = {
        sites,
        image,
        {.width = sites->edges.count[ACROSS], .height = sites->edges.count[DOWN]},
        .alike = calloc(count, sizeof(int))};
    Box *boxes = malloc(count * sizeof *boxes);
    sites->sightings = malloc(count * sizeof *sites->sightings);
    sites->looks = calloc(count, sizeof *sites->looks);
    sites->features = calloc(count, SITE_FEATURES * sizeof *sites->features);
    for (int site = 0; boxes && site < count; site++)
        boxes[site] = edges_cell(&sites->edges, site);
    bool ok = description.alike && boxes && sites->sightings && sites->looks && sites->features &&
              glyphs_see(image, boxes, count, sites->sightings);
    if (ok) {
        sort_into_looks(&description);
        gather_kin(&description);
        for (int site = 0; site < count; site++)
            describe_site(&description, site, &sites->features[(size_t)site * SITE_FEATURES]);
    }
    free(boxes);
    free(description.alike);
    return ok;
}

/* The board network says that a cell is a number, and the glyph network which. */
static Belief believe(const float *scores, const Sighting *sighting)
{
    enum { SAYS_OUTSIDE, SAYS_ZERO, SAYS_NUMBER, SAYS_COVERED };
    enum { SAYINGS = SAYS_COVERED + TILE_UNREADABLE - TILE_COVERED + 1 };
    const float least = 1e-9F;
    float all[SAYINGS], says[SAYINGS], digits = 0;
    network_softmax(scores, SAYINGS, all);
    network_softmax(scores + SAYS_ZERO, SAYINGS - SAYS_ZERO, says + SAYS_ZERO);
    Belief belief = {all[SAYS_OUTSIDE], {says[SAYS_ZERO]}};
    memcpy(&belief.tiles[TILE_COVERED], &says[SAYS_COVERED],
           (SAYINGS - SAYS_COVERED) * sizeof *says);
    for (int digit = 1; digit <= MAX_NEIGHBOURS; digit++)
        digits += sighting->shows[digit] + least;
    for (int digit = 1; digit <= MAX_NEIGHBOURS; digit++)
        belief.tiles[digit] = says[SAYS_NUMBER] * (sighting->shows[digit] + least) / digits;
    /* Where only the glyph network sees a digit, it is a faint one or none. */
    float disputed = digits > 0.5F ? digits * belief.tiles[TILE_COVERED] : 0;
    belief.tiles[TILE_COVERED] -= disputed;
    belief.tiles[TILE_UNREADABLE] += disputed;
    return belief;
}

bool sites_judge(Sites *sites)
{
    const int *count = sites->edges.count;
    Tensor answers = network_run(
        NETWORK_BOARD, &(Tensor){1, count[DOWN], count[ACROSS], SITE_FEATURES, sites->features});
    sites->beliefs = answers.values ? malloc(edges_cells(&sites->edges) * sizeof(Belief)) : NULL;
    for (int site = 0; sites->beliefs && site < edges_cells(&sites->edges); site++)
        sites->beliefs[site] =
            believe(&answers.values[(size_t)site * answers.channels], &sites->sightings[site]);
    free(answers.values);
    return sites->beliefs != NULL;
}
