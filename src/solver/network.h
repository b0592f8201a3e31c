/* The value of a position: its chance of being won, judged from its evaluation by a small network
 * that was fitted to self-play. It runs in integers, so every processor gets the same value. */
#ifndef XSAPPER_SOLVER_NETWORK_H
#define XSAPPER_SOLVER_NETWORK_H

#include "solver/evaluation.h"

enum { FIRST_UNITS = 96, SECOND_UNITS = 32 };
/* The bits after the point, in 16: inputs and units stop at 16, and weights at 8. */
enum { SIGNAL_BITS = 11, WEIGHT_BITS = 12 };

/* A unit's weights for two inputs in a row, which one instruction multiplies and adds. */
typedef int16_t WeightPair[2];

/* Two layers of rectified units. The output is the logarithm of the chance to win once the
 * evaluation's own dangers are survived. */
typedef struct {
    WeightPair first[FEATURE_COUNT / 2][FIRST_UNITS];
    WeightPair second[FIRST_UNITS / 2][SECOND_UNITS];
    int16_t second_bias[SECOND_UNITS];
    int16_t output[SECOND_UNITS];
    int16_t output_bias;
} Network;

extern const Network FITTED_NETWORK;

/* Uses the vector instructions that this processor has. */
double network_value(const Network *network, const Evaluation *evaluation);
/* The same in plain C, as other processors run it. */
double network_value_plainly(const Network *network, const Evaluation *evaluation);

/* (1 + x/64)^64: near enough to e^x, and unlike the C library's, the same on every machine. */
static inline double rough_exp(double x)
{
    double power = 1 + (x < -32 ? -32 : x > 1 ? 1 : x) / 64;
    for (int i = 0; i < 6; i++)
        power *= power;
    return power;
}

#endif
