/* What the end of a game teaches. A banner may hide part of the last board, so it is read in the
 * light of the plan that was made for the board before it. */
#ifndef XSAPPER_LEARN_ENDING_H
#define XSAPPER_LEARN_ENDING_H

#include "learn/table.h"
#include "solver/solver.h"

/* Flags a proved safe cell and steps on a proved mine, then names the wrong flag, the exploded
 * mine and the other mines. `looks` are those of the board as it stands. */
bool ending_show_mines(Table *table, const int *looks, const Plan *plan, Error *error);

/* The number of mines, if carrying out the plan has cleared the board; else MINES_UNKNOWN. */
int ending_count_mines(const Table *table, const Position *before, const Plan *plan);

#endif
