/* The pools in which components, their groups and their counts are held, and the work spent. */
#ifndef XSAPPER_SOLVER_COUNTER_H
#define XSAPPER_SOLVER_COUNTER_H

#include <stdlib.h>
#include <string.h>

#include "solver/constraints.h"

typedef struct {
    int anchor;   /* a number beside all of its cells */
    Around cells; /* seen from the anchor */
    uint8_t size;
    int component, component_end; /* where the groups of its component lie in the pool */
    int first_link, end_link;
    int first_tally, end_tally; /* of the states after it */
    double risk;                /* of each cell; exactly 0 or 1 only when that is proved */
} Group;

static inline int group_first_site(const Constraints *constraints, const Group *group)
{
    return group->anchor + constraints->step[__builtin_ctz(group->cells)];
}

/* Putting `mines` in a group leads from `length` tallies at `from` to as many at `to`. */
typedef struct {
    int from, to;
    int length, mines;
} Link;

/* A number as it stood when its component was found. */
typedef struct {
    int site;
    Around unknown;
} Member;

typedef struct {
    Member *members;
    Group *groups;
    int member_count, group_count, cell_count;
    bool counted;     /* false: too tangled for the budget, and nothing below is set */
    int fewest, most; /* mines that it can hold */
    int first_tally;
    int last_tally; /* where the counts of arrangements with `fewest` to `most` mines begin */
} Component;

/* How much of each pool is in use. Components are released by restoring an earlier copy. */
typedef struct {
    int members, groups, links, tallies;
} PoolUse;

typedef struct Cut Cut;

/* The memory in which components are found and counted. */
typedef struct {
    Constraints *constraints;
    Member *members;
    Group *groups;
    Link *links;
    double *tallies; /* ways to reach a state */
    double *onward;  /* the weight of the ways to finish from it */
    PoolUse used;
    int64_t work; /* only ever grows; a unit is a few nanoseconds */
    int64_t work_when_asked;
    bool (*interrupted)(void *context);
    void *context;
    bool stopped; /* by an interruption; every budget counts as spent until this is cleared */
    /* Of a type that nothing else has, so that a store to them spoils nothing in a register. */
    uint16_t visit, *visited;
    uint16_t *unplaced, *slots; /* for each number, while its component is found and counted */
    int *in_play;
    Cut *cut;
} Counter;

/* The most components that are ever held at once for one stretch of frontier. */
enum { MAX_NESTING = 9 };

/* Pools are the same size for every board, and only the pages that get used cost anything. */
static inline void *pool_reserve(void *earlier, size_t size)
{
    return earlier ? earlier : malloc(size);
}

/* Whether work is to end, having passed `limit` or been interrupted. */
static inline bool counter_is_spent(Counter *counter, int64_t limit)
{
    enum { WORK_BETWEEN_ASKING = 100000 };
    if (counter->work - counter->work_when_asked > WORK_BETWEEN_ASKING) {
        counter->work_when_asked = counter->work;
        counter->stopped |= counter->interrupted && counter->interrupted(counter->context);
    }
    return counter->work > limit || counter->stopped;
}

/* Starts a round of finding components, in which no number is visited yet. */
static inline void counter_begin_visit(Counter *counter)
{
    if (++counter->visit == 0) {
        memset(counter->visited, 0, counter->constraints->site_count * sizeof(uint16_t));
        counter->visit = 1;
    }
}

static inline void counter_visit(Counter *counter, int site)
{
    counter->visited[site] = counter->visit;
}

static inline bool counter_has_visited(const Counter *counter, int site)
{
    return counter->visited[site] == counter->visit;
}

#endif
