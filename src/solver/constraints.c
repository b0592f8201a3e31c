/* Keeps the constraints up to date, and applies the rules of one number and of two. */
#include "solver/constraints.h"

#include <stdlib.h>
#include <string.h>

enum { LISTED_UNCHECKED = 1, LISTED_UNPAIRED = 2, LISTED_UNCOUNTED = 4 };
enum { BORDER = 2 }; /* rows above and below; between rows, two sites serve both sides */

#define COUNT_2(n) (n), (n) + 1, (n) + 1, (n) + 2
#define COUNT_4(n) COUNT_2(n), COUNT_2((n) + 1), COUNT_2((n) + 1), COUNT_2((n) + 2)
#define COUNT_6(n) COUNT_4(n), COUNT_4((n) + 1), COUNT_4((n) + 1), COUNT_4((n) + 2)
const uint8_t AROUND_COUNT[256] = {COUNT_6(0), COUNT_6(1), COUNT_6(1), COUNT_6(2)};

static const int STEP_X[MAX_NEIGHBOURS] = {-1, 0, 1, -1, 1, -1, 0, 1};
static const int STEP_Y[MAX_NEIGHBOURS] = {-1, -1, -1, 0, 0, 1, 1, 1};

/* Which neighbours of the site at 0,0 are within a step of the one at x,y. */
static Around shared_with(int x, int y)
{
    Around shared = 0;
    for (int d = 0; d < MAX_NEIGHBOURS; d++)
        if (abs(STEP_X[d] - x) <= 1 && abs(STEP_Y[d] - y) <= 1)
            shared |= 1U << d;
    return shared;
}

static void lay_out_steps(Constraints *constraints)
{
    for (int a = 0; a < MAX_NEIGHBOURS; a++) {
        constraints->step[a] = STEP_Y[a] * constraints->stride + STEP_X[a];
        for (int b = 0; b < MAX_NEIGHBOURS; b++)
            constraints->shared[a][b] = shared_with(STEP_X[a] + STEP_X[b], STEP_Y[a] + STEP_Y[b]);
    }
    int count = 0;
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            if (x == 0 && y == 0)
                continue;
            constraints->nearby_step[count] = y * constraints->stride + x;
            constraints->nearby_shared[count++] = shared_with(x, y);
        }
    }
}

static void lay_out_lanes(Constraints *constraints)
{
    for (int part = 0; part < NEARBY_PARTS; part++) {
        NearbyLanes *lanes = &constraints->nearby_lanes[part];
        int left = part % 2 - 2, y = part / 2 - 2;
        lanes->step = y * constraints->stride + left;
        for (int lane = 0; lane < SITE_LANES; lane++) {
            int x = left + lane, place = (y + 2) * 5 + x + 2;
            lanes->shared[lane].unknown = shared_with(-x, -y);
            lanes->bits[lane] = place == NEARBY / 2 ? 0 : 1U << (place - (place > NEARBY / 2));
        }
    }
}

static void lay_out_sites(Constraints *constraints)
{
    int size = constraints->width * constraints->height;
    for (int site = 0; site < constraints->site_count; site++)
        constraints->blank[site] = (Site){.state = SITE_BORDER};
    for (int cell = 0; cell < size; cell++) {
        int site = (cell / constraints->width + BORDER) * constraints->stride +
                   cell % constraints->width + BORDER;
        constraints->site_of[cell] = site;
        constraints->cell_of[site] = cell;
        constraints->blank[site].state = SITE_UNKNOWN;
        for (int d = 0; d < MAX_NEIGHBOURS; d++)
            constraints->blank[site + constraints->step[d]].unknown |= around_opposite(d);
    }
}

bool constraints_init(Constraints *constraints, int width, int height)
{
    int stride = width + BORDER, count = (height + 2 * BORDER) * stride + BORDER;
    *constraints =
        (Constraints){.width = width, .height = height, .stride = stride, .site_count = count};
    int **arrays[] = {&constraints->site_of,         &constraints->cell_of,
                      &constraints->settled.sites,   &constraints->frontier.sites,
                      &constraints->unchecked.sites, &constraints->unpaired.sites,
                      &constraints->uncounted.sites};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        if (!(*arrays[i] = malloc(count * sizeof(int))))
            return false;
    constraints->sites = malloc(count * sizeof(Site));
    constraints->blank = malloc(count * sizeof(Site));
    constraints->listed = malloc(count);
    if (!constraints->sites || !constraints->blank || !constraints->listed)
        return false;
    lay_out_steps(constraints);
    lay_out_lanes(constraints);
    lay_out_sites(constraints);
    return true;
}

void constraints_free(Constraints *constraints)
{
    free(constraints->site_of);
    free(constraints->cell_of);
    free(constraints->settled.sites);
    free(constraints->frontier.sites);
    free(constraints->unchecked.sites);
    free(constraints->unpaired.sites);
    free(constraints->uncounted.sites);
    free(constraints->sites);
    free(constraints->blank);
    free(constraints->listed);
    *constraints = (Constraints){0};
}

void constraints_clear(Constraints *constraints, int mines)
{
    memcpy(constraints->sites, constraints->blank, constraints->site_count * sizeof(Site));
    memset(constraints->listed, 0, constraints->site_count);
    constraints->mines = mines;
    constraints->unknown = constraints->width * constraints->height;
    constraints->proved_mines = 0;
    constraints->settled.count = constraints->frontier.count = 0;
    constraints->unchecked.count = constraints->unpaired.count = constraints->uncounted.count = 0;
}

/* Without a branch, since whether the site is there already cannot be predicted. */
static inline void list_add(Constraints *constraints, SiteList *list, int flag, int site)
{
    list->sites[list->count] = site;
    list->count += !(constraints->listed[site] & flag);
    constraints->listed[site] |= flag;
}

static inline int list_take(Constraints *constraints, SiteList *list, int flag)
{
    int site = list->sites[--list->count];
    constraints->listed[site] &= ~flag;
    return site;
}

/* Tells the neighbours that a site has become known, or unknown again, and of any mine there. */
static inline void tell_neighbours(Site *site, int stride, int mines)
{
#pragma GCC unroll 8
    for (int d = 0; d < MAX_NEIGHBOURS; d++) {
        Site *neighbour = site + STEP_Y[d] * stride + STEP_X[d];
        neighbour->unknown ^= around_opposite(d);
        neighbour->need -= mines;
    }
}

void constraints_settle(Constraints *constraints, int site, bool mine)
{
    Site *here = &constraints->sites[site];
    here->state = mine ? SITE_MINE : SITE_SAFE;
    constraints->settled.sites[constraints->settled.count++] = site;
    constraints->unknown--;
    constraints->proved_mines += mine;
    tell_neighbours(here, constraints->stride, mine);
    FOR_EACH_BIT (d, here->numbers)
        list_add(constraints, &constraints->unchecked, LISTED_UNCHECKED,
                 site + constraints->step[d]);
}

void constraints_settle_around(Constraints *constraints, int site, Around which, bool mine)
{
    FOR_EACH_BIT (d, which)
        constraints_settle(constraints, site + constraints->step[d], mine);
}

static void toggle_number(Constraints *constraints, int site)
{
    FOR_EACH_BIT (d, constraints->sites[site].unknown)
        constraints->sites[site + constraints->step[d]].numbers ^= around_opposite(d);
}

static void add_number(Constraints *constraints, int site, int number)
{
    Site *here = &constraints->sites[site];
    here->state = SITE_NUMBER;
    here->need += number;
    if (here->unknown || here->need) {
        toggle_number(constraints, site);
        list_add(constraints, &constraints->unchecked, LISTED_UNCHECKED, site);
    }
}

void constraints_show(Constraints *constraints, int site, int number)
{
    add_number(constraints, site, number);
    constraints->frontier.sites[constraints->frontier.count] = site;
    constraints->frontier.count += constraints->sites[site].unknown != 0;
}

static inline bool propagate(Constraints *constraints, bool for_real)
{
    while (constraints->unchecked.count > 0) {
        int site = list_take(constraints, &constraints->unchecked, LISTED_UNCHECKED);
        Site number = constraints->sites[site];
        int room = AROUND_COUNT[number.unknown];
        if (number.need < 0 || number.need > room)
            return false;
        if (number.need == 0 || number.need == room)
            constraints_settle_around(constraints, site, number.unknown, number.need > 0);
        else if (for_real)
            list_add(constraints, &constraints->unpaired, LISTED_UNPAIRED, site);
    }
    return true;
}

bool constraints_propagate(Constraints *constraints)
{
    return propagate(constraints, true);
}

/* If one number needs as many more mines than another as it has cells of its own, those are all
 * mines, and the other's own cells are safe. */
static bool compare_with_nearby(Constraints *constraints, int site)
{
    Site a = constraints->sites[site];
    for (int i = 0; i < NEARBY; i++) {
        int other = site + constraints->nearby_step[i];
        Site b = constraints->sites[other];
        Around only_a = a.unknown & ~constraints->nearby_shared[i];
        Around only_b = b.unknown & ~constraints->nearby_shared[NEARBY - 1 - i];
        bool a_full = a.need - b.need == AROUND_COUNT[only_a];
        bool b_full = b.need - a.need == AROUND_COUNT[only_b];
        if ((b.state == SITE_NUMBER) & (a_full | b_full) & ((only_a | only_b) != 0)) {
            constraints_settle_around(constraints, site, only_a, a_full);
            constraints_settle_around(constraints, other, only_b, b_full);
            return true;
        }
    }
    return false;
}

bool constraints_compare_pairs(Constraints *constraints)
{
    while (constraints->unpaired.count > 0) {
        int site = list_take(constraints, &constraints->unpaired, LISTED_UNPAIRED);
        if (!constraints->sites[site].unknown)
            continue;
        if (compare_with_nearby(constraints, site)) {
            list_add(constraints, &constraints->unpaired, LISTED_UNPAIRED, site);
            return true;
        }
        list_add(constraints, &constraints->uncounted, LISTED_UNCOUNTED, site);
    }
    return false;
}

int constraints_take_uncounted(Constraints *constraints)
{
    while (constraints->uncounted.count > 0) {
        int site = list_take(constraints, &constraints->uncounted, LISTED_UNCOUNTED);
        if (constraints->sites[site].unknown)
            return site;
    }
    return NO_CELL;
}

static int compare_sites(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void constraints_tidy_frontier(Constraints *constraints)
{
    SiteList *frontier = &constraints->frontier;
    int kept = 0;
    for (int i = 0; i < frontier->count; i++) {
        frontier->sites[kept] = frontier->sites[i];
        kept += constraints->sites[frontier->sites[i]].unknown != 0;
    }
    frontier->count = kept;
    qsort(frontier->sites, kept, sizeof(int), compare_sites);
}

bool constraints_suppose(Constraints *constraints, int site, int number, Supposition *supposition)
{
    *supposition = (Supposition){site, number, constraints->settled.count};
    if (constraints->sites[site].state == SITE_UNKNOWN)
        constraints_settle(constraints, site, false);
    add_number(constraints, site, number);
    return propagate(constraints, false);
}

void constraints_retract(Constraints *constraints, const Supposition *supposition)
{
    while (constraints->unchecked.count > 0)
        list_take(constraints, &constraints->unchecked, LISTED_UNCHECKED);
    constraints->sites[supposition->site].state = SITE_SAFE;
    constraints->sites[supposition->site].need -= supposition->number;
    while (constraints->settled.count > supposition->settled_count) {
        Site *here = &constraints->sites[constraints->settled.sites[--constraints->settled.count]];
        int mine = here->state == SITE_MINE;
        here->state = SITE_UNKNOWN;
        constraints->unknown++;
        constraints->proved_mines -= mine;
        tell_neighbours(here, constraints->stride, -mine);
    }
    toggle_number(constraints, supposition->site);
}
