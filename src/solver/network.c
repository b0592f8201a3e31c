/* Evaluates the network, in plain C or with AVX2. */
#include "solver/network.h"

#include "solver/layer.h"

_Static_assert((int)FIRST_UNITS <= (int)MAX_UNITS, "room for the sums");

_Alignas(64) const Network FITTED_NETWORK = {
#include "solver/network.inc"
};

static inline double output_of(const Network *network, int output,
                               const int16_t second[SECOND_UNITS])
{
    uint32_t sum = network->output_biases[output] * ONE;
    for (int unit = 0; unit < SECOND_UNITS; unit++)
        sum += second[unit] * network->outputs[output][unit];
    return rough_exp((int32_t)sum / (double)(ONE << WEIGHT_BITS));
}

static inline Judgement judgement_from(const Network *network, const Evaluation *evaluation,
                                       const int16_t second[SECOND_UNITS])
{
    return (Judgement){evaluation->survival * output_of(network, OUTPUT_VALUE, second),
                       (float)output_of(network, OUTPUT_UNREST, second), evaluation->safe_site};
}

Judgement network_judge_plainly(const Network *network, const Evaluation *evaluation)
{
    if (evaluation->decided)
        return (Judgement){evaluation->survival, 0, NO_CELL};
    int16_t inputs[FEATURE_COUNT], first[FIRST_UNITS], second[SECOND_UNITS];
    for (int i = 0; i < FEATURE_COUNT; i++)
        inputs[i] = clamp_int((int)(evaluation->features[i] * ONE + 0.5F), 0, INT16_MAX);
    run_layer(inputs, FEATURE_COUNT, *network->first, NO_BIAS, first, FIRST_UNITS);
    run_layer(first, FIRST_UNITS, *network->second, network->second_bias, second, SECOND_UNITS);
    return judgement_from(network, evaluation, second);
}

#ifdef __x86_64__
enum { MASK_PAIRS = 64 };

static inline WITH_AVX2 __m256i fixed_point(const float *features)
{
    return _mm256_cvttps_epi32(_mm256_loadu_ps(features) * (float)ONE + 0.5F);
}

/* `used` has a bit for each pair of inputs that is not 0. Returns the same for the units. */
INLINED WITH_AVX2 uint64_t run_layer_with_avx2(const int16_t *inputs, const uint64_t *used,
                                               int masks, const WeightPair *weights,
                                               const int16_t *bias, int16_t *units, int unit_count)
{
    __m256i sums[MAX_UNITS / LANES];
    start_sums(sums, bias, unit_count);
    for (int mask = 0; mask < masks; mask++)
        for (uint64_t left = used[mask]; left; left &= left - 1)
            add_pair(sums, inputs, mask * MASK_PAIRS + __builtin_ctzll(left), weights, unit_count);
    return store_units(sums, units, unit_count);
}

static WITH_AVX2 Judgement judge_with_avx2(const Network *network, const Evaluation *evaluation)
{
    enum { MASKS = FEATURE_COUNT / 2 / MASK_PAIRS };
    _Static_assert(MASKS * MASK_PAIRS * 2 == FEATURE_COUNT, "whole masks");
    int16_t inputs[FEATURE_COUNT], first[FIRST_UNITS], second[SECOND_UNITS];
    uint64_t used[MASKS] = {0};
#pragma GCC unroll 16
    for (int i = 0; i < FEATURE_COUNT; i += SIGNALS)
        used[i / 2 / MASK_PAIRS] |= store_signals(inputs + i, fixed_point(evaluation->features + i),
                                                  fixed_point(evaluation->features + i + LANES))
                                    << i / 2 % MASK_PAIRS;
    uint64_t active =
        run_layer_with_avx2(inputs, used, MASKS, *network->first, NO_BIAS, first, FIRST_UNITS);
    run_layer_with_avx2(first, &active, 1, *network->second, network->second_bias, second,
                        SECOND_UNITS);
    return judgement_from(network, evaluation, second);
}
#endif

Judgement network_judge(const Network *network, const Evaluation *evaluation)
{
#ifdef __x86_64__
    if (!evaluation->decided && __builtin_cpu_supports("avx2"))
        return judge_with_avx2(network, evaluation);
#endif
    return network_judge_plainly(network, evaluation);
}
