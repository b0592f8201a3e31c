/* A layer of rectified units in 16-bit integers, in plain C or with AVX2. Sums wrap and signals
 * saturate alike in both. */
#ifndef XSAPPER_SOLVER_LAYER_H
#define XSAPPER_SOLVER_LAYER_H

#include "base/util.h"
#include "base/vectors.h"
#include "solver/weights.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum { MAX_UNITS = 96, ONE = 1 << SIGNAL_BITS, HALF_STEP = 1 << (WEIGHT_BITS - 1) };
static const int16_t NO_BIAS[MAX_UNITS];

/* Inputs that are 0, as many are, are passed over. */
static inline void run_layer(const int16_t *inputs, int input_count, const WeightPair *weights,
                             const int16_t *bias, int16_t *units, int unit_count)
{
    uint32_t sums[MAX_UNITS];
    for (int unit = 0; unit < unit_count; unit++)
        sums[unit] = bias[unit] * ONE + HALF_STEP;
    for (int i = 0; i < input_count; i += 2, weights += unit_count)
        if (inputs[i] | inputs[i + 1])
            for (int unit = 0; unit < unit_count; unit++)
                sums[unit] += inputs[i] * weights[unit][0] + inputs[i + 1] * weights[unit][1];
    for (int unit = 0; unit < unit_count; unit++)
        units[unit] = clamp_int((int32_t)sums[unit] >> WEIGHT_BITS, 0, INT16_MAX);
}

#ifdef __x86_64__
enum { LANES = 8, SIGNALS = 2 * LANES };

/* Stores 16 signals, and returns a bit for each pair of them that is not 0. */
static inline WITH_AVX2 uint64_t store_signals(int16_t *signals, __m256i low, __m256i high)
{
    const __m256i zero = _mm256_setzero_si256();
    __m256i packed = _mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0xd8);
    packed = _mm256_max_epi16(packed, zero);
    _mm256_storeu_si256((__m256i *)signals, packed);
    return _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(packed, zero)));
}

INLINED WITH_AVX2 void start_sums(__m256i *sums, const int16_t *bias, int unit_count)
{
#pragma GCC unroll 12
    for (int v = 0; v < unit_count / LANES; v++) {
        __m256i wide = _mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)bias + v));
        sums[v] =
            _mm256_add_epi32(_mm256_slli_epi32(wide, SIGNAL_BITS), _mm256_set1_epi32(HALF_STEP));
    }
}

/* Adds what two inputs in a row give each unit. */
INLINED WITH_AVX2 void add_pair(__m256i *sums, const int16_t *inputs, size_t pair,
                                const WeightPair *weights, int unit_count)
{
    __m256i both = _mm256_broadcastd_epi32(_mm_loadu_si32(inputs + 2 * pair));
    const __m256i *row = (const __m256i *)(weights + pair * unit_count);
#pragma GCC unroll 12
    for (int v = 0; v < unit_count / LANES; v++)
        sums[v] = _mm256_add_epi32(sums[v], _mm256_madd_epi16(both, _mm256_loadu_si256(row + v)));
}

/* Returns a bit for each pair of units that is not 0. */
INLINED WITH_AVX2 uint64_t store_units(const __m256i *sums, int16_t *units, int unit_count)
{
    uint64_t active = 0;
#pragma GCC unroll 6
    for (int v = 0; v < unit_count / LANES; v += 2)
        active |= store_signals(units + v * LANES, _mm256_srai_epi32(sums[v], WEIGHT_BITS),
                                _mm256_srai_epi32(sums[v + 1], WEIGHT_BITS))
                  << v * LANES / 2;
    return active;
}
#endif

#endif
