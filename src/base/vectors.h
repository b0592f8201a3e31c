/* Floats in vectors, for code whose results must be the same on every machine. */
#ifndef XSAPPER_BASE_VECTORS_H
#define XSAPPER_BASE_VECTORS_H

#include <stdint.h>

/* For a function that is built twice, and chosen by the processor that runs it. The results are the
 * same, since no sum is reordered. It must be static, or clang 14 cannot link it. */
#ifdef __x86_64__
#define WITH_WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WITH_WIDE_VECTORS
#endif

enum { FLOAT_LANES = 8 };
typedef float Floats
    __attribute__((vector_size(FLOAT_LANES * sizeof(float)), aligned(4), may_alias));
typedef int32_t FloatMask __attribute__((vector_size(sizeof(Floats))));

/* Macros, since how a function passes a vector depends on the processor that it is built for. */
#define FLOATS_AT(row, index) (*(Floats *)((row) + (index)))
#define FLOATS_WHERE(condition, values) ((Floats)((FloatMask)(values) & (condition)))

#endif
