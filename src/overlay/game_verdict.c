/* A game may take a moment to show all its mines, so the verdict waits for that. */
#include "overlay/game_verdict.h"

#include "review/screenshot.h"

#define SHOWING_SECONDS 0.3

void game_verdict_clear(GameVerdict *verdict)
{
    review_free(&verdict->review);
    *verdict = (GameVerdict){0};
}

void game_verdict_see(GameVerdict *verdict, const Reading *reading, const Chronicle *chronicle,
                      double now)
{
    if (verdict->given || reading->sight == SIGHT_PLAYING)
        return;
    if (!verdict->over)
        verdict->due_at = now + (reading->sight == SIGHT_LOST ? SHOWING_SECONDS : 0);
    verdict->over = true;
    /* This is all that can be said of a game that was cut, or lost before we came. */
    if (reading->sight != SIGHT_LOST || (chronicle_has_moves(chronicle) && !reading->position.cut))
        return;
    review_free(&verdict->review);
    if (!review_screenshot(&verdict->review, reading, chronicle->position.mines,
                           chronicle->end.cell, NULL))
        review_free(&verdict->review);
}

bool game_verdict_is_due(const GameVerdict *verdict, double now)
{
    return verdict->over && !verdict->given && now >= verdict->due_at;
}

Focus game_verdict_focus(GameVerdict *verdict)
{
    Focus focus = {.cell = NO_CELL};
    if (!verdict->given || verdict->review.outcome == OUTCOME_UNFINISHED)
        return focus;
    _Static_assert((int)REASON_SIZE >= VERDICT_TEXT_SIZE, "a verdict fits a caption");
    focus.topic = TOPIC_VERDICT;
    review_verdict_text(&verdict->review, focus.reason.text);
    const ReviewedMove *fatal = review_fatal_move(&verdict->review);
    verdict->better = fatal ? fatal->grade.better : NO_CELL;
    focus.numbers = (CellList){&verdict->better, verdict->better != NO_CELL};
    return focus;
}
