/* The likeliest lattices are tried with the themes first, since that is quick and mostly settles
 * it. Otherwise every lattice gets a glance, and the promising ones are read by both means. */
#include "vision/search.h"

#include <stdlib.h>

#include "vision/board_reading.h"
#include "vision/grid/find.h"

enum { FIRST_TRIED = 4, MOST_SURVEYS = 8 };

typedef struct {
    const SearchSettings *settings;
    EdgeMap map;
    ThemeSearch themes;
    int budget; /* sites */
    Find best;  /* of the networks */
    Match *matches;
} Search;

static void survey(Search *search, const Edges *edges, float promise)
{
    const SearchSettings *settings = search->settings;
    Sites sites;
    Find find;
    Extent extent = grid_survey(edges, &search->map, &search->budget, &sites);
    Match *matches = board_read_sites(&sites, &extent, settings->memory, search->map.image,
                                      settings->is_screenshot, &find);

    sites_free(&sites);
    if (!matches || (find.marked == 0 && promise < LEAST_BLANK_PROMISE) ||
        !find_beats(&find, &search->best)) {
        free(matches);
        return;
    }
    free(search->matches);
    search->matches = matches;
    search->best = find;
}

/* Whether the lattice lies on a board that is well read already. */
static bool is_explained(const Find *find, const Edges *edges)
{
    return find_exists(find) && !find->breaks_rules && find->marked > 0 &&
           8 * find_unreadable(find) < find->readable &&
           box_holds_middle_of(edges_bounds(&find->edges), edges_bounds(edges));
}

/* -1 when none is left. */
static int most_promising(const Placement *placements, const Lattice *lattices, int count)
{
    int best = -1;
    for (int i = 0; i < count; i++)
        if (placements[i].promise > LEAST_PROMISE &&
            (best < 0 || placements[i].promise * lattices[i].weight >
                             placements[best].promise * lattices[best].weight))
            best = i;
    return best;
}

static void try_promising(Search *search, const Lattice *lattices, int count)
{
    ThemeSearch *themes = &search->themes;
    Placement *placements = calloc(count + 1, sizeof *placements);

    for (int i = 0; placements && i < count && !theme_search_is_interrupted(themes); i++)
        placements[i] = grid_place(&lattices[i], &search->map);
    for (int surveys = 0, next; placements && surveys < MOST_SURVEYS &&
                                !theme_search_is_interrupted(themes) &&
                                (next = most_promising(placements, lattices, count)) >= 0;) {
        float promise = placements[next].promise;
        placements[next].promise = 0;
        if (is_explained(&search->best, &placements[next].edges))
            continue;
        if (next >= FIRST_TRIED && surveys < FIRST_TRIED)
            theme_search_try(themes, &lattices[next]);
        if (!search->settings->themes_only && !find_is_flawless(&themes->best))
            survey(search, &placements[next].edges, promise);
        surveys++;
    }
    free(placements);
}

static void search_lattices(Search *search)
{
    Lattice lattices[MOST_LATTICES];
    for (int closely = 0; closely < 2; closely++) {
        int count = lattices_find(&search->map, closely, lattices);
        for (int i = 0; i < count && i < FIRST_TRIED; i++)
            theme_search_try(&search->themes, &lattices[i]);
        if (find_is_flawless(&search->themes.best))
            return;
        if (closely)
            try_promising(search, lattices, count);
    }
    if (find_exists(&search->best))
        theme_search_try_grid(&search->themes, &search->best.edges);
}

static Match *read_with_theme(const Image *image, Find *find)
{
    Match *matches = find_exists(find) ? board_read_with_theme(image, find) : NULL;
    if (!matches)
        *find = (Find){0};
    return matches;
}

/* Where the board seems to go on, the theme may have lost its way, and gets a second try on the
 * grid that the networks find. */
static Match *settle_screenshot(Search *search, Find *find)
{
    Edges edges = find->edges;
    Match *matches = read_with_theme(search->map.image, find);
    bool is_settled = matches && find_is_flawless(find) && !find->breaks_rules && !find->open.cut &&
                      !find->open.unseen;
    if (is_settled || find_exists(&search->best) || edges_cells(&edges) == 0)
        return matches;
    survey(search, &edges, 1);
    if (edges_cells(&search->best.edges) <= edges_cells(&edges) || search->best.breaks_rules ||
        find_unreadable(&search->best) > 0)
        return matches;
    free(matches);
    search->themes.best = (Find){0};
    theme_search_try_grid(&search->themes, &search->best.edges);
    *find = search->themes.best;
    return read_with_theme(search->map.image, find);
}

bool search_board(const SearchSettings *settings, const Image *image, Find *find, Match **matches)
{
    enum { LEAST_BUDGET = 6000, PIXELS_FOR_A_SITE = 1000 };
    Search search = {settings,
                     .themes = {settings->skins, image, settings->interrupt, settings->doubt},
                     .budget = LEAST_BUDGET + image->width * image->height / PIXELS_FOR_A_SITE};
    if (edge_map_make(&search.map, image))
        search_lattices(&search);
    *find = search.themes.best;
    *matches = settings->is_screenshot ? settle_screenshot(&search, find) : NULL;
    edge_map_free(&search.map);

    bool networks_win = find_beats(&search.best, find);
    free(networks_win ? *matches : search.matches);
    *matches = networks_win ? search.matches : *matches;
    *find = networks_win ? search.best : *find;
    return !search.themes.interrupted;
}
