/* Floats in vectors, for code whose results must be the same on every machine. */
#ifndef XSAPPER_BASE_VECTORS_H
#define XSAPPER_BASE_VECTORS_H

#include <stdint.h>

#define INLINED static inline __attribute__((always_inline))

/* Heads a static void function that is built twice, and chosen by the processor that runs it. The
 * results are the same, since no sum is reordered. The compilers' own target_clones will not do:
 * musl cannot load it, and it crashes ThreadSanitizer before main. */
#ifdef __x86_64__
#define WITH_AVX2 __attribute__((target("avx2")))
#define WIDE_FUNCTION(name, parameters, arguments)                                                 \
    INLINED void name##_body parameters;                                                           \
    static WITH_AVX2 void name##_with_avx2 parameters                                              \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    static void name parameters                                                                    \
    {                                                                                              \
        if (__builtin_cpu_supports("avx2"))                                                        \
            name##_with_avx2 arguments;                                                            \
        else                                                                                       \
            name##_body arguments;                                                                 \
    }                                                                                              \
    INLINED void name##_body parameters
#else
#define WIDE_FUNCTION(name, parameters, arguments) static void name parameters
#endif

enum { FLOAT_LANES = 8 };
typedef float Floats
    __attribute__((vector_size(FLOAT_LANES * sizeof(float)), aligned(4), may_alias));
typedef int32_t FloatMask __attribute__((vector_size(sizeof(Floats))));

/* Macros, since how a function passes a vector depends on the processor that it is built for. */
#define FLOATS_AT(row, index) (*(Floats *)((row) + (index)))
#define FLOATS_WHERE(condition, values) ((Floats)((FloatMask)(values) & (condition)))

#endif
