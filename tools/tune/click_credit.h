/* What a game teaches. The network foretells each cell's cost, and a move's surprise is how far
 * the sum of those changed with it. An option is made likelier if its own surprise, and those of
 * the next moves nearby, were savings. */
#ifndef XSAPPER_TUNE_CLICK_CREDIT_H
#define XSAPPER_TUNE_CLICK_CREDIT_H

#include "tune/click_descent.h"
#include "tune/click_game.h"

/* Adds the game's slope. `remote` has the usual cost of each place while it is no node, for this
 * kind of board, and is kept up to date. `curiosity` is in clicks: the reward for doubt, which
 * keeps other options being tried. */
void click_credit(const ClickGame *game, Plane remote, float curiosity, const ClickDescent *descent,
                  ClickNetwork *slope);

#endif
