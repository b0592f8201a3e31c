/* The one operation on which the training spends its time. */
#ifndef XSAPPER_TUNE_ROWS_H
#define XSAPPER_TUNE_ROWS_H

#include "base/vectors.h"

static inline __attribute__((always_inline)) void row_add(float *restrict row, float factor,
                                                          const float *restrict other, int length)
{
#pragma GCC unroll 12
    for (int i = 0; i < length; i++)
        row[i] += factor * other[i];
}

#endif
