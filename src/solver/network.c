/* Evaluates the network, in plain C or with AVX2. Sums wrap and signals saturate alike in both. */
#include "solver/network.h"

#include "base/util.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

_Alignas(64) const Network FITTED_NETWORK = {
#include "solver/network.inc"
};

enum { ONE = 1 << SIGNAL_BITS, HALF_STEP = 1 << (WEIGHT_BITS - 1) };
static const int16_t NO_BIAS[FIRST_UNITS];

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

/* Most inputs are 0, and are passed over. */
static inline void run_layer(const int16_t *inputs, int input_count, const WeightPair *weights,
                             const int16_t *bias, int16_t *units, int unit_count)
{
    uint32_t sums[FIRST_UNITS];
    for (int unit = 0; unit < unit_count; unit++)
        sums[unit] = bias[unit] * ONE + HALF_STEP;
    for (int i = 0; i < input_count; i += 2, weights += unit_count)
        if (inputs[i] | inputs[i + 1])
            for (int unit = 0; unit < unit_count; unit++)
                sums[unit] += inputs[i] * weights[unit][0] + inputs[i + 1] * weights[unit][1];
    for (int unit = 0; unit < unit_count; unit++)
        units[unit] = clamp_int((int32_t)sums[unit] >> WEIGHT_BITS, 0, INT16_MAX);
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
#define WITH_AVX2 __attribute__((target("avx2")))
enum { LANES = 8, SIGNALS = 2 * LANES, MASK_PAIRS = 64 };

/* Stores 16 signals, and returns a bit for each pair of them that is not 0. */
static inline WITH_AVX2 uint64_t store_signals(int16_t *signals, __m256i low, __m256i high)
{
    const __m256i zero = _mm256_setzero_si256();
    __m256i packed = _mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0xd8);
    packed = _mm256_max_epi16(packed, zero);
    _mm256_storeu_si256((__m256i *)signals, packed);
    return _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(packed, zero)));
}

static inline WITH_AVX2 __m256i fixed_point(const float *features)
{
    return _mm256_cvttps_epi32(_mm256_loadu_ps(features) * (float)ONE + 0.5F);
}

/* `used` has a bit for each pair of inputs that is not 0. Returns the same for the units. */
static inline WITH_AVX2 __attribute__((always_inline)) uint64_t
run_layer_with_avx2(const int16_t *inputs, const uint64_t *used, int masks,
                    const WeightPair *weights, const int16_t *bias, int16_t *units, int unit_count)
{
    __m256i sums[FIRST_UNITS / LANES];
    int vectors = unit_count / LANES;
#pragma GCC unroll 12
    for (int v = 0; v < vectors; v++) {
        __m256i wide = _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)bias + v));
        sums[v] =
            _mm256_add_epi32(_mm256_slli_epi32(wide, SIGNAL_BITS), _mm256_set1_epi32(HALF_STEP));
    }
    for (int mask = 0; mask < masks; mask++) {
        for (uint64_t left = used[mask]; left; left &= left - 1) {
            size_t pair = mask * MASK_PAIRS + __builtin_ctzll(left);
            __m256i both = _mm256_broadcastd_epi32(_mm_loadu_si32(inputs + 2 * pair));
            const __m256i *row = (const __m256i *)(weights + pair * unit_count);
#pragma GCC unroll 12
            for (int v = 0; v < vectors; v++)
                sums[v] =
                    _mm256_add_epi32(sums[v], _mm256_madd_epi16(both, _mm256_loadu_si256(row + v)));
        }
    }
    uint64_t active = 0;
#pragma GCC unroll 6
    for (int v = 0; v < vectors; v += 2)
        active |= store_signals(units + v * LANES, _mm256_srai_epi32(sums[v], WEIGHT_BITS),
                                _mm256_srai_epi32(sums[v + 1], WEIGHT_BITS))
                  << v * LANES / 2;
    return active;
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
