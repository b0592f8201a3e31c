/* Applies the kinds of reasoning in order of cost. */
#include "solver/deduce.h"

#include "solver/estimate.h"

enum { COMPONENT_BUDGET = 100000, CENSUS_BUDGET = 24000000 };

bool deduce_open(Chart *chart, const Position *position, const int *cells, int count)
{
    for (int i = 0; i < count; i++) {
        int site = chart->site_of[cells[i]];
        if (chart->sites[site].state == SITE_MINE)
            return false;
        if (chart->sites[site].state == SITE_UNKNOWN)
            chart_settle(chart, site, false);
    }
    for (int i = 0; i < count; i++)
        if (cell_is_number(position->cells[cells[i]]))
            chart_show(chart, chart->site_of[cells[i]], position->cells[cells[i]]);
    return true;
}

static void settle_certain_groups(Chart *chart, const Component *component)
{
    for (int i = 0; i < component->group_count; i++) {
        const Group *group = &component->groups[i];
        if (risk_is_certain(group->risk))
            chart_settle_around(chart, group->anchor, group->cells, group->risk == 1);
    }
}

static void settle_outside(Chart *chart, bool mine)
{
    for (int site = 0; site < chart->site_count; site++)
        if (site_is_outside(chart->sites[site]))
            chart_settle(chart, site, mine);
}

/* Counts each component that has changed, on its own. False when one has no arrangement. */
static bool count_changed_components(Engine *engine)
{
    Counter *counter = &engine->counter;
    counter_begin_visit(counter);
    for (int site; (site = chart_take_uncounted(&engine->chart)) != NO_CELL;) {
        if (counter_has_visited(counter, site))
            continue;
        Component component;
        counter->used = (PoolUse){0};
        if (!component_count(counter, site, COMPONENT_BUDGET, &component))
            return false;
        if (component.counted) {
            component_weigh_evenly(counter, &component);
            settle_certain_groups(&engine->chart, &component);
        }
    }
    return true;
}

static bool count_board(Engine *engine, Census *census)
{
    Chart *chart = &engine->chart;
    if (!census_take(engine, CENSUS_BUDGET, census))
        return false;
    if (!census->exact)
        estimate_risks(engine, census);
    if (census->outside > 0 && risk_is_certain(census->outside_risk))
        settle_outside(chart, census->outside_risk == 1);
    for (int i = 0; i < census->component_count; i++)
        settle_certain_groups(chart, &census->components[i]);
    return true;
}

static Deduced step_locally(Engine *engine)
{
    Chart *chart = &engine->chart;
    int unknown = chart->unknown;
    if (!chart_propagate(chart))
        return DEDUCED_IMPOSSIBLE;
    if (chart->unknown < unknown || chart_compare_pairs(chart))
        return DEDUCED_SOME;
    if (!count_changed_components(engine))
        return DEDUCED_IMPOSSIBLE;
    return chart->unknown < unknown ? DEDUCED_SOME : DEDUCED_ALL;
}

bool deduce_locally(Engine *engine)
{
    Deduced deduced = DEDUCED_SOME;
    while (deduced == DEDUCED_SOME)
        deduced = step_locally(engine);
    return deduced == DEDUCED_ALL;
}

Deduced deduce_step(Engine *engine, Census *census)
{
    const Chart *chart = &engine->chart;
    int unknown = chart->unknown;
    Deduced deduced = step_locally(engine);
    if (deduced != DEDUCED_ALL)
        return deduced;
    if (!count_board(engine, census))
        return DEDUCED_IMPOSSIBLE;
    return chart->unknown < unknown ? DEDUCED_SOME : DEDUCED_ALL;
}

bool deduce_all(Engine *engine, Census *census)
{
    Deduced deduced = DEDUCED_SOME;
    while (deduced == DEDUCED_SOME)
        deduced = deduce_step(engine, census);
    return deduced == DEDUCED_ALL;
}
