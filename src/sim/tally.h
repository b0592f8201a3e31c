/* The results of many games, and what can be said of them with 95% confidence. */
#ifndef XSAPPER_SIM_TALLY_H
#define XSAPPER_SIM_TALLY_H

#include <stdint.h>

#define Z_95 1.959963984540054

/* Sums over the games that were won. Efficiency is 3BV over clicks, in whole EFFICIENCY_PARTS. */
typedef struct {
    int64_t three_bv, clicks, efficiency, efficiency_squares;
} ClickSums;
enum { EFFICIENCY_PARTS = 10000 };

/* Tallies add up to the same in any order, but for the times. */
typedef struct {
    int64_t games, won, guesses, blunders;
    uint64_t signature; /* of every guess in every game */
    double cpu_seconds, worst_move_seconds;
    ClickSums sums;
} Tally;

void tally_add(Tally *total, const Tally *more);
/* Those of one game. */
ClickSums click_sums_of(int three_bv, int clicks);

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

Mean tally_efficiency(const Tally *tally);

#endif
