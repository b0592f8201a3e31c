/* Private to explain/: finds 1-2-1 and 1-2-2-1, which a player takes in as one step. */
#ifndef XSAPPER_EXPLAIN_WALLS_H
#define XSAPPER_EXPLAIN_WALLS_H

#include "explain/offers.h"

/* Those in which this cell is the mine that faces the first 1, or the first 2 of two. */
void offer_walls(Prover *prover, int mine);

#endif
