/* Tests all the sites within two steps at once, as vectors. In each set that results, bit i stands
 * for the site at nearby_step[i]. */
#ifndef XSAPPER_SOLVER_NEARBY_H
#define XSAPPER_SOLVER_NEARBY_H

#include <string.h>

#include "solver/constraints.h"

typedef uint32_t SiteLanes __attribute__((vector_size(SITE_LANES * sizeof(Site))));

static inline SiteLanes lanes_load(const void *first)
{
    SiteLanes lanes;
    memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

static inline SiteLanes lanes_of(Site site)
{
    return lanes_load((Site[SITE_LANES]){site, site, site, site});
}

static inline SiteLanes nearby_load(const Constraints *constraints, int site, int part)
{
    return lanes_load(constraints->sites + site + constraints->nearby_lanes[part].step);
}

/* The live numbers that have no unknown cell beyond the site's neighbours. */
static inline unsigned nearby_numbers_within(const Constraints *constraints, int site)
{
    const SiteLanes number = lanes_of((Site){.state = SITE_NUMBER});
    const SiteLanes matter = lanes_of((Site){.unknown = UINT8_MAX, .state = UINT8_MAX});
    SiteLanes found = {0};
#pragma GCC unroll 10
    for (int part = 0; part < NEARBY_PARTS; part++) {
        const NearbyLanes *lanes = &constraints->nearby_lanes[part];
        SiteLanes sites = nearby_load(constraints, site, part) & matter;
        found |= ((sites & ~lanes_load(lanes->shared)) == number) & ~(sites == number) &
                 lanes_load(lanes->bits);
    }
    return found[0] | found[1] | found[2] | found[3];
}

/* The numbers that have an unknown cell among the site's neighbours, or the site itself. */
static inline unsigned nearby_numbers_sharing(const Constraints *constraints, int site)
{
    const SiteLanes number = lanes_of((Site){.state = SITE_NUMBER});
    const SiteLanes state = lanes_of((Site){.state = UINT8_MAX});
    SiteLanes found = {0};
#pragma GCC unroll 10
    for (int part = 0; part < NEARBY_PARTS; part++) {
        const NearbyLanes *lanes = &constraints->nearby_lanes[part];
        SiteLanes sites = nearby_load(constraints, site, part);
        found |= ((sites & state) == number) & ~((sites & lanes_load(lanes->shared)) == 0) &
                 lanes_load(lanes->bits);
    }
    return found[0] | found[1] | found[2] | found[3];
}

/* How many neighbours of an unknown site on the frontier are off it. */
static inline int nearby_count_outside(const Constraints *constraints, int site)
{
    const SiteLanes matter = lanes_of((Site){.numbers = UINT8_MAX, .state = UINT8_MAX});
    const Site *west = constraints->sites + site - 1;
    SiteLanes found = {0};
#pragma GCC unroll 3
    for (int y = -1; y <= 1; y++)
        found -= (lanes_load(west + y * constraints->stride) & matter) == SITE_UNKNOWN;
    return (int)(found[0] + found[1] + found[2]);
}

static inline bool lanes_are_zero(SiteLanes lanes)
{
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof halves);
    return !(halves[0] | halves[1]);
}

/* Whether all of SITE_LANES sites in a row are off the frontier, with only unknown neighbours. */
static inline bool nearby_run_is_deep(const Constraints *constraints, int first)
{
    const SiteLanes deep = lanes_of((Site){.unknown = UINT8_MAX, .state = SITE_UNKNOWN});
    return lanes_are_zero(lanes_load(constraints->sites + first) ^ deep);
}

/* Whether none of SITE_LANES sites in a row is off the frontier; or, with `or_deep`, whether all of
 * them are, and all their neighbours too. */
static inline bool nearby_run_is_plain(const Constraints *constraints, int first, bool or_deep)
{
    const SiteLanes matter = lanes_of((Site){.numbers = UINT8_MAX, .state = UINT8_MAX});
    const Site *run = constraints->sites + first;
    if (lanes_are_zero((lanes_load(run) & matter) == SITE_UNKNOWN))
        return true;
    SiteLanes any = {0};
#pragma GCC unroll 3
    for (int y = -1; y <= 1; y++)
        any |= lanes_load(run + y * constraints->stride - 1) |
               lanes_load(run + y * constraints->stride + 1);
    return or_deep && lanes_are_zero(any & matter);
}

#endif
