/* Counts a component's arrangements forwards, and weighs its groups backwards. */
#include "solver/component.h"

#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "solver/component_walk.h"

enum {
    MAX_LINKS = 3 << 20,
    MAX_TALLIES = 4 << 20,
    MAX_STATES = 1 << 17, /* on one side of a group */
    SLOT_BITS = 4,
    SLOTS_IN_WORD = 16,
    NO_SLOT = UINT8_MAX,
    LINK_WORK = 4,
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
/* For a function that is built twice: with `wide` false, it leaves out the second word. */
#define BY_WIDTH static inline __attribute__((always_inline))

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

/* The states are left untouched, so that only the pages that get used cost anything. */
static Cut *new_cut(void)
{
    Cut *cut = malloc(sizeof *cut);
    if (cut)
        memset(cut, 0, offsetof(Cut, states));
    return cut;
}

bool counter_fit(Counter *counter, Constraints *constraints)
{
    size_t sites = constraints->site_count;
    free_site_arrays(counter);
    *counter = (Counter){
        .constraints = constraints,
        .members = malloc(MAX_NESTING * sites * sizeof(Member)),
        .groups = malloc(MAX_NESTING * sites * sizeof(Group)),
        .visited = calloc(sites, sizeof(uint16_t)),
        .unplaced = malloc(sites * sizeof(uint16_t)),
        .slots = malloc(sites * sizeof(uint16_t)),
        .in_play = malloc(sites * sizeof(int)),
        .links = pool_reserve(counter->links, MAX_LINKS * sizeof(Link)),
        .tallies = pool_reserve(counter->tallies, (MAX_TALLIES + TALLY_CHUNK) * sizeof(double)),
        .onward = pool_reserve(counter->onward, MAX_TALLIES * sizeof(double)),
        .cut = counter->cut ? counter->cut : new_cut(),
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

BY_WIDTH void needs_add(Needs *needs, unsigned slot, uint64_t amount, bool wide)
{
    if (!wide || slot < SLOTS_IN_WORD)
        needs->word[0] += amount << slot * SLOT_BITS;
    else
        needs->word[1] += amount << (slot - SLOTS_IN_WORD) * SLOT_BITS;
}

/* False when more numbers are in play than there are slots. */
BY_WIDTH bool plan_filling(Counter *counter, const Group *group, Filling *filling, bool wide)
{
    const Constraints *constraints = counter->constraints;
    int site = group_first_site(constraints, group), size = group->size;
    uint32_t released = 0, free_slots = counter->cut->free_slots;
    uint16_t *slots = counter->slots, *unplaced = counter->unplaced;
    *filling = (Filling){0};
    FOR_EACH_BIT (d, constraints->sites[site].numbers) {
        int number = site + constraints->step[d];
        unsigned slot = slots[number], enters = slot == NO_SLOT;
        if (wide && !free_slots && enters)
            return false;
        slot ^= (slot ^ __builtin_ctz(free_slots | 1U << 31)) & -enters;
        slots[number] = slot;
        free_slots &= ~(1U << slot);
        int room = unplaced[number] -= size;
        needs_add(&filling->entering, slot, constraints->sites[number].need & -enters, wide);
        needs_add(&filling->per_mine, slot, 1, wide);
        needs_add(&filling->room, slot, room, wide);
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
BY_WIDTH void list_links(Counter *counter, const Group *group, const Filling *filling, bool wide)
{
    State *state = counter->cut->before;
    Link *link = counter->links + counter->used.links;
    int count = counter->cut->before_count, size = group->size;
    for (int from = 0; from < count; from++, state++) {
        Needs needs = {{state->needs.word[0] + filling->entering.word[0],
                        wide ? state->needs.word[1] + filling->entering.word[1] : 0}};
        state->needs = needs;
        for (int mines = 0; mines <= size; mines++) {
            link->from = from;
            link->mines = mines;
            link += !(misfits(filling, needs, 0, mines) |
                      (wide ? misfits(filling, needs, 1, mines) : 0));
        }
    }
    counter->used.links = (int)(link - counter->links);
}

/* The states after a group, while they are being found. */
typedef struct {
    State *states;
    int *table;
    unsigned mask, first, count;
} NewStates;

static NewStates begin_states_after(Cut *cut, int most)
{
    cut->first_after += cut->after_count + 1;
    if (cut->first_after > INT_MAX / 2) {
        memset(cut->table, 0, sizeof cut->table);
        cut->first_after = 1;
    }
    unsigned mask = (UINT_MAX >> __builtin_clz(most * 8 + 255)) & (COUNT_OF(cut->table) - 1);
    return (NewStates){cut->after, cut->table, mask, cut->first_after, 0};
}

/* Whether a state is new cannot be predicted, so only a collision in the table takes a branch. */
BY_WIDTH unsigned state_after(NewStates *after, Needs needs, bool wide)
{
    uint64_t hash = (needs.word[0] + needs.word[1] * 0xbf58476d1ce4e5b9U) * 0x9e3779b97f4a7c15U;
    after->states[after->count] = (State){needs, INT_MAX, 0, 0};
    for (unsigned at = hash >> 46;; at++) {
        int *entry = &after->table[at & after->mask];
        unsigned index = *entry - after->first;
        index = index < after->count ? index : after->count;
        Needs held = after->states[index].needs;
        if (!((held.word[0] ^ needs.word[0]) | (wide ? held.word[1] ^ needs.word[1] : 0))) {
            *entry = (int)(after->first + index);
            after->count += index == after->count;
            return index;
        }
    }
}

/* Leads each link to its state after the group. For now the links name states. */
BY_WIDTH void link_states(Counter *counter, const Group *group, Needs per_mine, bool wide)
{
    Cut *cut = counter->cut;
    NewStates after = begin_states_after(cut, group->end_link - group->first_link);
    const State *before = cut->before;
    Link *end = counter->links + group->end_link;
    for (Link *link = counter->links + group->first_link; link < end; link++) {
        State state = before[link->from];
        int mines = link->mines;
        Needs needs = {{state.needs.word[0] - mines * per_mine.word[0],
                        wide ? state.needs.word[1] - mines * per_mine.word[1] : 0}};
        unsigned to = state_after(&after, needs, wide);
        link->to = (int)to;
        link->length = state.most - state.fewest + 1;
        State *next = &after.states[to];
        next->fewest = min_int(next->fewest, state.fewest + mines);
        next->most = max_int(next->most, state.most + mines);
    }
    cut->after_count = (int)after.count;
}

/* Gives the new states their tallies, points the links at those, and carries the counts over. */
static bool carry_tallies(Counter *counter, Group *group)
{
    Cut *cut = counter->cut;
    int first = counter->used.tallies, end = first;
    for (State *state = cut->after, *last = state + cut->after_count; state < last; state++) {
        state->tally = end;
        end += state->most - state->fewest + 1;
        if (end > MAX_TALLIES)
            return false;
    }
    group->first_tally = first;
    group->end_tally = counter->used.tallies = end;
    double *tallies = counter->tallies;
    tallies_clear(tallies + first, end - first);
    int64_t work = 0;
    const double *choose = CHOOSE[group->size];
    Link *end_link = counter->links + group->end_link;
    for (Link *link = counter->links + group->first_link; link < end_link; link++) {
        const State *from = &cut->before[link->from], *to = &cut->after[link->to];
        link->from = from->tally;
        link->to = to->tally + from->fewest + link->mines - to->fewest;
        tallies_add(tallies + link->to, choose[link->mines], tallies + link->from, link->length);
        work += LINK_WORK + (unsigned)link->length / LINK_WORK;
    }
    counter->work += work;
    return true;
}

/* False as for plan_filling. */
BY_WIDTH bool link_group(Counter *counter, Group *group, bool wide)
{
    Filling filling;
    if (!plan_filling(counter, group, &filling, wide))
        return false;
    group->first_link = counter->used.links;
    list_links(counter, group, &filling, wide);
    group->end_link = counter->used.links;
    link_states(counter, group, filling.per_mine, wide);
    return true;
}

/* False when there is no room. */
static bool fill_group(Counter *counter, Group *group)
{
    /* The lowest free slots are taken first, so while these are free the first word has room. */
    const uint32_t upper_slots = UINT32_MAX << (SLOTS_IN_WORD - MAX_NEIGHBOURS);
    Cut *cut = counter->cut;
    int most_links = cut->before_count * (group->size + 1);
    if (most_links > MAX_STATES || counter->used.links + most_links > MAX_LINKS)
        return false;
    bool linked = ~cut->free_slots & upper_slots ? link_group(counter, group, true)
                                                 : link_group(counter, group, false);
    if (!linked || !carry_tallies(counter, group))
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
    for (int i = 0; i < component->group_count; i++) {
        component->groups[i].component_end = counter->used.groups;
        if (counter_is_spent(counter, limit) || !fill_group(counter, &component->groups[i]))
            return false;
    }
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
    component_walk(counter, number, component);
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
        const double *choose = CHOOSE[group->size], size = group->size;
        const Link *end = counter->links + group->end_link;
        for (const Link *link = counter->links + group->first_link; link < end; link++) {
            double ways = choose[link->mines], mines = link->mines, weight = 0;
            ptrdiff_t from = link->from, to = link->to, last = to + link->length;
            do {
                double rest = ways * onward[to++];
                onward[from] += rest;
                weight += rest * tallies[from++];
            } while (to < last);
            mined += weight * mines;
            clear += weight * (size - mines);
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
