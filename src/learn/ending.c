/* What the end of a game teaches. */
#include "learn/ending.h"

#include <stdlib.h>

#include "learn/imprint.h"

static const double EXPLOSION = 0.3; /* mines are revealed with shorter pauses than this */

static const float SAME_FIGURE = 0.93F;

/* Banners and dialogs appear in the middle. */
static int outermost(const Table *table, const int *cells, int count)
{
    int best = cells[0], farthest = -1;
    for (int i = 0; i < count; i++) {
        int x = 2 * (cells[i] % table->grid.columns) + 1 - table->grid.columns;
        int y = 2 * (cells[i] / table->grid.columns) + 1 - table->grid.rows;
        if (x * x + 4 * y * y > farthest) {
            farthest = x * x + 4 * y * y;
            best = cells[i];
        }
    }
    return best;
}

/* Whether an open cell shows what it did, though perhaps dimmed or in another frame. */
static bool still_shows(const Album *album, int before, int now)
{
    if (!album_is_strange(album, now))
        return true;
    Imprint was = imprint_of_swatch(&album->looks[before].swatch);
    Imprint is = imprint_of_swatch(&album->looks[now].swatch);
    return was.inked == is.inked &&
           (!was.inked || figure_likeness(&was.figure, &is.figure) > SAME_FIGURE);
}

/* Whether no banner hides the open cells beside this one. */
static bool is_in_view(const Table *table, const int *looks, int cell)
{
    Position shape = {.width = table->grid.columns, .height = table->grid.rows};
    int around[MAX_NEIGHBOURS], count = position_neighbours(&shape, cell, around);
    for (int i = 0; i < count; i++)
        if (table->album->meanings.of[looks[around[i]]] != MEANS_COVERED &&
            !still_shows(table->album, looks[around[i]], table->board.looks[around[i]]))
            return false;
    return true;
}

/* Some games draw every number anew when they are lost. */
static void name_restyled_numbers(Table *table, const int *looks)
{
    Album *album = table->album;
    for (int cell = 0; cell < table_size(table); cell++)
        if (album->meanings.of[looks[cell]] != MEANS_COVERED &&
            !still_shows(album, looks[cell], table->board.looks[cell]))
            return;
    for (int cell = 0; cell < table_size(table); cell++)
        if (album_tile(album, looks[cell]) < TILE_OPEN_UNKNOWN)
            album_name(album, table->board.looks[cell], album_tile(album, looks[cell]));
}

static void name_if_in_view(Table *table, const int *looks, int cell, Tile tile)
{
    if (is_in_view(table, looks, cell))
        album_name(table->album, table->board.looks[cell], tile);
}

static bool click_until_changed(Table *table, int cell, MouseButton button, Error *error)
{
    const int tries = 3;
    for (int i = 0; i < tries && table_tile(table, cell) == TILE_COVERED && !table->dialog_met; i++)
        if (!table_click(table, &cell, 1, button, error))
            return false;
    return true;
}

bool ending_show_mines(Table *table, const int *looks, const Plan *plan, Error *error)
{
    int safe = outermost(table, plan->safe, plan->safe_count);
    int mine = outermost(table, plan->mined, plan->mined_count);
    if (!click_until_changed(table, safe, BUTTON_RIGHT, error))
        return false;
    int flag = table->board.looks[safe];
    if ((table_tile(table, safe) == TILE_FLAG && !table_hover(table, safe, TILE_FLAG, error)) ||
        !click_until_changed(table, mine, BUTTON_LEFT, error) ||
        !table_rest(table, EXPLOSION, error))
        return false;
    if (table_tile(table, mine) <= TILE_OPEN_UNKNOWN)
        return FAIL(error, "a cell that the numbers proved a mine held none, so they are misread");
    for (int i = 0; i < plan->mined_count; i++)
        if (plan->mined[i] != mine)
            name_if_in_view(table, looks, plan->mined[i], TILE_MINE);
    name_if_in_view(table, looks, mine, TILE_EXPLODED);
    name_restyled_numbers(table, looks);
    /* Some games open every cell at the end, and show the number that was under the flag. */
    bool all_opened = true;
    for (int cell = 0; cell < table_size(table); cell++)
        all_opened &= table_tile(table, cell) != TILE_COVERED;
    if (table->board.looks[safe] != flag && !all_opened)
        name_if_in_view(table, looks, safe, TILE_WRONG_FLAG);
    return !tile_means_loss(table_tile(table, mine)) ||
           table_hover(table, mine, table_tile(table, mine), error);
}

static bool is_among(int cell, const int *cells, int count)
{
    for (int i = 0; i < count; i++)
        if (cells[i] == cell)
            return true;
    return false;
}

/* CELL_FLAGGED stands for a cell of which nothing can be told. */
static Cell final_cell(const Table *table, const Position *before, const Plan *plan, int cell)
{
    Tile tile = table_tile(table, cell);
    if (!cell_is_covered(before->cells[cell]))
        return before->cells[cell];
    if (tile < TILE_OPEN_UNKNOWN)
        return tile;
    if (tile == TILE_COVERED || tile == TILE_FLAG || is_among(cell, plan->mined, plan->mined_count))
        return CELL_COVERED;
    return is_among(cell, plan->safe, plan->safe_count) ? CELL_OPEN_UNKNOWN : CELL_FLAGGED;
}

/* On a cleared board each number equals the count of covered cells beside it. */
static bool is_cleared(const Position *position)
{
    for (int cell = 0; cell < position_size(position); cell++) {
        int around[MAX_NEIGHBOURS], count = position_neighbours(position, cell, around),
                                    covered = 0;
        for (int i = 0; i < count; i++)
            covered += cell_is_covered(position->cells[around[i]]);
        Cell seen = position->cells[cell];
        if (seen == CELL_FLAGGED ||
            (cell_is_number(seen) ? seen != covered : seen == CELL_COVERED && covered == count))
            return false;
    }
    return true;
}

int ending_count_mines(const Table *table, const Position *before, const Plan *plan)
{
    Position after = {0};
    if (!position_copy(&after, before, NULL))
        return MINES_UNKNOWN;
    for (int cell = 0; cell < position_size(&after); cell++)
        after.cells[cell] = final_cell(table, before, plan, cell);
    int mines = is_cleared(&after) ? position_count_covered(&after) : MINES_UNKNOWN;
    position_free(&after);
    return mines;
}
