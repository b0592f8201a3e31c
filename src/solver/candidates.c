/* Ranks the unknown cells by a rule of thumb. */
#include "solver/candidates.h"

#include "base/util.h"
#include "solver/fifty_fifty.h"
#include "solver/information.h"
#include "solver/nearby.h"

typedef struct {
    const Engine *engine;
    const Probabilities *probabilities;
    int most;
    double window;
    Candidates *candidates;
} Listing;

Candidate candidate_at(const Engine *engine, const Probabilities *probabilities, int site)
{
    return (Candidate){site, probabilities_risk(engine, probabilities, site),
                       information_of(engine, probabilities, site).mines, 0};
}

void candidates_add(Candidates *candidates, int most, Candidate candidate)
{
    Candidate *list = candidates->list;
    if (candidates->count == most && candidate.score <= list[most - 1].score)
        return;
    candidates->count += candidates->count < most;
    int at = candidates->count - 1;
    for (; at > 0 && list[at - 1].score < candidate.score; at--)
        list[at] = list[at - 1];
    list[at] = candidate;
}

/* `risk` is net of 50/50s. */
static void offer(const Listing *listing, int site, double risk)
{
    Candidates *candidates = listing->candidates;
    Candidate *list = candidates->list;
    double bar = candidates->count == listing->most ? list[listing->most - 1].score
                 : candidates->count > 0            ? list[0].score * listing->window
                                                    : 0;
    if (most_promise(risk) <= bar)
        return;
    Information information = information_of(listing->engine, listing->probabilities, site);
    double promise = information.dead ? (1 - risk) * DEAD_DISCOUNT : promise_of(risk, information);
    if (promise > bar)
        candidates_add(
            candidates, listing->most,
            (Candidate){site, probabilities_risk(listing->engine, listing->probabilities, site),
                        information.mines, promise});
}

/* Whether all around a cell is wall or off the frontier, so that it is like any of its shape. */
static bool is_remote(const Constraints *constraints, int site)
{
    Around numbers = 0;
    FOR_EACH_BIT (d, constraints->sites[site].unknown)
        numbers |= constraints->sites[site + constraints->step[d]].numbers;
    return !numbers;
}

/* Beyond this site, every cell is remote. */
static int last_site_near_settled(const Constraints *constraints)
{
    int last = 0;
    for (int i = 0; i < constraints->settled.count; i++)
        last = max_int(last, constraints->settled.sites[i]);
    return last + 2 * (constraints->stride + 1);
}

static void offer_outside(const Listing *listing)
{
    const Probabilities *probabilities = listing->probabilities;
    enum { FEW_OUTSIDE = 30, IN_CORNER = 3, ON_EDGE = 5 };
    const Constraints *constraints = &listing->engine->constraints;
    bool offered[MAX_NEIGHBOURS + 1] = {false};
    int last = constraints->site_of[constraints->width * constraints->height - 1];
    int last_near = last_site_near_settled(constraints);
    for (int site = constraints->site_of[0]; site <= last; site++) {
        if (site > last_near && offered[IN_CORNER] && offered[ON_EDGE] && offered[MAX_NEIGHBOURS])
            return;
        while (site % SITE_LANES == 0 && site < last &&
               nearby_run_is_plain(constraints, site, offered[MAX_NEIGHBOURS]))
            site += SITE_LANES;
        Site here = constraints->sites[site];
        if (!site_is_outside(here))
            continue;
        if (probabilities->outside > FEW_OUTSIDE && here.need == 0 &&
            is_remote(constraints, site)) {
            if (offered[AROUND_COUNT[here.unknown]])
                continue;
            offered[AROUND_COUNT[here.unknown]] = true;
        }
        offer(listing, site, probabilities->outside_risk);
    }
}

void candidates_list(Engine *engine, const Probabilities *probabilities, int most, double window,
                     Candidates *candidates)
{
    Listing listing = {engine, probabilities, most, window, candidates};
    const Candidate *list = candidates->list;
    if (probabilities->exact)
        fifty_fifties_survey(engine);
    candidates->count = 0;
    for (int i = 0; i < engine->frontier_cells.count; i++) {
        int site = engine->frontier_cells.sites[i];
        double risk =
            probabilities->exact ? fifty_fifties_net_risk(engine, site) : engine->risk[site];
        if (engine->risk[site] < 1)
            offer(&listing, site, risk);
    }
    double outside_promise = most_promise(probabilities->outside_risk);
    if (candidates->count == 0 || outside_promise > list[0].score * window)
        offer_outside(&listing);
    while (candidates->count > 1 && list[candidates->count - 1].score < list[0].score * window)
        candidates->count--;
}
