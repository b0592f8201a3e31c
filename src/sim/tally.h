/* The results of many games, and what can be said of them with 95% confidence. */
#ifndef XSAPPER_SIM_TALLY_H
#define XSAPPER_SIM_TALLY_H

#include <stdint.h>

#define Z_95 1.959963984540054

/* Tallies add up to the same in any order, but for the times. */
typedef struct {
    int64_t games, won, guesses, blunders;
    uint64_t signature; /* of every guess in every game */
    double cpu_seconds, worst_move_seconds;
} Tally;

void tally_add(Tally *total, const Tally *more);

typedef struct {
    double low, high;
} Interval;

/* Wilson's interval for the win rate, which holds near 0 and 1 too. */
Interval tally_interval(const Tally *tally);

/* A running mean. */
typedef struct {
    int64_t count;
    double sum, squares;
} Mean;

void mean_add(Mean *mean, double value);
double mean_value(Mean mean);
double mean_error(Mean mean); /* the standard error */

#endif
