/* Sums and intervals. */
#include "sim/tally.h"

#include <math.h>

void tally_add(Tally *total, const Tally *more)
{
    total->games += more->games;
    total->won += more->won;
    total->guesses += more->guesses;
    total->blunders += more->blunders;
    total->signature += more->signature;
    total->cpu_seconds += more->cpu_seconds;
    total->worst_move_seconds = fmax(total->worst_move_seconds, more->worst_move_seconds);
    total->sums.three_bv += more->sums.three_bv;
    total->sums.clicks += more->sums.clicks;
    total->sums.efficiency += more->sums.efficiency;
    total->sums.efficiency_squares += more->sums.efficiency_squares;
}

ClickSums click_sums_of(int three_bv, int clicks)
{
    int64_t efficiency = ((int64_t)three_bv * EFFICIENCY_PARTS + clicks / 2) / clicks;
    return (ClickSums){three_bv, clicks, efficiency, efficiency * efficiency};
}

Mean tally_efficiency(const Tally *tally)
{
    const double part = 1.0 / EFFICIENCY_PARTS;
    return (Mean){tally->won, part * (double)tally->sums.efficiency,
                  part * part * (double)tally->sums.efficiency_squares};
}

Interval tally_interval(const Tally *tally)
{
    double games = (double)tally->games, won = (double)tally->won, square = Z_95 * Z_95;
    if (tally->games == 0)
        return (Interval){0, 1};
    double middle = (won + square / 2) / (games + square);
    double half = Z_95 * sqrt(won * (games - won) / games + square / 4) / (games + square);
    return (Interval){won == 0 ? 0 : middle - half, won == games ? 1 : middle + half};
}

void mean_add(Mean *mean, double value)
{
    mean->count++;
    mean->sum += value;
    mean->squares += value * value;
}

double mean_value(Mean mean)
{
    return mean.count > 0 ? mean.sum / (double)mean.count : 0;
}

double mean_error(Mean mean)
{
    double count = (double)mean.count, spread = mean.squares - mean.sum * mean_value(mean);
    return mean.count > 1 ? sqrt(fmax(spread, 0) / (count - 1) / count) : 1;
}
