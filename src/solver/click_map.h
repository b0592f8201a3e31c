/* What the cells around the safe ones may save in clicks. A click that opens a cell is worth as
 * much as that adds to the 3BV, and a chord's gain is the worth that it opens less its own clicks.
 */
#ifndef XSAPPER_SOLVER_CLICK_MAP_H
#define XSAPPER_SOLVER_CLICK_MAP_H

#include "solver/probabilities.h"

/* The map is of a window on the board, with a rim of one cell. A cell of it is a place. */
enum { MAP_SIDE = 30, MAP_STRIDE = MAP_SIDE + 2, MAP_PLACES = MAP_STRIDE * (MAP_SIDE + 4) + 8 };
extern const int MAP_STEP[MAX_NEIGHBOURS];

typedef float Plane[MAP_PLACES];

/* A covered cell that is proved safe. */
typedef struct {
    float all_clear;                 /* the chance that no unknown neighbour is a mine */
    float progress;                  /* the chance that its number settles them */
    float subtraction;               /* that it settles some, less a number nearby */
    float doubt;                     /* the variance of its number */
    float follow_up;                 /* the expected gain of a chord on it at once */
    float safe_beside;               /* the worth of its safe neighbours */
    float ready_gains[2];            /* of the best two chords that could open it now */
    float later_prospect;            /* of the best one that cannot be made yet */
    int outside, flagged, unflagged; /* neighbours: off the frontier, and mines */
} SafeCell;

typedef struct {
    const Engine *engine;
    const Position *position;
    int first, end; /* the places in use */
    int sites[MAP_PLACES];
    uint8_t is_safe[MAP_PLACES], is_ready[MAP_PLACES];
    uint8_t safe_around[MAP_PLACES];    /* a count */
    int safe[MAP_PLACES], safe_count;   /* places of safe cells */
    int ready[MAP_PLACES], ready_count; /* and of numbers on which a chord would open two or more */
    SafeCell safe_cells[MAP_PLACES];    /* by place */
    Plane clear, covered;   /* the chances of no mine, and of a covered cell with none */
    Plane flags;            /* the chance of a mine that lacks its flag */
    Plane zero, not_zero;   /* the chance of a covered 0, and its complement */
    Plane lone;             /* the chance of a covered number with no 0 beside it */
    Plane worth, net_worth; /* and that less the flag */
    Plane gain;             /* expected of a chord, once it can be made */
    /* A rough plan of all the chords to come, in which they share flags and compete for cells: the
     * chance of a chord here, its complement, and the chance of none around. */
    Plane chorded, unchorded, unserved;
    Plane stake; /* the net worth that is unserved */
    Plane chordable;
    Plane waiting;  /* planned chords on open numbers that are not ready */
    Plane wanted;   /* for an unknown cell, those around it */
    Plane telling;  /* for a safe cell, its chance to settle others */
    Plane informed; /* for an unknown cell, that of those around it */
    Plane prospect; /* how well that chord is worth waiting for */
} ClickMap;

/* Maps the cells around `safe`, a list of the covered cells that are proved so. The probabilities
 * must be the latest. The map is zeroed or used before. */
void click_map_make(ClickMap *map, const Engine *engine, const Probabilities *probabilities,
                    const Position *position, const int *safe, int safe_count);

static inline int click_map_cell(const ClickMap *map, int place)
{
    return map->engine->constraints.cell_of[map->sites[place]];
}

/* Over a place's neighbours. */
static inline float plane_around(const Plane plane, int place)
{
    const float *above = plane + place - MAP_STRIDE, *below = plane + place + MAP_STRIDE;
    return above[-1] + above[0] + above[1] + (below[-1] + below[0] + below[1]) +
           (plane[place - 1] + plane[place + 1]);
}

#endif
