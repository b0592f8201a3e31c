/* Estimates treat every cell as mined with the same odds beforehand, which makes components
 * independent. Those that were counted are then weighed exactly, the others by belief propagation,
 * and the odds are moved until the expected number of mines is the true one. */
#include "solver/estimate.h"

#include <stddef.h>

#include "base/util.h"

enum { MOST_ROUNDS = 60, FEWEST_ROUNDS = 4, ALL_ROUNDS_WORK = 12000000 };
#define USUAL_DENSITY 0.18 /* between Intermediate and Expert */
#define LEAST_RISK 1e-6    /* an estimate is never a certainty */
#define DAMPING 0.5

static double clamp_risk(double risk)
{
    return risk < LEAST_RISK ? LEAST_RISK : risk > 1 - LEAST_RISK ? 1 - LEAST_RISK : risk;
}

static double odds_of(double risk)
{
    risk = clamp_risk(risk);
    return risk / (1 - risk);
}

static void weigh_by_odds(Engine *engine, const Component *component, double odds)
{
    const double *ways = component_ways(&engine->counter, component);
    double *weights = component_weights(&engine->counter, component);
    int spread = component->most - component->fewest;
    Wide total = wide_of(0), power = wide_of(1);
    for (int k = 0; k <= spread; k++, power = wide_times(power, wide_of(odds)))
        total = wide_plus(total, wide_times(power, wide_of(ways[k])));
    power = wide_of(1);
    for (int k = 0; k <= spread; k++, power = wide_times(power, wide_of(odds)))
        weights[k] = ways[k] > 0 ? wide_ratio(power, total) : 0;
    component_weigh(&engine->counter, component);
}

/* The factor by which the number in `direction` multiplies the odds of a site. */
static double *message(const Engine *engine, int site, unsigned direction)
{
    return &engine->messages[(size_t)site * MAX_NEIGHBOURS + direction];
}

static double believed_odds(const Engine *engine, int site, double odds)
{
    FOR_EACH_BIT (d, engine->constraints.sites[site].numbers)
        odds *= *message(engine, site, d);
    return odds;
}

/* Tells each cell beside a number how much likelier the others are to supply all but one of its
 * mines than all of them. */
static void send_messages(const Engine *engine, int number, double odds)
{
    const Constraints *constraints = &engine->constraints;
    int need = (uint8_t)constraints->sites[number].need, count = 0;
    double *sent[MAX_NEIGHBOURS], heard[MAX_NEIGHBOURS];
    /* before[i][k]: the weight of k mines in the first i cells. */
    double before[MAX_NEIGHBOURS + 1][MAX_NEIGHBOURS + 1] = {{1}};
    FOR_EACH_BIT (d, constraints->sites[number].unknown) {
        int site = number + constraints->step[d];
        sent[count] = message(engine, site, SOUTH_EAST - d);
        double its = believed_odds(engine, site, odds) / *sent[count];
        heard[count] = odds_of(its / (1 + its));
        before[count + 1][0] = 1;
        for (int k = 1; k <= need; k++)
            before[count + 1][k] = before[count][k] + heard[count] * before[count][k - 1];
        count++;
    }
    double after[MAX_NEIGHBOURS + 1] = {1};
    for (int i = count - 1; i >= 0; i--) {
        double mined = 0, clear = before[i][need];
        for (int k = need; k >= 1; k--) {
            mined += before[i][need - k] * after[k - 1];
            clear += before[i][need - k] * after[k];
            after[k] += heard[i] * after[k - 1];
        }
        double old = *sent[i] / (1 + *sent[i]);
        *sent[i] = odds_of(DAMPING * old + (1 - DAMPING) * mined / (mined + clear));
    }
}

static void reset_beliefs(const Engine *engine, const Component *component)
{
    for (int i = 0; i < component->member_count; i++) {
        Member member = component->members[i];
        FOR_EACH_BIT (d, member.unknown)
            *message(engine, member.site + engine->constraints.step[d], SOUTH_EAST - d) = 1;
    }
}

static void propagate_beliefs(const Engine *engine, const Component *component, double odds)
{
    for (int i = 0; i < component->member_count; i++)
        send_messages(engine, component->members[i].site, odds);
    for (int i = 0; i < component->group_count; i++) {
        Group *group = &component->groups[i];
        int site = group_first_site(&engine->constraints, group);
        double believed = believed_odds(engine, site, odds);
        group->risk = clamp_risk(believed / (1 + believed));
    }
}

/* Weighs every component, and returns the expected number of mines on the frontier. */
static double weigh_all(Engine *engine, const Probabilities *probabilities, double odds)
{
    double mines = 0;
    for (int i = 0; i < probabilities->component_count; i++) {
        const Component *component = &probabilities->components[i];
        if (!component->counted)
            propagate_beliefs(engine, component, odds);
        else if (component->most > component->fewest)
            weigh_by_odds(engine, component, odds);
        for (int g = 0; g < component->group_count; g++)
            mines += component->groups[g].size * component->groups[g].risk;
    }
    return mines;
}

static int affordable_rounds(const Engine *engine, const Probabilities *probabilities)
{
    enum { CELL_WORK = 4, TALLIES_PER_WORK = 8 };
    int work = CELL_WORK * (engine->constraints.unknown - probabilities->outside) +
               engine->counter.used.tallies / TALLIES_PER_WORK;
    return clamp_int(ALL_ROUNDS_WORK / (work + 1), FEWEST_ROUNDS, MOST_ROUNDS);
}

void estimate_risks(Engine *engine, Probabilities *probabilities)
{
    const Constraints *constraints = &engine->constraints;
    bool mines_known = constraints->mines != MINES_UNKNOWN, any_tangled = false;
    for (int i = 0; i < probabilities->component_count; i++) {
        if (!probabilities->components[i].counted) {
            reset_beliefs(engine, &probabilities->components[i]);
            any_tangled = true;
        }
    }
    double density = mines_known
                         ? constraints_mines_left(constraints) / (double)constraints->unknown
                         : USUAL_DENSITY;
    double odds = odds_of(density);
    int rounds = mines_known || any_tangled ? affordable_rounds(engine, probabilities) : 1;
    for (int round = 0; round < rounds; round++) {
        engine->counter.work += ALL_ROUNDS_WORK / MOST_ROUNDS;
        if (round > 0 && counter_is_spent(&engine->counter, INT64_MAX))
            break;
        double mines =
            weigh_all(engine, probabilities, odds) + probabilities->outside * odds / (1 + odds);
        if (mines_known)
            odds *= odds_of(density) / odds_of(mines / constraints->unknown);
        odds = odds_of(odds / (1 + odds));
    }
    engine->risk[SITE_UNKNOWN] = probabilities->outside_risk = odds / (1 + odds);
    for (int i = 0; i < probabilities->component_count; i++)
        probabilities_spread_risks(engine, &probabilities->components[i]);
}
