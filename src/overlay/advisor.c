/* Analyses each position once, and finds its proofs on demand. */
#include "overlay/advisor.h"

#include "overlay/passing_frames.h"

void advisor_free(Advisor *advisor)
{
    proofs_free(advisor->proofs);
    solver_free(advisor->solver);
    position_free(&advisor->position);
}

static bool analyse(Advisor *advisor, const Position *position, FirstClick rule, Error *error)
{
    advisor->analysed = false;
    proofs_free(advisor->proofs);
    advisor->proofs = NULL;
    if (!advisor->solver || rule != advisor->settings.first_click) {
        solver_free(advisor->solver);
        advisor->settings.first_click = rule;
        advisor->solver = solver_new(&advisor->settings, error);
    }
    const Analysis *analysis =
        advisor->solver ? solver_analyse(advisor->solver, position, error) : NULL;
    if (analysis)
        advisor->analysis = *analysis;
    return advisor->analysed = analysis != NULL;
}

bool advisor_consider(Advisor *advisor, const Position *position, Sight sight, FirstClick rule,
                      Error *error)
{
    bool heeds_flags =
        advisor->settings.style == STYLE_EFFICIENT && advisor->analysis.move.kind == MOVE_SAFE;
    bool known =
        advisor->analysed && sight == advisor->sight &&
        (heeds_flags ? position_equal : position_same_but_flags)(position, &advisor->position);
    if (!known && !analyse(advisor, position, rule, error))
        return false;
    advisor->sight = sight;
    if (sight != SIGHT_PLAYING) {
        advisor->analysis.move = (Move){.kind = MOVE_NONE, .cell = NO_CELL};
        advisor->analysis.clicks.count = 0;
    }
    return position_copy(&advisor->position, position, error);
}

Proofs *advisor_proofs(Advisor *advisor, Error *error)
{
    if (!advisor->proofs)
        advisor->proofs = proofs_find(&advisor->position, &advisor->analysis, error);
    return advisor->proofs;
}

bool advisor_focus(Advisor *advisor, int cell, bool hint, Focus *focus, Error *error)
{
    if (!hint && cell == NO_CELL) {
        *focus = focus_on_estimates(&advisor->position, &advisor->analysis);
        return true;
    }
    Proofs *proofs = advisor_proofs(advisor, error);
    if (proofs)
        *focus = hint ? focus_on_hint(&advisor->position, &advisor->analysis, proofs)
                      : focus_on_cell(&advisor->position, &advisor->analysis, proofs, cell);
    return proofs != NULL;
}
