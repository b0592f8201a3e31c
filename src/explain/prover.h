/* Private to explain/: the search for proofs.
 *
 * The solver has already said which cells are certain; what is left is to find the cheapest
 * reason for each. The finders offer steps that rest on the cells proved so far, and the cheapest
 * offer is always accepted first, as in a search for shortest paths. */
#ifndef XSAPPER_EXPLAIN_PROVER_H
#define XSAPPER_EXPLAIN_PROVER_H

#include "explain/offers.h"

/* Fills both results; the caller frees `steps` even after a lack of memory (false). */
bool prover_run(const Position *position, const uint8_t *verdicts, bool from_flags,
                OfferList *steps, int *step_of);

#endif
