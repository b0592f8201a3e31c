/* Choosing the numbers to outline and the words to show. */
#include "explain/focus.h"

#include "explain/forced_guess.h"
#include "explain/hint.h"
#include "explain/odds.h"
#include "explain/wording.h"

enum { MAX_OUTLINED_STEPS = 24 };

static void outline_proof(Focus *focus, Proofs *proofs, int index)
{
    const Step *step = proofs_step(proofs, index);
    focus->numbers = step->numbers;
    if (step->kind >= STEP_COUNT)
        return; /* it rests on the whole board */
    focus->premises = step->premises;
    Trail trail;
    if (proofs_trace(proofs, index, MAX_OUTLINED_STEPS, &trail))
        focus->earlier_numbers = trail.numbers;
}

Focus focus_on_cell(const Position *position, const Analysis *analysis, Proofs *proofs, int cell)
{
    Focus focus = {.cell = cell};
    int step = proofs_step_of(proofs, cell);
    if (step != NO_STEP && proofs_step(proofs, step)->kind == STEP_FLAGS) {
        proofs = proofs_without_flags(proofs, position, analysis);
        step = proofs_step_of(proofs, cell);
    }
    if (step != NO_STEP) {
        focus.topic = analysis->verdicts[cell] == VERDICT_MINED ? TOPIC_MINE
                      : position->cells[cell] == CELL_FLAGGED   ? TOPIC_WRONG_FLAG
                                                                : TOPIC_SAFE;
        focus.reason =
            reason_for_step(position, analysis, proofs_step(proofs, step), NAMING_OUTLINES);
        focus.conclusions = proofs_step(proofs, step)->conclusions;
        outline_proof(&focus, proofs, step);
    } else if (analysis->move.kind == MOVE_GUESS && cell == analysis->move.cell) {
        focus.topic = TOPIC_GUESS;
        focus.reason = reason_for_guess(position, analysis);
    } else if (analysis->verdicts[cell] == VERDICT_UNCERTAIN &&
               position->cells[cell] != CELL_UNKNOWN) {
        focus.topic = TOPIC_ODDS;
        focus.reason = reason_for_odds(analysis, cell);
    }
    return focus;
}

static const char *method_hint(const Step *step)
{
    if (step->kind == STEP_NUMBER)
        return "look at the outlined number";
    if (step->kind == STEP_EQUATIONS)
        return "compare the outlined numbers";
    if (step->kind == STEP_CASES)
        return "try the ways to satisfy the outlined numbers";
    return step->numbers.count ? "weigh the outlined numbers against the mines that are left"
                               : "count the mines that are left";
}

static void say_must_guess(Reason *reason, const Position *position, const Analysis *analysis)
{
    SealedCells sealed = sealed_cells_at(position, analysis, analysis->move.cell);
    say(reason, "No cell can be proved safe. You will have to guess.");
    if (sealed.count)
        say(reason, " There is a forced guess%s.", sealed.fifty_fifty ? ", a 50/50" : "");
}

Focus focus_on_hint(const Position *position, const Analysis *analysis, Proofs *proofs)
{
    Focus focus = {.topic = TOPIC_HINT, .cell = NO_CELL};
    int cell = hint_choose_safe(position, analysis, proofs);
    if (cell == NO_CELL) {
        if (analysis->move.kind == MOVE_NONE)
            say(&focus.reason, position_is_partial(position)
                                   ? "Nothing in view is left to open."
                                   : "Every safe cell is open. Flag the rest.");
        else if (analysis->move.reason == GUESS_FIRST_CLICK)
            say(&focus.reason, "There is nothing to work out yet. Open any cell.");
        else
            say_must_guess(&focus.reason, position, analysis);
        return focus;
    }
    int step = proofs_step_of(proofs, cell);
    outline_proof(&focus, proofs, step);
    focus.premises = (CellList){0};
    bool two_stages = focus.earlier_numbers.count > focus.numbers.count;
    say(&focus.reason, "To find %s, %s%s.",
        position->cells[cell] == CELL_FLAGGED ? "a wrong flag" : "a safe cell",
        two_stages ? "start with the dashed numbers, then " : "",
        method_hint(proofs_step(proofs, step)));
    return focus;
}

Focus focus_on_estimates(const Position *position, const Analysis *analysis)
{
    Focus focus = {.cell = NO_CELL};
    if (analysis->exact || analysis->move.kind != MOVE_GUESS)
        return focus;
    focus.topic = TOPIC_ESTIMATES;
    say(&focus.reason, "These risks are estimates, because %s.", why_inexact(position));
    return focus;
}

const char *topic_title(Topic topic)
{
    static const char *const titles[] = {
        [TOPIC_NONE] = "",     [TOPIC_SAFE] = "Safe",           [TOPIC_WRONG_FLAG] = "Wrong flag",
        [TOPIC_MINE] = "Mine", [TOPIC_GUESS] = "Best guess",    [TOPIC_ODDS] = "Uncertain",
        [TOPIC_HINT] = "Hint", [TOPIC_ESTIMATES] = "Estimates", [TOPIC_VERDICT] = "Verdict",
    };
    return titles[topic];
}
