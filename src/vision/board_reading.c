/* The one place where the two sources of evidence meet the rules. */
#include "vision/board_reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "vision/grid/find.h"
#include "vision/rules.h"

/* As a theme's strain: the networks win only where they read clearly more. */
static const float network_strain = 0.55F;

static int site_of(const Sites *sites, Rect cells, int cell)
{
    return (cells.y + cell / cells.width) * sites->edges.count[ACROSS] + cells.x +
           cell % cells.width;
}

/* Judges a grid with the sites round it, and says which of them are its cells. */
static bool judge_in_place(const Edges *edges, const Image *image, Sites *sites, Rect *cells)
{
    *sites = (Sites){.edges = *edges};
    *cells = grid_add_margin(&sites->edges, image);
    return sites_describe(sites, image) && sites_judge(sites);
}

static Likelihoods *likelihoods_of_sites(const Sites *sites, Rect cells)
{
    Likelihoods *all = calloc((size_t)cells.width * cells.height, sizeof *all);
    int *first_of_look = calloc(edges_cells(&sites->edges), sizeof(int));
    for (int cell = 0; all && cell < cells.width * cells.height; cell++) {
        int site = site_of(sites, cells, cell), alone = 0;
        int *first = first_of_look ? &first_of_look[sites->looks[site]] : &alone;
        *first = *first ? *first : cell + 1;
        all[cell].look = *first - 1;
        memcpy(all[cell].of, sites->beliefs[site].tiles, sizeof all->of);
    }
    free(first_of_look);
    return all;
}

static int count_beside(const Position *board, int cell, Cell kind)
{
    int around[MAX_NEIGHBOURS], count = 0;
    for (int n = position_neighbours(board, cell, around); n-- > 0;)
        count += board->cells[around[n]] == kind;
    return count;
}

/* A blot can make a covered cell look like a 0, and one digit like another. So a look with no twin
 * is not believed beside an unknown cell, nor as a 0 that has failed to open a neighbour. */
static void doubt_lone_looks(const Position *board, const Likelihoods *cells, Match *matches)
{
    enum { TWINS_OF_A_ZERO = 3 };
    int *twins = calloc(position_size(board), sizeof *twins);
    for (int cell = 0; twins && cell < position_size(board); cell++)
        twins[cells[cell].look]++;
    for (int cell = 0; twins && cell < position_size(board); cell++) {
        int alike = twins[cells[cell].look];
        bool is_odd_zero = matches[cell].tile == 0 && alike < TWINS_OF_A_ZERO &&
                           count_beside(board, cell, CELL_COVERED) > 0;
        bool is_near_blot = matches[cell].tile < TILE_OPEN_UNKNOWN && alike == 1 &&
                            count_beside(board, cell, CELL_UNKNOWN) > 0;
        if (is_odd_zero || is_near_blot)
            matches[cell] = (Match){.tile = TILE_UNREADABLE};
    }
    free(twins);
}

/* Frees the likelihoods. */
static Match *apply_rules(Likelihoods *likelihoods, bool is_screenshot, Find *find)
{
    Match *matches = likelihoods ? calloc(edges_cells(&find->edges), sizeof *matches) : NULL;
    Position board;
    if (matches && position_init(&board, find->edges.count[ACROSS], find->edges.count[DOWN],
                                 MINES_UNKNOWN, NULL)) {
        unsigned open = board.cut = find->open.cut | (is_screenshot ? find->open.unseen : 0);
        find->breaks_rules = !rules_read(&board, likelihoods, matches);
        find->open.cut |= board.cut & ~open;
        if (is_screenshot && !find->skin)
            doubt_lone_looks(&board, likelihoods, matches);
        find_take_stock(find, matches);
        position_free(&board);
    }
    free(likelihoods);
    return matches;
}

/* Stripes and lines of print repeat from row to row, and mines do not. And where many numbers never
 * touch along an axis, the lattice has more lines than the board. */
static bool numbers_lie_as_in_a_game(const Find *find, const Match *matches, int numbers)
{
    enum { MANY = 12 };
    int width = find->edges.count[ACROSS];
    bool rows_differ = false, touch[AXES] = {false};
    for (int cell = width; cell < edges_cells(&find->edges); cell++) {
        bool is_open = matches[cell].tile < TILE_OPEN_UNKNOWN;
        rows_differ |= matches[cell].tile != matches[cell - width].tile;
        touch[DOWN] |= is_open && matches[cell - width].tile < TILE_OPEN_UNKNOWN;
        touch[ACROSS] |= is_open && cell % width > 0 && matches[cell - 1].tile < TILE_OPEN_UNKNOWN;
    }
    return rows_differ && (numbers < MANY || (touch[ACROSS] && touch[DOWN]));
}

/* Numbers need something covered beside them, and a board with none must be fresh all over. */
static bool is_a_board(const Find *find, const Match *matches)
{
    enum { SMALL_SIDE = 5 };
    int cells = edges_cells(&find->edges), covered = 0, numbers = 0;
    for (int cell = 0; cell < cells; cell++) {
        covered += matches[cell].tile >= TILE_COVERED && matches[cell].tile != TILE_UNREADABLE;
        numbers += matches[cell].tile > 0 && matches[cell].tile < TILE_OPEN_UNKNOWN;
    }
    if (numbers == 0)
        return min_int(find->edges.count[ACROSS], find->edges.count[DOWN]) >= SMALL_SIDE &&
               10 * covered >= 9 * cells;
    /* A look that leaves much in doubt has not been understood, and the rest is no surer. */
    bool is_understood = find_unreadable(find) <= max_int(find->marked, cells / 8);
    /* Many a small puzzle has a few digits that mines could explain. */
    if (cells < SMALL_SIDE * SMALL_SIDE)
        is_understood = find_unreadable(find) == 0 && 4 * numbers > cells;
    return covered > 0 && is_understood && numbers_lie_as_in_a_game(find, matches, numbers);
}

/* The cells of a fresh board are all alike, or two kinds lie in a chequer. On a lattice of a wrong
 * pitch they are not. */
static bool is_a_tiling(const Sites *sites, Rect cells)
{
    const float noise = 0.3F, share_of_contrast = 0.7F;
    float excess = 0;
    for (int cell = 0; cell < cells.width * (cells.height - 1); cell++) {
        if (cell % cells.width == cells.width - 1)
            continue;
        const Sighting *own = &sites->sightings[site_of(sites, cells, cell)];
        const Sighting *next = &sites->sightings[site_of(sites, cells, cell + cells.width + 1)];
        excess += thumbnail_distance(own->thumbnail, next->thumbnail) - noise -
                  share_of_contrast * sighting_contrast(own);
    }
    return excess < 0;
}

static Match *read_extent(const Sites *sites, const Extent *extent, const LookMemory *memory,
                          const Image *image, bool is_screenshot, Find *find)
{
    const float doubt = 0.003F; /* of a look that earlier frames have settled */
    if (rect_is_empty(extent->cells))
        return NULL;
    *find = (Find){edges_of_part(&sites->edges, extent->cells), .open = extent->open,
                   .strain = network_strain};
    Likelihoods *cells = likelihoods_of_sites(sites, extent->cells);
    for (int cell = 0; cells && cell < edges_cells(&find->edges); cell++) {
        Tile known = look_memory_recall(memory, image, edges_cell(&find->edges, cell));
        for (Tile tile = 0; known != TILE_UNREADABLE && tile <= TILE_UNREADABLE; tile++)
            cells[cell].of[tile] = doubt * cells[cell].of[tile] + (tile == known) * (1 - doubt);
    }
    Match *matches = apply_rules(cells, is_screenshot, find);
    if (matches && is_a_board(find, matches) &&
        (find->marked > 0 || is_a_tiling(sites, extent->cells)))
        return matches;
    free(matches);
    return NULL;
}

/* Leaves out the outer lines in which no cell was read, since they may be no cells. */
static Extent extent_of_readable(const Extent *extent, const Match *matches)
{
    Rect cells = extent->cells, read = {0};
    for (int cell = 0; cell < cells.width * cells.height; cell++)
        if (matches[cell].tile != TILE_UNREADABLE)
            read = rect_union(read, (Rect){cell % cells.width, cell / cells.width, 1, 1});
    Extent inner = {rect_moved(read, cells.x, cells.y), extent->open};
    inner.open.cut |= (read.x > 0) << SIDE_LEFT | (read.y > 0) << SIDE_ABOVE |
                      (read.x + read.width < cells.width) << SIDE_RIGHT |
                      (read.y + read.height < cells.height) << SIDE_BELOW;
    return inner;
}

Match *board_read_sites(const Sites *sites, const Extent *extent, const LookMemory *memory,
                        const Image *image, bool is_screenshot, Find *find)
{
    Match *matches = read_extent(sites, extent, memory, image, is_screenshot, find);
    Extent inner = matches && is_screenshot ? extent_of_readable(extent, matches) : *extent;
    if (rect_equal(inner.cells, extent->cells))
        return matches;
    free(matches);
    return read_extent(sites, &inner, memory, image, true, find);
}

Match *board_read_again(const LookMemory *memory, const Image *image, Find *find)
{
    Sites sites;
    Rect cells;
    Find fresh = {0};
    Match *matches = NULL;
    if (judge_in_place(&find->edges, image, &sites, &cells)) {
        Extent extent = extent_of_board(&sites, image);
        if (rect_equal(extent.cells, cells))
            matches = board_read_sites(&sites, &extent, memory, image, false, &fresh);
    }
    sites_free(&sites);
    if (matches && !fresh.breaks_rules) {
        *find = fresh;
        return matches;
    }
    free(matches);
    return NULL;
}

static Tile likeliest_tile(const Likelihoods *cell)
{
    Tile best = 0;
    for (Tile tile = 1; tile <= TILE_UNREADABLE; tile++)
        best = cell->of[tile] > cell->of[best] ? tile : best;
    return best;
}

/* The networks are believed where the theme fails only if they agree with it elsewhere. */
static bool networks_agree(const Likelihoods *cells, const Match *matches, const Find *find)
{
    enum { ONE_IN = 30 };
    int disputed = 0;
    for (int cell = 0; cell < edges_cells(&find->edges); cell++)
        disputed += matches[cell].tile != TILE_UNREADABLE &&
                    cell_of_tile(likeliest_tile(&cells[cell])) != cell_of_tile(matches[cell].tile);
    return ONE_IN * disputed < find->readable;
}

static void take_templates(Likelihoods *cells, const Match *matches, const Find *find, bool all)
{
    /* Together below the cost of a conflict, so that no cell is too sure to be dropped. */
    const float least_cost = 4, cost_of_confidence = 4;
    for (int cell = 0; cell < edges_cells(&find->edges); cell++) {
        if (matches[cells[cell].look].tile != TILE_UNREADABLE)
            cells[cell].look = cell;
        if (!all && matches[cell].tile == TILE_UNREADABLE)
            continue;
        cells[cell] = (Likelihoods){.look = cell};
        cells[cell].of[TILE_UNREADABLE] =
            expf(-least_cost - cost_of_confidence * matches[cell].confidence);
        cells[cell].of[matches[cell].tile] = 1;
    }
}

/* A cell that the theme read keeps its own confidence. */
static void merge_matches(Match *matches, const Match *ruled, int count)
{
    for (int cell = 0; cell < count; cell++)
        if (ruled[cell].tile != matches[cell].tile)
            matches[cell] = ruled[cell];
}

Match *board_read_with_theme(const Image *image, Find *find)
{
    enum { LARGEST_JUDGED = 20000 };
    int count = edges_cells(&find->edges);
    Sites sites = {0};
    Rect place;
    bool lost = false,
         is_judged = count < LARGEST_JUDGED && judge_in_place(&find->edges, image, &sites, &place);
    find->open =
        is_judged ? extent_open_sides(&sites, place, image) : (OpenSides){.unseen = ALL_SIDES};
    Likelihoods *cells =
        is_judged ? likelihoods_of_sites(&sites, place) : calloc(count, sizeof *cells);
    Match *matches = cells ? calloc(count, sizeof *matches) : NULL;
    sites_free(&sites);
    if (!matches) {
        free(cells);
        return NULL;
    }
    find_match_cells(find, image, NULL, &lost, matches);
    bool agree = is_judged && networks_agree(cells, matches, find);
    /* A lax theme fits a part of many a table. */
    bool is_board = agree || lost || 4 * find_unreadable(find) < count;
    take_templates(cells, matches, find, !agree);
    Match *ruled = apply_rules(cells, true, find);
    if (ruled)
        merge_matches(matches, ruled, count);
    free(ruled);
    is_board &= agree || find->skin->theme.match != MATCH_COLOUR ||
                (!find->breaks_rules && 8 * find_unreadable(find) < count);
    if (ruled && is_board)
        return matches;
    free(matches);
    return NULL;
}
