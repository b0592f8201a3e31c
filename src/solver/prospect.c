/* Weighs up one cell. */
#include "solver/prospect.h"

#include <math.h>

#include "solver/pattern.h"

/* The unknown neighbours, less any set of them whose count of mines a number gives already. */
static Around open_questions(const Chart *chart, int site)
{
    unsigned within = 0; /* numbers that have no unknown cell beyond this one's neighbours */
#pragma GCC unroll 24
    for (int i = 0; i < NEARBY; i++) {
        Site other = chart->sites[site + chart->nearby_step[i]];
        Around beyond = other.unknown & ~chart->nearby_shared[NEARBY - 1 - i];
        within |= ((other.state == SITE_NUMBER) & !beyond & (other.unknown != 0)) << i;
    }
    Around unknown = chart->sites[site].unknown, open = unknown;
    FOR_EACH_BIT (i, within) {
        Around its = unknown & chart->nearby_shared[i];
        open ^= its & ~open ? 0 : its;
    }
    return open;
}

static bool is_safe_with(const Engine *engine, const Census *census, int site, const Group *other)
{
    Pattern pattern;
    pattern_begin(&pattern, engine, census);
    pattern_claim(&pattern, site, false);
    pattern_claim(&pattern, group_first_site(&engine->chart, other), true);
    return pattern_chance(&pattern) == 0;
}

/* Counts the cells of groups that hold a mine just when the site does. */
static int cells_freed(const Engine *engine, const Census *census, int site)
{
    const double tolerance = 1e-9;
    if (!census->exact || !engine->chart.sites[site].numbers ||
        engine->chart.sites[site].state != SITE_UNKNOWN)
        return 0;
    const Group *own = engine->group_of[site], *groups = engine->counter.groups;
    if (own->size > 1 || own->risk == 0)
        return 0;
    int cells = 0;
    for (const Group *other = groups + own->component;
         other < groups + engine->counter.used.groups && other->component == own->component;
         other++)
        if (fabs(other->risk * other->size - own->risk) < tolerance && other != own &&
            is_safe_with(engine, census, site, other))
            cells += other->size;
    return cells;
}

Prospect prospect_of(const Engine *engine, const Census *census, int site)
{
    const double tolerance = 1e-9;
    const Chart *chart = &engine->chart;
    Prospect prospect = {
        .all_clear = 1, .all_mined = 1, .off_frontier = site_is_outside(chart->sites[site])};
    Around open = open_questions(chart, site);
    FOR_EACH_BIT (d, chart->sites[site].unknown) {
        int neighbour = site + chart->step[d];
        double risk = census_wall_chance(engine, census, neighbour);
        bool in_question = (open >> d & 1) & (risk < 1) & (risk > 0);
        prospect.mines += risk;
        prospect.questions |= in_question << d;
        risk *= in_question;
        prospect.all_clear *= 1 - risk;
        prospect.all_mined *= risk + !in_question;
        prospect.doubt += risk * (1 - risk);
        prospect.outside += in_question & !chart->sites[neighbour].numbers;
    }
    /* A count that never varies has a whole number as its mean; few others do. */
    double mean = prospect.mines + census_wall_chance(engine, census, site);
    prospect.dead = prospect.doubt == 0 || (fabs(mean - (int)(mean + 0.5)) < tolerance &&
                                            prospect.doubt > 0.25 && prospect.outside == 0);
    prospect.frees = prospect.dead ? 0 : cells_freed(engine, census, site);
    return prospect;
}

/* Begins with the claim that the site is safe, and its neighbours `which` all alike. */
static void claim_around(Pattern *pattern, const Engine *engine, const Census *census, int site,
                         Around which, bool mined)
{
    pattern_begin(pattern, engine, census);
    pattern_claim(pattern, site, false);
    FOR_EACH_BIT (d, which)
        pattern_claim(pattern, site + engine->chart.step[d], mined);
}

/* A number nearby may need mines among the neighbours. If the site shows only as many as that
 * needs at the least, its other neighbours are clear. */
static double chance_of_least(const Engine *engine, const Census *census, int site, Around open)
{
    const Chart *chart = &engine->chart;
    double best = 0;
    for (int i = 0; i < NEARBY; i++) {
        int number = site + chart->nearby_step[i];
        Site other = chart->sites[number];
        Around beyond = other.unknown & ~chart->nearby_shared[NEARBY - 1 - i];
        Around rest = open & ~chart->nearby_shared[i];
        if ((other.state != SITE_NUMBER) | (other.need <= AROUND_COUNT[beyond]) | !beyond | !rest)
            continue;
        Pattern pattern;
        claim_around(&pattern, engine, census, site, rest, false);
        FOR_EACH_BIT (d, beyond)
            pattern_claim(&pattern, number + chart->step[d], true);
        double chance = pattern_chance(&pattern);
        best = chance > best ? chance : best;
    }
    return best;
}

void prospect_refine(Prospect *prospect, const Engine *engine, const Census *census, int site)
{
    const double negligible = 0.03, safety = 1 - census_risk(engine, census, site);
    Pattern pattern;
    claim_around(&pattern, engine, census, site, prospect->questions, false);
    prospect->all_clear = pattern_chance(&pattern) / safety;
    if (prospect->all_clear == 0)
        prospect->all_clear = chance_of_least(engine, census, site, prospect->questions) / safety;
    if (prospect->all_mined > negligible) {
        claim_around(&pattern, engine, census, site, prospect->questions, true);
        prospect->all_mined = pattern_chance(&pattern) / safety;
    }
}
