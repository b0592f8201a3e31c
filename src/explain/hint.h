/* The answer to "what do I do here?", in three strengths. */
#ifndef XSAPPER_EXPLAIN_HINT_H
#define XSAPPER_EXPLAIN_HINT_H

#include "explain/proof.h"

typedef enum { TELL_WHERE, TELL_WHY, TELL_CELL } Tell;
#define TELL_CHOICES "where|why|cell"

enum { HINT_SIZE = 2048, MAX_LOOK_AT = 32 };

typedef struct {
    MoveKind kind;
    int cell;            /* the one to open; the text names it only with TELL_CELL */
    bool wrong_flag;     /* that cell has a flag */
    bool chords;         /* it is to be opened by the analysis's clicks, which end in a chord */
    bool forced;         /* a guess that could never be avoided */
    const char *pattern; /* or NULL */
    int look_at[MAX_LOOK_AT], look_count;
    char text[HINT_SIZE];
} Hint;

/* The safe cell to tell of: a wrong flag before any other. NO_CELL when none is safe. */
int hint_choose_safe(const Position *position, const Analysis *analysis, const Proofs *proofs);
Hint hint_for_position(const Position *position, const Analysis *analysis, Proofs *proofs,
                       Tell tell);
/* The whole reason for a cell that is certain, whether safe or a mine. */
Hint hint_for_cell(const Position *position, const Analysis *analysis, Proofs *proofs, int cell,
                   Tell tell);

#endif
