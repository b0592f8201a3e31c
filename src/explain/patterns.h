/* The names that players give to steps, such as "1-2-1" and "hole". */
#ifndef XSAPPER_EXPLAIN_PATTERNS_H
#define XSAPPER_EXPLAIN_PATTERNS_H

#include "explain/wording.h"

#define PATTERN_FIFTY_FIFTY "50/50"

/* A step from two numbers. `heavy` needs as many mines more than `light` as it has cells of its
 * own, so those are mines, and the cells of `light` alone are safe. */
typedef struct {
    int heavy, light;
    int heavy_need, light_need;
    int heavy_own, light_own; /* counts of cells */
    int shared[MAX_NEIGHBOURS], shared_count;
} NumberPair;

NumberPair pair_of_step(const Telling *telling);
/* NULL when the step is no pattern. */
const char *pattern_of_step(const Telling *telling);

#endif
