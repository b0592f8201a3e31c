/* The end of a watched game: when to judge it, and what to show. */
#ifndef XSAPPER_OVERLAY_GAME_VERDICT_H
#define XSAPPER_OVERLAY_GAME_VERDICT_H

#include "explain/focus.h"
#include "review/chronicle.h"
#include "review/review.h"

/* Starts zeroed, and is cleared for each game. */
typedef struct {
    bool over, given;
    double due_at;
    Review review;
    int better; /* storage for the focus */
} GameVerdict;

void game_verdict_clear(GameVerdict *verdict);
/* For each reading that the chronicle has just seen. */
void game_verdict_see(GameVerdict *verdict, const Reading *reading, const Chronicle *chronicle,
                      double now);
bool game_verdict_is_due(const GameVerdict *verdict, double now);
/* TOPIC_NONE until there is a verdict. It outlines the better move. */
Focus game_verdict_focus(GameVerdict *verdict);

#endif
