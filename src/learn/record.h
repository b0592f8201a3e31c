/* One board of a game as the learner understood it, and what followed from that. */
#ifndef XSAPPER_LEARN_RECORD_H
#define XSAPPER_LEARN_RECORD_H

#include "learn/table.h"
#include "solver/solver.h"

/* Starts zeroed, and owns all that it points to. */
typedef struct {
    Image frame;
    int *looks;
    Meanings meanings; /* as this board narrows them */
    Position position;
    uint8_t *verdicts; /* a Verdict for each cell */
    int *safe, *mined; /* the cells with those verdicts */
    int safe_count, mined_count;
    int guess; /* the cell to open when none is safe; else NO_CELL */
} Record;

bool record_init(Record *record, const Table *table, Error *error);
void record_free(Record *record);

/* Reasons about the board on the table as if it were in play, and leaves the album alone.
 * Returns false when the board breaks the rules. */
bool record_take(Record *record, const Table *table, Solver *solver);
/* Accepts the board as evidence. */
void record_believe(const Record *record, Album *album);

/* Whether every covered cell is a mine. */
bool record_is_cleared(const Record *record);

#endif
