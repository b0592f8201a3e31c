/* Both clicks are judged by the same means: a search if that is within reach, else a look ahead. */
#include "solver/rating.h"

static bool search_both(Guesser *guesser, const Probabilities *probabilities, int site,
                        int best_site, Rating *rating)
{
    BestPlay theirs, ours;
    if (!guesser_search(guesser, probabilities, best_site, guesser->style.reach, &ours) ||
        !guesser_search(guesser, probabilities, site, guesser->style.reach, &theirs))
        return false;
    *rating = (Rating){RATED_BY_SEARCH, theirs.win_probability, ours.win_probability};
    return true;
}

Rating rating_of_guess(Guesser *guesser, const Probabilities *probabilities, int site,
                       int best_site)
{
    Engine *engine = guesser->engine;
    Candidates both = {
        {candidate_at(engine, probabilities, site), candidate_at(engine, probabilities, best_site)},
        .count = 2};
    Rating rating = {.by = RATED_BY_NOTHING};
    if (search_both(guesser, probabilities, site, best_site, &rating))
        return rating;
    Lookahead lookahead = guesser_look(guesser);
    lookahead_score(&lookahead, probabilities, &both, 0, NULL);
    if (counter_is_spent(&engine->counter, lookahead.work_limit))
        return rating;
    return (Rating){RATED_BY_LOOK_AHEAD, both.list[0].score, both.list[1].score};
}
