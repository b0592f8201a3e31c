/* How the networks hold their numbers in integers. */
#ifndef XSAPPER_SOLVER_WEIGHTS_H
#define XSAPPER_SOLVER_WEIGHTS_H

#include <stdint.h>

/* The bits after the point, in 16: the value network's inputs and units stop at 16, and weights
 * at 8. */
enum { SIGNAL_BITS = 11, WEIGHT_BITS = 12 };

/* A unit's weights for two inputs in a row, which one instruction multiplies and adds. */
typedef int16_t WeightPair[2];

#endif
