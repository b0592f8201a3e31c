/* What the end of a game teaches. A banner may hide part of the last board, so it is read in the
 * light of what was proved of the board before it. */
#ifndef XSAPPER_LEARN_ENDING_H
#define XSAPPER_LEARN_ENDING_H

#include "learn/record.h"

/* The cell that is farthest from the middle, where banners and dialogs appear. */
int ending_outermost(const Table *table, const int *cells, int count);

/* Opens a proved mine. If it goes off, names it, the other mines and the wrong flag that is on
 * `flagged`, which may be NO_CELL. */
bool ending_step_on_mine(Table *table, const Record *before, int flagged, bool *exploded,
                         Error *error);

/* The number of mines, if the board has been cleared since `before`; else MINES_UNKNOWN. */
int ending_count_mines(Table *table, const Record *before);

/* The number of mines, if a lost board shows them all; else MINES_UNKNOWN. */
int ending_count_shown(const Table *table);

#endif
