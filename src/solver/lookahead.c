/* Lists the cells worth guessing, and scores them. */
#include "solver/lookahead.h"

#include "base/util.h"
#include "solver/prospect.h"

enum { JUDGING_WORK = 100, JUDGING_WORK_PER_CELL = 6 };
#define NEGLIGIBLE_CHANCE 0.004 /* numbers that are rarer than this together are not looked at */
#define DEAD_DISCOUNT 1e-3      /* puts the promise of a dead cell below that of any living one */

Candidate lookahead_candidate(const Engine *engine, const Census *census, int site)
{
    Prospect prospect = prospect_of(engine, census, site);
    double risk = census_risk(engine, census, site);
    double promise =
        prospect.dead ? (1 - risk) * DEAD_DISCOUNT : promise_of(risk, progress_of(prospect));
    return (Candidate){site, risk, prospect.mines, promise};
}

/* Keeps the `most` best. */
static void add_in_order(Candidates *candidates, int most, Candidate candidate)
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

static void offer(const Lookahead *lookahead, const Census *census, int site, int most,
                  Candidates *candidates)
{
    Candidate *list = candidates->list;
    double bar = candidates->count == most ? list[most - 1].score
                 : candidates->count > 0   ? list[0].score * lookahead->breadth.window
                                           : 0;
    if (promise_of(census_risk(lookahead->engine, census, site), 1) <= bar)
        return;
    Candidate candidate = lookahead_candidate(lookahead->engine, census, site);
    if (candidate.score > bar)
        add_in_order(candidates, most, candidate);
}

/* Whether all around a cell is wall or off the frontier, so that it is like any of its shape. */
static bool is_remote(const Chart *chart, int site)
{
    Around numbers = 0;
    FOR_EACH_BIT (d, chart->sites[site].unknown)
        numbers |= chart->sites[site + chart->step[d]].numbers;
    return !numbers;
}

static void offer_outside(const Lookahead *lookahead, const Census *census, int most,
                          Candidates *candidates)
{
    enum { FEW_OUTSIDE = 30 };
    const Chart *chart = &lookahead->engine->chart;
    bool offered[MAX_NEIGHBOURS + 1] = {false};
    for (int site = 0; site < chart->site_count; site++) {
        Site here = chart->sites[site];
        if (!site_is_outside(here))
            continue;
        if (census->outside > FEW_OUTSIDE && here.need == 0 && is_remote(chart, site)) {
            if (offered[AROUND_COUNT[here.unknown]])
                continue;
            offered[AROUND_COUNT[here.unknown]] = true;
        }
        offer(lookahead, census, site, most, candidates);
    }
}

void lookahead_list(const Lookahead *lookahead, const Census *census, int most,
                    Candidates *candidates)
{
    const Chart *chart = &lookahead->engine->chart;
    const Candidate *list = candidates->list;
    candidates->count = 0;
    for (int i = 0; i < census->component_count; i++) {
        for (int g = 0; g < census->components[i].group_count; g++) {
            const Group *group = &census->components[i].groups[g];
            FOR_EACH_BIT (d, group->cells)
                offer(lookahead, census, group->anchor + chart->step[d], most, candidates);
        }
    }
    double outside_promise = promise_of(census->outside_risk, 1);
    if (candidates->count == 0 || outside_promise > list[0].score * lookahead->breadth.window)
        offer_outside(lookahead, census, most, candidates);
    while (candidates->count > 1 &&
           list[candidates->count - 1].score < list[0].score * lookahead->breadth.window)
        candidates->count--;
}

/* A click that is being imagined. */
typedef struct {
    Supposition supposition;
    Census census;
    bool counted;
} Fancy;

/* Like lookahead_glimpse, but leaves the click in the chart until end_fancy. */
static double begin_fancy(Lookahead *lookahead, const Census *census, int site, int mines,
                          Fancy *fancy, Outlook *outlook)
{
    Engine *engine = lookahead->engine;
    Chart *chart = &engine->chart;
    int64_t budget = lookahead->work_limit - engine->counter.work;
    fancy->counted =
        chart_suppose(chart, site, mines - chart->sites[site].need, &fancy->supposition);
    if (!fancy->counted || !census_follow(engine, census, site, budget, &fancy->census) ||
        !fancy->census.exact)
        return 0;
    outlook_of(engine, &fancy->census, lookahead->terrain, site, outlook);
    engine->counter.work +=
        JUDGING_WORK + JUDGING_WORK_PER_CELL * (chart->unknown - fancy->census.outside);
    return wide_ratio(fancy->census.arrangements, census->arrangements);
}

static void end_fancy(Lookahead *lookahead, const Fancy *fancy)
{
    if (fancy->counted)
        census_release(lookahead->engine, &fancy->census);
    chart_retract(&lookahead->engine->chart, &fancy->supposition);
}

double lookahead_glimpse(Lookahead *lookahead, const Census *census, int site, int mines,
                         Outlook *outlook)
{
    Fancy fancy;
    double chance = begin_fancy(lookahead, census, site, mines, &fancy, outlook);
    end_fancy(lookahead, &fancy);
    return chance;
}

/* Where a position lies in the tree of imagined clicks. */
typedef struct {
    double chance; /* of coming about */
    int clicks_left;
} Branch;

static double score_click(Lookahead *lookahead, const Census *census, Candidate click,
                          Branch branch, double to_beat);

static bool is_worth_another_click(const Breadth *breadth, const Outlook *outlook, Branch branch)
{
    return branch.clicks_left > 0 && !outlook->decided &&
           branch.chance >
               (outlook->safe_site == NO_CELL ? breadth->guess_chance : breadth->safe_chance);
}

/* The chance to win a position whose risks are the latest. */
static double judge(Lookahead *lookahead, const Census *census, const Outlook *outlook,
                    Branch branch)
{
    if (!is_worth_another_click(&lookahead->breadth, outlook, branch)) {
        float units[NETWORK_UNITS];
        double value = network_value(lookahead->network, outlook, units);
        lookahead->best_value = value > lookahead->best_value ? value : lookahead->best_value;
        return value;
    }
    Candidates replies;
    if (outlook->safe_site == NO_CELL) {
        lookahead_list(lookahead, census, lookahead->breadth.replies, &replies);
    } else {
        replies.list[0] = lookahead_candidate(lookahead->engine, census, outlook->safe_site);
        replies.count = 1;
    }
    double best = 0;
    for (int i = 0; i < replies.count; i++) {
        double score = score_click(lookahead, census, replies.list[i], branch, best);
        best = score > best ? score : best;
    }
    return best;
}

/* The chance to win by a click. Takes the likeliest numbers first, and gives up, with a score too
 * low, once the rest could not lift it past `to_beat` even if they were as good as any seen. */
static double score_click(Lookahead *lookahead, const Census *census, Candidate click,
                          Branch branch, double to_beat)
{
    const double rounding = 0.3; /* from the mean of a number to its likeliest value */
    int most = AROUND_COUNT[lookahead->engine->chart.sites[click.site].unknown];
    int below = min_int((int)(click.mines + rounding), most), above = below + 1;
    double safety = 1 - click.risk, left = safety, score = 0;
    while ((below >= 0 || above <= most) && left > NEGLIGIBLE_CHANCE * safety) {
        if (score + left * lookahead->best_value < to_beat ||
            counter_is_spent(&lookahead->engine->counter, lookahead->work_limit))
            return score;
        bool down = above > most || (below >= 0 && click.mines - below <= above - click.mines);
        Fancy fancy;
        Outlook outlook;
        double chance =
            begin_fancy(lookahead, census, click.site, down ? below-- : above++, &fancy, &outlook);
        Branch next = {branch.chance * chance, branch.clicks_left - 1};
        if (chance > 0)
            score += chance * judge(lookahead, &fancy.census, &outlook, next);
        end_fancy(lookahead, &fancy);
        left -= chance;
    }
    return left < safety / 2 ? score * safety / (safety - left) : score;
}

/* Those that fall below `margin` times the best may be left with too low a score. */
static Candidate score_all(Lookahead *lookahead, const Census *census, Candidates *candidates,
                           int clicks, double margin)
{
    Candidate best = candidates->list[0];
    best.score = 0;
    for (int i = 0; i < candidates->count; i++) {
        Candidate *candidate = &candidates->list[i];
        candidate->score =
            score_click(lookahead, census, *candidate, (Branch){1, clicks}, best.score * margin);
        if (candidate->score > best.score)
            best = *candidate;
    }
    return best;
}

Candidate lookahead_choose(Lookahead *lookahead, const Census *census, Candidates *candidates)
{
    const Breadth *breadth = &lookahead->breadth;
    Candidate best = score_all(lookahead, census, candidates, 1, breadth->closest);
    Candidates rivals;
    rivals.count = 0;
    for (int i = 0; i < candidates->count && breadth->rivals > 1; i++)
        if (candidates->list[i].score > best.score * breadth->closest)
            add_in_order(&rivals, breadth->rivals, candidates->list[i]);
    if (rivals.count < 2)
        return best;
    Candidate deeper = score_all(lookahead, census, &rivals, MAX_NESTING - 1, 1);
    return counter_is_spent(&lookahead->engine->counter, lookahead->work_limit) ? best : deeper;
}
