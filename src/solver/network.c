/* Evaluates the network. */
#include "solver/network.h"

#include <math.h>
#include <string.h>

const Network FITTED_NETWORK = {
#include "solver/network.inc"
};

/* (1 + x/64)^64: near enough to e^x, and unlike the C library's, the same on every machine. */
static double rough_exp(double x)
{
    double power = 1 + (x < -32 ? -32 : x > 1 ? 1 : x) / 64;
    for (int i = 0; i < 6; i++)
        power *= power;
    return power;
}

/* Each unit is summed on its own, so vectors of any width give the same result. */
static inline __attribute__((always_inline)) float
run_layers(const Network *network, const float *features, float units[NETWORK_UNITS])
{
    enum { LANES = 8, VECTORS = NETWORK_UNITS / LANES };
    typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
    const Vector *bias = (const Vector *)network->bias;
    Vector a = bias[0], b = bias[1], c = bias[2], d = bias[3];
    _Static_assert(VECTORS == 4, "the sums are a, b, c and d");
    for (int i = 0; i < OUTLOOK_FEATURES; i++) {
        const Vector *weights = (const Vector *)network->input[i];
        a += features[i] * weights[0];
        b += features[i] * weights[1];
        c += features[i] * weights[2];
        d += features[i] * weights[3];
    }
    float sums[NETWORK_UNITS], lanes[LANES] = {network->output_bias};
    memcpy(sums, (Vector[]){a, b, c, d}, sizeof sums);
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        sums[unit] = (sums[unit] + fabsf(sums[unit])) / 2;
    for (int unit = 0; unit < NETWORK_UNITS; unit += LANES)
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] += sums[unit + lane] * network->output[unit + lane];
    memcpy(units, sums, sizeof sums);
    return lanes[0] + lanes[1] + lanes[2] + lanes[3] + (lanes[4] + lanes[5] + lanes[6] + lanes[7]);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static float
run_layers_with_avx2(const Network *network, const float *features, float units[NETWORK_UNITS])
{
    return run_layers(network, features, units);
}
#endif

double network_value(const Network *network, const Outlook *outlook, float units[NETWORK_UNITS])
{
    if (outlook->decided)
        return outlook->survival;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return outlook->survival *
               rough_exp(run_layers_with_avx2(network, outlook->features, units));
#endif
    return outlook->survival * rough_exp(run_layers(network, outlook->features, units));
}
