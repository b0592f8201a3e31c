/* Finds the pairs and blocks that may be 50/50s. Either pattern of a 50/50 is as likely as the
 * other, so only one is weighed. */
#include "solver/fifty_fifty.h"

#include "base/util.h"
#include "solver/pattern.h"

#define SET_OF(a, b, c) (1 << (a) | 1 << (b) | 1 << (c))
/* Taking cells as independent: a chance of the walls, and one of the 50/50 that is not weighed. */
#define NEGLIGIBLE 0.006
#define SLIGHT 0.005

enum { FIFTY_FIFTY_CELLS = 8, BLOCKS_OF_CELL = 4 };

/* First its own cells, safe and mined by turns, and then its walls. */
typedef struct {
    int own;
    int sites[FIFTY_FIFTY_CELLS];
} FiftyFifty;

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

static inline FiftyFifty pair_at(const Constraints *constraints, int site, unsigned direction)
{
    int step = constraints->step[direction],
        side = step == 1 || step == -1 ? constraints->stride : 1;
    int behind = site - step, beyond = site + 2 * step;
    return (FiftyFifty){2,
                        {site, site + step, behind - side, behind, behind + side, beyond - side,
                         beyond, beyond + side}};
}

static inline FiftyFifty block_at(const Constraints *constraints, int site, unsigned which)
{
    int x = constraints->step[BLOCKS[which].across], y = constraints->step[BLOCKS[which].down];
    return (FiftyFifty){4,
                        {site, site + x, site + x + y, site + y, site - x - y, site + 2 * x - y,
                         site - x + 2 * y, site + 2 * x + 2 * y}};
}

static double weigh(const Engine *engine, const FiftyFifty *fifty_fifty)
{
    Pattern pattern;
    pattern_begin(&pattern, engine);
    for (int i = 0; i < FIFTY_FIFTY_CELLS; i++)
        pattern_claim(&pattern, fifty_fifty->sites[i], i >= fifty_fifty->own || i % 2);
    return 2 * pattern_chance(&pattern);
}

/* As if its cells were independent. */
static inline double chance_of_own(const Engine *engine, const FiftyFifty *fifty_fifty)
{
    double chance = 2;
#pragma GCC unroll 4
    for (int i = 0; i < fifty_fifty->own; i++) {
        double risk = engine_wall_chance(engine, fifty_fifty->sites[i]);
        chance *= i % 2 ? risk : 1 - risk;
    }
    return chance;
}

static inline double chance_of_walls(const Engine *engine, const FiftyFifty *fifty_fifty)
{
    double chance = 1;
#pragma GCC unroll 6
    for (int i = fifty_fifty->own; i < FIFTY_FIFTY_CELLS; i++)
        chance *= engine_wall_chance(engine, fifty_fifty->sites[i]);
    return chance;
}

static inline __attribute__((always_inline)) double chance_of(const Engine *engine,
                                                              const FiftyFifty *fifty_fifty)
{
    double walls = chance_of_walls(engine, fifty_fifty);
    if (walls < NEGLIGIBLE)
        return 0;
    double rough = walls * chance_of_own(engine, fifty_fifty);
    return rough < SLIGHT ? rough : weigh(engine, fifty_fifty);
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

/* A bit for each block that has a frontier cell before this one, so that it is counted once. */
static unsigned blocks_begun_earlier(const Constraints *constraints, int site)
{
    const Site *here = &constraints->sites[site], *above = here - constraints->stride;
    unsigned west = here[-1].numbers, north = above->numbers;
    return ((west | north | above[-1].numbers) != 0) | ((north | above[1].numbers) != 0) << 1 |
           (west != 0) << 2;
}

static inline __attribute__((always_inline)) void
add_fifty_fifty(FiftyFifties *fifty_fifties, Engine *engine, const FiftyFifty *fifty_fifty)
{
    double chance = chance_of(engine, fifty_fifty);
    if (chance == 0)
        return;
    *(fifty_fifty->own == 2 ? &fifty_fifties->pairs : &fifty_fifties->blocks) += chance;
    fifty_fifties->certain += chance * chance;
    fifty_fifties->survival *= chance < 1 ? 1 - chance / 2 : 0.5;
    for (int i = 0; i < fifty_fifty->own; i++)
        engine->fifty_fifty[fifty_fifty->sites[i]] += chance;
}

static void add_fifty_fifties_of(FiftyFifties *fifty_fifties, Engine *engine, int site)
{
    const Constraints *constraints = &engine->constraints;
    Site here = constraints->sites[site];
    FOR_EACH_BIT (which, possible_blocks(here) & ~blocks_begun_earlier(constraints, site)) {
        FiftyFifty block = block_at(constraints, site, which);
        add_fifty_fifty(fifty_fifties, engine, &block);
    }
    if (engine->group_of[site]->size == 1)
        return;
    Around partners = (here.numbers & SET_OF(NORTH_WEST, WEST, SOUTH_WEST) ? 0 : 1 << EAST) |
                      (here.numbers & SET_OF(NORTH_WEST, NORTH, NORTH_EAST) ? 0 : 1 << SOUTH);
    FOR_EACH_BIT (d, here.unknown & partners) {
        FiftyFifty pair = pair_at(constraints, site, d);
        add_fifty_fifty(fifty_fifties, engine, &pair);
    }
}

FiftyFifties fifty_fifties_survey(Engine *engine)
{
    FiftyFifties fifty_fifties = {.survival = 1};
    const SiteList *cells = &engine->frontier_cells;
    for (int i = 0; i < cells->count; i++)
        engine->fifty_fifty[cells->sites[i]] = 0;
    for (int i = 0; i < cells->count; i++)
        if (!risk_is_certain(engine->risk[cells->sites[i]]))
            add_fifty_fifties_of(&fifty_fifties, engine, cells->sites[i]);
    return fifty_fifties;
}

static inline double rough_chance_of(const Engine *engine, FiftyFifty fifty_fifty)
{
    return chance_of_walls(engine, &fifty_fifty) * chance_of_own(engine, &fifty_fifty);
}

double fifty_fifties_outside(const Engine *engine, int site)
{
    const Constraints *constraints = &engine->constraints;
    double fifty_fifties = 0;
    FOR_EACH_BIT (d, constraints->sites[site].unknown & (SET_OF(NORTH, WEST, EAST) | 1 << SOUTH))
        fifty_fifties += rough_chance_of(engine, pair_at(constraints, site, d));
    FOR_EACH_BIT (which, possible_blocks(constraints->sites[site]))
        fifty_fifties += rough_chance_of(engine, block_at(constraints, site, which));
    return fifty_fifties;
}
