/* Judges each hint by the mines that were dealt, and by what can be proved. */
#include <string.h>

#include "base/util.h"
#include "coach/trials.h"
#include "explain/hint.h"
#include "sim/dealer.h"

enum { WRONG_FLAG_ONE_IN = 300 }; /* of the safe cells, at each move */

static bool any_is_safe(const Position *position, const Analysis *analysis, bool flagged)
{
    for (int cell = 0; cell < position_size(position); cell++)
        if (analysis->verdicts[cell] == VERDICT_SAFE &&
            (!flagged || position->cells[cell] == CELL_FLAGGED))
            return true;
    return false;
}

static bool is_sound(const Hint *hint, const Dealer *dealer, const Analysis *analysis)
{
    const Position *position = &dealer->position;
    if (hint->wrong_flag != any_is_safe(position, analysis, true) || hint->look_count == 0)
        return false;
    if (hint->kind == MOVE_SAFE)
        return analysis->verdicts[hint->cell] == VERDICT_SAFE &&
               !dealer_is_mine(dealer, hint->cell);
    return hint->kind == MOVE_GUESS && !any_is_safe(position, analysis, false) &&
           analysis->verdicts[hint->cell] == VERDICT_UNCERTAIN;
}

static void set_flags(Dealer *dealer, const Analysis *analysis, Random *random)
{
    Position *position = &dealer->position;
    for (int cell = 0; cell < position_size(position); cell++)
        if (analysis->verdicts[cell] == VERDICT_MINED ||
            (analysis->verdicts[cell] == VERDICT_SAFE &&
             random_below(random, WRONG_FLAG_ONE_IN) == 0))
            position->cells[cell] = CELL_FLAGGED;
}

static bool follow_hint(Dealer *dealer, const Analysis *analysis, HintTally *tally, Error *error)
{
    Proofs *proofs = proofs_find(&dealer->position, analysis, error);
    if (!proofs)
        return false;
    Hint hint = hint_for_position(&dealer->position, analysis, proofs, TELL_CELL);
    proofs_free(proofs);
    int length = (int)strlen(hint.text);
    tally->hints++;
    tally->unsound += !is_sound(&hint, dealer, analysis);
    tally->short_ones += length <= SHORT_HINT;
    tally->longest = max_int(tally->longest, length);
    tally->guesses += hint.kind == MOVE_GUESS;
    tally->wrong_flags += hint.wrong_flag;
    tally->named += hint.pattern != NULL;
    if (hint.cell == NO_CELL)
        return FAIL(error, "a hint names no cell: %s", hint.text);
    dealer_open(dealer, hint.cell);
    return true;
}

bool trial_of_hints(BoardSize size, bool flags, uint64_t seed, int number, HintTally *tally,
                    Error *error)
{
    Dealer dealer = {0};
    Random random = random_seeded(~seed, number);
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_STRONG, .brisk = true}, error);
    bool well = solver && dealer_init(&dealer, size, FIRST_CLICK_SAFE, error);
    if (well)
        dealer_start(&dealer, random_seeded(seed, number));
    while (well && dealer.state == DEAL_PLAYING) {
        const Analysis *analysis = solver_analyse(solver, &dealer.position, error);
        if (analysis && flags)
            set_flags(&dealer, analysis, &random);
        well = analysis && follow_hint(&dealer, analysis, tally, error);
    }
    dealer_free(&dealer);
    solver_free(solver);
    return well;
}
