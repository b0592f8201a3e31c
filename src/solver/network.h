/* The value of a position: its chance of being won, judged from its evaluation by a small network
 * that was fitted to self-play. It runs in integers, so every processor gets the same value. */
#ifndef XSAPPER_SOLVER_NETWORK_H
#define XSAPPER_SOLVER_NETWORK_H

#include "solver/evaluation.h"
#include "solver/weights.h"

enum { FIRST_UNITS = 96, SECOND_UNITS = 32 };

/* The logarithms of the chance to win, once the evaluation's own dangers are survived, and of the
 * unrest. */
enum { OUTPUT_VALUE, OUTPUT_UNREST, OUTPUTS };

/* Two layers of rectified units. */
typedef struct {
    WeightPair first[FEATURE_COUNT / 2][FIRST_UNITS];
    WeightPair second[FIRST_UNITS / 2][SECOND_UNITS];
    int16_t second_bias[SECOND_UNITS];
    int16_t outputs[OUTPUTS][SECOND_UNITS];
    int16_t output_biases[OUTPUTS];
} Network;

extern const Network FITTED_NETWORK;

/* What a position is taken to be worth. */
typedef struct {
    double value;
    float unrest;  /* the share by which a deeper look tends to move that, with 1 as usual */
    int safe_site; /* the evaluation's, where that look would begin */
} Judgement;

/* Uses the vector instructions that this processor has. */
Judgement network_judge(const Network *network, const Evaluation *evaluation);
/* The same in plain C, as other processors run it. */
Judgement network_judge_plainly(const Network *network, const Evaluation *evaluation);

/* (1 + x/64)^64: near enough to e^x, and unlike the C library's, the same on every machine. */
static inline double rough_exp(double x)
{
    double power = 1 + (x < -32 ? -32 : x > 2 ? 2 : x) / 64;
    for (int i = 0; i < 6; i++)
        power *= power;
    return power;
}

#endif
