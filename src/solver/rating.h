/* How a guess that somebody else chose compares with ours. */
#ifndef XSAPPER_SOLVER_RATING_H
#define XSAPPER_SOLVER_RATING_H

#include "solver/guess.h"

/* As for guesser_choose; the probabilities must be exact. Both sites are unknown. */
Rating rating_of_guess(Guesser *guesser, const Probabilities *probabilities, int site,
                       int best_site);

#endif
