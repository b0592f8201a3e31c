/* Games differ: most show their mines after a loss, some only the fatal one, a few everything. */
#include "review/aftermath.h"

#include <string.h>

#include "explain/neighbours.h"
#include "solver/solver.h"

Sight aftermath_sight(const Reading *reading)
{
    int size = position_size(&reading->position);
    return reading->sight == SIGHT_LOST && !reading->profile &&
                   !memchr(reading->tiles, TILE_EXPLODED, size) &&
                   !memchr(reading->tiles, TILE_WRONG_FLAG, size) &&
                   !memchr(reading->tiles, TILE_COVERED, size)
               ? SIGHT_WON
               : reading->sight;
}

Cell aftermath_cell(const Reading *reading, int cell)
{
    Tile tile = reading->tiles[cell];
    if (tile_means_loss(tile))
        return tile == TILE_WRONG_FLAG ? CELL_FLAGGED : CELL_COVERED;
    return tile == TILE_UNREADABLE ? CELL_UNKNOWN : reading->position.cells[cell];
}

int aftermath_exploded(const uint8_t *tiles, int count)
{
    int first[2] = {NO_CELL, NO_CELL}, found[2] = {0, 0};
    for (int cell = count; cell-- > 0;)
        if (tiles[cell] == TILE_MINE || tiles[cell] == TILE_EXPLODED) {
            first[tiles[cell] == TILE_EXPLODED] = cell;
            found[tiles[cell] == TILE_EXPLODED]++;
        }
    if (found[true] == 0)
        return found[false] == 1 ? first[false] : NO_CELL;
    /* A chord can set off several. */
    return found[true] == 1 || (found[true] < MAX_NEIGHBOURS && found[false] > 0) ? first[true]
                                                                                  : NO_CELL;
}

bool aftermath_uncovers_all(const Reading *reading)
{
    int wrong_flags = 0, mines = 0;
    for (int cell = 0; cell < position_size(&reading->position); cell++) {
        Tile tile = reading->tiles[cell];
        if (tile == TILE_COVERED || tile == TILE_QUESTION)
            return false;
        wrong_flags += tile == TILE_WRONG_FLAG;
        mines += tile == TILE_MINE;
    }
    /* A game can truly be lost with its last safe cells under flags. */
    return mines > wrong_flags * MAX_NEIGHBOURS;
}

static bool layout_fits(const Position *position, const bool *mined)
{
    int mines = 0, around[MAX_NEIGHBOURS];
    for (int cell = 0; cell < position_size(position); cell++) {
        mines += mined[cell];
        if (!cell_is_number(position->cells[cell]))
            continue;
        int need = position->cells[cell];
        for (int i = position_neighbours(position, cell, around); i-- > 0;)
            need -= mined[around[i]];
        if (need != 0 || mined[cell])
            return false;
    }
    return position->mines == MINES_UNKNOWN || mines == position->mines;
}

bool aftermath_shows_layout(const Position *position, const uint8_t *tiles, bool won, bool *mined)
{
    int shown = 0;
    for (int cell = 0; cell < position_size(position); cell++) {
        shown += tiles[cell] == TILE_MINE || tiles[cell] == TILE_EXPLODED;
        mined[cell] = won ? cell_is_covered(position->cells[cell])
                          : tiles[cell] == TILE_MINE || tiles[cell] == TILE_EXPLODED ||
                                tiles[cell] == TILE_FLAG;
    }
    return (won || shown > 1) && !position_is_partial(position) && layout_fits(position, mined);
}

/* Supposes each cell of the frontier safe, unless that leaves no room for the fatal mine. */
static const Analysis *settle_frontier(Solver *solver, Position *supposed, int exploded,
                                       bool *unique, Error *error)
{
    const Analysis *analysis = solver_analyse(solver, supposed, error);
    *unique = true;
    for (int cell = 0; analysis && cell < position_size(supposed); cell++) {
        if (analysis->verdicts[cell] != VERDICT_UNCERTAIN || cell == exploded)
            continue;
        *unique = false;
        if (!cell_on_frontier(supposed, cell))
            continue;
        supposed->cells[cell] = CELL_OPEN_UNKNOWN;
        analysis = solver_analyse(solver, supposed, NULL);
        if (!analysis || (exploded != NO_CELL && analysis->verdicts[exploded] == VERDICT_SAFE)) {
            supposed->cells[cell] = CELL_COVERED;
            analysis = solver_analyse(solver, supposed, error);
        }
    }
    return analysis;
}

static void lay_mines(const Position *supposed, const Analysis *analysis, int exploded, bool *mined)
{
    int left = supposed->mines;
    for (int cell = 0; cell < position_size(supposed); cell++) {
        Verdict verdict = analysis->verdicts[cell];
        mined[cell] = cell == exploded || verdict == VERDICT_MINED ||
                      (verdict == VERDICT_UNCERTAIN && cell_on_frontier(supposed, cell));
        left -= mined[cell];
    }
    for (int cell = 0; left > 0 && cell < position_size(supposed); cell++)
        if (analysis->verdicts[cell] == VERDICT_UNCERTAIN && !mined[cell]) {
            mined[cell] = true;
            left--;
        }
}

bool aftermath_infer_layout(const Position *position, int exploded, bool *mined, bool *unique,
                            Error *error)
{
    Position supposed = {0};
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST, .brisk = true}, error);
    const Analysis *analysis = solver && position_copy(&supposed, position, error)
                                   ? settle_frontier(solver, &supposed, exploded, unique, error)
                                   : NULL;
    if (analysis)
        lay_mines(&supposed, analysis, exploded, mined);
    solver_free(solver);
    position_free(&supposed);
    return analysis && (layout_fits(position, mined) ||
                        FAIL(error, "no layout of mines fits what was seen of the game"));
}
