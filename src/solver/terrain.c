/* Finds the areas and nooks of a chart. */
#include "solver/terrain.h"

#include <stdlib.h>

#include "base/util.h"

bool terrain_init(Terrain *terrain, const Chart *chart)
{
    size_t sites = chart->site_count;
    *terrain = (Terrain){.areas = malloc(sites * sizeof(Area)),
                         .area_of = malloc(sites * sizeof(int)),
                         .link = malloc(sites * sizeof(int))};
    return terrain->areas && terrain->area_of && terrain->link;
}

void terrain_free(Terrain *terrain)
{
    free(terrain->areas);
    free(terrain->area_of);
    free(terrain->link);
    *terrain = (Terrain){0};
}

static int first_of_area(const int *link, int site)
{
    while (link[site] != site)
        site = link[site];
    return site;
}

/* Links a site to its earlier neighbours. The one to the north touches all the others. */
static void link_site(int *link, const Chart *chart, int site)
{
    Around unknown = chart->sites[site].unknown;
    const int *step = chart->step;
    if (unknown & 1 << NORTH) {
        link[site] = link[site + step[NORTH]];
        return;
    }
    int left = unknown & 1 << WEST ? step[WEST] : unknown & 1 << NORTH_WEST ? step[NORTH_WEST] : 0;
    link[site] = site;
    link[site] = first_of_area(link, site + left);
    if (unknown & 1 << NORTH_EAST) {
        int ours = link[site], theirs = first_of_area(link, site + step[NORTH_EAST]);
        link[max_int(ours, theirs)] = min_int(ours, theirs);
    }
}

static void add_site(Terrain *terrain, const Chart *chart, int site)
{
    Site here = chart->sites[site];
    bool first = terrain->link[site] == site;
    if (first)
        terrain->areas[terrain->area_count] = (Area){0};
    int area = first ? terrain->area_count++ : terrain->area_of[terrain->link[site]];
    terrain->area_of[site] = area;
    terrain->areas[area].cells++;
    terrain->areas[area].outside += !here.numbers;
    terrain->unknown_on_edge += chart_is_on_edge(chart, site);
    if (AROUND_COUNT[here.unknown] <= NOOK_NEIGHBOURS && !here.numbers &&
        terrain->nook_count < MAX_NOOKS)
        terrain->nooks[terrain->nook_count++] = site;
}

void terrain_survey(Terrain *terrain, const Chart *chart)
{
    terrain->settled_count = terrain->first_in_hand = chart->settled.count;
    terrain->unknown = chart->unknown;
    terrain->unknown_on_edge = terrain->nook_count = 0;
    terrain->area_count = terrain->pocket_count = terrain->largest = 0;
    for (int site = 0; site < chart->site_count; site++)
        if (chart->sites[site].state == SITE_UNKNOWN)
            link_site(terrain->link, chart, site);
    for (int site = 0; site < chart->site_count; site++)
        if (chart->sites[site].state == SITE_UNKNOWN)
            add_site(terrain, chart, site);
    for (int area = 0; area < terrain->area_count; area++) {
        terrain->pocket_count += terrain->areas[area].cells <= POCKET_CELLS;
        if (terrain->areas[area].cells > terrain->areas[terrain->largest].cells)
            terrain->largest = area;
    }
}
