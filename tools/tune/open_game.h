/* A game in which the tuner holds both sides: it sees the mines, and works the solver's parts
 * directly, so that it can go back and try another click on the same board. */
#ifndef XSAPPER_TUNE_OPEN_GAME_H
#define XSAPPER_TUNE_OPEN_GAME_H

#include <stddef.h>

#include "sim/dealer.h"
#include "solver/guess.h"
#include "solver/opening.h"

/* After a deal or a click, all that is safe is open, and the probabilities are of the
 * constraints. */
typedef struct {
    Dealer dealer;
    Engine engine;
    Guesser guesser;
    Probabilities probabilities;
    Constraints saved;
    bool *mined; /* by site */
    int shown;   /* settled sites that have been opened or passed over */
    int saved_shown;
} OpenGame;

/* Ends the program, saying why, unless the condition holds. */
void tune_require(bool condition, const char *failure);

/* Out of memory, these end the program. */
void *tune_allocate(size_t size);
void *tune_reserve(size_t size); /* aligned for vectors, and not cleared */
OpenGame *game_new(BoardSize size, FirstClick rule, Style style);
void game_free(OpenGame *game);

/* Deals a game and makes the first click, which the rule must protect. */
void game_deal(OpenGame *game, Random random);
/* The same short of the click, whose site it returns. What the rule spares is settled as safe. */
int game_deal_covered(OpenGame *game, Random random);
/* Sets up an opening, with no mines until game_redeal. */
void game_set_opening(OpenGame *game, const BookPosition *opening);
/* Lays the mines anew, to fit the position. The probabilities must be exact. */
void game_redeal(OpenGame *game, Random *random);
/* Opens a covered site and all that is then proved safe. False if it is a mine. */
bool game_click(OpenGame *game, int site);
/* For a click that was only settled in the constraints: opens it and all that follows, */
void game_open_all(OpenGame *game);
/* or about `cells` of those. If safe cells are then left, sets the evaluation and returns true. */
bool game_pause_after(OpenGame *game, int cells, Evaluation *evaluation);
bool game_is_won(const OpenGame *game);
/* What the site hides: the mines around it beyond those proved, or -1 for a mine. */
int game_peek(const OpenGame *game, int site);

void game_save(OpenGame *game);
/* Goes back to the saved position, ready for a click; the probabilities are not restored. */
void game_restore(OpenGame *game);
/* Works out the probabilities again, after game_restore or a look-ahead. */
void game_recount(OpenGame *game);

/* A move by the solver, and the site that it names. */
Move game_guess(OpenGame *game, int *site);
/* Prepares to judge clicks in the position, with no limit of work. */
void game_look(OpenGame *game, const Network *network, Lookahead *lookahead);
/* The chance to win a position that needs a guess, by a search or else a look ahead; and the click
 * that it is for, or NO_CELL where there is nothing more to learn. */
Candidate game_appraise(OpenGame *game, const Network *network);
/* The `most` best clicks by a wide look one click ahead, best first, of those that score over
 * `closest` times the best. Overwrites the risks. */
void game_shortlist(OpenGame *game, const Network *network, int most, double closest,
                    Candidates *shortlist);

#endif
