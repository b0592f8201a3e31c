/* Lists the ways to satisfy the numbers near a cell, and looks for a set of cells that shows every
 * other cell the same count in all of them. Leaving out far numbers only adds ways, so it can hide
 * such a set but never make one up. */
#include "explain/forced_guess.h"

#include "base/util.h"
#include "explain/neighbours.h"

enum { MAX_EQUATIONS = 96, MAX_WAYS = 2048, MAX_VISITS = 50 * 1000, FIRST_LIMIT = 8 };

typedef uint32_t CellMask; /* a bit for each cell of the vicinity */

typedef struct {
    const Position *position;
    const uint8_t *verdicts;
    int cells[MAX_SEALED_CELLS], cell_count;
    struct {
        int number;
        CellMask cells;
        int mines;
    } equations[MAX_EQUATIONS + 1];
    int equation_count;
    CellMask ways[MAX_WAYS];
    int way_count, visits;
} Vicinity;

static int index_in(const Vicinity *vicinity, int cell)
{
    for (int i = 0; i < vicinity->cell_count; i++)
        if (vicinity->cells[i] == cell)
            return i;
    return NO_CELL;
}

static CellMask first_cells(int count)
{
    return (CellMask)((UINT64_C(1) << count) - 1);
}

static CellMask mask_around(const Vicinity *vicinity, int cell)
{
    CellMask mask = 0;
    int around[MAX_NEIGHBOURS];
    for (int i = position_neighbours(vicinity->position, cell, around); i-- > 0;) {
        int index = index_in(vicinity, around[i]);
        mask |= index == NO_CELL ? 0 : 1U << index;
    }
    return mask;
}

/* With its uncertain cells, unless those would take the vicinity past the limit. */
static void add_number(Vicinity *vicinity, int number, int limit)
{
    for (int i = 0; i < vicinity->equation_count; i++)
        if (vicinity->equations[i].number == number)
            return;
    int covered[MAX_NEIGHBOURS], fresh = 0, mines = vicinity->position->cells[number];
    for (int i = 0, count = covered_neighbours(vicinity->position, number, covered); i < count;
         i++) {
        mines -= vicinity->verdicts[covered[i]] == VERDICT_MINED;
        if (vicinity->verdicts[covered[i]] == VERDICT_UNCERTAIN &&
            index_in(vicinity, covered[i]) < 0)
            covered[fresh++] = covered[i];
    }
    if (vicinity->cell_count + fresh > limit || vicinity->equation_count == MAX_EQUATIONS ||
        position_is_beside_cut(vicinity->position, number))
        return;
    for (int i = 0; i < fresh; i++)
        vicinity->cells[vicinity->cell_count++] = covered[i];
    vicinity->equations[vicinity->equation_count].number = number;
    vicinity->equations[vicinity->equation_count].cells = mask_around(vicinity, number);
    vicinity->equations[vicinity->equation_count++].mines = mines;
}

static void add_linked_numbers(Vicinity *vicinity, int limit)
{
    int numbers[MAX_NEIGHBOURS];
    for (int next = 0; next < vicinity->cell_count; next++)
        for (int i = number_neighbours(vicinity->position, vicinity->cells[next], numbers);
             i-- > 0;)
            add_number(vicinity, numbers[i], limit);
}

/* Takes in every uncertain cell and the mine count, if those fit. */
static bool add_whole_board(Vicinity *vicinity)
{
    int mines = vicinity->position->mines;
    if (mines == MINES_UNKNOWN || position_is_partial(vicinity->position))
        return false;
    for (int cell = 0; cell < position_size(vicinity->position); cell++) {
        mines -= vicinity->verdicts[cell] == VERDICT_MINED;
        if (vicinity->verdicts[cell] != VERDICT_UNCERTAIN || index_in(vicinity, cell) != NO_CELL)
            continue;
        if (vicinity->cell_count == MAX_SEALED_CELLS)
            return false;
        vicinity->cells[vicinity->cell_count++] = cell;
    }
    add_linked_numbers(vicinity, MAX_SEALED_CELLS);
    vicinity->equations[vicinity->equation_count].cells = first_cells(vicinity->cell_count);
    vicinity->equations[vicinity->equation_count++].mines = mines;
    return true;
}

/* False when the ways are too many. */
static bool list_ways(Vicinity *vicinity, int decided, CellMask mines)
{
    if (decided == 0)
        vicinity->way_count = vicinity->visits = 0;
    for (int i = 0; i < vicinity->equation_count; i++) {
        CellMask cells = vicinity->equations[i].cells;
        int need = vicinity->equations[i].mines - __builtin_popcount(mines & cells);
        if (need < 0 || need > __builtin_popcount(cells & ~first_cells(decided)))
            return true;
    }
    if (++vicinity->visits > MAX_VISITS || vicinity->way_count == MAX_WAYS)
        return false;
    if (decided < vicinity->cell_count)
        return list_ways(vicinity, decided + 1, mines) &&
               list_ways(vicinity, decided + 1, mines | 1U << decided);
    vicinity->ways[vicinity->way_count++] = mines;
    return true;
}

static bool holds_a_fixed_count(const Vicinity *vicinity, CellMask cells)
{
    for (int i = 1; i < vicinity->way_count; i++)
        if (__builtin_popcount(vicinity->ways[i] & cells) !=
            __builtin_popcount(vicinity->ways[0] & cells))
            return false;
    return true;
}

static bool is_sealed(const Vicinity *vicinity, CellMask set)
{
    int around[MAX_NEIGHBOURS];
    for (CellMask left = set; left; left &= left - 1) {
        int cell = vicinity->cells[__builtin_ctz(left)];
        if (position_is_beside_cut(vicinity->position, cell) ||
            vicinity->position->cells[cell] == CELL_UNKNOWN)
            return false;
        for (int i = position_neighbours(vicinity->position, cell, around); i-- > 0;) {
            int index = index_in(vicinity, around[i]);
            bool looks_on = vicinity->verdicts[around[i]] != VERDICT_MINED &&
                            (index == NO_CELL || !(set >> index & 1));
            if (looks_on && !holds_a_fixed_count(vicinity, set & mask_around(vicinity, around[i])))
                return false;
        }
    }
    return holds_a_fixed_count(vicinity, set);
}

/* The cells that the vicinity's first decides, whichever it is, and that differ with it. */
static CellMask tied_to_first(const Vicinity *vicinity)
{
    CellMask tied = first_cells(vicinity->cell_count);
    for (int i = 1; i < vicinity->way_count; i++) {
        CellMask change = vicinity->ways[i] ^ vicinity->ways[0];
        tied &= change & 1 ? change : ~change;
    }
    return tied;
}

static bool take_if_sealed(const Vicinity *vicinity, CellMask set, bool fifty_fifty,
                           SealedCells *sealed)
{
    if (vicinity->way_count < 2 || !is_sealed(vicinity, set))
        return false;
    *sealed = (SealedCells){.fifty_fifty = fifty_fifty};
    for (; set; set &= set - 1)
        sealed->cells[sealed->count++] = vicinity->cells[__builtin_ctz(set)];
    return true;
}

SealedCells sealed_cells_at(const Position *position, const Analysis *analysis, int cell)
{
    SealedCells sealed = {0};
    Vicinity vicinity = {position, analysis->verdicts, {cell}, .cell_count = 1};
    for (int limit = FIRST_LIMIT; limit <= MAX_SEALED_CELLS; limit *= 2) {
        add_linked_numbers(&vicinity, limit);
        if (list_ways(&vicinity, 0, 0) &&
            (take_if_sealed(&vicinity, tied_to_first(&vicinity), true, &sealed) ||
             take_if_sealed(&vicinity, first_cells(vicinity.cell_count), false, &sealed)))
            return sealed;
    }
    CellMask linked = first_cells(vicinity.cell_count);
    if (add_whole_board(&vicinity) && list_ways(&vicinity, 0, 0) &&
        !take_if_sealed(&vicinity, tied_to_first(&vicinity), true, &sealed))
        take_if_sealed(&vicinity, linked, false, &sealed);
    return sealed;
}

bool cell_has_twin(const Position *position, const Analysis *analysis, int cell)
{
    Vicinity vicinity = {position,        analysis->verdicts, {cell},
                         .cell_count = 1, .ways = {1},        .way_count = 2};
    add_linked_numbers(&vicinity, MAX_SEALED_CELLS);
    for (int i = 0; i < vicinity.equation_count; i++) {
        CellMask cells = vicinity.equations[i].cells;
        for (int twin = 1;
             cells & 1 && vicinity.equations[i].mines == 1 && twin < vicinity.cell_count; twin++) {
            vicinity.ways[1] = 1U << twin;
            if (cells >> twin & 1 && is_sealed(&vicinity, 1 | 1U << twin))
                return true;
        }
    }
    return false;
}
