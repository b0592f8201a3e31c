/* Guesses that could never be avoided, whatever else is opened first. */
#ifndef XSAPPER_EXPLAIN_FORCED_GUESS_H
#define XSAPPER_EXPLAIN_FORCED_GUESS_H

#include "solver/solver.h"

enum { MAX_SEALED_CELLS = 32 };

/* Uncertain cells of which no other cell can tell anything, nor the mine count. */
typedef struct {
    int cells[MAX_SEALED_CELLS];
    int count;        /* 0 when there are none */
    bool fifty_fifty; /* their mines lie in one of just two ways */
} SealedCells;

/* Those that hold this uncertain cell. What is found is proved; a large set may be missed. */
SealedCells sealed_cells_at(const Position *position, const Analysis *analysis, int cell);

/* Whether a mine on this cell would be half of a 50/50: it has a twin that every other cell sees
 * alike, and the two cannot both be mines. */
bool cell_has_twin(const Position *position, const Analysis *analysis, int cell);

#endif
