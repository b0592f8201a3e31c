/* From the tiles to one cell of a lattice, and from that to a grid.
 * The likeliest of each is tried first, and the search ends at the first convincing board. */
#include "vision/theme_search.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"
#include "vision/grid/ground.h"
#include "vision/grid/growth.h"
#include "vision/grid/rim.h"

enum {
    PHASES = 2 * OUTLINE_SIDE, /* places tried within one pitch, along each axis */
    CONVINCING_CELLS = 36,
    CONVINCING_GLYPHS = 6, /* on a board of fewer cells */
};

static const float seed_misfit = 0.65F;

typedef struct {
    Box cell;
    float misfit;
} Seed;

/* Gives up, with nothing readable, once the first cells of a scattered order look hopeless, or
 * the mean strain is sure to pass `most_strain`. */
static void appraise(const Image *image, Find *find, float most_strain)
{
    enum { TRIAL = 24 };
    int cells = edges_cells(&find->edges);
    float strain = 0;
    bool lost = false;
    find->readable = find->zeros = find->marked = find->near_misses = 0;
    find->strain = HOPELESS_STRAIN;
    for (int i = 0; i < cells; i++) {
        int cell = scattered_cell(i, cells);
        Match match = cell_match(&find->skin->tiles, image, edges_cell(&find->edges, cell), lost);
        lost |= tile_means_loss(match.tile);
        find->readable += match.tile != TILE_UNREADABLE;
        find->zeros += match.tile == 0;
        find->marked += tile_has_glyph(match.tile);
        find->near_misses += match.tile == TILE_UNREADABLE && match.strain < HOPELESS_STRAIN;
        strain += match.tile == TILE_UNREADABLE ? HOPELESS_STRAIN : match.strain;
        if ((i == TRIAL && 8 * find->readable < TRIAL) || strain > most_strain * cells) {
            find->readable = find->zeros = 0;
            return;
        }
    }
    find->strain = strain / cells;
}

void search_theme(const Skins *skins, const Image *image, Find *find)
{
    const float tie = 0.002F;
    Find rival = *find;
    const Skin *first = find->skin;
    appraise(image, find, INFINITY);
    find->theme_is_tie = false;
    for (int i = 0; i < skins->count; i++) {
        rival.skin = skins->items[i];
        if (rival.skin == first || rival.skin->profile != first->profile)
            continue;
        appraise(image, &rival, find->strain + tie);
        rival.theme_is_tie = fabsf(rival.strain - find->strain) < tie;
        find->theme_is_tie |= rival.theme_is_tie;
        if (rival.strain < find->strain)
            *find = rival;
    }
}

bool theme_is_in_doubt(ThemeDoubt doubt, const Find *find)
{
    const float exact = 0.25F;
    if (!doubt.applies || !find->skin || find->skin->profile == doubt.exempt)
        return false;
    int cells = edges_cells(&find->edges), unreadable = find_unreadable(find);
    return find->skin->theme.match == MATCH_COLOUR || find->marked < unreadable ||
           find->marked == cells ||
           find->strain * cells > exact * find->readable + HOPELESS_STRAIN * unreadable;
}

static bool is_better(const ThemeSearch *search, const Find *find)
{
    /* A few cells that fit poorly can be found in almost any picture. */
    bool is_small = find->readable < CONVINCING_CELLS;
    float most_strain = is_small ? 0.5F : 0.9F;
    if (is_small && find->skin->theme.levels_only)
        return false;
    return find_is_mostly_read(find) && find->strain <= most_strain &&
           find->zeros < find->readable && !theme_is_in_doubt(search->doubt, find) &&
           find_beats(find, &search->best);
}

bool theme_search_is_interrupted(ThemeSearch *search)
{
    const Interrupt *interrupt = &search->interrupt;
    return search->interrupted |= interrupt->is_asked && interrupt->is_asked(interrupt->context);
}

static bool was_tried(const ThemeSearch *search, const Skin *skin, Box cell)
{
    const float same_pitch = 0.05F;
    for (int i = 0; i < search->attempt_count; i++) {
        const Attempt *tried = &search->attempts[i];
        if (tried->skin == skin && fabsf(tried->pitch - cell.width) < same_pitch * cell.width &&
            box_holds_middle_of(tried->bounds, cell))
            return true;
    }
    return false;
}

static void settle_grid(const ThemeSearch *search, Find *find, Box seed)
{
    edges_refine(&find->edges, &find->skin->tiles, search->image, seed);
    rim_drop_frame(&find->edges, &find->skin->tiles, search->image);
    search_theme(search->skins, search->image, find);
}

/* New lines lie only as well as the pitch was known, so more can show once they are settled. A
 * theme that lacks digits takes too much for a tile to be asked. */
static void complete_grid(const ThemeSearch *search, Find *find, Box seed)
{
    enum { MOST_ROUNDS = 3 };
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Tileset *tiles = &find->skin->tiles;
        if ((tiles->lacks_digits && !tiles->theme->bare_zeros) || !find_is_mostly_read(find) ||
            !rim_take_in_more(&find->edges, tiles, search->image))
            return;
        settle_grid(search, find, seed);
    }
}

/* A move that cures only a few cells has found blank parts of a popup, not a better place. */
static void clear_bevels(const ThemeSearch *search, Find *find)
{
    Find moved = *find;
    if (!edges_clear_bevels(&moved.edges, &find->skin->tiles, search->image))
        return;
    appraise(search->image, &moved, find->strain);
    if (2 * find_unreadable(&moved) < find_unreadable(find))
        *find = moved;
}

/* Samples that were cut a little askew can hold a grid some pixels from its place. */
static void search_wider(const ThemeSearch *search, Find *find)
{
    Find moved = *find;
    edges_search_wider(&moved.edges, &find->skin->tiles, search->image);
    appraise(search->image, &moved, find->strain);
    if (moved.readable > find->readable)
        *find = moved;
}

static void mend_grid(const ThemeSearch *search, Find *find)
{
    if (find_unreadable(find) == 0 || find->readable == 0)
        return;
    if (find->skin->theme.match != MATCH_PICTURE)
        clear_bevels(search, find);
    else if (find->near_misses > 0 && find->readable >= find_unreadable(find))
        search_wider(search, find);
}

static void offer(ThemeSearch *search, Find *find)
{
    if (find->skin->theme.bare_zeros && find_is_mostly_read(find)) {
        ground_place_board(&find->edges, &find->skin->tiles, find->skin->profile, search->image);
        appraise(search->image, find, INFINITY);
    }
    if (is_better(search, find))
        search->best = *find;
}

/* Returns the theme that suits the grid better than the one that grew it, if another does. */
static Skin *try_growth(ThemeSearch *search, Skin *skin, Box cell)
{
    Find find = {.skin = skin};
    if (search->attempt_count == MOST_GROWTHS || theme_search_is_interrupted(search) ||
        !growth_find_edges(&skin->tiles, search->image, cell, &find.edges))
        return NULL;
    search->attempts[search->attempt_count++] =
        (Attempt){skin, cell.width, edges_bounds(&find.edges)};
    settle_grid(search, &find, cell);
    if (find.skin != skin && !find.theme_is_tie)
        return find.skin;
    mend_grid(search, &find);
    complete_grid(search, &find, cell);
    offer(search, &find);
    return NULL;
}

/* Only a board's own tiles can be trusted to find where it ends. */
static void try_seed(ThemeSearch *search, Skin *skin, Box cell)
{
    while (skin && !was_tried(search, skin, cell))
        skin = try_growth(search, skin, cell);
}

/* For each theme, the place within a pitch of `corner` that looks most like one of its cells. */
static void find_seeds(const ThemeSearch *search, Box corner, Seed *seeds)
{
    enum { SIDE = 2 * PHASES };
    float step_x = corner.width / PHASES, step_y = corner.height / PHASES;
    Box window = {corner.x + step_x / 2, corner.y + step_y / 2, SIDE * step_x, SIDE * step_y};
    Box whole = {0, 0, search->image->width, search->image->height};
    Colour colours[SIDE * SIDE];
    resample(search->image, &(Resampling){window, SIDE, SIDE, 2, whole, NULL}, colours);
    for (int i = 0; i < search->skins->count; i++)
        seeds[i].misfit = seed_misfit;
    for (int y = 0; y < PHASES; y++)
        for (int x = 0; x < PHASES; x++) {
            Outline outline;
            outline_of_colours(&colours[y * SIDE + x], 2, SIDE, &outline);
            Box cell = {corner.x + x * step_x, corner.y + y * step_y, corner.width, corner.height};
            for (int i = 0; i < search->skins->count; i++) {
                float misfit = tileset_misfit(&search->skins->items[i]->tiles, &outline);
                if (misfit < seeds[i].misfit)
                    seeds[i] = (Seed){cell, misfit};
            }
        }
}

static bool is_convincing(const Find *find)
{
    const float most_strain = 0.7F, exact = 0.25F;
    if (!find->skin || find->strain >= most_strain)
        return false;
    if (find->readable < CONVINCING_CELLS)
        return find->strain < exact && find->marked >= CONVINCING_GLYPHS;
    /* The quarters of a blank cell can pass for blank cells, but those of a glyph for nothing. */
    int unreadable = find_unreadable(find);
    return 8 * find->marked >= unreadable || 16 * unreadable < find->readable;
}

bool find_is_flawless(const Find *find)
{
    const float easy = 0.35F;
    /* To a theme that goes by colours, any dot is a black digit. */
    return is_convincing(find) && find->readable == edges_cells(&find->edges) &&
           (find->skin->theme.match != MATCH_COLOUR ||
            find->marked + find->zeros < find->readable) &&
           find->strain < easy;
}

static void try_seeds(ThemeSearch *search, Seed *seeds)
{
    while (!find_is_flawless(&search->best)) {
        int best = 0;
        for (int i = 1; i < search->skins->count; i++)
            if (seeds[i].misfit < seeds[best].misfit)
                best = i;
        if (seeds[best].misfit >= seed_misfit)
            return;
        try_seed(search, search->skins->items[best], seeds[best].cell);
        seeds[best].misfit = seed_misfit;
    }
}

/* In large cells the places that are tried lie so far apart that all could miss a hair line. */
static float on_line(float place, float line, float pitch)
{
    const float largest_without = 48;
    return pitch <= largest_without ? place : line + pitch * roundf((place - line) / pitch);
}

static void try_corner(ThemeSearch *search, Box corner)
{
    Seed *seeds = calloc(search->skins->count + 1, sizeof *seeds);
    if (seeds && search->skins->count > 0) {
        find_seeds(search, corner, seeds);
        try_seeds(search, seeds);
    }
    free(seeds);
}

void theme_search_try(ThemeSearch *search, const Lattice *lattice)
{
    /* Not the very middle, where popups lie. */
    static const float places[][2] = {{0.35F, 0.3F}, {0.7F, 0.65F}, {0.2F, 0.8F}, {0.8F, 0.2F}};
    const Rect *extent = &lattice->extent;
    const float *pitch = lattice->pitch, most_oblong = 1.2F;
    /* Half a blank cell passes for a whole one. Oblong cells wait for theme_search_try_grid. */
    if (fmaxf(pitch[ACROSS], pitch[DOWN]) > most_oblong * fminf(pitch[ACROSS], pitch[DOWN]))
        return;
    for (int i = 0; i < COUNT_OF(places) && !is_convincing(&search->best) &&
                    !theme_search_is_interrupted(search);
         i++) {
        float x = extent->x + places[i][0] * extent->width - pitch[ACROSS];
        float y = extent->y + places[i][1] * extent->height - pitch[DOWN];
        try_corner(search,
                   (Box){on_line(x, lattice->line[ACROSS], pitch[ACROSS]),
                         on_line(y, lattice->line[DOWN], pitch[DOWN]), pitch[ACROSS], pitch[DOWN]});
    }
}

/* A theme that goes by colours alone reads something on any grid. */
static bool has_own_outlines(const ThemeSearch *search, const Find *find)
{
    enum { PROBES = 16 };
    int cells = edges_cells(&find->edges), fitting = 0;
    if (find->skin->theme.match != MATCH_COLOUR)
        return true;
    for (int i = 0; i < PROBES; i++) {
        Outline outline;
        outline_of_cell(search->image, edges_cell(&find->edges, scattered_cell(i % cells, cells)),
                        &outline);
        fitting += tileset_misfit(&find->skin->tiles, &outline) < CELL_MISFIT;
    }
    return 2 * fitting > PROBES;
}

void theme_search_try_grid(ThemeSearch *search, const Edges *edges)
{
    for (int i = 0; i < search->skins->count && !find_is_flawless(&search->best); i++) {
        Find find = {*edges, search->skins->items[i], .theme_is_tie = false};
        edges_take_cut(&find.edges, &find.skin->tiles, search->image);
        appraise(search->image, &find, INFINITY);
        if (!find_is_mostly_read(&find) || !has_own_outlines(search, &find))
            continue;
        settle_grid(search, &find, edges_cell(edges, 0));
        offer(search, &find);
    }
}
