/* A game in which the tuner holds both sides: it sees the mines, and works the solver's parts
 * directly, so that it can go back and try another click on the same board. */
#ifndef XSAPPER_TUNE_TABLE_H
#define XSAPPER_TUNE_TABLE_H

#include <stddef.h>

#include "sim/dealer.h"
#include "solver/guess.h"
#include "solver/opening.h"

/* After a deal or a click, all that is safe is open, and the census is of the chart. */
typedef struct {
    Dealer dealer;
    Engine engine;
    Guesser guesser;
    Census census;
    Chart saved;
    bool *mined; /* by site */
    int shown;   /* settled sites that have been opened or passed over */
} Table;

/* Out of memory, these end the program. */
void *tune_allocate(size_t size);
Table *table_new(BoardSize size, FirstClick rule, Style style);
void table_free(Table *table);

/* Deals a game and makes the first click, which the rule must protect. */
void table_deal(Table *table, Random random);
/* Sets up an opening, with no mines until table_redeal. */
void table_set_opening(Table *table, const Opening *opening);
/* Lays the mines anew, to fit the position. The census must be exact. */
void table_redeal(Table *table, Random *random);
/* Opens an unknown site and all that is then proved safe. False if it is a mine. */
bool table_click(Table *table, int site);
/* For a click that was only settled in the chart: opens it and all that follows, */
void table_open_all(Table *table);
/* or about `cells` of those. If safe cells are then left, sets the outlook and returns true. */
bool table_pause_after(Table *table, int cells, Outlook *outlook);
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
/* The chance to win a position that needs a guess, by a search or else a look ahead; and the click
 * that it is for, or NO_CELL where there is nothing more to learn. */
Candidate table_appraise(Table *table, const Network *network);
/* The `most` best clicks by a wide look one click ahead, best first, of those that score over
 * `closest` times the best. Overwrites the risks. */
void table_shortlist(Table *table, const Network *network, int most, double closest,
                     Candidates *shortlist);

#endif
