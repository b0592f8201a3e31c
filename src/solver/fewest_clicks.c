/* A way to clear a board is a set of numbers to chord. It costs those chords, the flags around
 * them, a click to start each chain of chords that open one another, and a click for each part of
 * the 3BV that is left. The search anneals that set. */
#include "solver/fewest_clicks.h"

#include <stdlib.h>

#include "base/random.h"
#include "base/util.h"

enum {
    SWEEPS = 3000,
    MOST_TRIES = 4000000, /* a large board gets fewer sweeps */
    MOST_WORK = 40000000, /* in links followed */
    LONGEST_CHAIN = 1000,
    MOST_CHAINS = 4, /* beside one cell */
};

typedef struct {
    int part;   /* of the 3BV, for a 0 or a number with no 0 beside it; else NO_CELL */
    int served; /* chords on it or beside it */
    int next;   /* the next 0 of an opening, or NO_CELL */
    int visit;
    int around[MAX_NEIGHBOURS];
    uint8_t around_count;
    uint8_t links;  /* beside it */
    int8_t toll[2]; /* what a chord here costs on the cells in its reach, to make and to keep */
    bool chorded;
} ClearingCell;

typedef struct {
    const Position *board;
    ClearingCell *spots;
    int *queue;
    int visit, work, clicks;
} Clearing;

static bool is_beside_zero(const Position *board, const ClearingCell *spot)
{
    int count = spot->around_count;
    while (count > 0 && board->cells[spot->around[count - 1]] != 0)
        count--;
    return count > 0;
}

/* A part is named by its first cell. */
static void link_opening(Clearing *clearing, int first)
{
    ClearingCell *spots = clearing->spots;
    spots[first].part = first;
    for (int cell = first, last = first; cell != NO_CELL; cell = spots[cell].next) {
        const int *around = spots[cell].around;
        for (int i = 0; i < spots[cell].around_count; i++) {
            if (clearing->board->cells[around[i]] == 0 && spots[around[i]].part == NO_CELL) {
                spots[around[i]].part = first;
                last = spots[last].next = around[i];
            }
        }
    }
}

static bool clearing_init(Clearing *clearing, const Position *board, Error *error)
{
    int size = position_size(board);
    *clearing =
        (Clearing){board, malloc(size * sizeof(ClearingCell)), .queue = malloc(size * sizeof(int))};
    if (!clearing->spots || !clearing->queue)
        return OUT_OF_MEMORY(error);
    for (int cell = 0; cell < size; cell++) {
        ClearingCell *spot = &clearing->spots[cell];
        *spot = (ClearingCell){.part = NO_CELL, .next = NO_CELL};
        spot->around_count = position_neighbours(board, cell, spot->around);
    }
    for (int cell = 0; cell < size; cell++) {
        if (board->cells[cell] == 0 && clearing->spots[cell].part == NO_CELL)
            link_opening(clearing, cell);
        else if (board->cells[cell] != 0 && !cell_is_covered(board->cells[cell]) &&
                 !is_beside_zero(board, &clearing->spots[cell]))
            clearing->spots[cell].part = cell;
        clearing->clicks += clearing->spots[cell].part == cell;
    }
    return true;
}

static void clearing_free(Clearing *clearing)
{
    free(clearing->spots);
    free(clearing->queue);
}

/* A chord opens its neighbours, and so does a 0. So one click starts a whole chain of those. */
static bool is_link(const Clearing *clearing, int cell)
{
    return clearing->spots[cell].chorded || clearing->board->cells[cell] == 0;
}

/* Marks the chain of a link, but stops once the `wanted` links are all marked. False when the chain
 * is too long to follow. */
static bool visit_chain(Clearing *clearing, int first, const int *wanted, int wanted_count)
{
    ClearingCell *spots = clearing->spots;
    int count = 0;
    spots[clearing->queue[count++] = first].visit = clearing->visit;
    for (int done = 0; done < count; done++) {
        while (wanted_count > 0 && spots[wanted[wanted_count - 1]].visit == clearing->visit)
            wanted_count--;
        if (wanted_count == 0 || done == LONGEST_CHAIN)
            return wanted_count == 0;
        clearing->work++;
        const int *around = spots[clearing->queue[done]].around;
        for (int i = spots[clearing->queue[done]].around_count; i-- > 0;)
            if (is_link(clearing, around[i]) && spots[around[i]].visit != clearing->visit)
                spots[clearing->queue[count++] = around[i]].visit = clearing->visit;
    }
    return true;
}

/* How many chains lie beside a cell that is no link itself; NO_CELL if that is too slow to tell. */
static int chains_among(Clearing *clearing, const int *around, int count)
{
    int links[MAX_NEIGHBOURS], link_count = 0, chains = 0;
    for (int i = 0; i < count; i++)
        if (is_link(clearing, around[i]))
            links[link_count++] = around[i];
    clearing->visit++;
    for (int i = 0; i < link_count; i++) {
        if (clearing->spots[links[i]].visit == clearing->visit)
            continue;
        chains++;
        if (!visit_chain(clearing, links[i], links + i + 1, link_count - i - 1))
            return NO_CELL;
    }
    return chains;
}

/* A chord pays for the flag on a mine, or saves the click on a part, if no other serves that cell.
 * Adds this to the tolls around the cell, or with a `sign` of -1 takes it off. */
static void levy_toll(Clearing *clearing, int cell, int sign)
{
    ClearingCell *spot = &clearing->spots[cell];
    Cell shown = clearing->board->cells[cell];
    int toll = sign * (cell_is_covered(shown) ? 1 : -(shown != 0 && spot->part != NO_CELL));
    if (spot->served > 1 || toll == 0)
        return;
    spot->toll[spot->served] += toll;
    for (int i = 0; i < spot->around_count; i++)
        clearing->spots[spot->around[i]].toll[spot->served] += toll;
}

static void serve(Clearing *clearing, int cell, int more)
{
    levy_toll(clearing, cell, -1);
    clearing->spots[cell].served += more;
    levy_toll(clearing, cell, 1);
}

/* Makes or unmakes a chord, unless that adds more than `allowed` clicks. */
static void try_chord(Clearing *clearing, int cell, int allowed)
{
    ClearingCell *spot = &clearing->spots[cell];
    bool was = spot->chorded;
    int cost = 2 + spot->toll[was]; /* with the chord, and the start of its chain */
    if ((was ? (spot->links > 0) - cost : cost - min_int(spot->links, MOST_CHAINS)) > allowed)
        return;
    spot->chorded = false;
    int chains = chains_among(clearing, spot->around, spot->around_count);
    int change = was ? chains - cost : cost - chains, more = was ? -1 : 1;
    spot->chorded = chains == NO_CELL || change > allowed ? was : !was;
    if (spot->chorded == was)
        return;
    clearing->clicks += change;
    serve(clearing, cell, more);
    for (int i = 0; i < spot->around_count; i++) {
        serve(clearing, spot->around[i], more);
        clearing->spots[spot->around[i]].links += more;
    }
}

static void begin_without_chords(Clearing *clearing)
{
    for (int cell = 0; cell < position_size(clearing->board); cell++) {
        ClearingCell *spot = &clearing->spots[cell];
        levy_toll(clearing, cell, 1);
        for (int i = 0; i < spot->around_count; i++)
            spot->links += is_link(clearing, spot->around[i]);
    }
}

static int anneal(Clearing *clearing)
{
    const double first_odds = 0.12; /* of allowing each further click */
    int size = position_size(clearing->board), best = clearing->clicks;
    int sweeps = clamp_int(MOST_TRIES / size, 1, SWEEPS);
    Random random = random_seeded(0, 0);
    begin_without_chords(clearing);
    for (int sweep = 1; sweep <= sweeps; sweep++) {
        double heat = 1 - sweep / (double)sweeps, odds = first_odds * heat * heat;
        for (int cell = 0; cell < size && clearing->work < MOST_WORK; cell++) {
            Cell shown = clearing->board->cells[cell];
            if (shown == 0 || !cell_is_number(shown))
                continue;
            /* Always taking a change that costs nothing would only go round in circles. */
            int allowed = random_below(&random, 2) - 1;
            while (allowed >= 0 && random_fraction(&random) < odds)
                allowed++;
            try_chord(clearing, cell, allowed);
            best = min_int(best, clearing->clicks);
        }
    }
    return best;
}

static bool part_is_open(const Clearing *clearing, const Position *seen, int cell)
{
    while (cell != NO_CELL && !cell_is_covered(seen->cells[cell]))
        cell = clearing->spots[cell].next;
    return cell == NO_CELL;
}

bool fewest_plain_clicks(const Position *cleared, const Position *seen, int *clicks, Error *error)
{
    Clearing clearing;
    bool done = clearing_init(&clearing, cleared, error);
    *clicks = clearing.clicks;
    for (int cell = 0; done && seen && cell < position_size(cleared); cell++)
        *clicks -= clearing.spots[cell].part == cell && part_is_open(&clearing, seen, cell);
    clearing_free(&clearing);
    return done;
}

bool fewest_clicks(const Position *cleared, int *clicks, Error *error)
{
    Clearing clearing;
    bool done = clearing_init(&clearing, cleared, error);
    if (done)
        *clicks = anneal(&clearing);
    clearing_free(&clearing);
    return done;
}
