/* The overlay's knowledge: the position on the screen, its analysis, and what to say about it. */
#ifndef XSAPPER_OVERLAY_ADVISOR_H
#define XSAPPER_OVERLAY_ADVISOR_H

#include "render/advice.h"
#include "vision/reader.h"

/* Start one zeroed, but for the settings. */
typedef struct {
    SolverSettings settings; /* the first-click rule comes with each position */
    Solver *solver;
    Position position;
    Sight sight;
    bool analysed; /* false before the first position, and after an impossible one */
    Analysis analysis;
    Proofs *proofs; /* found only when they are wanted */
} Advisor;

void advisor_free(Advisor *advisor);

/* Moves on to a position that is in play, won or lost. ERROR_INVALID if it is impossible. */
bool advisor_consider(Advisor *advisor, const Position *position, Sight sight, FirstClick rule,
                      Error *error);
/* NULL only for a lack of memory. */
Proofs *advisor_proofs(Advisor *advisor, Error *error);
/* What to say when the pointer rests on a cell, or on NO_CELL. */
bool advisor_focus(Advisor *advisor, int cell, bool hint, Focus *focus, Error *error);

#endif
