/* Keeps the chart up to date, and applies the rules of one number and of two. */
#include "solver/chart.h"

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

static void lay_out_steps(Chart *chart)
{
    for (int a = 0; a < MAX_NEIGHBOURS; a++) {
        chart->step[a] = STEP_Y[a] * chart->stride + STEP_X[a];
        for (int b = 0; b < MAX_NEIGHBOURS; b++)
            chart->shared[a][b] = shared_with(STEP_X[a] + STEP_X[b], STEP_Y[a] + STEP_Y[b]);
    }
    int count = 0;
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            if (x == 0 && y == 0)
                continue;
            chart->nearby_step[count] = y * chart->stride + x;
            chart->nearby_shared[count++] = shared_with(x, y);
        }
    }
}

static void lay_out_sites(Chart *chart)
{
    int size = chart->width * chart->height;
    for (int site = 0; site < chart->site_count; site++)
        chart->blank[site] = (Site){.state = SITE_BORDER};
    for (int cell = 0; cell < size; cell++) {
        int site = (cell / chart->width + BORDER) * chart->stride + cell % chart->width + BORDER;
        chart->site_of[cell] = site;
        chart->cell_of[site] = cell;
        chart->blank[site].state = SITE_UNKNOWN;
        for (int d = 0; d < MAX_NEIGHBOURS; d++)
            chart->blank[site + chart->step[d]].unknown |= around_opposite(d);
    }
}

bool chart_init(Chart *chart, int width, int height)
{
    int stride = width + BORDER, count = (height + 2 * BORDER) * stride + BORDER;
    *chart = (Chart){.width = width, .height = height, .stride = stride, .site_count = count};
    int **arrays[] = {&chart->site_of,        &chart->cell_of,         &chart->settled.sites,
                      &chart->frontier.sites, &chart->unchecked.sites, &chart->unpaired.sites,
                      &chart->uncounted.sites};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        if (!(*arrays[i] = malloc(count * sizeof(int))))
            return false;
    chart->sites = malloc(count * sizeof(Site));
    chart->blank = malloc(count * sizeof(Site));
    chart->listed = malloc(count);
    if (!chart->sites || !chart->blank || !chart->listed)
        return false;
    lay_out_steps(chart);
    lay_out_sites(chart);
    return true;
}

void chart_free(Chart *chart)
{
    free(chart->site_of);
    free(chart->cell_of);
    free(chart->settled.sites);
    free(chart->frontier.sites);
    free(chart->unchecked.sites);
    free(chart->unpaired.sites);
    free(chart->uncounted.sites);
    free(chart->sites);
    free(chart->blank);
    free(chart->listed);
    *chart = (Chart){0};
}

void chart_clear(Chart *chart, int mines)
{
    memcpy(chart->sites, chart->blank, chart->site_count * sizeof(Site));
    memset(chart->listed, 0, chart->site_count);
    chart->mines = mines;
    chart->unknown = chart->width * chart->height;
    chart->proved_mines = 0;
    chart->settled.count = chart->frontier.count = 0;
    chart->unchecked.count = chart->unpaired.count = chart->uncounted.count = 0;
}

/* Without a branch, since whether the site is there already cannot be predicted. */
static inline void list_add(Chart *chart, SiteList *list, int flag, int site)
{
    list->sites[list->count] = site;
    list->count += !(chart->listed[site] & flag);
    chart->listed[site] |= flag;
}

static inline int list_take(Chart *chart, SiteList *list, int flag)
{
    int site = list->sites[--list->count];
    chart->listed[site] &= ~flag;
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

void chart_settle(Chart *chart, int site, bool mine)
{
    Site *here = &chart->sites[site];
    here->state = mine ? SITE_MINE : SITE_SAFE;
    chart->settled.sites[chart->settled.count++] = site;
    chart->unknown--;
    chart->proved_mines += mine;
    tell_neighbours(here, chart->stride, mine);
    FOR_EACH_BIT (d, here->numbers)
        list_add(chart, &chart->unchecked, LISTED_UNCHECKED, site + chart->step[d]);
}

void chart_settle_around(Chart *chart, int site, Around which, bool mine)
{
    FOR_EACH_BIT (d, which)
        chart_settle(chart, site + chart->step[d], mine);
}

static void toggle_number(Chart *chart, int site)
{
    FOR_EACH_BIT (d, chart->sites[site].unknown)
        chart->sites[site + chart->step[d]].numbers ^= around_opposite(d);
}

static void add_number(Chart *chart, int site, int number)
{
    Site *here = &chart->sites[site];
    here->state = SITE_NUMBER;
    here->need += number;
    if (here->unknown || here->need) {
        toggle_number(chart, site);
        list_add(chart, &chart->unchecked, LISTED_UNCHECKED, site);
    }
}

void chart_show(Chart *chart, int site, int number)
{
    add_number(chart, site, number);
    chart->frontier.sites[chart->frontier.count] = site;
    chart->frontier.count += chart->sites[site].unknown != 0;
}

static inline bool propagate(Chart *chart, bool for_real)
{
    while (chart->unchecked.count > 0) {
        int site = list_take(chart, &chart->unchecked, LISTED_UNCHECKED);
        Site number = chart->sites[site];
        int room = AROUND_COUNT[number.unknown];
        if (number.need < 0 || number.need > room)
            return false;
        if (number.need == 0 || number.need == room)
            chart_settle_around(chart, site, number.unknown, number.need > 0);
        else if (for_real)
            list_add(chart, &chart->unpaired, LISTED_UNPAIRED, site);
    }
    return true;
}

bool chart_propagate(Chart *chart)
{
    return propagate(chart, true);
}

/* If one number needs as many more mines than another as it has cells of its own, those are all
 * mines, and the other's own cells are safe. */
static bool compare_with_nearby(Chart *chart, int site)
{
    Site a = chart->sites[site];
    for (int i = 0; i < NEARBY; i++) {
        int other = site + chart->nearby_step[i];
        Site b = chart->sites[other];
        Around only_a = a.unknown & ~chart->nearby_shared[i];
        Around only_b = b.unknown & ~chart->nearby_shared[NEARBY - 1 - i];
        bool a_full = a.need - b.need == AROUND_COUNT[only_a];
        bool b_full = b.need - a.need == AROUND_COUNT[only_b];
        if ((b.state == SITE_NUMBER) & (a_full | b_full) & ((only_a | only_b) != 0)) {
            chart_settle_around(chart, site, only_a, a_full);
            chart_settle_around(chart, other, only_b, b_full);
            return true;
        }
    }
    return false;
}

bool chart_compare_pairs(Chart *chart)
{
    while (chart->unpaired.count > 0) {
        int site = list_take(chart, &chart->unpaired, LISTED_UNPAIRED);
        if (!chart->sites[site].unknown)
            continue;
        if (compare_with_nearby(chart, site)) {
            list_add(chart, &chart->unpaired, LISTED_UNPAIRED, site);
            return true;
        }
        list_add(chart, &chart->uncounted, LISTED_UNCOUNTED, site);
    }
    return false;
}

int chart_take_uncounted(Chart *chart)
{
    while (chart->uncounted.count > 0) {
        int site = list_take(chart, &chart->uncounted, LISTED_UNCOUNTED);
        if (chart->sites[site].unknown)
            return site;
    }
    return NO_CELL;
}

static int compare_sites(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void chart_tidy_frontier(Chart *chart)
{
    SiteList *frontier = &chart->frontier;
    int kept = 0;
    for (int i = 0; i < frontier->count; i++) {
        frontier->sites[kept] = frontier->sites[i];
        kept += chart->sites[frontier->sites[i]].unknown != 0;
    }
    frontier->count = kept;
    qsort(frontier->sites, kept, sizeof(int), compare_sites);
}

bool chart_suppose(Chart *chart, int site, int number, Supposition *supposition)
{
    *supposition = (Supposition){site, number, chart->settled.count};
    if (chart->sites[site].state == SITE_UNKNOWN)
        chart_settle(chart, site, false);
    add_number(chart, site, number);
    return propagate(chart, false);
}

void chart_retract(Chart *chart, const Supposition *supposition)
{
    while (chart->unchecked.count > 0)
        list_take(chart, &chart->unchecked, LISTED_UNCHECKED);
    chart->sites[supposition->site].state = SITE_SAFE;
    chart->sites[supposition->site].need -= supposition->number;
    while (chart->settled.count > supposition->settled_count) {
        Site *here = &chart->sites[chart->settled.sites[--chart->settled.count]];
        int mine = here->state == SITE_MINE;
        here->state = SITE_UNKNOWN;
        chart->unknown++;
        chart->proved_mines -= mine;
        tell_neighbours(here, chart->stride, -mine);
    }
    toggle_number(chart, supposition->site);
}
