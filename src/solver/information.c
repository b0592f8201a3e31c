/* Weighs up one cell. */
#include "solver/information.h"

#include <math.h>

#include "base/util.h"
#include "solver/nearby.h"
#include "solver/pattern.h"

/* The unknown neighbours, less any set of them whose count of mines a number gives already. */
static Around open_questions(const Constraints *constraints, int site)
{
    Around unknown = constraints->sites[site].unknown, open = unknown;
    FOR_EACH_BIT (i, nearby_numbers_within(constraints, site)) {
        Around its = unknown & constraints->nearby_shared[i];
        open ^= its & ~open ? 0 : its;
    }
    return open;
}

static bool is_safe_with(const Engine *engine, int site, const Group *other)
{
    Pattern pattern;
    pattern_begin(&pattern, engine);
    pattern_claim(&pattern, site, false);
    pattern_claim(&pattern, group_first_site(&engine->constraints, other), true);
    return pattern_chance(&pattern) == 0;
}

/* Counts the cells of groups that hold a mine just when the site does. */
static int cells_freed(const Engine *engine, const Probabilities *probabilities, int site)
{
    const double tolerance = 1e-9;
    if (!probabilities->exact || !engine->constraints.sites[site].numbers ||
        engine->constraints.sites[site].state != SITE_UNKNOWN)
        return 0;
    const Group *own = engine->group_of[site], *groups = engine->counter.groups;
    if (own->size > 1 || own->risk == 0)
        return 0;
    int cells = 0;
    const Group *end = groups + own->component_end;
    for (const Group *other = groups + own->component; other < end; other++)
        if (fabs(other->risk * other->size - own->risk) < tolerance && other != own &&
            is_safe_with(engine, site, other))
            cells += other->size;
    return cells;
}

Information information_of(const Engine *engine, const Probabilities *probabilities, int site)
{
    const double tolerance = 1e-9;
    const Constraints *constraints = &engine->constraints;
    Information information = {
        .all_clear = 1, .all_mined = 1, .off_frontier = site_is_outside(constraints->sites[site])};
    Around open = open_questions(constraints, site);
    FOR_EACH_BIT (d, constraints->sites[site].unknown) {
        int neighbour = site + constraints->step[d];
        double risk = engine_wall_chance(engine, neighbour);
        bool in_question = (open >> d & 1) & (risk < 1) & (risk > 0);
        information.mines += risk;
        information.questions |= in_question << d;
        risk *= in_question;
        information.all_clear *= 1 - risk;
        information.all_mined *= risk + !in_question;
        information.doubt += risk * (1 - risk);
        information.outside += in_question & !constraints->sites[neighbour].numbers;
    }
    /* A count that never varies has a whole number as its mean; few others do. */
    double mean = information.mines + engine_wall_chance(engine, site);
    information.dead =
        information.doubt == 0 || (fabs(mean - (int)(mean + 0.5)) < tolerance &&
                                   information.doubt > 0.25 && information.outside == 0);
    information.frees = information.dead ? 0 : cells_freed(engine, probabilities, site);
    return information;
}

int information_safer_site(const Engine *engine, const Probabilities *probabilities, int site)
{
    const double tolerance = 1e-9;
    if (!engine->constraints.sites[site].numbers)
        return site;
    int best = site;
    for (int i = 0; i < engine->frontier_cells.count; i++) {
        int other = engine->frontier_cells.sites[i];
        if (engine->risk[other] < engine->risk[best] - tolerance &&
            is_safe_with(engine, site, engine->group_of[other]) &&
            !information_of(engine, probabilities, other).dead)
            best = other;
    }
    return best;
}

/* Begins with the claim that the site is safe, and its neighbours `which` all alike. */
static void claim_around(Pattern *pattern, const Engine *engine, int site, Around which, bool mined)
{
    pattern_begin(pattern, engine);
    pattern_claim(pattern, site, false);
    FOR_EACH_BIT (d, which)
        pattern_claim(pattern, site + engine->constraints.step[d], mined);
}

/* A number nearby may need mines among the neighbours. If the site shows only as many as that needs
 * at the least, its other neighbours are clear. */
static double chance_of_least(const Engine *engine, int site, Around open)
{
    const Constraints *constraints = &engine->constraints;
    double best = 0;
    FOR_EACH_BIT (i, nearby_numbers_sharing(constraints, site)) {
        int number = site + constraints->nearby_step[i];
        Site other = constraints->sites[number];
        Around beyond = other.unknown & ~constraints->nearby_shared[NEARBY - 1 - i];
        Around rest = open & ~constraints->nearby_shared[i];
        if ((other.need <= AROUND_COUNT[beyond]) | !beyond | !rest)
            continue;
        Pattern pattern;
        claim_around(&pattern, engine, site, rest, false);
        FOR_EACH_BIT (d, beyond)
            pattern_claim(&pattern, number + constraints->step[d], true);
        double chance = pattern_chance(&pattern);
        best = chance > best ? chance : best;
    }
    return best;
}

void information_refine(Information *information, const Engine *engine, int site)
{
    const double negligible = 0.03, safety = 1 - engine_wall_chance(engine, site);
    Pattern pattern;
    claim_around(&pattern, engine, site, information->questions, false);
    information->all_clear = pattern_chance(&pattern) / safety;
    if (information->all_clear == 0)
        information->all_clear = chance_of_least(engine, site, information->questions) / safety;
    if (information->all_mined > negligible) {
        claim_around(&pattern, engine, site, information->questions, true);
        information->all_mined = pattern_chance(&pattern) / safety;
    }
}

/* That the cells `which` around a site are all safe, and that they are all mines. */
typedef struct {
    double clear, mined;
} Alike;

static Alike chances_alike(const Engine *engine, int site, Around which)
{
    Alike alike = {1, 1};
    FOR_EACH_BIT (d, which) {
        double risk = engine_wall_chance(engine, site + engine->constraints.step[d]);
        alike.clear *= 1 - risk;
        alike.mined *= risk;
    }
    return alike;
}

double information_subtract(const Engine *engine, int site, float shapes[OVERLAP_SHAPES])
{
    const Constraints *constraints = &engine->constraints;
    Around unknown = constraints->sites[site].unknown;
    double best = 0;
    FOR_EACH_BIT (i, nearby_numbers_sharing(constraints, site)) {
        int number = site + constraints->nearby_step[i];
        Site other = constraints->sites[number];
        Around its = other.unknown & ~constraints->nearby_shared[NEARBY - 1 - i];
        Around own = unknown & ~constraints->nearby_shared[i];
        if ((own == unknown) | !(own | its))
            continue;
        int shape = min_int(other.need, OVERLAP_NEEDS) - 1;
        shape = shape * OVERLAP_SIZES + min_int(AROUND_COUNT[its], OVERLAP_SIZES - 1);
        shape = shape * OVERLAP_SIZES + min_int(AROUND_COUNT[own], OVERLAP_SIZES - 1);
        shapes[shape] += 0.5F;
        if (AROUND_COUNT[its] > other.need + 1)
            continue;
        Alike ours = chances_alike(engine, site, own), theirs = chances_alike(engine, number, its);
        double chance = ours.clear * theirs.mined + ours.mined * theirs.clear;
        best = chance > best ? chance : best;
    }
    return best;
}
