/* A game with no screen: deals mines by a first-click rule, and opens cells. */
#ifndef XSAPPER_SIM_DEALER_H
#define XSAPPER_SIM_DEALER_H

#include "base/random.h"
#include "board/position.h"
#include "board/rules.h"

typedef enum { DEAL_PLAYING, DEAL_WON, DEAL_LOST } DealState;

/* Callers read the first six members, and may put flags in the position. */
typedef struct {
    Position position; /* what the player sees */
    DealState state;
    bool dealt;  /* the mines are laid, which the first click does */
    int *opened; /* every open cell, in the order in which they opened */
    int opened_count;
    int clicks; /* opens of covered cells, flags and chords */
    FirstClick rule;
    Random random;
    uint8_t *hidden; /* with a border: mines, and the count of them around each cell */
    int *hidden_at;  /* for each cell, its place in `hidden` */
} Dealer;

/* The board must have a cell with no mine. Call dealer_start before the first click. */
bool dealer_init(Dealer *dealer, BoardSize size, FirstClick rule, Error *error);
/* Harmless on a zeroed dealer. */
void dealer_free(Dealer *dealer);

/* Covers the board for a new game. Every layout that the rule allows is as likely as any other.
 * Where there are too many mines to leave an opening, only the clicked cell is spared. */
void dealer_start(Dealer *dealer, Random random);
/* Opens a covered cell, flagged or not, and all around any 0. A mine loses, and stays covered. */
DealState dealer_open(Dealer *dealer, int cell);
void dealer_flag(Dealer *dealer, int cell);
/* Whether the cell is a number with that many flags beside it, and a cell that a chord would open.
 */
bool dealer_can_chord(const Dealer *dealer, int cell);
/* Opens the neighbours that have no flag. */
DealState dealer_chord(Dealer *dealer, int cell);
bool dealer_is_mine(const Dealer *dealer, int cell);
/* What a cell with no mine would show. */
int dealer_number(const Dealer *dealer, int cell);

#endif
