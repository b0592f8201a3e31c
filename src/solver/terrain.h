/* What takes a pass over the whole board to find. It is found once for a guess, and serves all the
 * positions that are imagined from there. */
#ifndef XSAPPER_SOLVER_TERRAIN_H
#define XSAPPER_SOLVER_TERRAIN_H

#include "solver/chart.h"

enum { MAX_NOOKS = 48, NOOK_NEIGHBOURS = 4, POCKET_CELLS = 7 };

/* Unknown cells that touch each other. */
typedef struct {
    int cells;
    int outside; /* those off the frontier */
} Area;

typedef struct {
    int settled_count, unknown; /* as the chart had them */
    int first_in_hand;          /* safe sites that were settled from here on are yet to be opened */
    int unknown_on_edge;
    int nooks[MAX_NOOKS]; /* cells off the frontier with few unknown neighbours */
    int nook_count;
    Area *areas;
    int area_count, pocket_count, largest;
    int *area_of; /* for each unknown site */
    int *link;    /* an earlier site of the same area, or the site itself */
} Terrain;

/* False when out of memory. The terrain is to be freed either way. */
bool terrain_init(Terrain *terrain, const Chart *chart);
void terrain_free(Terrain *terrain);

void terrain_survey(Terrain *terrain, const Chart *chart);

#endif
