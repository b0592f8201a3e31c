/* Each rival has a score, and a doubt that comes from the numbers not yet followed. The leader and
 * its most dangerous challenger are looked into until their doubts no longer overlap. */
#include "solver/tie_break.h"

#include <math.h>

enum { NO_NUMBER = -1, FIXED_COST = 8 /* of a look, in cells */ };

typedef struct {
    Candidate click;
    Forecast forecast; /* a number that has been followed is left with no unrest */
    double doubt;
    int next; /* the number with most at stake, or NO_NUMBER */
} Rival;

static void take_stock(Rival *rival, const TieBreak *tie_break)
{
    double squares = 0, most = 0;
    rival->next = NO_NUMBER;
    for (int i = 0; i < rival->forecast.count; i++) {
        double chance = rival->forecast.numbers[i].chance;
        Judgement judgement = rival->forecast.numbers[i].judgement;
        double stake = chance > tie_break->rarest ? stake_of(chance, judgement) : 0;
        squares += stake * stake;
        if (stake > most) {
            most = stake;
            rival->next = i;
        }
    }
    rival->doubt = tie_break->doubt * sqrt(squares);
}

/* Clicks with the very same score are as good as always mirror images, and one stands for all. */
static int line_up(const TieBreak *tie_break, const Candidates *candidates,
                   const Forecast *forecasts, double best_score, Rival *rivals)
{
    const double apart = 1 - 1e-6;
    int count = 0;
    for (double ceiling = INFINITY; count < tie_break->rivals; count++) {
        int next = NO_CELL;
        double bar = best_score * tie_break->closest;
        for (int i = 0; i < candidates->count; i++) {
            double score = candidates->list[i].score;
            if (forecasts[i].count > 0 && score > bar && score < ceiling) {
                bar = score;
                next = i;
            }
        }
        if (next == NO_CELL)
            break;
        ceiling = bar * apart;
        rivals[count] = (Rival){.click = candidates->list[next], .forecast = forecasts[next]};
        take_stock(&rivals[count], tie_break);
    }
    return count;
}

static Rival *leader_of(Rival *rivals, int count)
{
    Rival *leader = rivals;
    for (Rival *rival = rivals; rival < rivals + count; rival++)
        leader = rival->click.score > leader->click.score ? rival : leader;
    return leader;
}

/* NULL once no other's doubt overlaps the leader's by `least_overlap`. */
static Rival *most_in_question(Rival *rivals, int count, double least_overlap)
{
    Rival *leader = leader_of(rivals, count), *challenger = NULL;
    double bar = leader->click.score - leader->doubt + least_overlap;
    for (Rival *rival = rivals; rival < rivals + count; rival++) {
        if (rival != leader && rival->click.score + rival->doubt > bar) {
            bar = rival->click.score + rival->doubt;
            challenger = rival;
        }
    }
    if (!challenger)
        return NULL;
    Rival *chosen = challenger->doubt > leader->doubt ? challenger : leader;
    return chosen->next == NO_NUMBER ? NULL : chosen;
}

/* Follows the number with most at stake. False when the work has run out. */
static bool look_into(Lookahead *lookahead, const TieBreak *tie_break,
                      const Probabilities *probabilities, Rival *rival)
{
    Judgement *judgement = &rival->forecast.numbers[rival->next].judgement;
    double value = lookahead_follow(lookahead, probabilities, rival->click.site,
                                    rival->forecast.numbers[rival->next].mines, *judgement);
    if (counter_is_spent(&lookahead->engine->counter, lookahead->work_limit))
        return false;
    double change = tie_break->trust * (value - judgement->value);
    rival->click.score += rival->forecast.numbers[rival->next].chance * change;
    judgement->unrest = 0;
    take_stock(rival, tie_break);
    return true;
}

Candidate tie_break_hold(Lookahead *lookahead, const TieBreak *tie_break,
                         const Probabilities *probabilities, Candidates *candidates)
{
    Forecast forecasts[MAX_CANDIDATES];
    Rival rivals[MAX_CANDIDATES];
    int frontier = lookahead->engine->constraints.unknown - probabilities->outside;
    double least_overlap = tie_break->price * (frontier + FIXED_COST);
    Candidate best =
        lookahead_score(lookahead, probabilities, candidates, tie_break->closest, forecasts);
    int count = line_up(tie_break, candidates, forecasts, best.score, rivals);
    if (count < 2)
        return best;
    for (Rival *rival; (rival = most_in_question(rivals, count, least_overlap));)
        if (!look_into(lookahead, tie_break, probabilities, rival))
            break;
    for (candidates->count = 0; candidates->count < count; candidates->count++)
        candidates->list[candidates->count] = rivals[candidates->count].click;
    return leader_of(rivals, count)->click;
}
