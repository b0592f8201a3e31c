/* Costs are negative log likelihoods. Each look takes the tile of least cost, where every number
 * that is left with too many or too few mines adds to the cost. */
#include "vision/rules.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "solver/solver.h"

static const float conflict_cost = 9;
/* Of taking a side for cut where the board seems to end, as under another window. */
static const float cut_cost = 7;
/* By this much a tile must beat every other meaning, to be believed: about 12 to 1. */
static const float least_lead = 2.5F;
/* The work, in cells, that the trying of other tiles may take. */
enum { BUDGET = 4000000, TILES = TILE_UNREADABLE + 1 };

typedef struct {
    float cost[TILES];
    float lead; /* of the chosen tile over any that means something else */
    int members;
    Tile tile;
    bool is_suspect; /* a change to it would have ended a conflict nearly as well as the one made */
} Class;

typedef enum { UNDECIDED, NO_MINE, MINE } Fact;

typedef struct {
    Position *board;
    const Likelihoods *cells;
    Class *classes; /* one for each look, and then one for each cell that is parted from its look */
    int *class_of;
    uint8_t *facts, *is_waiting, *in_conflict;
    int *waiting;
    int work;
} Ruling;

Cell cell_of_tile(Tile tile)
{
    if (tile <= TILE_OPEN_UNKNOWN)
        return (Cell)tile;
    if (tile == TILE_UNREADABLE)
        return CELL_UNKNOWN;
    return tile == TILE_FLAG || tile == TILE_WRONG_FLAG ? CELL_FLAGGED : CELL_COVERED;
}

static int wake_numbers_beside(Ruling *ruling, int cell, int waiting)
{
    int around[MAX_NEIGHBOURS];
    for (int n = position_neighbours(ruling->board, cell, around); n-- > 0;)
        if (cell_is_number(ruling->board->cells[around[n]]) && !ruling->is_waiting[around[n]]) {
            ruling->is_waiting[around[n]] = true;
            ruling->waiting[waiting++] = around[n];
        }
    return waiting;
}

/* Draws what follows from one number, and returns how many numbers then wait. */
static int apply_number(Ruling *ruling, int cell, int waiting)
{
    int around[MAX_NEIGHBOURS], count = position_neighbours(ruling->board, cell, around);
    int wanted = ruling->board->cells[cell], room = 0;
    for (int n = 0; n < count; n++) {
        wanted -= ruling->facts[around[n]] == MINE;
        room += ruling->facts[around[n]] == UNDECIDED;
    }
    bool sees_all = !position_is_beside_cut(ruling->board, cell);
    ruling->in_conflict[cell] = wanted < 0 || (sees_all && wanted > room);
    for (int n = 0; n < count && (wanted == 0 || (sees_all && wanted == room)); n++)
        if (ruling->facts[around[n]] == UNDECIDED) {
            ruling->facts[around[n]] = wanted ? MINE : NO_MINE;
            waiting = wake_numbers_beside(ruling, around[n], waiting);
        }
    return waiting;
}

static int count_conflicts(Ruling *ruling)
{
    int size = position_size(ruling->board), waiting = 0, conflicts = 0;
    for (int cell = 0; cell < size; cell++) {
        Cell seen = ruling->board->cells[cell];
        Tile tile = ruling->classes[ruling->class_of[cell]].tile;
        bool shows_mine = seen == CELL_COVERED && (tile == TILE_MINE || tile == TILE_EXPLODED);
        ruling->facts[cell] = shows_mine ? MINE : cell_is_covered(seen) ? UNDECIDED : NO_MINE;
        ruling->in_conflict[cell] = false;
        ruling->is_waiting[cell] = cell_is_number(seen);
        ruling->waiting[waiting] = cell;
        waiting += cell_is_number(seen);
    }
    while (waiting > 0) {
        int cell = ruling->waiting[--waiting];
        ruling->is_waiting[cell] = false;
        waiting = apply_number(ruling, cell, waiting);
    }
    for (int cell = 0; cell < size; cell++)
        conflicts += ruling->in_conflict[cell];
    ruling->work += size;
    return conflicts;
}

static int conflicts_as_chosen(Ruling *ruling)
{
    for (int cell = 0; cell < position_size(ruling->board); cell++)
        ruling->board->cells[cell] = cell_of_tile(ruling->classes[ruling->class_of[cell]].tile);
    return count_conflicts(ruling);
}

static bool hides_a_mine_or_not(Tile tile)
{
    return tile >= TILE_COVERED && tile != TILE_UNREADABLE;
}

/* One cell that is taken for a mine ends the game, and a true loss shows plainly. */
static float prior_of(Tile tile)
{
    return tile_means_loss(tile) ? 0.2F : 1;
}

/* Alike cells are not independent witnesses, so their evidence grows only with the root of their
 * number. The solver makes no difference between the tiles of a cell that is not open, so the
 * likeliest of those stands for them all. */
static void weigh_class(Class *class)
{
    float covered = 0, sum = 0, odds[TILES];
    Tile likeliest = TILE_COVERED;
    for (Tile tile = 0; tile <= TILE_UNREADABLE; tile++) {
        sum += odds[tile] = expf(-class->cost[tile] / class->members);
        covered += hides_a_mine_or_not(tile) ? odds[tile] : 0;
        if (hides_a_mine_or_not(tile) &&
            prior_of(tile) * odds[tile] > prior_of(likeliest) * odds[likeliest])
            likeliest = tile;
    }
    class->tile = 0;
    for (Tile tile = 0; tile <= TILE_UNREADABLE; tile++) {
        float share = tile == likeliest ? covered : hides_a_mine_or_not(tile) ? 0 : odds[tile];
        class->cost[tile] = -logf(share / sum) * sqrtf(class->members);
        if (class->cost[tile] < class->cost[class->tile])
            class->tile = tile;
    }
}

static void pool_evidence(Ruling *ruling)
{
    const float least = 1e-6F;
    for (int cell = 0; cell < position_size(ruling->board); cell++) {
        ruling->class_of[cell] = ruling->cells[cell].look;
        Class *class = &ruling->classes[ruling->class_of[cell]];
        class->members++;
        for (Tile tile = 0; tile <= TILE_UNREADABLE; tile++)
            class->cost[tile] -= logf(ruling->cells[cell].of[tile] + least);
    }
    for (int look = 0; look < position_size(ruling->board); look++)
        if (ruling->classes[look].members)
            weigh_class(&ruling->classes[look]);
}

/* Sets the class's lead, which is negative if another tile would do better, and returns that tile.
 */
static Tile find_rival(Ruling *ruling, Class *class, int conflicts)
{
    Tile chosen = class->tile, rival = chosen;
    float most_gain = conflict_cost * min_int(conflicts, MAX_NEIGHBOURS * class->members);
    /* A whole look that is misread breaks the rules all over the board. */
    int fewest_cured = min_int((class->members + 3) / 4, 3);
    class->lead = INFINITY;
    for (Tile tile = 0; tile <= TILE_UNREADABLE; tile++) {
        float lead = class->cost[tile] - class->cost[chosen];
        if (tile == chosen)
            continue;
        if (lead < most_gain + least_lead && ruling->work < BUDGET) {
            class->tile = tile;
            int cured = conflicts - conflicts_as_chosen(ruling);
            lead -= cured > 0 && cured < fewest_cured ? 0 : conflict_cost * cured;
        }
        if (lead < class->lead) {
            class->lead = lead;
            rival = tile;
        }
    }
    class->tile = chosen;
    return rival;
}

/* The side whose cutting would lower the cost most, with that change of cost. */
static Side find_cut(Ruling *ruling, int conflicts, float *change)
{
    unsigned cut = ruling->board->cut;
    Side best = 0;
    *change = 0;
    for (Side side = 0; conflicts > 0 && side < SIDE_COUNT; side++) {
        ruling->board->cut = cut | 1U << side;
        float cost = cut_cost + conflict_cost * (conflicts_as_chosen(ruling) - conflicts);
        if (cost < *change) {
            *change = cost;
            best = side;
        }
    }
    ruling->board->cut = cut;
    return best;
}

/* Makes the one change that lowers the cost most. False when none does; the leads then stand. */
static bool improve(Ruling *ruling)
{
    int conflicts = conflicts_as_chosen(ruling);
    Class *weakest = NULL, *end = ruling->classes + 2 * position_size(ruling->board);
    Tile better = TILE_UNREADABLE;
    float change;
    Side side = find_cut(ruling, conflicts, &change);
    for (Class *class = ruling->classes; class < end; class ++) {
        Tile rival = class->members ? find_rival(ruling, class, conflicts) : class->tile;
        if (class->lead < change) {
            change = class->lead;
            weakest = class;
            better = rival;
        }
    }
    if (change == 0 || ruling->work >= BUDGET)
        return false;
    for (Class *class = ruling->classes; class < end; class ++)
        class->is_suspect |= class->members && class->lead < fminf(change + least_lead, 0);
    if (!weakest) {
        ruling->board->cut |= 1U << side;
        return true;
    }
    weakest->tile = better;
    weakest->is_suspect = false;
    return true;
}

/* What is left may be one cell that only looks like the others, as a pressed one looks like a 0. */
static bool part_cells_in_conflict(Ruling *ruling)
{
    int size = position_size(ruling->board), conflicts = conflicts_as_chosen(ruling);
    for (int cell = 0; cell < size; cell++) {
        int around[MAX_NEIGHBOURS + 1], count = position_neighbours(ruling->board, cell, around);
        around[count++] = cell;
        while (ruling->in_conflict[cell] && count-- > 0) {
            Class *own = &ruling->classes[size + around[count]];
            *own = ruling->classes[ruling->class_of[around[count]]];
            for (Tile tile = 0; tile <= TILE_UNREADABLE; tile++)
                own->cost[tile] /= sqrtf(own->members);
            own->members = 1;
            ruling->class_of[around[count]] = size + around[count];
        }
    }
    return conflicts > 0;
}

static void write_matches(const Ruling *ruling, Match *matches)
{
    for (int cell = 0; cell < position_size(ruling->board); cell++) {
        const Class *class = &ruling->classes[ruling->class_of[cell]];
        bool is_read =
            class->tile != TILE_UNREADABLE && class->lead >= least_lead && !class->is_suspect;
        matches[cell] = (Match){is_read ? class->tile : TILE_UNREADABLE,
                                is_read ? 1 - expf(-class->lead / 4) : 0, 0};
        ruling->board->cells[cell] = cell_of_tile(matches[cell].tile);
    }
}

/* A plan would not do: it ends at the first safe cells, and a conflict may lie elsewhere. */
static bool has_a_layout(const Position *board)
{
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST, .brisk = true}, NULL);
    bool has_one = solver && solver_analyse(solver, board, NULL);
    solver_free(solver);
    return has_one;
}

bool rules_read(Position *board, const Likelihoods *cells, Match *matches)
{
    size_t size = position_size(board);
    uint8_t *bytes = malloc(3 * size);
    Ruling ruling = {board,
                     cells,
                     calloc(2 * size, sizeof(Class)),
                     malloc(size * sizeof(int)),
                     bytes,
                     .waiting = malloc((size + 1) * sizeof(int))};
    bool fits = bytes && ruling.classes && ruling.class_of && ruling.waiting;
    if (fits) {
        ruling.is_waiting = bytes + size;
        ruling.in_conflict = bytes + 2 * size;
        pool_evidence(&ruling);
        while (improve(&ruling))
            ;
        if (part_cells_in_conflict(&ruling))
            while (improve(&ruling))
                ;
        write_matches(&ruling, matches);
        fits = count_conflicts(&ruling) == 0 && has_a_layout(board);
    }
    free(bytes);
    free(ruling.classes);
    free(ruling.class_of);
    free(ruling.waiting);
    return fits;
}
