/* Matches what the game shows against what we have clicked. */
#include "driver/click_tracker.h"

#include <limits.h>
#include <stdlib.h>

static bool is_covered(Tile tile)
{
    return tile == TILE_COVERED || tile == TILE_FLAG || tile == TILE_QUESTION;
}

bool tracker_reset(ClickTracker *tracker, int width, int height, Error *error)
{
    tracker_free(tracker);
    if (!position_init(&tracker->position, width, height, MINES_UNKNOWN, error))
        return false;
    tracker->cells = calloc((size_t)width * height, sizeof *tracker->cells);
    if (!tracker->cells) {
        tracker_free(tracker);
        return OUT_OF_MEMORY(error);
    }
    for (int cell = 0; cell < width * height; cell++)
        tracker->cells[cell].tile = TILE_COVERED;
    tracker->doubtful = NO_CELL;
    return true;
}

void tracker_free(ClickTracker *tracker)
{
    position_free(&tracker->position);
    free(tracker->cells);
    *tracker = (ClickTracker){0};
}

bool reading_continues(const Reading *reading, const Position *earlier)
{
    if (earlier->width != reading->position.width || earlier->height != reading->position.height)
        return false;
    for (int cell = 0; cell < position_size(earlier); cell++) {
        Cell was = earlier->cells[cell], is = reading->position.cells[cell];
        if (was > 0 && cell_is_number(was) && is != was && is != CELL_OPEN_UNKNOWN &&
            is != CELL_UNKNOWN)
            return false;
    }
    return true;
}

/* A covered neighbour, a marked one if there is any; else NO_CELL. */
static int covered_beside(const ClickTracker *tracker, int cell)
{
    int around[MAX_NEIGHBOURS], found = NO_CELL;
    int count = position_neighbours(&tracker->position, cell, around);
    for (int i = 0; i < count; i++) {
        Tile tile = tracker->cells[around[i]].tile;
        if (is_covered(tile) && (found == NO_CELL || tile != TILE_COVERED))
            found = around[i];
    }
    return found;
}

static void trust_steady_blanks(ClickTracker *tracker)
{
    for (int cell = 0; cell < position_size(&tracker->position); cell++) {
        TrackedCell *entry = &tracker->cells[cell];
        entry->trusted |=
            entry->tile == 0 && entry->changed_at + STEADY_SECONDS <= tracker->probed_at;
    }
}

static int find_doubtful(const ClickTracker *tracker, double now)
{
    int latest = NO_CELL;
    for (int cell = 0; cell < position_size(&tracker->position); cell++) {
        const TrackedCell *entry = &tracker->cells[cell];
        if (entry->tile != 0 || entry->trusted)
            continue;
        bool doubtful = entry->lone ? now < entry->changed_at + STEADY_SECONDS
                                    : covered_beside(tracker, cell) != NO_CELL;
        if (doubtful &&
            (latest == NO_CELL || entry->changed_at > tracker->cells[latest].changed_at))
            latest = cell;
    }
    return latest;
}

int tracker_observe(ClickTracker *tracker, const Reading *reading, double now)
{
    int answered = 0;
    bool probe_answered = false;
    tracker->flags = 0;
    for (int cell = 0; cell < position_size(&tracker->position); cell++) {
        TrackedCell *entry = &tracker->cells[cell];
        tracker->position.cells[cell] =
            tile_means_loss(reading->tiles[cell]) ? CELL_UNKNOWN : reading->position.cells[cell];
        tracker->flags += reading->tiles[cell] == TILE_FLAG;
        if (entry->tile == reading->tiles[cell])
            continue;
        entry->tile = reading->tiles[cell];
        entry->changed_at = now;
        entry->trusted = false;
        if (!entry->opened_at && entry->tile > 0 && entry->tile < TILE_OPEN_UNKNOWN)
            entry->opened_at = now;
        answered += entry->awaited != CLICK_NONE;
        probe_answered |= entry->awaited == CLICK_PROBE && is_covered(entry->tile);
        entry->awaited = CLICK_NONE;
    }
    if (probe_answered) {
        trust_steady_blanks(tracker);
        tracker->needs_probe = false;
    }
    tracker->awaited -= answered;
    tracker->doubtful = find_doubtful(tracker, now);
    return answered;
}

int tracker_unproved_flag_beside(const ClickTracker *tracker, int cell)
{
    int around[MAX_NEIGHBOURS];
    int count = position_neighbours(&tracker->position, cell, around);
    for (int i = 0; i < count; i++)
        if (tracker->cells[around[i]].tile == TILE_FLAG && !tracker->cells[around[i]].mine)
            return around[i];
    return NO_CELL;
}

int tracker_cell_to_probe(const ClickTracker *tracker)
{
    enum { MARK_IN_THE_WAY, UNFLAGGED_MINE, ANY_OTHER, KINDS };
    int beside =
        tracker->doubtful == NO_CELL ? NO_CELL : covered_beside(tracker, tracker->doubtful);
    int best = NO_CELL, best_rank = INT_MAX;
    for (int cell = 0; cell < position_size(&tracker->position); cell++) {
        const TrackedCell *entry = &tracker->cells[cell];
        int kind = cell == beside && entry->tile != TILE_COVERED ? MARK_IN_THE_WAY
                   : entry->mine && entry->tile == TILE_COVERED  ? UNFLAGGED_MINE
                                                                 : ANY_OTHER;
        /* On a cell that has had no click, a change can only be the answer to this one. */
        int rank = entry->tries * KINDS + kind;
        if (is_covered(entry->tile) && rank < best_rank) {
            best = cell;
            best_rank = rank;
        }
    }
    return best;
}

static bool is_free_to_open(const TrackedCell *entry)
{
    return entry->tile == TILE_COVERED && !entry->mine && entry->awaited == CLICK_NONE;
}

bool tracker_wants(const ClickTracker *tracker, Click click)
{
    const TrackedCell *entry = &tracker->cells[click.cell];
    if (click.kind == CLICK_MARK)
        return is_covered(entry->tile) && (entry->tile != (entry->mine ? TILE_FLAG : TILE_COVERED));
    if (click.kind == CLICK_PROBE)
        return is_covered(entry->tile);
    if (tracker_unproved_flag_beside(tracker, click.cell) != NO_CELL)
        return false;
    if (click.kind != CLICK_CHORD)
        return is_free_to_open(entry);
    int around[MAX_NEIGHBOURS], opens = 0;
    int count = position_neighbours(&tracker->position, click.cell, around);
    for (int i = 0; i < count; i++)
        opens += is_free_to_open(&tracker->cells[around[i]]);
    return opens > 0;
}

static void await(ClickTracker *tracker, int cell, ClickKind kind)
{
    TrackedCell *entry = &tracker->cells[cell];
    tracker->awaited += entry->awaited == CLICK_NONE;
    entry->awaited = kind;
    entry->tries++;
    if (kind == CLICK_MARK || kind == CLICK_PROBE) {
        tracker->marked = entry->marked = true;
        return;
    }
    entry->opened_by = tracker->last_opening = kind;
    tracker->last_opened = cell;
    entry->lone = kind == CLICK_GUESS && covered_beside(tracker, cell) == NO_CELL;
}

void tracker_record(ClickTracker *tracker, Click click, double now)
{
    tracker->cells[click.cell].clicks++;
    if (click.kind == CLICK_PROBE) {
        tracker->probed_at = now;
        tracker->needs_probe = true;
    }
    if (click.kind != CLICK_CHORD) {
        await(tracker, click.cell, click.kind);
        return;
    }
    int around[MAX_NEIGHBOURS];
    int count = position_neighbours(&tracker->position, click.cell, around);
    for (int i = 0; i < count; i++)
        if (is_free_to_open(&tracker->cells[around[i]]))
            await(tracker, around[i], CLICK_CHORD);
}

void tracker_trust_doubtful(ClickTracker *tracker)
{
    tracker->cells[tracker->doubtful].trusted = true;
}

void tracker_stop_waiting(ClickTracker *tracker)
{
    for (int cell = 0; cell < position_size(&tracker->position); cell++) {
        TrackedCell *entry = &tracker->cells[cell];
        tracker->needs_probe |= entry->awaited == CLICK_MARK && !entry->mine;
        entry->awaited = CLICK_NONE;
    }
    tracker->awaited = 0;
}
