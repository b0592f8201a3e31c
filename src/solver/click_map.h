/* What the cells around the safe ones may save in clicks. A click that opens a cell is worth as
 * much as that adds to the 3BV, and a chord's gain is the worth that it opens less its own clicks.
 */
#ifndef XSAPPER_SOLVER_CLICK_MAP_H
#define XSAPPER_SOLVER_CLICK_MAP_H

#include "solver/information.h"

/* The map is of a window on the board, with a rim of one cell. A cell of it is a place. */
enum {
    MAP_SIDE = 30,
    MAP_STRIDE = MAP_SIDE + 2,
    MAP_FIRST = MAP_STRIDE + 8, /* the rim's corner; vectors read a little beyond the rim */
    MAP_PLACES = MAP_STRIDE * MAP_STRIDE + 2 * MAP_FIRST,
};
extern const int MAP_STEP[MAX_NEIGHBOURS];

typedef float Plane[MAP_PLACES];

/* A covered cell that is proved safe. */
typedef struct {
    Information information;
    int mines_proved;  /* around it */
    float all_clear;   /* the chance that no unknown neighbour is a mine */
    float subtraction; /* that its number, less one nearby, settles some cells */
} SafeCell;

typedef struct {
    const Engine *engine;
    const Position *position;
    int width, height; /* of the window */
    int end;           /* of the places in use */
    int sites[MAP_PLACES];
    uint8_t is_safe[MAP_PLACES];
    uint8_t safe_around[MAP_PLACES];  /* a count */
    int safe[MAP_PLACES], safe_count; /* places of safe cells */
    SafeCell safe_cells[MAP_PLACES];  /* by place */
    Plane clear, covered;             /* the chances of no mine, and of a covered cell with none */
    Plane flags;                      /* the chance of a mine that lacks its flag */
    Plane chordable;                  /* of a number, open or not */
    Plane zero, not_zero;             /* of a covered 0, and its complement */
    Plane worth, net_worth;           /* and that less the flag */
    /* A rough plan of all the chords to come, in which they share flags and compete for cells: the
     * chance of a chord here, its complement, and the chance of none around. */
    Plane chorded, unchorded, unserved;
    Plane stake; /* the net worth that is unserved */
} ClickMap;

/* The covered cells that are proved safe. */
typedef struct {
    const int *cells;
    int count;
} SafeCells;

/* Maps the cells up to `reach` steps from the safe ones, as far as the window goes. The
 * probabilities must be the latest. */
void click_map_make(ClickMap *map, const Engine *engine, const Probabilities *probabilities,
                    const Position *position, SafeCells safe, int reach);

/* Whether a place has a number on which a chord would open two cells or more, once its mines have
 * flags. */
bool click_map_can_chord(const ClickMap *map, int place);

/* Of a cell of the window. */
static inline int map_place(int x, int y)
{
    return MAP_FIRST + (y + 1) * MAP_STRIDE + x + 1;
}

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
