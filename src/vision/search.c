/* The likeliest lattices of the whole picture are tried with the themes first, since that is quick
 * and mostly settles it. Otherwise every lattice gets a glance, and the promising ones are read by
 * both means. */
#include "vision/search.h"

#include <stdlib.h>

#include "vision/board_reading.h"
#include "vision/grid/find.h"

enum { FIRST_TRIED = 4, MOST_SURVEYS = 8, MOST_GLANCES = 24, MOST_LONG_SHOTS = 2 };

typedef struct {
    const SearchSettings *settings;
    EdgeMap map;
    ThemeSearch themes;
    int budget; /* sites */
    Find best;  /* of the networks */
    Match *matches;
    float appeal;                    /* of its lattice: the promise times the weight */
    Lattice themed[3 * FIRST_TRIED]; /* those on which the themes were tried */
    int themed_count;
} Search;

static void try_themes(Search *search, const Lattice *lattice)
{
    for (int i = 0; i < search->themed_count; i++)
        if (lattices_agree(lattice, &search->themed[i]) &&
            rect_equal(rect_union(lattice->extent, search->themed[i].extent), lattice->extent))
            return;
    if (search->themed_count < COUNT_OF(search->themed))
        search->themed[search->themed_count++] = *lattice;
    theme_search_try(&search->themes, lattice);
}

/* Returns whether it found the best board so far. */
static bool survey(Search *search, const Edges *edges)
{
    const SearchSettings *settings = search->settings;
    Sites sites;
    Find find;
    Extent extent = grid_survey(edges, &search->map, &search->budget, &sites);
    Match *matches = board_read_sites(&sites, &extent, settings->memory, search->map.image,
                                      settings->is_screenshot, &find);

    sites_free(&sites);
    if (!matches || !find_beats(&find, &search->best)) {
        free(matches);
        return false;
    }
    free(search->matches);
    search->matches = matches;
    search->best = find;
    return true;
}

static bool is_well_read(const Find *find)
{
    return find_exists(find) && !find->breaks_rules && find->marked > 0 &&
           8 * find_unreadable(find) < find->readable;
}

/* Whether a board is well read already, and the lattice lies on it or has far less appeal. */
static bool is_needless(const Search *search, const Lattice *lattice, float promise)
{
    const float far_less = 0.4F;
    Rect extent = lattice->extent;
    return is_well_read(&search->best) &&
           (promise * lattice->weight < far_less * search->appeal ||
            box_holds_middle_of(edges_bounds(&search->best.edges),
                                (Box){extent.x, extent.y, extent.width, extent.height}));
}

/* The lattices come by weight, and each is placed only once it could be the best. */
typedef struct {
    const Lattice *lattices;
    Placement *placements;
    int count, placed, glances;
    Rect ruled_out;
    float ruled_out_below; /* an appeal */
} Queue;

/* Where the networks have found plain cells and no game, as in a Sudoku, a lattice of far less
 * appeal could find one only by chance. */
static void rule_out_weaker(Queue *queue, int judged)
{
    const float plain = 0.6F, far_less = 0.5F;
    const Lattice *own = &queue->lattices[judged];
    if (queue->placements[judged].promise < plain || queue->ruled_out_below > 0)
        return;
    queue->ruled_out = own->extent;
    queue->ruled_out_below = far_less * own->weight * queue->placements[judged].promise;
}

static bool is_ruled_out(const Queue *queue, const Lattice *lattice, float promise)
{
    Rect extent = lattice->extent;
    return promise * lattice->weight < queue->ruled_out_below &&
           rect_holds(queue->ruled_out, extent.x + extent.width / 2, extent.y + extent.height / 2);
}

/* -1 when none is left. */
static int most_appealing(Search *search, Queue *queue)
{
    int best = -1;
    float most = 0;
    for (int i = 0; i < queue->count && queue->lattices[i].weight > most &&
                    !theme_search_is_interrupted(&search->themes);
         i++) {
        const Lattice *lattice = &queue->lattices[i];
        if (i == queue->placed && !is_needless(search, lattice, 1) &&
            !is_ruled_out(queue, lattice, 1) && queue->glances++ < MOST_GLANCES)
            queue->placements[i] = grid_place(lattice, &search->map);
        queue->placed = max_int(queue->placed, i + 1);
        float promise = queue->placements[i].promise;
        if (promise > LEAST_PROMISE && promise * lattice->weight > most &&
            !is_needless(search, lattice, promise) && !is_ruled_out(queue, lattice, promise)) {
            most = promise * lattice->weight;
            best = i;
        }
    }
    return best;
}

static void try_promising(Search *search, const Lattice *lattices, int count)
{
    Queue queue = {lattices, calloc(count + 1, sizeof(Placement)), .count = count};

    const float long_shot = 0.3F; /* a promise: that of a sparse board, but mostly of print */
    for (int surveys = 0, long_shots = 0, next;
         queue.placements && surveys < MOST_SURVEYS && long_shots < MOST_LONG_SHOTS &&
         (next = most_appealing(search, &queue)) >= 0;
         surveys++) {
        Placement *placement = &queue.placements[next];
        long_shots += placement->promise < long_shot;
        if (surveys < FIRST_TRIED)
            try_themes(search, &lattices[next]);
        if (find_is_flawless(&search->themes.best))
            break;
        if (!search->settings->themes_only && survey(search, &placement->edges))
            search->appeal = placement->promise * lattices[next].weight;
        else if (!search->settings->themes_only)
            rule_out_weaker(&queue, next);
        placement->promise = 0;
    }
    free(queue.placements);
}

static void search_lattices(Search *search)
{
    Lattice lattices[MOST_LATTICES];
    const Find *themed = &search->themes.best;
    int count = lattices_find(&search->map, false, lattices);
    for (int i = 0; i < count && i < FIRST_TRIED && !find_is_flawless(themed); i++)
        if (i == 0 || grid_place(&lattices[i], &search->map).promise > LEAST_PROMISE)
            try_themes(search, &lattices[i]);
    if (find_is_flawless(themed))
        return;
    count = lattices_find(&search->map, true, lattices);
    try_promising(search, lattices, count);
    /* A theme may know cells that the glyph network does not take for any. */
    for (int i = 0; i < count && i < FIRST_TRIED && !is_well_read(&search->best); i++)
        try_themes(search, &lattices[i]);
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
    survey(search, &edges);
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
    Search search = {
        settings, .themes = {settings->skins, image, settings->interrupt, .doubt = settings->doubt},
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
