/* The one operation on which the training spends its time. */
#ifndef XSAPPER_TUNE_ROWS_H
#define XSAPPER_TUNE_ROWS_H

/* For a function that is built twice, and chosen by the processor that runs it. The results are the
 * same, since no sum is reordered. */
#ifdef __x86_64__
#define WITH_WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WITH_WIDE_VECTORS
#endif

static inline __attribute__((always_inline)) void row_add(float *restrict row, float factor,
                                                          const float *restrict other, int length)
{
#pragma GCC unroll 12
    for (int i = 0; i < length; i++)
        row[i] += factor * other[i];
}

#endif
