/* Finds components and counts their arrangements. */
#include "solver/component.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"

enum {
    MAX_LINKS = 3 << 20,
    MAX_TALLIES = 4 << 20,
    MAX_STATES = 1 << 17, /* on one side of a group */
    SLOT_BITS = 4,
    SLOTS_IN_WORD = 16,
    NO_SLOT = UINT8_MAX,
    LINK_WORK = 4,
    GROUP_WORK = 12,
    RESTART_GROUPS = 24, /* a component this long is worth walking again from its far end */
};
#define MAX_TALLY 1e250

const double CHOOSE[MAX_NEIGHBOURS + 1][MAX_NEIGHBOURS + 1] = {
    {1},
    {1, 1},
    {1, 2, 1},
    {1, 3, 3, 1},
    {1, 4, 6, 4, 1},
    {1, 5, 10, 10, 5, 1},
    {1, 6, 15, 20, 15, 6, 1},
    {1, 7, 21, 35, 35, 21, 7, 1},
    {1, 8, 28, 56, 70, 56, 28, 8, 1},
};

/* What each number in play still needs, in a slot of its own. A live number needs at most 7, so the
 * top bit of a slot is free to show a borrow, and all slots are compared in one subtraction. */
typedef struct {
    uint64_t word[2];
} Needs;
#define TOP_BITS 0x8888888888888888U

typedef struct {
    Needs needs;
    int fewest, most; /* mines so far */
    int tally;
} State;

/* The states on either side of the group that is being filled. */
struct Cut {
    State *before, *after;
    int before_count, after_count;
    uint32_t free_slots;
    /* States are numbered on from group to group, so that the table seldom needs clearing. */
    int first_after; /* the number of after[0] */
    unsigned table_mask;
    int table[2 * MAX_STATES];
    State states[2][MAX_STATES + 1];
};

/* How filling one group bears on the numbers beside it. */
typedef struct {
    Needs entering; /* the needs of the numbers that come into play */
    Needs per_mine;
    Needs room; /* the cells that each has left after it */
} Filling;

static void free_site_arrays(Counter *counter)
{
    free(counter->members);
    free(counter->groups);
    free(counter->visited);
    free(counter->unplaced);
    free(counter->slots);
    free(counter->in_play);
}

bool counter_fit(Counter *counter, Constraints *constraints)
{
    size_t sites = constraints->site_count;
    free_site_arrays(counter);
    *counter = (Counter){
        .constraints = constraints,
        .members = malloc(MAX_NESTING * sites * sizeof(Member)),
        .groups = malloc(MAX_NESTING * sites * sizeof(Group)),
        .visited = calloc(sites, sizeof(uint32_t)),
        .unplaced = malloc(sites),
        .slots = malloc(sites),
        .in_play = malloc(sites * sizeof(int)),
        .links = pool_reserve(counter->links, MAX_LINKS * sizeof(Link)),
        .tallies = pool_reserve(counter->tallies, (MAX_TALLIES + TALLY_CHUNK) * sizeof(double)),
        .onward = pool_reserve(counter->onward, MAX_TALLIES * sizeof(double)),
        .cut = counter->cut ? counter->cut : calloc(1, sizeof(Cut)),
    };
    return counter->members && counter->groups && counter->visited && counter->unplaced &&
           counter->slots && counter->in_play && counter->links && counter->tallies &&
           counter->onward && counter->cut;
}

void counter_free(Counter *counter)
{
    free_site_arrays(counter);
    free(counter->links);
    free(counter->tallies);
    free(counter->onward);
    free(counter->cut);
    *counter = (Counter){0};
}

void counter_begin_visit(Counter *counter)
{
    if (++counter->visit == 0) {
        memset(counter->visited, 0, counter->constraints->site_count * sizeof(uint32_t));
        counter->visit = 1;
    }
}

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

static void add_member(Counter *counter, Component *component, int site, int *in_play)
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
    int first = max_int(*in_play - 4 * SLOTS_IN_WORD, 0), kept = first;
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

static inline void needs_add(Needs *needs, unsigned slot, uint64_t amount)
{
    if (__builtin_expect(slot < SLOTS_IN_WORD, true))
        needs->word[0] += amount << slot * SLOT_BITS;
    else
        needs->word[1] += amount << (slot - SLOTS_IN_WORD) * SLOT_BITS;
}

/* False when more numbers are in play than there are slots. */
static bool plan_filling(Counter *counter, const Group *group, Filling *filling)
{
    const Constraints *constraints = counter->constraints;
    int site = group_first_site(constraints, group), size = group->size;
    uint32_t released = 0, free_slots = counter->cut->free_slots;
    uint8_t *slots = counter->slots, *unplaced = counter->unplaced;
    *filling = (Filling){0};
    FOR_EACH_BIT (d, constraints->sites[site].numbers) {
        int number = site + constraints->step[d];
        unsigned slot = slots[number], enters = slot == NO_SLOT;
        if (!free_slots && enters)
            return false;
        slot ^= (slot ^ __builtin_ctz(free_slots | 1U << 31)) & -enters;
        slots[number] = slot;
        free_slots &= ~(1U << slot);
        int room = unplaced[number] -= size;
        needs_add(&filling->entering, slot, constraints->sites[number].need & -enters);
        needs_add(&filling->per_mine, slot, 1);
        needs_add(&filling->room, slot, room);
        released |= (uint32_t)(room == 0) << slot;
    }
    counter->cut->free_slots = free_slots | released;
    return true;
}

/* The top bits of the slots that the mines would leave with too many, or with too little room. */
static inline uint64_t misfits(const Filling *filling, Needs needs, int word, int mines)
{
    uint64_t per_mine = filling->per_mine.word[word];
    uint64_t left = (needs.word[word] | TOP_BITS) - mines * per_mine;
    uint64_t spare = (filling->room.word[word] | TOP_BITS) - (left & ~TOP_BITS);
    return ~(left & spare) & per_mine << (SLOT_BITS - 1);
}

/* Lists the counts of mines that each state before the group allows in it. */
static void list_links(Counter *counter, const Group *group, const Filling *filling)
{
    Cut *cut = counter->cut;
    Link *link = counter->links + counter->used.links;
    for (int from = 0, size = group->size; from < cut->before_count; from++) {
        State *state = &cut->before[from];
        Needs needs = {{state->needs.word[0] + filling->entering.word[0],
                        state->needs.word[1] + filling->entering.word[1]}};
        state->needs = needs;
        for (int mines = 0; mines <= size; mines++) {
            link->from = from;
            link->mines = mines;
            link += !(misfits(filling, needs, 0, mines) | misfits(filling, needs, 1, mines));
        }
    }
    counter->used.links = (int)(link - counter->links);
}

static void begin_states_after(Cut *cut, int most)
{
    cut->first_after += cut->after_count + 1;
    cut->after_count = 0;
    if (cut->first_after > INT_MAX / 2) {
        memset(cut->table, 0, sizeof cut->table);
        cut->first_after = 1;
    }
    cut->table_mask = (UINT_MAX >> __builtin_clz(most * 8 + 255)) & (COUNT_OF(cut->table) - 1);
}

/* Whether a state is new cannot be predicted, so only a collision in the table takes a branch. */
static inline int state_after(Cut *cut, Needs needs)
{
    uint64_t hash = (needs.word[0] + needs.word[1] * 0xbf58476d1ce4e5b9U) * 0x9e3779b97f4a7c15U;
    unsigned count = cut->after_count;
    cut->after[count] = (State){needs, INT_MAX, 0, 0};
    for (unsigned at = hash >> 46;; at++) {
        int *entry = &cut->table[at & cut->table_mask];
        unsigned index = *entry - cut->first_after;
        index = index < count ? index : count;
        Needs held = cut->after[index].needs;
        if (!((held.word[0] ^ needs.word[0]) | (held.word[1] ^ needs.word[1]))) {
            *entry = cut->first_after + (int)index;
            cut->after_count += index == count;
            return (int)index;
        }
    }
}

/* Leads each link to its state after the group. For now the links name states. */
static void link_states(Counter *counter, const Group *group, Needs per_mine)
{
    Cut *cut = counter->cut;
    begin_states_after(cut, group->end_link - group->first_link);
    Link *end = counter->links + group->end_link;
    for (Link *link = counter->links + group->first_link; link < end; link++) {
        State state = cut->before[link->from];
        int mines = link->mines;
        link->length = state.most - state.fewest + 1;
        link->to = state_after(cut, (Needs){{state.needs.word[0] - mines * per_mine.word[0],
                                             state.needs.word[1] - mines * per_mine.word[1]}});
        State *next = &cut->after[link->to];
        next->fewest = min_int(next->fewest, state.fewest + mines);
        next->most = max_int(next->most, state.most + mines);
    }
}

/* Gives the new states their tallies, points the links at those, and carries the counts over. */
static bool carry_tallies(Counter *counter, Group *group)
{
    Cut *cut = counter->cut;
    int first = counter->used.tallies, end = first;
    for (int i = 0; i < cut->after_count; i++) {
        cut->after[i].tally = end;
        end += cut->after[i].most - cut->after[i].fewest + 1;
        if (end > MAX_TALLIES)
            return false;
    }
    group->first_tally = first;
    group->end_tally = counter->used.tallies = end;
    double *tallies = counter->tallies;
    tallies_clear(tallies + first, end - first);
    int64_t work = 0;
    for (int i = group->first_link; i < group->end_link; i++) {
        Link *link = &counter->links[i];
        const State *from = &cut->before[link->from], *to = &cut->after[link->to];
        link->from = from->tally;
        link->to = to->tally + from->fewest + link->mines - to->fewest;
        double ways = CHOOSE[group->size][link->mines];
        tallies_add(tallies + link->to, ways, tallies + link->from, link->length);
        work += LINK_WORK + (unsigned)link->length / LINK_WORK;
    }
    counter->work += work;
    return true;
}

/* False when there is no room. */
static bool fill_group(Counter *counter, Group *group)
{
    Cut *cut = counter->cut;
    Filling filling;
    int most_links = cut->before_count * (group->size + 1);
    if (most_links > MAX_STATES || counter->used.links + most_links > MAX_LINKS ||
        !plan_filling(counter, group, &filling))
        return false;
    group->first_link = counter->used.links;
    list_links(counter, group, &filling);
    group->end_link = counter->used.links;
    link_states(counter, group, filling.per_mine);
    if (!carry_tallies(counter, group))
        return false;
    State *spare = cut->before;
    cut->before = cut->after;
    cut->before_count = cut->after_count;
    cut->after = spare;
    return true;
}

/* False when that takes too much work or room. Leaves one state, or none if nothing fits. */
static bool fill_groups(Counter *counter, Component *component, int64_t budget)
{
    if (counter->used.tallies == MAX_TALLIES)
        return false;
    for (int i = 0; i < component->member_count; i++) {
        Member member = component->members[i];
        counter->unplaced[member.site] = AROUND_COUNT[member.unknown];
        counter->slots[member.site] = NO_SLOT;
    }
    Cut *cut = counter->cut;
    cut->before = cut->states[0];
    cut->after = cut->states[1];
    cut->free_slots = UINT32_MAX;
    cut->before_count = 1;
    component->first_tally = counter->used.tallies++;
    cut->before[0] = (State){.tally = component->first_tally};
    counter->tallies[component->first_tally] = 1;
    int64_t limit = counter->work + budget;
    for (int i = 0; i < component->group_count; i++)
        if (counter_is_spent(counter, limit) || !fill_group(counter, &component->groups[i]))
            return false;
    return true;
}

/* Whether all tallies are so far from overflow that the least weight is still nothing to them. */
static bool tallies_are_in_range(const Counter *counter, const Component *component)
{
    enum { ALWAYS_IN_RANGE = 800 }; /* cells, since 2^800 < MAX_TALLY */
    if (component->cell_count > ALWAYS_IN_RANGE)
        for (int i = component->first_tally; i < counter->used.tallies; i++)
            if (counter->tallies[i] > MAX_TALLY)
                return false;
    return true;
}

bool component_count(Counter *counter, int number, int64_t budget, Component *component)
{
    find_component(counter, number, component);
    if (component->group_count >= RESTART_GROUPS) {
        forget_visit(counter, component);
        find_component(counter, component->members[component->member_count - 1].site, component);
    }
    counter->used.members += component->member_count;
    counter->used.groups += component->group_count;
    PoolUse before = counter->used;
    component->counted =
        fill_groups(counter, component, budget) && tallies_are_in_range(counter, component);
    if (!component->counted) {
        counter->used = before;
        return true;
    }
    if (counter->cut->before_count == 0)
        return false;
    const State *last = &counter->cut->before[0];
    component->fewest = last->fewest;
    component->most = last->most;
    component->last_tally = last->tally;
    return true;
}

void component_weigh(Counter *counter, const Component *component)
{
    const double *tallies = counter->tallies;
    double *onward = counter->onward;
    int tally_count = component->last_tally - component->first_tally;
    memset(onward + component->first_tally, 0, tally_count * sizeof(double));
    for (int g = component->group_count - 1; g >= 0; g--) {
        Group *group = &component->groups[g];
        double mined = 0, clear = 0;
        for (int i = group->first_link; i < group->end_link; i++) {
            Link link = counter->links[i];
            double ways = CHOOSE[group->size][link.mines], weight = 0;
            for (int j = 0; j < link.length; j++) {
                double rest = ways * onward[link.to + j];
                onward[link.from + j] += rest;
                weight += rest * tallies[link.from + j];
            }
            mined += weight * link.mines;
            clear += weight * (group->size - link.mines);
        }
        group->risk = risk_from(mined, clear);
    }
    counter->work += tally_count;
}

void component_weigh_evenly(Counter *counter, const Component *component)
{
    const double *ways = component_ways(counter, component);
    double total = 0, *weights = component_weights(counter, component);
    for (int i = 0; i <= component->most - component->fewest; i++)
        total += ways[i];
    for (int i = 0; i <= component->most - component->fewest; i++)
        weights[i] = 1 / total;
    component_weigh(counter, component);
}
