/* Counts a stretch of a component again, with only the arrangements that keep the claims. */
#include "solver/pattern.h"

enum { MOST_TALLIES = 512 }; /* after one group; a wider stretch is only estimated */

void pattern_begin(Pattern *pattern, const Engine *engine)
{
    pattern->engine = engine;
    pattern->rest = 1;
    pattern->count = 0;
}

void pattern_claim(Pattern *pattern, int site, bool mine)
{
    const Engine *engine = pattern->engine;
    Site here = engine->constraints.sites[site];
    if (here.state != SITE_UNKNOWN || !here.numbers) {
        double chance = engine_wall_chance(engine, site);
        pattern->rest *= mine ? chance : 1 - chance;
        return;
    }
    const Group *group = engine->group_of[site];
    Claim *claims = pattern->claims;
    int at = 0;
    for (int i = 0; i < pattern->count; i++)
        at += claims[i].group < group;
    if (at == pattern->count || claims[at].group != group) {
        /* By swaps, or the compiler would call memmove for these few. */
        Claim carried = {group, 0, 0};
        for (int i = at; i < pattern->count; i++) {
            Claim displaced = claims[i];
            claims[i] = carried;
            carried = displaced;
        }
        claims[pattern->count++] = carried;
    }
    claims[at].cells++;
    claims[at].mines += mine;
}

static double as_if_independent(const Claim *claim, const Claim *end)
{
    double chance = 1;
    for (; claim < end; claim++)
        for (int i = 0; i < claim->cells; i++)
            chance *= i < claim->mines ? claim->group->risk : 1 - claim->group->risk;
    return chance;
}

/* Carries counts over one group. `before` and `after` begin at the tallies `from` and `to`. */
static void carry(const Counter *counter, Claim claim, const double *before, int from,
                  double *after)
{
    const Group *group = claim.group;
    const double *choose = CHOOSE[group->size - claim.cells];
    const Link *end = counter->links + group->end_link;
    int to = group->first_tally;
    tallies_clear(after, group->end_tally - to);
    for (const Link *link = counter->links + group->first_link; link < end; link++)
        if (link->mines >= claim.mines)
            tallies_add(after + (link->to - to), choose[link->mines - claim.mines],
                        before + (link->from - from), link->length);
}

/* For claims on one component. */
static double chance_together(const Counter *counter, const Claim *first, const Claim *end)
{
    if (end - first == 1 && first->cells == 1)
        return as_if_independent(first, end);
    double counts[2][MOST_TALLIES], chance = 0;
    const double *before = counter->tallies;
    const Group *group = first->group;
    int from = 0;
    for (const Claim *next = first; next < end; group++) {
        if (group->end_tally - group->first_tally > MOST_TALLIES)
            return as_if_independent(first, end);
        double *after = counts[before == counts[0]];
        carry(counter, next->group == group ? *next++ : (Claim){group, 0, 0}, before, from, after);
        before = after;
        from = group->first_tally;
    }
    for (int tally = from; tally < end[-1].group->end_tally; tally++)
        chance += before[tally - from] * counter->onward[tally];
    return chance;
}

double pattern_chance(const Pattern *pattern)
{
    double chance = pattern->rest;
    const Claim *end = pattern->claims + pattern->count;
    for (const Claim *first = pattern->claims, *next; first < end && chance > 0; first = next) {
        next = first + 1;
        while (next < end && next->group->component == first->group->component)
            next++;
        chance *= chance_together(&pattern->engine->counter, first, next);
    }
    return chance;
}
