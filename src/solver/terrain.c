/* Finds the areas and nooks of a chart. */
#include "solver/terrain.h"

#include <stdlib.h>
#include <string.h>

enum { NO_AREA = -1 };

bool terrain_init(Terrain *terrain, const Chart *chart)
{
    size_t sites = chart->site_count;
    *terrain = (Terrain){.areas = malloc(sites * sizeof(Area)),
                         .area_of = malloc(sites * sizeof(int)),
                         .flood = malloc(sites * sizeof(int))};
    return terrain->areas && terrain->area_of && terrain->flood;
}

void terrain_free(Terrain *terrain)
{
    free(terrain->areas);
    free(terrain->area_of);
    free(terrain->flood);
    *terrain = (Terrain){0};
}

static void add_area(Terrain *terrain, const Chart *chart, int first)
{
    Area area = {.cells = 1};
    int *flood = terrain->flood, *area_of = terrain->area_of, label = terrain->area_count++;
    flood[0] = first;
    area_of[first] = label;
    for (int i = 0; i < area.cells; i++) {
        int site = flood[i];
        area.outside += site_is_outside(chart->sites[site]);
        terrain->unknown_on_edge += chart_is_on_edge(chart, site);
        FOR_EACH_BIT (d, chart->sites[site].unknown) {
            int next = flood[area.cells] = site + chart->step[d];
            area.cells += area_of[next] == NO_AREA;
            area_of[next] = label;
        }
    }
    terrain->areas[label] = area;
    terrain->pocket_count += area.cells <= POCKET_CELLS;
}

void terrain_survey(Terrain *terrain, const Chart *chart)
{
    terrain->settled_count = chart->settled.count;
    terrain->unknown = chart->unknown;
    terrain->proved_mines = chart->proved_mines;
    terrain->unknown_on_edge = terrain->nook_count = 0;
    terrain->area_count = terrain->pocket_count = 0;
    memset(terrain->area_of, NO_AREA, chart->site_count * sizeof(int));
    for (int site = 0; site < chart->site_count; site++) {
        Site here = chart->sites[site];
        if (here.state != SITE_UNKNOWN)
            continue;
        if (terrain->area_of[site] == NO_AREA)
            add_area(terrain, chart, site);
        if (!here.numbers && AROUND_COUNT[here.unknown] <= NOOK_NEIGHBOURS &&
            terrain->nook_count < MAX_NOOKS)
            terrain->nooks[terrain->nook_count++] = site;
    }
}
