/* A seeded generator (SplitMix64) that gives the same numbers on every machine. */
#ifndef XSAPPER_BASE_RANDOM_H
#define XSAPPER_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* Scatters the bits of a value; also serves as a hash. */
static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

/* Each stream of a seed, such as one game of a run, is independent of the others. */
static inline Random random_seeded(uint64_t seed, uint64_t stream)
{
    return (Random){random_mix(random_mix(seed + 1) + stream)};
}

static inline uint64_t random_next(Random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return random_mix(random->state);
}

/* Uniform in 0 .. limit - 1, to within limit / 2^64. */
static inline int random_below(Random *random, int limit)
{
    return (int)(random_next(random) % (uint64_t)limit);
}

/* Uniform in [0, 1). */
static inline double random_fraction(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

#endif
