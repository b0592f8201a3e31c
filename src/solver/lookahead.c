/* Imagines clicks, and backs up the values of the positions that they lead to. */
#include "solver/lookahead.h"

#include "base/random.h"
#include "base/util.h"

enum { JUDGING_WORK = 200, JUDGING_WORK_PER_CELL = 10 };
/* High numbers that are together rarer than this, after a first click and after a later one, are
 * taken to be worth as much as the last one looked at. */
#define NEGLIGIBLE_CHANCE 0.012
#define NEGLIGIBLE_LATER 0.05
#define LOW_NUMBER_BONUS 1.05 /* how much better than any position so far a low number may be */

/* A click that is being imagined. */
typedef struct {
    Supposition supposition;
    Probabilities probabilities;
    bool counted;
    uint64_t key_before;
} Fancy;

static uint64_t key_after(const Lookahead *lookahead, int site, int mines)
{
    int number = mines - lookahead->engine->constraints.sites[site].need;
    return lookahead->key + random_mix((uint64_t)site * (MAX_NEIGHBOURS + 1) + number);
}

/* Returns the chance that a site is safe and shows `mines`. The click stays in the constraints
 * until end_fancy. */
static double begin_fancy(Lookahead *lookahead, const Probabilities *probabilities, int site,
                          int mines, Fancy *fancy)
{
    Engine *engine = lookahead->engine;
    Constraints *constraints = &engine->constraints;
    int64_t budget = lookahead->work_limit - engine->counter.work;
    fancy->key_before = lookahead->key;
    lookahead->key = key_after(lookahead, site, mines);
    fancy->counted = constraints_suppose(constraints, site, mines - constraints->sites[site].need,
                                         &fancy->supposition);
    if (!fancy->counted ||
        !probabilities_follow(engine, probabilities, site, budget, &fancy->probabilities) ||
        !fancy->probabilities.exact)
        return 0;
    engine->counter.work += JUDGING_WORK + JUDGING_WORK_PER_CELL * (constraints->unknown -
                                                                    fancy->probabilities.outside);
    return wide_ratio(fancy->probabilities.arrangements, probabilities->arrangements);
}

static void end_fancy(Lookahead *lookahead, const Fancy *fancy)
{
    lookahead->key = fancy->key_before;
    if (fancy->counted)
        probabilities_release(lookahead->engine, &fancy->probabilities);
    constraints_retract(&lookahead->engine->constraints, &fancy->supposition);
}

double lookahead_glimpse(Lookahead *lookahead, const Probabilities *probabilities, int site,
                         int mines, Evaluation *evaluation)
{
    Fancy fancy;
    double chance = begin_fancy(lookahead, probabilities, site, mines, &fancy);
    if (chance > 0)
        evaluation_of(lookahead->engine, &fancy.probabilities, lookahead->regions, evaluation);
    end_fancy(lookahead, &fancy);
    return chance;
}

/* Where a position lies in the tree of imagined clicks. */
typedef struct {
    double chance; /* of coming about */
    int clicks_left;
} Branch;

static double score_click(Lookahead *lookahead, const Probabilities *probabilities, Candidate click,
                          Branch branch, double to_beat, Forecast *forecast);

static Judgement judge(Lookahead *lookahead, const Probabilities *probabilities)
{
    Evaluation evaluation;
    evaluation_of(lookahead->engine, probabilities, lookahead->regions, &evaluation);
    Judgement judgement = network_judge(lookahead->network, &evaluation);
    if (judgement.value > lookahead->best_value)
        lookahead->best_value = judgement.value;
    return judgement;
}

/* The chance to win a position by its best click. */
static double look_further(Lookahead *lookahead, const Probabilities *probabilities,
                           Judgement judgement, Branch branch)
{
    const Depth *depth = &lookahead->depth;
    Candidates replies;
    if (judgement.safe_site == NO_CELL) {
        candidates_list(lookahead->engine, probabilities, depth->replies, depth->reply_window,
                        &replies);
        if (replies.count == 0 || replies.list[0].score <= DEAD_DISCOUNT ||
            replies.list[0].risk == 0)
            return judgement.value;
    } else {
        replies.list[0] = candidate_at(lookahead->engine, probabilities, judgement.safe_site);
        replies.count = 1;
    }
    double best = 0;
    for (int i = 0; i < replies.count; i++) {
        Forecast unused;
        double score =
            score_click(lookahead, probabilities, replies.list[i], branch, best, &unused);
        best = score > best ? score : best;
    }
    return best;
}

static Judgement value_of(Lookahead *lookahead, const Probabilities *probabilities, Branch branch)
{
    const Depth *depth = &lookahead->depth;
    Judgement judgement = judge(lookahead, probabilities);
    double enough = judgement.safe_site == NO_CELL ? depth->guess_stake : depth->safe_stake;
    if (branch.clicks_left > 0 && stake_of(branch.chance, judgement) > enough)
        judgement.value = look_further(lookahead, probabilities, judgement, branch);
    return judgement;
}

/* Returns the chance that a site is safe and shows `mines`, and unless that is 0, judges the
 * position then. Only a later click can lead to a position that is remembered. */
static double imagine(Lookahead *lookahead, const Probabilities *probabilities, int site, int mines,
                      Branch branch, Judgement *judgement)
{
    uint64_t key = key_after(lookahead, site, mines), look = lookahead->recollections->look;
    Recollection *memory = &lookahead->recollections->positions[key % RECOLLECTIONS];
    if (lookahead->key != 0 && memory->look == look && memory->key == key) {
        *judgement = (Judgement){memory->value, 0, NO_CELL};
        return wide_ratio(memory->arrangements, probabilities->arrangements);
    }
    Fancy fancy;
    double chance = begin_fancy(lookahead, probabilities, site, mines, &fancy);
    if (chance > 0) {
        Branch next = {branch.chance * chance, branch.clicks_left - 1};
        *judgement = value_of(lookahead, &fancy.probabilities, next);
        *memory = (Recollection){look, key, fancy.probabilities.arrangements, judgement->value};
    }
    end_fancy(lookahead, &fancy);
    return chance;
}

/* The chance to win by a click. Takes the likeliest number, then the lower ones, then the higher;
 * and gives up, with a score too low, once the rest could hardly lift it past `to_beat`. */
static double score_click(Lookahead *lookahead, const Probabilities *probabilities, Candidate click,
                          Branch branch, double to_beat, Forecast *forecast)
{
    const double rounding = 0.3; /* from the mean of a number to its likeliest value */
    int most = AROUND_COUNT[lookahead->engine->constraints.sites[click.site].unknown];
    int likeliest = min_int((int)(click.mines + rounding), most), count = forecast->count = 0;
    double left = 1 - click.risk, score = 0;
    double negligible = left * (branch.chance < 1 ? NEGLIGIBLE_LATER : NEGLIGIBLE_CHANCE);
    for (int i = 0; i <= most && left > (i <= likeliest ? 1e-9 : negligible); i++) {
        double hope = lookahead->best_value * (i <= likeliest ? LOW_NUMBER_BONUS : 1);
        if (score + left * hope < to_beat ||
            counter_is_spent(&lookahead->engine->counter, lookahead->work_limit))
            return score;
        int mines = i <= likeliest ? likeliest - i : i;
        Judgement judgement = {0};
        double chance = imagine(lookahead, probabilities, click.site, mines, branch, &judgement);
        if (chance > 0) {
            forecast->numbers[count].mines = mines;
            forecast->numbers[count].chance = chance;
            forecast->numbers[count++].judgement = judgement;
            score += chance * judgement.value;
        }
        left -= chance;
    }
    forecast->count = count;
    return count > 0 ? score + left * forecast->numbers[count - 1].judgement.value : 0;
}

Candidate lookahead_score(Lookahead *lookahead, const Probabilities *probabilities,
                          Candidates *candidates, double margin, Forecast *forecasts)
{
    Candidate best = candidates->list[0];
    best.score = 0;
    for (int i = 0; i < candidates->count; i++) {
        Candidate *candidate = &candidates->list[i];
        Forecast unused;
        candidate->score = score_click(lookahead, probabilities, *candidate, (Branch){1, 1},
                                       best.score * margin, forecasts ? &forecasts[i] : &unused);
        if (candidate->score > best.score)
            best = *candidate;
    }
    return best;
}

double lookahead_follow(Lookahead *lookahead, const Probabilities *probabilities, int site,
                        int mines, Judgement judgement)
{
    Fancy fancy;
    Branch branch = {begin_fancy(lookahead, probabilities, site, mines, &fancy),
                     lookahead->depth.clicks - 1};
    double value =
        branch.chance > 0 ? look_further(lookahead, &fancy.probabilities, judgement, branch) : 0;
    end_fancy(lookahead, &fancy);
    return value;
}
