/* What there is to show and say about one cell, or as a hint. */
#ifndef XSAPPER_EXPLAIN_FOCUS_H
#define XSAPPER_EXPLAIN_FOCUS_H

#include "explain/proof.h"
#include "explain/reason.h"

typedef enum {
    TOPIC_NONE,
    TOPIC_SAFE,
    TOPIC_WRONG_FLAG,
    TOPIC_MINE,
    TOPIC_GUESS,
    TOPIC_ODDS,
    TOPIC_HINT,
    TOPIC_ESTIMATES,
    TOPIC_VERDICT, /* on a game that is over */
} Topic;

/* The lists belong to the proofs, and last until those are traced again. */
typedef struct {
    Topic topic;
    int cell;         /* or NO_CELL */
    CellList numbers; /* those of the last step */
    CellList premises, conclusions;
    CellList earlier_numbers; /* those of the whole proof, unless they are too many to help */
    Reason reason;
} Focus;

/* TOPIC_NONE for an open cell. */
Focus focus_on_cell(const Position *position, const Analysis *analysis, Proofs *proofs, int cell);
/* Where to look for a wrong flag, or else the easiest safe cell, without giving it away. */
Focus focus_on_hint(const Position *position, const Analysis *analysis, Proofs *proofs);
/* Why the analysis is inexact; TOPIC_NONE when it is exact or shows no probability. */
Focus focus_on_estimates(const Position *position, const Analysis *analysis);

const char *topic_title(Topic topic);

#endif
