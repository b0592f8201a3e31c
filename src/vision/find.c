/* How much of a board each find reads. */
#include "vision/find.h"

#include "vision/cell/cell_match.h"

/* Two grids on one board are compared by what they read of it, lest half the pitch should win. A
 * glyph says more than a blank cell, which any wall can pass for. */
static float merit(const Find *find, const Find *other)
{
    Box bounds = edges_bounds(&find->edges), others = edges_bounds(&other->edges);
    bool share_board = box_holds_middle_of(bounds, others) || box_holds_middle_of(others, bounds);
    float cell = share_board ? bounds.width * bounds.height / edges_cells(&find->edges) : 1;
    return cell * (find->readable + find->marked - find_unreadable(find) / 2.0F) *
           (3 - find->strain);
}

/* Only a theme can tell a fresh board from any other tiling. */
static bool is_blank(const Find *find)
{
    return !find->skin && find->marked == 0;
}

bool find_beats(const Find *find, const Find *other)
{
    if (!find_exists(find) || !find_exists(other))
        return find_exists(find);
    if (find->breaks_rules != other->breaks_rules)
        return other->breaks_rules;
    if (is_blank(find) != is_blank(other))
        return is_blank(other);
    /* Two cells together make a tiling too. */
    if (is_blank(find))
        return find->readable > other->readable;
    return merit(find, other) > merit(other, find);
}

void find_match_cells(Find *find, const Image *image, bool *stale, bool *lost, Match *matches)
{
    for (int pass = 0; pass < 2; pass++) {
        bool shows_loss = false;
        for (int cell = 0; cell < edges_cells(&find->edges); cell++) {
            if (!stale || stale[cell] || pass > 0)
                matches[cell] =
                    cell_match(&find->skin->tiles, image, edges_cell(&find->edges, cell), *lost);
            if (stale)
                stale[cell] = false;
            shows_loss |= tile_means_loss(matches[cell].tile);
        }
        if (shows_loss == *lost || pass > 0)
            break;
        *lost = shows_loss;
    }
    find_take_stock(find, matches);
}

void find_take_stock(Find *find, const Match *matches)
{
    find->readable = find->marked = find->zeros = 0;
    for (int cell = 0; cell < edges_cells(&find->edges); cell++) {
        find->readable += matches[cell].tile != TILE_UNREADABLE;
        find->marked += tile_has_glyph(matches[cell].tile);
        find->zeros += matches[cell].tile == 0;
    }
}
