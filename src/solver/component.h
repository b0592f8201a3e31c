/* A component: numbers that are linked by the unknown cells they share, and the count of the ways
 * to satisfy them.
 *
 * Cells that touch the same numbers form a group. Groups are filled one after another, and partial
 * arrangements that leave the same needs on the numbers still in play are merged into one state.
 * So the cost follows the width of the cut, not the length of the frontier. A state has a tally
 * for each count of mines so far. Tallies are sums of products of whole numbers: one is zero
 * exactly when no arrangement leads to it, which is what makes a proof of a zero risk. */
#ifndef XSAPPER_SOLVER_COMPONENT_H
#define XSAPPER_SOLVER_COMPONENT_H

#include <stdlib.h>
#include <string.h>

#include "solver/constraints.h"

typedef struct {
    int anchor;   /* a number beside all of its cells */
    Around cells; /* seen from the anchor */
    uint8_t size;
    int component; /* the same for the groups of one component, and for no others */
    int first_link, end_link;
    int first_tally, end_tally; /* of the states after it */
    double risk;                /* of each cell; exactly 0 or 1 only when that is proved */
} Group;

extern const double CHOOSE[MAX_NEIGHBOURS + 1][MAX_NEIGHBOURS + 1];

static inline int group_first_site(const Constraints *constraints, const Group *group)
{
    return group->anchor + constraints->step[__builtin_ctz(group->cells)];
}

/* Putting `mines` in a group leads from `length` tallies at `from` to as many at `to`. */
typedef struct {
    int from, to;
    int length, mines;
} Link;

enum { TALLY_CHUNK = 8 };

/* Clears whole chunks, so there must be room for one more. A call costs more than most of these. */
static inline void tallies_clear(double *tallies, int count)
{
    memset(tallies, 0, TALLY_CHUNK * sizeof(double));
    if (count > TALLY_CHUNK)
        memset(tallies, 0, count * sizeof(double));
}

/* `count` is at least 1. */
static inline void tallies_add(double *to, double ways, const double *from, int count)
{
    do
        *to++ += ways * *from++;
    while (--count > 0);
}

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
    uint32_t visit, *visited;
    uint8_t *unplaced, *slots; /* for each number, while its component is found and counted */
    int *in_play;
    Cut *cut;
} Counter;

/* The most components that are ever held at once for one stretch of frontier. */
enum { MAX_NESTING = 7 };

/* Pools are the same size for every board, and only the pages that get used cost anything. */
static inline void *pool_reserve(void *earlier, size_t size)
{
    return earlier ? earlier : malloc(size);
}

/* Readies a counter, zeroed or used before, for these constraints. False when out of memory; it is
 * to be freed either way. */
bool counter_fit(Counter *counter, Constraints *constraints);
void counter_free(Counter *counter);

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
void counter_begin_visit(Counter *counter);

static inline void counter_visit(Counter *counter, int site)
{
    counter->visited[site] = counter->visit;
}

static inline bool counter_has_visited(const Counter *counter, int site)
{
    return counter->visited[site] == counter->visit;
}

/* Finds the component of a live number that is not visited yet, and counts it if that takes no more
 * than `budget` work. The constraints must be propagated. False when no arrangement satisfies it.
 */
bool component_count(Counter *counter, int number, int64_t budget, Component *component);

static inline const double *component_ways(const Counter *counter, const Component *component)
{
    return counter->tallies + component->last_tally;
}

/* Where the caller puts the weight of one arrangement with `fewest` to `most` mines, scaled so that
 * all arrangements together weigh about 1, before it calls component_weigh. */
static inline double *component_weights(Counter *counter, const Component *component)
{
    return counter->onward + component->last_tally;
}

/* Sets the risk of every group. */
void component_weigh(Counter *counter, const Component *component);
/* The same, with all arrangements alike. */
void component_weigh_evenly(Counter *counter, const Component *component);

static inline bool risk_is_certain(double risk)
{
    return risk == 0 || risk == 1;
}

/* A probability from the weights for and against, which is 1 only when none is against. */
static inline double risk_from(double mined, double clear)
{
    const double below_one = 1 - 0x1p-53;
    double risk = mined / (mined + clear);
    return clear > 0 && risk > below_one ? below_one : risk;
}

#endif
