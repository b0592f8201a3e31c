/* Finds the pairs and blocks that may be 50/50s. Either pattern of a trap is as likely as the
 * other, so only one is weighed. */
#include "solver/traps.h"

#include "base/util.h"
#include "solver/pattern.h"

#define SET_OF(a, b, c) (1 << (a) | 1 << (b) | 1 << (c))
/* Taking cells as independent: a chance of the walls, and one of the trap that is not weighed. */
#define NEGLIGIBLE 0.006
#define SLIGHT 0.005

enum { TRAP_CELLS = 8, BLOCKS_OF_CELL = 4 };

/* First its own cells, safe and mined by turns, and then its walls. */
typedef struct {
    int own;
    int sites[TRAP_CELLS];
} Trap;

/* The blocks that a cell is in: its other cells, and the directions in which they lie. */
static const struct {
    Around cells;
    int across, down, diagonal;
} BLOCKS[BLOCKS_OF_CELL] = {
    {SET_OF(WEST, NORTH, NORTH_WEST), WEST, NORTH, NORTH_WEST},
    {SET_OF(EAST, NORTH, NORTH_EAST), EAST, NORTH, NORTH_EAST},
    {SET_OF(WEST, SOUTH, SOUTH_WEST), WEST, SOUTH, SOUTH_WEST},
    {SET_OF(EAST, SOUTH, SOUTH_EAST), EAST, SOUTH, SOUTH_EAST},
};

static inline Trap pair_at(const Chart *chart, int site, unsigned direction)
{
    int step = chart->step[direction], side = step == 1 || step == -1 ? chart->stride : 1;
    int behind = site - step, beyond = site + 2 * step;
    return (Trap){2,
                  {site, site + step, behind - side, behind, behind + side, beyond - side, beyond,
                   beyond + side}};
}

static inline Trap block_at(const Chart *chart, int site, unsigned which)
{
    int x = chart->step[BLOCKS[which].across], y = chart->step[BLOCKS[which].down];
    return (Trap){4,
                  {site, site + x, site + x + y, site + y, site - x - y, site + 2 * x - y,
                   site - x + 2 * y, site + 2 * x + 2 * y}};
}

static double weigh(const Engine *engine, const Census *census, const Trap *trap)
{
    Pattern pattern;
    pattern_begin(&pattern, engine, census);
    for (int i = 0; i < TRAP_CELLS; i++)
        pattern_claim(&pattern, trap->sites[i], i >= trap->own || i % 2);
    return 2 * pattern_chance(&pattern);
}

/* As if its cells were independent. */
static inline double chance_of_own(const Engine *engine, const Census *census, const Trap *trap)
{
    double chance = 2;
    for (int i = 0; i < trap->own; i++) {
        double risk = census_wall_chance(engine, census, trap->sites[i]);
        chance *= i % 2 ? risk : 1 - risk;
    }
    return chance;
}

static inline double chance_of_walls(const Engine *engine, const Census *census, const Trap *trap)
{
    double chance = 1;
#pragma GCC unroll 6
    for (int i = trap->own; i < TRAP_CELLS; i++)
        chance *= census_wall_chance(engine, census, trap->sites[i]);
    return chance;
}

static inline double chance_of(const Engine *engine, const Census *census, const Trap *trap)
{
    double walls = chance_of_walls(engine, census, trap);
    if (walls < NEGLIGIBLE)
        return 0;
    double rough = walls * chance_of_own(engine, census, trap);
    return rough < SLIGHT ? rough : weigh(engine, census, trap);
}

/* A bit for each block whose cells are unknown, and whose nearest corner is no number. */
static unsigned possible_blocks(Site site)
{
    unsigned possible = 0;
#pragma GCC unroll 4
    for (int which = 0; which < BLOCKS_OF_CELL; which++)
        possible |= !((~site.unknown & BLOCKS[which].cells) |
                      (site.numbers & around_opposite(BLOCKS[which].diagonal)))
                    << which;
    return possible;
}

/* So that a block is counted once. */
static bool is_first_on_frontier(const Chart *chart, const Trap *block)
{
    bool first = true;
    for (int i = 1; i < block->own; i++)
        first &= (block->sites[i] > block->sites[0]) | !chart->sites[block->sites[i]].numbers;
    return first;
}

static inline void add_trap(Traps *traps, Engine *engine, const Census *census, const Trap *trap)
{
    double chance = chance_of(engine, census, trap);
    if (chance == 0)
        return;
    *(trap->own == 2 ? &traps->pairs : &traps->blocks) += chance;
    traps->certain += chance * chance;
    traps->survival *= chance < 1 ? 1 - chance / 2 : 0.5;
    for (int i = 0; i < trap->own; i++)
        engine->trap[trap->sites[i]] += chance;
}

static void add_traps_of(Traps *traps, Engine *engine, const Census *census, int site)
{
    const Chart *chart = &engine->chart;
    Site here = chart->sites[site];
    FOR_EACH_BIT (which, possible_blocks(here)) {
        Trap block = block_at(chart, site, which);
        if (is_first_on_frontier(chart, &block))
            add_trap(traps, engine, census, &block);
    }
    if (engine->group_of[site]->size == 1)
        return;
    Around partners = (here.numbers & SET_OF(NORTH_WEST, WEST, SOUTH_WEST) ? 0 : 1 << EAST) |
                      (here.numbers & SET_OF(NORTH_WEST, NORTH, NORTH_EAST) ? 0 : 1 << SOUTH);
    FOR_EACH_BIT (d, here.unknown & partners) {
        Trap pair = pair_at(chart, site, d);
        add_trap(traps, engine, census, &pair);
    }
}

Traps traps_survey(Engine *engine, const Census *census)
{
    Traps traps = {.survival = 1};
    const SiteList *cells = &engine->frontier_cells;
    for (int i = 0; i < cells->count; i++)
        engine->trap[cells->sites[i]] = 0;
    for (int i = 0; i < cells->count; i++)
        if (!risk_is_certain(engine->risk[cells->sites[i]]))
            add_traps_of(&traps, engine, census, cells->sites[i]);
    return traps;
}

static inline double rough_chance_of(const Engine *engine, const Census *census, Trap trap)
{
    return chance_of_walls(engine, census, &trap) * chance_of_own(engine, census, &trap);
}

double traps_outside(const Engine *engine, const Census *census, int site)
{
    const Chart *chart = &engine->chart;
    double traps = 0;
    FOR_EACH_BIT (d, chart->sites[site].unknown & (SET_OF(NORTH, WEST, EAST) | 1 << SOUTH))
        traps += rough_chance_of(engine, census, pair_at(chart, site, d));
    FOR_EACH_BIT (which, possible_blocks(chart->sites[site]))
        traps += rough_chance_of(engine, census, block_at(chart, site, which));
    return traps;
}
