/* Finds the areas and nooks among the unknown cells. */
#include "solver/regions.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "solver/nearby.h"

bool regions_init(Regions *regions, const Constraints *constraints)
{
    size_t sites = constraints->site_count;
    *regions = (Regions){.areas = malloc(sites * sizeof(Area)),
                         .area_of = malloc(sites * sizeof(int)),
                         .link = malloc(sites * sizeof(int))};
    return regions->areas && regions->area_of && regions->link;
}

void regions_free(Regions *regions)
{
    free(regions->areas);
    free(regions->area_of);
    free(regions->link);
    *regions = (Regions){0};
}

static int first_of_area(const int *link, int site)
{
    while (link[site] != site)
        site = link[site];
    return site;
}

/* Links a site to its earlier neighbours. The one to the north touches all the others. */
static void link_site(int *link, const Constraints *constraints, int site)
{
    Around unknown = constraints->sites[site].unknown;
    const int *step = constraints->step;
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

static void add_site(Regions *regions, const Constraints *constraints, int site)
{
    Site here = constraints->sites[site];
    bool first = regions->link[site] == site;
    if (first)
        regions->areas[regions->area_count] = (Area){0};
    int area = first ? regions->area_count++ : regions->area_of[regions->link[site]];
    regions->area_of[site] = area;
    regions->areas[area].cells++;
    regions->areas[area].outside += !here.numbers;
    regions->unknown_on_edge += constraints_is_on_edge(constraints, site);
    if (AROUND_COUNT[here.unknown] <= NOOK_NEIGHBOURS && !here.numbers &&
        regions->nook_count < MAX_NOOKS)
        regions->nooks[regions->nook_count++] = site;
}

/* Most of a large board is deep, and these two take that a run at a time. */
static void link_sites(int *link, const Constraints *constraints)
{
    int last = constraints->site_of[constraints->width * constraints->height - 1];
    for (int site = constraints->site_of[0]; site <= last; site++) {
        if (constraints->sites[site].state != SITE_UNKNOWN)
            continue;
        for (; nearby_run_is_deep(constraints, site); site += SITE_LANES)
            memcpy(link + site, link + site - constraints->stride, SITE_LANES * sizeof(int));
        link_site(link, constraints, site);
    }
}

static void add_sites(Regions *regions, const Constraints *constraints)
{
    int last = constraints->site_of[constraints->width * constraints->height - 1];
    for (int site = constraints->site_of[0]; site <= last; site++) {
        if (constraints->sites[site].state != SITE_UNKNOWN)
            continue;
        for (; nearby_run_is_deep(constraints, site); site += SITE_LANES) {
            int area = regions->area_of[site - 1];
            for (int lane = 0; lane < SITE_LANES; lane++)
                regions->area_of[site + lane] = area;
            regions->areas[area].cells += SITE_LANES;
            regions->areas[area].outside += SITE_LANES;
        }
        add_site(regions, constraints, site);
    }
}

void regions_survey(Regions *regions, const Constraints *constraints)
{
    regions->settled_count = regions->first_in_hand = constraints->settled.count;
    regions->unknown = constraints->unknown;
    regions->unknown_on_edge = regions->nook_count = 0;
    regions->area_count = regions->pocket_count = regions->largest = 0;
    link_sites(regions->link, constraints);
    add_sites(regions, constraints);
    for (int area = 0; area < regions->area_count; area++) {
        regions->pocket_count += regions->areas[area].cells <= POCKET_CELLS;
        if (regions->areas[area].cells > regions->areas[regions->largest].cells)
            regions->largest = area;
    }
}
