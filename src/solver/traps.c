/* Estimates the chances of 50/50s. */
#include "solver/traps.h"

#define SET_OF(a, b, c) (1 << (a) | 1 << (b) | 1 << (c))

/* The four blocks that a cell is in: its other cells, and the corner beyond the cell itself. */
static const struct {
    Around cells;
    int across, down, diagonal;
} BLOCKS[] = {
    {SET_OF(WEST, NORTH, NORTH_WEST), WEST, NORTH, NORTH_WEST},
    {SET_OF(EAST, NORTH, NORTH_EAST), EAST, NORTH, NORTH_EAST},
    {SET_OF(WEST, SOUTH, SOUTH_WEST), WEST, SOUTH, SOUTH_WEST},
    {SET_OF(EAST, SOUTH, SOUTH_EAST), EAST, SOUTH, SOUTH_EAST},
};

/* The chance that nothing can tell `site` from the one at `step`. */
static double pair_walls(const Engine *engine, const Census *census, int site, int step)
{
    int across = step == 1 || step == -1 ? engine->chart.stride : 1;
    double chance = 1;
    for (int side = -across; side <= across; side += across)
        chance *= census_wall_chance(engine, census, site - step + side) *
                  census_wall_chance(engine, census, site + 2 * step + side);
    return chance;
}

/* The chance that block `which` of a site is a 50/50, and how many of its cells touch numbers. */
static double block_chance(const Engine *engine, const Census *census, int site, int which,
                           int *on_frontier)
{
    const double negligible = 0.03;
    const Chart *chart = &engine->chart;
    int x = chart->step[BLOCKS[which].across], y = chart->step[BLOCKS[which].down];
    double walls = census_wall_chance(engine, census, site - x - y) *
                   census_wall_chance(engine, census, site + 2 * x - y) *
                   census_wall_chance(engine, census, site - x + 2 * y) *
                   census_wall_chance(engine, census, site + 2 * x + 2 * y);
    *on_frontier = 1;
    if (walls < negligible)
        return 0;
    double a = census_wall_chance(engine, census, site),
           b = census_wall_chance(engine, census, site + x);
    double c = census_wall_chance(engine, census, site + y),
           d = census_wall_chance(engine, census, site + x + y);
    FOR_EACH_BIT (other, BLOCKS[which].cells)
        *on_frontier += chart->sites[site + chart->step[other]].numbers != 0;
    return walls * (a * d * (1 - b) * (1 - c) + b * c * (1 - a) * (1 - d));
}

/* A bit for each block whose cells are unknown, and whose nearest corner is no number. */
static unsigned possible_blocks(Site site)
{
    unsigned possible = 0;
#pragma GCC unroll 4
    for (int which = 0; which < 4; which++)
        possible |= !((~site.unknown & BLOCKS[which].cells) |
                      (site.numbers & around_opposite(BLOCKS[which].diagonal)))
                    << which;
    return possible;
}

void traps_add_frontier(Traps *traps, const Engine *engine, const Census *census, int site,
                        int group_size)
{
    Site here = engine->chart.sites[site];
    FOR_EACH_BIT (which, possible_blocks(here)) {
        int on_frontier;
        double chance = block_chance(engine, census, site, which, &on_frontier);
        *(on_frontier > 2 ? &traps->tight_blocks : &traps->blocks) += chance / on_frontier;
    }
    if (group_size == 1)
        return;
    /* Cells of a group share a count of mines that varies little, so they often differ. */
    double risk = engine->risk[site], most = 2 * (risk < 0.5 ? risk : 1 - risk);
    double differ = 2 * risk * (1 - risk) * group_size / (group_size - 1);
    Around partners = (here.numbers & SET_OF(NORTH_WEST, WEST, SOUTH_WEST) ? 0 : 1 << EAST) |
                      (here.numbers & SET_OF(NORTH_WEST, NORTH, NORTH_EAST) ? 0 : 1 << SOUTH);
    FOR_EACH_BIT (d, here.unknown & partners) {
        double walls = pair_walls(engine, census, site, engine->chart.step[d]);
        traps->pair_survival *= 1 - walls * (differ < most ? differ : most) / 2;
    }
}

void traps_add_nook(Traps *traps, const Engine *engine, const Census *census, int site)
{
    Site here = engine->chart.sites[site];
    double differ = 2 * census->outside_risk * (1 - census->outside_risk);
    FOR_EACH_BIT (d, here.unknown & (SET_OF(NORTH, WEST, EAST) | 1 << SOUTH))
        traps->nooks += differ * pair_walls(engine, census, site, engine->chart.step[d]);
    int on_frontier;
    FOR_EACH_BIT (which, possible_blocks(here))
        traps->nooks += block_chance(engine, census, site, which, &on_frontier);
}
