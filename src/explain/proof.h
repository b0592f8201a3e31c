/* The simplest proof of every certain cell, in steps that rest on one another.
 * Flags on proved mines are taken as known, so a proof starts where the player stands; the others
 * count as covered cells. The work is bounded, whatever the size of the board. */
#ifndef XSAPPER_EXPLAIN_PROOF_H
#define XSAPPER_EXPLAIN_PROOF_H

#include "explain/step.h"

/* A whole proof. Its numbers suffice, with the flags and the mine count if a step uses those. */
typedef struct {
    const int *steps; /* in ascending order, so each rests only on those before it */
    int step_count;
    CellList numbers;
} Trail;

typedef struct Proofs Proofs;

/* Keeps no pointer to its arguments. NULL only for a lack of memory. */
Proofs *proofs_find(const Position *position, const Analysis *analysis, Error *error);
/* The proofs of the same position that take nothing as known. They belong to `proofs`, which stand
 * in for them if memory runs out. */
Proofs *proofs_without_flags(Proofs *proofs, const Position *position, const Analysis *analysis);
void proofs_free(Proofs *proofs);

int proofs_step_count(const Proofs *proofs);
const Step *proofs_step(const Proofs *proofs, int index);
/* The last step of the cell's proof; NO_STEP when the cell is not certain. */
int proofs_step_of(const Proofs *proofs, int cell);
/* Whether the step, or one that it rests on, needs the mine count. */
bool proofs_use_count(const Proofs *proofs, int step);
/* The safe cell with the simplest proof, or NO_CELL. */
int proofs_easiest_safe(const Proofs *proofs);
/* Gathers a step and all that it rests on, or returns false if those are more than `max_steps`.
 * The trail lasts until the next call. */
bool proofs_trace(Proofs *proofs, int step, int max_steps, Trail *trail);

const char *step_kind_name(StepKind kind);

#endif
