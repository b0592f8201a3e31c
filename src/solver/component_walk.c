/* Walks from number to number, in an order that keeps the cut narrow. */
#include "solver/component_walk.h"

#include <limits.h>

#include "base/util.h"

enum {
    GROUP_WORK = 12,
    RESTART_GROUPS = 24, /* a component this long is worth walking again from its far end */
    WIDEST_CUT = 64,
};

/* The cells beside `number` that touch just the same numbers as the one in `direction`. */
static Around group_with(const Constraints *constraints, int number, unsigned direction)
{
    Around numbers = constraints->sites[number + constraints->step[direction]].numbers;
    Around possible = constraints->sites[number].unknown, cells = 0;
    FOR_EACH_BIT (d, numbers)
        possible &= constraints->shared[direction][d];
    FOR_EACH_BIT (d, possible) {
        Around its = constraints->sites[number + constraints->step[d]].numbers;
        cells |= (AROUND_COUNT[its] == AROUND_COUNT[numbers]) << d;
    }
    return cells;
}

static inline void add_member(Counter *counter, Component *component, int site, int *in_play)
{
    Around unknown = counter->constraints->sites[site].unknown;
    counter_visit(counter, site);
    counter->unplaced[site] = AROUND_COUNT[unknown];
    counter->in_play[(*in_play)++] = site;
    component->members[component->member_count++] = (Member){site, unknown};
}

static void add_groups_of(Counter *counter, Component *component, int number, int *in_play)
{
    const Constraints *constraints = counter->constraints;
    FOR_EACH_BIT (direction, constraints->sites[number].unknown) {
        int site = number + constraints->step[direction];
        if (counter_has_visited(counter, site))
            continue;
        Around cells = group_with(constraints, number, direction);
        int size = AROUND_COUNT[cells];
        FOR_EACH_BIT (d, cells)
            counter_visit(counter, number + constraints->step[d]);
        FOR_EACH_BIT (d, constraints->sites[site].numbers) {
            int beside = site + constraints->step[d];
            if (!counter_has_visited(counter, beside))
                add_member(counter, component, beside, in_play);
            counter->unplaced[beside] -= size;
        }
        component->groups[component->group_count++] = (Group){
            .anchor = number, .cells = cells, .size = size, .component = counter->used.groups};
        component->cell_count += size;
    }
}

/* Takes the number in play that is nearest to being finished, which keeps the cut narrow. Only the
 * latest are considered: a cut any wider than that cannot be counted anyway. */
static int take_next_number(Counter *counter, int *in_play)
{
    int first = max_int(*in_play - WIDEST_CUT, 0), kept = first;
    int best = NO_CELL, least = INT_MAX;
    for (int i = first; i < *in_play; i++) {
        int site = counter->in_play[i], unplaced = counter->unplaced[site];
        counter->in_play[kept] = site;
        kept += unplaced > 0;
        bool better = (unplaced > 0) & (unplaced < least);
        best = better ? site : best;
        least = better ? unplaced : least;
    }
    *in_play = kept;
    return best;
}

static void find_component(Counter *counter, int number, Component *component)
{
    *component = (Component){.members = counter->members + counter->used.members,
                             .groups = counter->groups + counter->used.groups};
    int in_play = 0;
    add_member(counter, component, number, &in_play);
    while (in_play > 0) {
        if (number != NO_CELL)
            add_groups_of(counter, component, number, &in_play);
        number = take_next_number(counter, &in_play);
    }
    counter->work += GROUP_WORK * component->group_count;
}

static void forget_visit(Counter *counter, const Component *component)
{
    for (int i = 0; i < component->member_count; i++) {
        Member member = component->members[i];
        counter->visited[member.site] = 0;
        FOR_EACH_BIT (d, member.unknown)
            counter->visited[member.site + counter->constraints->step[d]] = 0;
    }
}

void component_walk(Counter *counter, int number, Component *component)
{
    find_component(counter, number, component);
    if (component->group_count >= RESTART_GROUPS) {
        forget_visit(counter, component);
        find_component(counter, component->members[component->member_count - 1].site, component);
    }
    counter->used.members += component->member_count;
    counter->used.groups += component->group_count;
}
