/* What a click is worth, as one board shows it. The luck of each guess, as the network values it,
 * is taken out, which leaves the mean as it is and a fraction of the variance. */
#ifndef XSAPPER_TUNE_PLAYOUT_H
#define XSAPPER_TUNE_PLAYOUT_H

#include "tune/open_game.h"

/* Plays a click and at most two more guesses, and has the network judge the rest once much of the
 * board opens. That keeps out the luck of far-off cells, at the price of trusting the network
 * there. The probabilities must be exact. */
double playout_short(OpenGame *game, int site, double forecast);

/* What the network expects of a click, and of each number, less the mines proved. */
typedef struct {
    double mean, values[MAX_NEIGHBOURS + 1];
} Prospects;

/* Both overwrite the risks. The second gives just the mean. */
Prospects playout_prospects(OpenGame *game, int site);
double playout_forecast(OpenGame *game, int site);

#endif
