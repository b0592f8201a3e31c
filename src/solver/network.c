/* Evaluates the network. */
#include "solver/network.h"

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

double network_value(const Network *network, const Outlook *outlook, float units[NETWORK_UNITS])
{
    if (outlook->decided)
        return outlook->survival;
    float sums[NETWORK_UNITS], output = network->output_bias;
    memcpy(sums, network->bias, sizeof sums);
    for (int i = 0; i < OUTLOOK_FEATURES; i++)
#pragma GCC unroll 32
        for (int unit = 0; unit < NETWORK_UNITS; unit++)
            sums[unit] += outlook->features[i] * network->input[i][unit];
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        units[unit] = sums[unit] > 0 ? sums[unit] : 0;
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        output += units[unit] * network->output[unit];
    return outlook->survival * rough_exp(output);
}
