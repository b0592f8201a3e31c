/* What the solver gives for a position. */
#ifndef XSAPPER_SOLVER_ANALYSIS_H
#define XSAPPER_SOLVER_ANALYSIS_H

#include "board/position.h"
#include "solver/move.h"

typedef enum { VERDICT_OPEN, VERDICT_SAFE, VERDICT_MINED, VERDICT_UNCERTAIN } Verdict;

typedef struct {
    bool exact;                /* false: probabilities are estimates, and more may be provable */
    const uint8_t *verdicts;   /* a Verdict for each cell; safe and mined are always proved */
    const double *probability; /* of a mine, for each covered cell */
    Move move;
    MoveClicks clicks;
} Analysis;

/* What a player needs in order to go on, at far less cost than an analysis. */
typedef struct {
    Move move;
    const int *safe; /* covered cells proved safe so far, flagged ones too; none with a guess */
    int safe_count;
    const int *mined; /* cells proved to be mines so far */
    int mined_count;
    MoveClicks clicks;
} Plan;

#endif
