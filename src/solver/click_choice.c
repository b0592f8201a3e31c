/* Describes and scores the options. */
#include "solver/click_choice.h"

#include <math.h>

#include "solver/features.h"

const ClickNetwork FITTED_CLICK_NETWORKS[2] = {
#include "solver/clicks.inc"
};

static inline void keep_most(float *most, float value)
{
    *most = value > *most ? value : *most;
}

/* `rival` is the gain of the best other chord that could open the cell now. */
static void add_rivals(const ClickMap *map, int place, float rival, float *inputs)
{
    float worth = map->worth[place], later = map->safe_cells[place].later_prospect;
    float lifted = rival > -2 ? (rival + 2) / 2 : 0;
    inputs[OPTION_RIVALS] += worth * lifted / 2;
    keep_most(&inputs[OPTION_BEST_RIVAL], lifted);
    inputs[OPTION_LATER_RIVALS] += worth * later / 2;
    keep_most(&inputs[OPTION_BEST_LATER_RIVAL], later / 2);
    inputs[OPTION_PROSPECTS_BESIDE] += worth * plane_around(map->prospect, place) / 8;
    inputs[OPTION_STRANDED] += worth * fewness(lifted * lifted + later * later, 0.5);
}

static void add_information(const ClickMap *map, int place, int unknown, float *inputs)
{
    const SafeCell *cell = &map->safe_cells[place];
    float wanted = plane_around(map->wanted, place), worth = map->worth[place];
    inputs[OPTION_SUBTRACTION] += cell->subtraction;
    inputs[OPTION_DOUBT] += cell->doubt;
    inputs[OPTION_WAITING_BESIDE] += 2 * worth * plane_around(map->waiting, place);
    inputs[OPTION_WANTED_BESIDE] += wanted;
    inputs[OPTION_WANTED_PROGRESS] += 2 * wanted * map->telling[place];
    if (unknown > 0)
        inputs[OPTION_INFORMED_BY_OTHERS] +=
            worth * (plane_around(map->informed, place) / unknown - map->telling[place]);
    for (int d = 0; d < MAX_NEIGHBOURS; d++) {
        int other = place + MAP_STEP[d];
        inputs[OPTION_PLANNED_ON_SAFE] += 2 * worth * map->is_safe[other] * map->chorded[other];
        if (map->waiting[other] > 0)
            inputs[OPTION_WAITING_INFORMED] +=
                worth * map->waiting[other] * plane_around(map->informed, other);
    }
}

static void add_opened_cell(const ClickMap *map, int place, float *inputs)
{
    const Constraints *constraints = &map->engine->constraints;
    const SafeCell *cell = &map->safe_cells[place];
    int unknown = AROUND_COUNT[constraints->sites[map->sites[place]].unknown];
    float prospect = map->prospect[place] / 2;
    add_information(map, place, unknown, inputs);
    inputs[OPTION_GAIN] += map->worth[place];
    inputs[OPTION_CELLS] += 0.5F;
    inputs[OPTION_LONE] += map->lone[place] / 2;
    inputs[OPTION_ZEROS] += map->zero[place];
    inputs[OPTION_NO_ZERO] *= map->not_zero[place];
    inputs[OPTION_EDGE_CELLS] += constraints_is_on_edge(constraints, map->sites[place]);
    inputs[OPTION_DEAD_CELLS] += unknown == 0;
    inputs[OPTION_UNKNOWN_BESIDE] += unknown / 6.0F;
    inputs[OPTION_OUTSIDE_BESIDE] += cell->outside / 6.0F;
    inputs[OPTION_SAFE_BESIDE] += cell->safe_beside / 3;
    inputs[OPTION_FLAGGED_BESIDE] += cell->flagged / 2.0F;
    inputs[OPTION_UNFLAGGED_BESIDE] += cell->unflagged / 2.0F;
    inputs[OPTION_ALL_CLEAR] += unknown > 0 ? cell->all_clear : 0;
    inputs[OPTION_PROGRESS] += cell->progress;
    inputs[OPTION_FOLLOW_UPS] += cell->follow_up;
    keep_most(&inputs[OPTION_BEST_FOLLOW_UP], cell->follow_up);
    inputs[OPTION_PLANNED_CHORDS] += 2 * map->chorded[place];
    keep_most(&inputs[OPTION_BEST_PLANNED], 2 * map->chorded[place]);
    inputs[OPTION_PLANNED_BESIDE] += plane_around(map->chorded, place) / 2;
    inputs[OPTION_PLANNED_SERVED] += map->worth[place] - map->stake[place];
    inputs[OPTION_STAKE_BESIDE] += plane_around(map->stake, place) / 2;
    inputs[OPTION_PROSPECTS] += prospect;
    keep_most(&inputs[OPTION_BEST_PROSPECT], prospect);
    keep_most(&inputs[OPTION_BEST_SURE_PROSPECT], unknown == 0 ? 2 * prospect : 0);
}

static void add_flag(const ClickMap *map, int place, int chord, float *inputs)
{
    float best = 0;
    for (int d = 0; d < MAX_NEIGHBOURS; d++) {
        int other = place + MAP_STEP[d];
        float prospect = other == chord ? 0 : map->prospect[other];
        keep_most(&best, prospect);
        inputs[OPTION_FLAG_PROSPECTS] += prospect / 4;
        inputs[OPTION_FLAG_READY_CHORDS] += (float)map->is_ready[other] * prospect / 2;
    }
    inputs[OPTION_GAIN]--;
    inputs[OPTION_FLAGS]++;
    inputs[OPTION_FLAGS_UNSERVED] += map->unserved[place] / map->unchorded[chord];
    inputs[OPTION_FLAG_BEST_PROSPECTS] += best / 2;
    inputs[OPTION_FLAG_COVERED_BESIDE] += plane_around(map->covered, place) / 4;
}

static void describe_chord(const ClickMap *map, int place, float *inputs)
{
    for (int d = 0; d < MAX_NEIGHBOURS; d++) {
        int other = place + MAP_STEP[d];
        if (map->is_safe[other]) {
            const float *gains = map->safe_cells[other].ready_gains;
            add_opened_cell(map, other, inputs);
            add_rivals(map, other, gains[gains[0] == map->gain[place]], inputs);
        } else if (map->flags[other] > 0) {
            add_flag(map, other, place, inputs);
        }
    }
}

void click_option_describe(const ClickMap *map, int index, ClickOption *option)
{
    bool chord = index >= map->safe_count;
    int place = chord ? map->ready[index - map->safe_count] : map->safe[index];
    *option = (ClickOption){
        chord, place, {[OPTION_CONSTANT] = 1, [OPTION_GAIN] = -1, [OPTION_NO_ZERO] = 1}};
    float *inputs = option->inputs;
    if (chord) {
        describe_chord(map, place, inputs);
    } else {
        add_opened_cell(map, place, inputs);
        add_rivals(map, place, map->safe_cells[place].ready_gains[0], inputs);
    }
    inputs[OPTION_PLANNED_GAIN] =
        chord ? plane_around(map->stake, place) / map->unchorded[place] - 1 : map->stake[place] - 1;
    inputs[OPTION_PLANNED_HERE] = 2 * map->chorded[place];
    inputs[OPTION_FEW_OTHERS] = fewness((float)map->safe_count - 2 * inputs[OPTION_CELLS], 3);
}

enum { LANES = 4, VECTORS = OPTION_UNITS / LANES };
typedef float Floats __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(LANES * sizeof(float))));
_Static_assert(OPTION_INPUTS % LANES == 0, "whole vectors");

float click_option_score(const ClickNetwork networks[2], const ClickOption *option,
                         float units[OPTION_UNITS])
{
    const ClickNetwork *network = &networks[option->chord];
    Floats sums[VECTORS] = {0}, total = {0};
    for (int i = 0; i < (option->chord ? OPTION_INPUTS : OPTION_FLAGS); i++) {
#pragma GCC unroll 12
        for (int v = 0; v < VECTORS; v++)
            sums[v] += option->inputs[i] * ((const Floats *)network->first[i])[v];
    }
#pragma GCC unroll 12
    for (int v = 0; v < VECTORS; v++) {
        Floats rectified = ((Floats *)units)[v] = (Floats)((Mask)sums[v] & (sums[v] > 0));
        total += rectified * ((const Floats *)network->output)[v];
    }
    for (int v = 0; v < OPTION_INPUTS / LANES; v++)
        total += ((const Floats *)option->inputs)[v] * ((const Floats *)network->direct)[v];
    return total[0] + total[1] + (total[2] + total[3]);
}

static void add_click(MoveClicks *clicks, MoveAction action, int cell)
{
    clicks->list[clicks->count].action = action;
    clicks->list[clicks->count++].cell = cell;
}

int click_option_spell(const ClickMap *map, const ClickOption *option, MoveClicks *clicks)
{
    int opened = option->place;
    clicks->count = 0;
    for (int d = MAX_NEIGHBOURS - 1; d >= 0 && option->chord; d--) {
        int other = option->place + MAP_STEP[d];
        if (map->is_safe[other])
            opened = other;
        else if (map->flags[other] > 0)
            add_click(clicks, ACTION_FLAG, click_map_cell(map, other));
    }
    add_click(clicks, option->chord ? ACTION_CHORD : ACTION_OPEN,
              click_map_cell(map, option->place));
    return click_map_cell(map, opened);
}

int click_choose(const ClickMap *map, MoveClicks *clicks)
{
    ClickOption option, best = {.place = map->safe[0]};
    float units[OPTION_UNITS], best_score = -INFINITY;
    for (int index = 0; index < click_option_count(map); index++) {
        click_option_describe(map, index, &option);
        float score = click_option_score(FITTED_CLICK_NETWORKS, &option, units);
        if (score > best_score || (score == best_score && option.place < best.place)) {
            best_score = score;
            best = option;
        }
    }
    return click_option_spell(map, &best, clicks);
}
