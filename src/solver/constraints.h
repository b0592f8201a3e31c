/* The constraints: what is known of each cell, kept up to date as cells open, and the rules that
 * need only one number or two. Cells are held as sites of a grid with a border, so that a neighbour
 * is always one addition away, and a set of neighbours is a byte. */
#ifndef XSAPPER_SOLVER_CONSTRAINTS_H
#define XSAPPER_SOLVER_CONSTRAINTS_H

#include "board/position.h"

typedef enum {
    SITE_UNKNOWN,
    SITE_SAFE, /* proved safe or open, with no number to go by */
    SITE_NUMBER,
    SITE_MINE,
    SITE_BORDER,
} SiteState;

/* Bit d of a set is the neighbour in direction d, in reading order. */
typedef uint8_t Around;
enum { NORTH_WEST, NORTH, NORTH_EAST, WEST, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST };

typedef struct {
    Around unknown; /* neighbours that are not settled */
    int8_t need;    /* the number shown, if any, less the proved mines around */
    Around numbers; /* neighbours that are numbers; kept up only while this site is unknown */
    uint8_t state;  /* a SiteState */
} Site;

typedef struct {
    int *sites;
    int count;
} SiteList;

enum { NEARBY = 24 }; /* the sites within two steps, which can share a neighbour */

/* For nearby.h: each of their five rows is covered by two runs of sites, which overlap. */
enum { SITE_LANES = 4, NEARBY_PARTS = 10 };
typedef struct {
    int step;
    Site shared[SITE_LANES]; /* as `unknown`, each one's neighbours that touch the middle site */
    uint32_t bits[SITE_LANES];
} NearbyLanes;

typedef struct {
    int width, height, stride, site_count;
    int mines;                 /* on the whole board, or MINES_UNKNOWN */
    int unknown, proved_mines; /* counts of sites */
    int step[MAX_NEIGHBOURS];
    int nearby_step[NEARBY];
    Around nearby_shared[NEARBY];                  /* my neighbours that it touches too */
    Around shared[MAX_NEIGHBOURS][MAX_NEIGHBOURS]; /* the same, for the site at step a + step b */
    NearbyLanes nearby_lanes[NEARBY_PARTS];
    Site *sites, *blank;
    int *site_of, *cell_of;
    uint8_t *listed;    /* for each site, which of the three lists of changed numbers hold it */
    SiteList settled;   /* every settled site, in order */
    SiteList frontier;  /* numbers that had unknown neighbours when last looked at */
    SiteList unchecked; /* changed since the one-number rules saw them */
    SiteList unpaired;  /* changed since they were compared with the numbers nearby */
    SiteList uncounted; /* changed since their component was counted */
} Constraints;

extern const uint8_t AROUND_COUNT[256];

#define FOR_EACH_BIT(bit, set)                                                                     \
    for (unsigned left_##bit = (set), (bit); left_##bit && ((bit) = __builtin_ctz(left_##bit), 1); \
         left_##bit &= left_##bit - 1)

/* The set of the one neighbour that lies the other way. */
static inline Around around_opposite(unsigned direction)
{
    return 1U << (SOUTH_EAST - direction);
}

/* Unknown, and off the frontier. */
static inline bool site_is_outside(Site site)
{
    return (site.state == SITE_UNKNOWN) & !site.numbers;
}

/* It will never show a number. */
static inline bool site_is_wall(Site site)
{
    return site.state >= SITE_MINE;
}

static inline bool constraints_is_on_edge(const Constraints *constraints, int site)
{
    return constraints->blank[site].unknown != UINT8_MAX;
}

static inline int constraints_mines_left(const Constraints *constraints)
{
    return constraints->mines - constraints->proved_mines;
}

/* False when out of memory. The constraints are to be cleared before use, and freed either way. */
bool constraints_init(Constraints *constraints, int width, int height);
void constraints_free(Constraints *constraints);
void constraints_clear(Constraints *constraints, int mines);

/* Records what an unknown site is. */
void constraints_settle(Constraints *constraints, int site, bool mine);
void constraints_settle_around(Constraints *constraints, int site, Around which, bool mine);
/* Records the number that a safe site shows. */
void constraints_show(Constraints *constraints, int site, int number);

/* Applies the one-number rules until nothing more follows. False on a contradiction. */
bool constraints_propagate(Constraints *constraints);
/* Compares changed numbers with those nearby, until a pair settles something; false if none
 * does. */
bool constraints_compare_pairs(Constraints *constraints);
/* A live number whose component has changed since it was counted, or NO_CELL. */
int constraints_take_uncounted(Constraints *constraints);
/* Leaves only live numbers in the frontier, in reading order. */
void constraints_tidy_frontier(Constraints *constraints);

/* A click that is only imagined. */
typedef struct {
    int site, number, settled_count;
} Supposition;

/* Opens an unknown or safe site and propagates; false on a contradiction. Either way it must be
 * retracted, the latest first. */
bool constraints_suppose(Constraints *constraints, int site, int number, Supposition *supposition);
void constraints_retract(Constraints *constraints, const Supposition *supposition);

#endif
