/* The efficient style's choice among safe clicks. Each open, and each chord with its flags, is an
 * option, and a small network scores it. The network was fitted to whole games, for fewest clicks.
 */
#ifndef XSAPPER_SOLVER_CLICK_CHOICE_H
#define XSAPPER_SOLVER_CLICK_CHOICE_H

#include "solver/click_map.h"
#include "solver/move.h"

/* Changing one means fitting the network again. Most are sums over the cells that are opened. */
typedef enum {
    OPTION_CONSTANT,
    OPTION_GAIN,
    OPTION_CELLS,
    OPTION_LONE,
    OPTION_ZEROS,
    OPTION_NO_ZERO,
    OPTION_EDGE_CELLS,
    OPTION_FEW_OTHERS, /* safe cells that it leaves */

    /* What the opened cells may tell, and the chords that they may then allow. */
    OPTION_DEAD_CELLS,
    OPTION_UNKNOWN_BESIDE,
    OPTION_OUTSIDE_BESIDE,
    OPTION_SAFE_BESIDE,
    OPTION_FLAGGED_BESIDE,
    OPTION_UNFLAGGED_BESIDE,
    OPTION_ALL_CLEAR,
    OPTION_PROGRESS,
    OPTION_SUBTRACTION,
    OPTION_DOUBT,
    OPTION_FOLLOW_UPS,
    OPTION_BEST_FOLLOW_UP,
    OPTION_PROSPECTS,
    OPTION_BEST_PROSPECT,
    OPTION_BEST_SURE_PROSPECT,

    /* Other chords that would have opened them. */
    OPTION_RIVALS,
    OPTION_BEST_RIVAL,
    OPTION_LATER_RIVALS,
    OPTION_BEST_LATER_RIVAL,
    OPTION_PROSPECTS_BESIDE,
    OPTION_STRANDED,

    /* By the map's plan. */
    OPTION_PLANNED_GAIN,
    OPTION_PLANNED_HERE,
    OPTION_PLANNED_CHORDS, /* on the opened cells */
    OPTION_BEST_PLANNED,
    OPTION_PLANNED_BESIDE,
    OPTION_PLANNED_SERVED,
    OPTION_STAKE_BESIDE,
    OPTION_WAITING_BESIDE,
    OPTION_WAITING_INFORMED, /* those that other cells may make ready */
    OPTION_WANTED_BESIDE,
    OPTION_WANTED_PROGRESS,
    OPTION_INFORMED_BY_OTHERS,
    OPTION_PLANNED_ON_SAFE,

    /* The new flags, and the use that other chords may have of them. */
    OPTION_FLAGS,
    OPTION_FLAG_PROSPECTS,
    OPTION_FLAG_BEST_PROSPECTS,
    OPTION_FLAG_READY_CHORDS,
    OPTION_FLAG_COVERED_BESIDE,
    OPTION_FLAGS_UNSERVED,
    OPTION_INPUTS,
} OptionInput;

enum { OPTION_UNITS = 48 };

typedef struct {
    bool chord;
    int place;
    float inputs[OPTION_INPUTS];
} ClickOption;

/* One layer of rectified units, and a way round it. */
typedef struct {
    float first[OPTION_INPUTS][OPTION_UNITS];
    float output[OPTION_UNITS];
    float direct[OPTION_INPUTS];
} ClickNetwork;

/* For opens, and for chords. */
extern const ClickNetwork FITTED_CLICK_NETWORKS[2];

static inline int click_option_count(const ClickMap *map)
{
    return map->safe_count + map->ready_count;
}

void click_option_describe(const ClickMap *map, int index, ClickOption *option);
/* The same on every machine. Sets what the units put out. */
float click_option_score(const ClickNetwork networks[2], const ClickOption *option,
                         float units[OPTION_UNITS]);
/* Returns a cell that the clicks open. */
int click_option_spell(const ClickMap *map, const ClickOption *option, MoveClicks *clicks);

/* The same for the best option. */
int click_choose(const ClickMap *map, MoveClicks *clicks);

#endif
