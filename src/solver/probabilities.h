/* The probabilities: every component of a position counted, and joined by the number of mines into
 * the risk of each unknown cell. */
#ifndef XSAPPER_SOLVER_PROBABILITIES_H
#define XSAPPER_SOLVER_PROBABILITIES_H

#include "solver/component.h"
#include "solver/wide.h"

/* Exact or not, a risk is 0 or 1 only when that is proved. */
typedef struct {
    Component *components;
    int component_count;
    int outside; /* unknown cells that touch no number */
    double outside_risk;
    bool exact;
    Wide arrangements; /* of the whole board; only when exact */
    PoolUse used_before;
} Probabilities;

/* The constraints, and all the memory in which they are counted. */
typedef struct {
    Constraints constraints;
    Counter counter;
    Component *components;
    Wide *factorials;
    Wide *chain;      /* for joining components */
    double *messages; /* for estimates */
    /* By the latest probabilities: the unknown sites on the frontier, and for each of them
     * these. */
    SiteList frontier_cells;
    double *risk; /* its first places, which lie in the border, have that of each SiteState */
    const Group **group_of;
    double *fifty_fifty; /* the chance that it is in a 50/50, once fifty_fifties_survey has been
                            called */
} Engine;

/* As counter_fit. The engine must not be moved afterwards. */
bool engine_fit(Engine *engine, int width, int height);
void engine_free(Engine *engine);
/* The ways to put mines on cells; none for a count that does not fit. */
Wide engine_choose(const Engine *engine, int cells, int mines);

/* The probability of a mine at any site, by the latest probabilities. */
static inline double probabilities_risk(const Engine *engine, const Probabilities *probabilities,
                                        int site)
{
    Site here = engine->constraints.sites[site];
    if (here.state != SITE_UNKNOWN)
        return here.state == SITE_MINE;
    return here.numbers ? engine->risk[site] : probabilities->outside_risk;
}

/* The same, but 1 beyond the border: the chance that a site never shows a number. The look-ahead
 * lives on this, and cannot predict a branch in it. */
static inline double engine_wall_chance(const Engine *engine, int site)
{
    const Site *here = &engine->constraints.sites[site];
    unsigned both = here->state << 8 | here->numbers; /* 1 to 255 on the frontier */
    return engine->risk[both - 1 < UINT8_MAX ? (unsigned)site : both >> 8];
}

/* Counts propagated constraints afresh, ending all earlier probabilities. Where counting would take
 * more than `budget` work the probabilities are not exact, and have no risks until they are given
 * to estimate_risks. False when no arrangement fits. */
bool probabilities_take(Engine *engine, int64_t budget, Probabilities *probabilities);

/* The same after `site` was supposed open, counting again only the components of `parent` that this
 * changed. Whatever the result, it must be released, the latest first. */
bool probabilities_follow(Engine *engine, const Probabilities *parent, int site, int64_t budget,
                          Probabilities *probabilities);
void probabilities_release(Engine *engine, const Probabilities *probabilities);

/* Lists a component's cells, with their risks and groups. Once for each, in a count. */
void probabilities_spread_risks(Engine *engine, const Component *component);

#endif
