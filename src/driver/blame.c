/* Compares what has changed with what was aimed at. */
#include "driver/blame.h"

#include <stdlib.h>

static bool was_rated_safe(ClickKind opening)
{
    return opening == CLICK_OPEN || opening == CLICK_CHORD;
}

static bool disproves_a_proof(const TrackedCell *entry, Tile tile)
{
    return (was_rated_safe(entry->opened_by) && (tile == TILE_MINE || tile == TILE_EXPLODED)) ||
           (entry->mine && tile == TILE_WRONG_FLAG);
}

/* The guessed cell need not show its mine: it may lie under a popup, or be painted later. */
static bool guess_explains_loss(const ClickTracker *tracker, const Reading *lost,
                                int unaimed_explosion)
{
    if (tracker->last_opening != CLICK_GUESS)
        return false;
    Tile tile = lost->tiles[tracker->last_opened];
    bool was_safe = tile > 0 && tile <= TILE_OPEN_UNKNOWN;
    return tile == TILE_EXPLODED || (!was_safe && unaimed_explosion == NO_CELL);
}

Blame blame_for_loss(const ClickTracker *tracker, const Reading *lost, bool user_took_part)
{
    const Position *ours = &tracker->position;
    if (ours->width != lost->position.width || ours->height != lost->position.height)
        return (Blame){!user_took_part && tracker->last_opening != CLICK_GUESS, NO_CELL};
    bool disproved = false;
    int unaimed_explosion = NO_CELL, explosions = 0;
    for (int cell = 0; cell < position_size(ours); cell++) {
        disproved |= disproves_a_proof(&tracker->cells[cell], lost->tiles[cell]);
        explosions += lost->tiles[cell] == TILE_EXPLODED;
        if (lost->tiles[cell] == TILE_EXPLODED && tracker->cells[cell].opened_by == CLICK_NONE)
            unaimed_explosion = cell;
    }
    if (user_took_part)
        return (Blame){disproved ||
                           (was_rated_safe(tracker->last_opening) && unaimed_explosion == NO_CELL),
                       NO_CELL};
    if (guess_explains_loss(tracker, lost, unaimed_explosion))
        return (Blame){disproved, NO_CELL};
    /* Where every mine explodes, none tells of a click. */
    return (Blame){true, explosions == 1 ? unaimed_explosion : NO_CELL};
}

/* A 0 opens its neighbours, even if it is hidden. So does a click on a number that has its flags,
 * in many clones, and a cell may have opened just before our click on it arrived. */
static bool spreads(const ClickTracker *tracker, int cell)
{
    const TrackedCell *entry = &tracker->cells[cell];
    int around[MAX_NEIGHBOURS], flags = 0;
    for (int n = position_neighbours(&tracker->position, cell, around); n-- > 0;)
        flags += tracker->cells[around[n]].tile == TILE_FLAG;
    return entry->tile == 0 || entry->tile == TILE_UNREADABLE || entry->seen > TILE_COVERED ||
           (entry->tries > 0 && (int)entry->tile <= flags);
}

/* Marks the cells that we have clicked, and all that those can have opened. */
static void mark_our_reach(const ClickTracker *tracker, bool *reached, int *waiting)
{
    int count = 0;
    for (int cell = 0; cell < position_size(&tracker->position); cell++)
        if ((reached[cell] = tracker->cells[cell].tries > 0))
            waiting[count++] = cell;
    while (count > 0) {
        int cell = waiting[--count], around[MAX_NEIGHBOURS];
        int n = spreads(tracker, cell) ? position_neighbours(&tracker->position, cell, around) : 0;
        while (n-- > 0)
            if (!reached[around[n]]) {
                reached[around[n]] = true;
                waiting[count++] = around[n];
            }
    }
}

static bool has_changed(const TrackedCell *entry, double since, bool only_opened)
{
    return only_opened ? entry->opened_at > since && entry->tile < TILE_OPEN_UNKNOWN
                       : entry->changed_at > since;
}

int blame_find_stray(const ClickTracker *tracker, double since, bool only_opened)
{
    int size = position_size(&tracker->position), stray = NO_CELL;
    bool *reached = calloc(size, sizeof *reached);
    int *waiting = calloc(size, sizeof *waiting);
    if (reached && waiting) {
        mark_our_reach(tracker, reached, waiting);
        for (int cell = size - 1; cell >= 0; cell--)
            if (!reached[cell] && has_changed(&tracker->cells[cell], since, only_opened))
                stray = cell;
    }
    free(reached);
    free(waiting);
    return stray;
}
