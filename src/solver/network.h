/* The value of a position: its chance of being won, judged from its outlook by a small network
 * that was fitted to self-play. */
#ifndef XSAPPER_SOLVER_NETWORK_H
#define XSAPPER_SOLVER_NETWORK_H

#include "solver/outlook.h"

enum { NETWORK_UNITS = 32 };

/* One hidden layer of rectified units. The output is the logarithm of the chance to win once the
 * outlook's own dangers are survived. */
typedef struct {
    float input[OUTLOOK_FEATURES][NETWORK_UNITS];
    float bias[NETWORK_UNITS];
    float output[NETWORK_UNITS];
    float output_bias;
} Network;

extern const Network FITTED_NETWORK;

/* `units` receives what the hidden units put out. The same on every machine. */
double network_value(const Network *network, const Outlook *outlook, float units[NETWORK_UNITS]);

#endif
