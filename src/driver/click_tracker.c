/* Matches what the game shows against what we have clicked. */
#include "driver/click_tracker.h"

#include <limits.h>
#include <stdlib.h>

#include "vision/rules.h"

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
        tracker->cells[cell].tile = tracker->cells[cell].seen = TILE_COVERED;
    tracker->doubtful = tracker->last_clicked = NO_CELL;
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
            is != CELL_FLAGGED && is != CELL_UNKNOWN)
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

/* A number stays when it is hidden, and what our right click has drawn is a flag, whatever it looks
 * like. If that does not come off, its cell may yet open. Any other flag that stays is some icon.
 */
static Tile interpret(const TrackedCell *entry)
{
    enum { TRY_TO_OPEN = 2, GIVE_UP = 3 };
    Tile tile = entry->seen;
    bool was_number = entry->tile > 0 && entry->tile < TILE_OPEN_UNKNOWN;
    bool is_untested = entry->own_flag && entry->opened_by == CLICK_NONE && entry->tries < 2;
    if (is_untested && tile > 0 && tile <= TILE_OPEN_UNKNOWN)
        return TILE_FLAG;
    if (was_number && (tile == TILE_UNREADABLE || tile == TILE_FLAG))
        return entry->tile;
    if (tile == TILE_FLAG && entry->opened_by != CLICK_NONE && !entry->marked)
        return TILE_UNREADABLE;
    if (entry->marked &&
        (tile == TILE_UNREADABLE ? entry->opened_by == CLICK_NONE : tile_means_loss(tile)))
        tile = TILE_FLAG;
    if (tile != TILE_FLAG || entry->mine)
        return tile;
    if (!entry->own_flag)
        return entry->pokes >= GIVE_UP ? TILE_UNREADABLE : TILE_FLAG;
    return entry->pokes % (TRY_TO_OPEN + 1) == TRY_TO_OPEN ? TILE_COVERED : TILE_FLAG;
}

/* A block cursor on a 0 can pass for a covered cell. But it has no covered neighbour, and either
 * has just opened some or does not answer. */
static bool may_be_zero_under_cursor(const ClickTracker *tracker, const Reading *reading, int cell)
{
    TrackedCell *entry = &tracker->cells[cell];
    if (cell != tracker->last_clicked || entry->disguised || entry->is_zero ||
        reading->tiles[cell] != TILE_COVERED || entry->opened_by == CLICK_NONE ||
        entry->looked_aside_at == entry->clicks)
        return false;
    int around[MAX_NEIGHBOURS], shut = 0;
    for (int n = position_neighbours(&tracker->position, cell, around); n-- > 0;) {
        if (reading->tiles[around[n]] == TILE_COVERED)
            return false;
        shut += reading->tiles[around[n]] > TILE_OPEN_UNKNOWN;
    }
    entry->has_spread = shut < entry->shut_beside;
    return entry->has_spread || entry->awaited != entry->opened_by;
}

/* A header or a status bar that was taken for a line of cells has several that cannot be read, and
 * no number. */
static bool is_furniture(const ClickTracker *tracker, const Reading *reading, int row)
{
    int width = reading->position.width, unreadable = 0;
    for (int cell = row * width; cell < (row + 1) * width; cell++) {
        if (tracker->cells[cell].opened_at || tracker->cells[cell].tries > 0 ||
            (reading->tiles[cell] > 0 && reading->tiles[cell] <= TILE_OPEN_UNKNOWN))
            return false;
        unreadable += reading->tiles[cell] == TILE_UNREADABLE;
    }
    return unreadable > 1;
}

static Rect without_furniture(const ClickTracker *tracker, const Reading *reading)
{
    int width = reading->position.width, top = 0, bottom = reading->position.height;
    while (top < bottom && is_furniture(tracker, reading, top))
        top++;
    while (top < bottom && is_furniture(tracker, reading, bottom - 1))
        bottom--;
    return (Rect){0, top, width, bottom - top};
}

static Tile see(ClickTracker *tracker, const Reading *reading, int cell, bool is_outside)
{
    TrackedCell *entry = &tracker->cells[cell];
    Tile seen = reading->tiles[cell];
    if (entry->is_zero)
        seen = 0;
    else if (seen == TILE_COVERED && entry->disguised)
        seen = TILE_UNREADABLE;
    bool is_awaited = entry->seen == seen && entry->awaited != CLICK_NONE;
    entry->seen = seen;
    if (seen <= TILE_COVERED || seen == TILE_QUESTION) {
        tracker->unmarked |= entry->pokes > 0 && seen >= TILE_COVERED;
        entry->pokes = 0;
    }
    if (!tracker->doubts_looks)
        return seen;
    if (is_outside)
        return TILE_UNREADABLE;
    return may_be_zero_under_cursor(tracker, reading, cell) ? TILE_UNREADABLE
           : is_awaited                                     ? entry->tile
                                                            : interpret(entry);
}

static bool is_bare(const ClickTracker *tracker, int first, int step, int count)
{
    for (int cell = first; cell < first + step * count; cell += step) {
        const TrackedCell *entry = &tracker->cells[cell];
        if (entry->tries > 0 || (entry->tile != 0 && entry->tile != TILE_UNREADABLE))
            return false;
    }
    return true;
}

/* Where 0s are blank, a margin can pass for a line of them. True ones have opened their
 * neighbours, so nothing is lost by doubting them all. */
static void doubt_bare_lines(ClickTracker *tracker)
{
    int width = tracker->position.width, height = tracker->position.height;
    for (int cell = 0; cell < width * height; cell++)
        if (tracker->cells[cell].tile == 0 && covered_beside(tracker, cell) != NO_CELL &&
            (is_bare(tracker, cell - cell % width, 1, width) ||
             is_bare(tracker, cell % width, width, height)))
            tracker->position.cells[cell] = CELL_OPEN_UNKNOWN;
}

int tracker_observe(ClickTracker *tracker, const Reading *reading, double now)
{
    int answered = 0;
    bool probe_answered = false;
    Rect board = without_furniture(tracker, reading);
    tracker->flags = 0;
    for (int cell = 0; cell < position_size(&tracker->position); cell++) {
        TrackedCell *entry = &tracker->cells[cell];
        int row = cell / board.width;
        Tile was_seen = entry->seen;
        Tile tile = see(tracker, reading, cell, row < board.y || row >= board.y + board.height);
        bool has_changed = entry->seen != was_seen;
        tracker->position.cells[cell] = tile_means_loss(tile) ? CELL_UNKNOWN : cell_of_tile(tile);
        tracker->flags += tile == TILE_FLAG;
        if (entry->tile == tile && !(has_changed && entry->awaited == CLICK_ASIDE))
            continue;
        entry->tile = tile;
        entry->changed_at = now;
        entry->trusted = false;
        if (!entry->opened_at && entry->tile > 0 && entry->tile < TILE_OPEN_UNKNOWN)
            entry->opened_at = now;
        answered += entry->awaited != CLICK_NONE;
        probe_answered |= entry->awaited == CLICK_PROBE && is_covered(entry->tile);
        entry->awaited = CLICK_NONE;
    }
    if (tracker->doubts_looks)
        doubt_bare_lines(tracker);
    if (probe_answered) {
        trust_steady_blanks(tracker);
        tracker->needs_probe = false;
    }
    tracker->awaited -= answered;
    tracker->doubtful = find_doubtful(tracker, now);
    return answered;
}

/* It is to be opened with our flag still on it. */
static bool is_stuck(const TrackedCell *entry)
{
    return entry->tile == TILE_COVERED && entry->pokes > 0;
}

int tracker_unproved_flag_beside(const ClickTracker *tracker, int cell)
{
    int around[MAX_NEIGHBOURS];
    int count = position_neighbours(&tracker->position, cell, around);
    for (int i = 0; i < count; i++) {
        const TrackedCell *entry = &tracker->cells[around[i]];
        if (!entry->mine && (entry->tile == TILE_FLAG || is_stuck(entry)))
            return around[i];
    }
    return NO_CELL;
}

static bool may_have_flag_beside(const ClickTracker *tracker, int cell)
{
    int around[MAX_NEIGHBOURS];
    for (int n = position_neighbours(&tracker->position, cell, around); n-- > 0;) {
        const TrackedCell *entry = &tracker->cells[around[n]];
        if (entry->seen == TILE_UNREADABLE ? entry->marked : entry->seen > TILE_COVERED)
            return true;
    }
    return false;
}

int tracker_cell_aside(const ClickTracker *tracker)
{
    if (tracker->last_clicked == NO_CELL)
        return NO_CELL;
    const TrackedCell *last = &tracker->cells[tracker->last_clicked];
    if ((last->seen != TILE_UNREADABLE && last->tile != TILE_UNREADABLE) ||
        last->looked_aside_at == last->clicks)
        return NO_CELL;
    for (int cell = 0; cell < position_size(&tracker->position); cell++)
        if (tracker->cells[cell].seen < TILE_OPEN_UNKNOWN && tracker->cells[cell].seen > 0 &&
            !may_have_flag_beside(tracker, cell))
            return cell;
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
        return is_stuck(entry) ||
               (is_covered(entry->tile) && entry->tile != (entry->mine ? TILE_FLAG : TILE_COVERED));
    if (click.kind == CLICK_PROBE)
        return is_covered(entry->tile);
    if (click.kind == CLICK_ASIDE)
        return !may_have_flag_beside(tracker, click.cell);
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
    if (kind == CLICK_ASIDE) {
        entry->looked_aside_at = entry->clicks;
        return;
    }
    entry->tries++;
    entry->pokes += entry->seen > TILE_COVERED;
    if (kind == CLICK_MARK || kind == CLICK_PROBE) {
        tracker->marked = entry->marked = true;
        entry->own_flag |= entry->seen == TILE_COVERED;
        return;
    }
    entry->opened_by = tracker->last_opening = kind;
    tracker->last_opened = cell;
    entry->lone = kind == CLICK_GUESS && covered_beside(tracker, cell) == NO_CELL;
    int around[MAX_NEIGHBOURS];
    entry->has_spread = false;
    entry->shut_beside = 0;
    for (int n = position_neighbours(&tracker->position, cell, around); n-- > 0;)
        entry->shut_beside += tracker->cells[around[n]].seen > TILE_OPEN_UNKNOWN;
}

void tracker_record(ClickTracker *tracker, Click click, double now)
{
    tracker->cells[click.cell].clicks++;
    if (click.kind == CLICK_ASIDE) {
        await(tracker, tracker->last_clicked, CLICK_ASIDE);
        return;
    }
    tracker->last_clicked = click.cell;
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
