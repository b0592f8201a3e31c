/* Joins components: each count of mines on the frontier is weighted by the ways to place the rest
 * on the cells outside it. */
#include "solver/probabilities.h"

#include <stdlib.h>

#include "base/util.h"

enum {
    MAX_CHAIN = 2 << 20,
    LEAST_BUDGET_PER_COMPONENT = 2000, /* so that one tangle does not starve the plain ones */
};

static void free_site_arrays(Engine *engine)
{
    constraints_free(&engine->constraints);
    free(engine->components);
    free(engine->factorials);
    free(engine->risk);
    free(engine->messages);
    free(engine->frontier_cells.sites);
    free((void *)engine->group_of);
    free(engine->fifty_fifty);
}

bool engine_fit(Engine *engine, int width, int height)
{
    free_site_arrays(engine);
    bool ready = constraints_init(&engine->constraints, width, height) &&
                 counter_fit(&engine->counter, &engine->constraints);
    size_t sites = engine->constraints.site_count;
    engine->components = malloc(MAX_NESTING * sites * sizeof(Component));
    engine->factorials = malloc(sites * sizeof(Wide));
    engine->risk = calloc(sites, sizeof(double));
    engine->messages = malloc(MAX_NEIGHBOURS * sites * sizeof(double));
    engine->frontier_cells.sites = malloc(sites * sizeof(int));
    engine->group_of = malloc(sites * sizeof(Group *));
    engine->fifty_fifty = calloc(sites, sizeof(double));
    engine->chain = pool_reserve(engine->chain, MAX_CHAIN * sizeof(Wide));
    if (!ready || !engine->components || !engine->factorials || !engine->risk ||
        !engine->messages || !engine->frontier_cells.sites || !engine->group_of ||
        !engine->fifty_fifty || !engine->chain)
        return false;
    engine->risk[SITE_MINE] = engine->risk[SITE_BORDER] = 1;
    engine->factorials[0] = wide_of(1);
    for (int n = 1; n <= width * height; n++)
        engine->factorials[n] = wide_times(engine->factorials[n - 1], wide_of(n));
    return true;
}

void engine_free(Engine *engine)
{
    free_site_arrays(engine);
    counter_free(&engine->counter);
    free(engine->chain);
    *engine = (Engine){0};
}

Wide engine_choose(const Engine *engine, int cells, int mines)
{
    if (mines < 0 || mines > cells)
        return wide_of(0);
    const Wide *factorials = engine->factorials;
    return wide_over(factorials[cells], wide_times(factorials[mines], factorials[cells - mines]));
}

void probabilities_spread_risks(Engine *engine, const Component *component)
{
    for (int i = 0; i < component->group_count; i++) {
        const Group *group = &component->groups[i];
        FOR_EACH_BIT (d, group->cells) {
            int site = group->anchor + engine->constraints.step[d];
            engine->frontier_cells.sites[engine->frontier_cells.count++] = site;
            engine->risk[site] = group->risk;
            engine->group_of[site] = group;
        }
    }
}

static int spread_of(const Component *component)
{
    return component->most - component->fewest;
}

/* A row of the chain: for each count of mines above the fewest, the ways to arrange all the
 * components before some point. Rows follow each other in memory. */
typedef struct {
    Wide *ways;
    int length;
} Row;

static Row extend_chain(Engine *engine, Row row, const Component *component)
{
    const double *ways = component_ways(&engine->counter, component);
    Row next = {row.ways + row.length, row.length + spread_of(component)};
    for (int i = 0; i < next.length; i++)
        next.ways[i] = wide_of(0);
    for (int k = 0; k <= spread_of(component); k++) {
        Wide these = wide_of(ways[k]);
        for (int i = 0; i < row.length; i++)
            next.ways[i + k] = wide_plus(next.ways[i + k], wide_times(row.ways[i], these));
    }
    return next;
}

/* Weighs a component, given the ways to finish the board after it. Its row of the chain is replaced
 * by the ways to finish the board from before it, and returned. */
static Row unwind_chain(Engine *engine, Row after, const Component *component, Wide total)
{
    const double *ways = component_ways(&engine->counter, component);
    double *weights = component_weights(&engine->counter, component);
    int spread = spread_of(component), length = after.length - spread;
    Row row = {after.ways - length, length};
    for (int k = 0; k <= spread; k++) {
        Wide weight = wide_of(0);
        for (int i = 0; i < length; i++)
            weight = wide_plus(weight, wide_times(row.ways[i], after.ways[i + k]));
        weights[k] = ways[k] > 0 ? wide_ratio(weight, total) : 0;
    }
    component_weigh(&engine->counter, component);
    for (int i = 0; i < length; i++) {
        Wide rest = wide_of(0);
        for (int k = 0; k <= spread; k++)
            rest = wide_plus(rest, wide_times(wide_of(ways[k]), after.ways[i + k]));
        row.ways[i] = rest;
    }
    return row;
}

/* Places what is left of `mines` outside. Returns the total, and leaves in the row the ways to
 * finish the board. */
static Wide close_chain(const Engine *engine, Probabilities *probabilities, Row row, int mines)
{
    Wide total = wide_of(0), mined = total, clear = total;
    for (int i = 0; i < row.length; i++) {
        int left = mines - i;
        Wide rest = engine_choose(engine, probabilities->outside, left),
             ways = wide_times(row.ways[i], rest);
        row.ways[i] = rest;
        if (wide_is_zero(ways))
            continue;
        total = wide_plus(total, ways);
        mined = wide_plus(mined, wide_times(ways, wide_of(left)));
        clear = wide_plus(clear, wide_times(ways, wide_of(probabilities->outside - left)));
    }
    if (probabilities->outside > 0 && !wide_is_zero(total))
        probabilities->outside_risk = risk_from(wide_ratio(mined, total), wide_ratio(clear, total));
    return total;
}

/* Components with a fixed count of mines stay out of the chain: nothing else bears on them. */
static bool join_components(Engine *engine, Probabilities *probabilities)
{
    int mines = constraints_mines_left(&engine->constraints);
    Wide fixed = wide_of(1);
    Row row = {engine->chain, 1};
    row.ways[0] = wide_of(1);
    for (int i = 0; i < probabilities->component_count; i++) {
        const Component *component = &probabilities->components[i];
        mines -= component->fewest;
        if (spread_of(component) > 0)
            row = extend_chain(engine, row, component);
        else
            fixed = wide_times(fixed, wide_of(*component_ways(&engine->counter, component)));
    }
    Wide total = close_chain(engine, probabilities, row, mines);
    if (wide_is_zero(total))
        return false;
    probabilities->arrangements = wide_times(total, fixed);
    engine->risk[SITE_UNKNOWN] = probabilities->outside_risk;
    for (int i = probabilities->component_count - 1; i >= 0; i--) {
        const Component *component = &probabilities->components[i];
        if (spread_of(component) > 0)
            row = unwind_chain(engine, row, component, total);
        probabilities_spread_risks(engine, component);
    }
    return true;
}

static bool finish(Engine *engine, int64_t budget, Probabilities *probabilities)
{
    const Constraints *constraints = &engine->constraints;
    int64_t length = 1, room = 1, work = 0;
    int fewest = 0, most = 0;
    engine->frontier_cells.count = 0;
    probabilities->outside = constraints->unknown;
    probabilities->exact = constraints->mines != MINES_UNKNOWN;
    for (int i = 0; i < probabilities->component_count; i++) {
        const Component *component = &probabilities->components[i];
        probabilities->outside -= component->cell_count;
        probabilities->exact &= component->counted;
        fewest += component->fewest;
        most += component->counted ? component->most : component->cell_count;
        work += component->group_count;
        if (spread_of(component) > 0) {
            work += length * (spread_of(component) + 1);
            length += spread_of(component);
            room += length;
        }
    }
    probabilities->exact &= room <= MAX_CHAIN && work <= budget;
    if (!probabilities->exact)
        return constraints->mines == MINES_UNKNOWN ||
               (fewest <= constraints_mines_left(constraints) &&
                constraints_mines_left(constraints) <= most + probabilities->outside);
    engine->counter.work += work;
    return join_components(engine, probabilities);
}

/* Adds the component of a site, if that is a live number whose component is not there yet. */
static bool add_component(Engine *engine, Probabilities *probabilities, int site,
                          int64_t work_limit)
{
    Counter *counter = &engine->counter;
    if (!engine->constraints.sites[site].unknown || counter_has_visited(counter, site))
        return true;
    int64_t budget = (work_limit - counter->work) / 2;
    if (budget < LEAST_BUDGET_PER_COMPONENT)
        budget = LEAST_BUDGET_PER_COMPONENT;
    Component *component = &probabilities->components[probabilities->component_count++];
    if (!component_count(counter, site, budget, component))
        return false;
    if (component->counted && spread_of(component) == 0)
        component_weigh_evenly(counter, component);
    return true;
}

bool probabilities_take(Engine *engine, int64_t budget, Probabilities *probabilities)
{
    Counter *counter = &engine->counter;
    const SiteList *frontier = &engine->constraints.frontier;
    int64_t work_limit = counter->work + budget;
    counter->used = (PoolUse){0};
    *probabilities = (Probabilities){.components = engine->components};
    constraints_tidy_frontier(&engine->constraints);
    counter_begin_visit(counter);
    for (int i = 0; i < frontier->count; i++)
        if (!add_component(engine, probabilities, frontier->sites[i], work_limit))
            return false;
    return finish(engine, budget, probabilities);
}

static bool is_untouched(const Engine *engine, const Component *component)
{
    for (int i = 0; i < component->member_count; i++) {
        Member member = component->members[i];
        if (engine->constraints.sites[member.site].unknown != member.unknown)
            return false;
    }
    return !counter_has_visited(&engine->counter, component->members[0].site);
}

bool probabilities_follow(Engine *engine, const Probabilities *parent, int site, int64_t budget,
                          Probabilities *probabilities)
{
    Counter *counter = &engine->counter;
    int64_t work_limit = counter->work + budget;
    *probabilities = (Probabilities){.components = parent->components + parent->component_count,
                                     .used_before = counter->used};
    counter_begin_visit(counter);
    if (!add_component(engine, probabilities, site, work_limit))
        return false;
    for (int i = 0; i < parent->component_count; i++) {
        const Component *old = &parent->components[i];
        if (is_untouched(engine, old)) {
            probabilities->components[probabilities->component_count++] = *old;
            continue;
        }
        for (int j = 0; j < old->member_count; j++)
            if (!add_component(engine, probabilities, old->members[j].site, work_limit))
                return false;
    }
    return finish(engine, budget, probabilities);
}

void probabilities_release(Engine *engine, const Probabilities *probabilities)
{
    engine->counter.used = probabilities->used_before;
}
