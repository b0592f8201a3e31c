/* A game in which the tuner holds both sides: it sees the mines, and works the solver's parts
 * directly, so that it can go back and try another click on the same board. */
#ifndef XSAPPER_TUNE_TABLE_H
#define XSAPPER_TUNE_TABLE_H

#include <stddef.h>

#include "sim/dealer.h"
#include "solver/guess.h"
#include "solver/opening.h"

/* After every call but table_init, all that is safe is open, and the census is of the chart. */
typedef struct {
    Dealer dealer;
    Engine engine;
    Guesser guesser;
    Census census;
    Chart saved;
    int shown; /* settled sites that have been opened or passed over */
} Table;

/* Out of memory, these end the program. */
void *tune_allocate(size_t size);
Table *table_new(BoardSize size, FirstClick rule, Style style);
void table_free(Table *table);

/* Deals a game and makes the first click, which the rule must protect. */
void table_deal(Table *table, Random random);
/* The same, for a board on which the opening comes about, and opens its cells. */
void table_deal_opening(Table *table, const Opening *opening, Random *random);
/* Opens an unknown site and all that is then proved safe. False if it is a mine. */
bool table_click(Table *table, int site);
bool table_is_won(const Table *table);
/* What the site hides: the mines around it beyond those proved, or -1 for a mine. */
int table_peek(const Table *table, int site);

void table_save(Table *table);
/* Goes back to the saved position, ready for a click; the census is not restored. */
void table_restore(Table *table);
/* Takes the census again, after table_restore or a look-ahead. */
void table_recount(Table *table);

/* A move by the solver, and the site that it names. */
Move table_guess(Table *table, int *site);
/* Prepares to judge clicks in the position, with no limit of work. */
void table_look(Table *table, const Network *network, Lookahead *lookahead);

/* The chance to win from here, as one play of this board shows it. The luck of each guess, as
 * `judge` values it, is taken out, and a searched endgame counts at its exact value. Whatever the
 * judge, the mean is the true win rate; a good one leaves a fraction of the variance.
 * `site` is the first click, or NO_CELL for the solver's. */
double table_play_out(Table *table, int site, const Network *judge);

#endif
