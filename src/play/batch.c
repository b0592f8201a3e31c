/* Chooses clicks: flags off safe cells, flags on mines, chords where they pay, then the rest. */
#include "play/batch.h"

#include <stdlib.h>
#include <string.h>

#include "solver/clicks_text.h"

/* A cell may get one click of its own in a batch, or be opened by a chord. */
enum { ROLE_NONE, ROLE_TO_OPEN, ROLE_TAKEN };

/* In tenths of a click. A flag costs less than one, since later chords use it again. */
enum { CLICK_COST = 10, FLAG_COST = 6 };

bool batch_reset(Batch *batch, int cells, Error *error)
{
    batch_free(batch);
    *batch =
        (Batch){.clicks = calloc(cells, sizeof(Click)), .roles = calloc(cells, 1), .cells = cells};
    return (batch->clicks && batch->roles) || OUT_OF_MEMORY(error);
}

void batch_free(Batch *batch)
{
    free(batch->clicks);
    free(batch->roles);
    *batch = (Batch){0};
}

void batch_clear(Batch *batch)
{
    batch->count = batch->next = 0;
    memset(batch->roles, ROLE_NONE, batch->cells);
}

static void add(Batch *batch, ClickKind kind, int cell)
{
    if (batch->roles[cell] == ROLE_TAKEN)
        return;
    batch->roles[cell] = ROLE_TAKEN;
    batch->clicks[batch->count++] = (Click){kind, cell};
}

void batch_of_one(Batch *batch, ClickKind kind, int cell)
{
    batch_clear(batch);
    add(batch, kind, cell);
}

/* When the plan opens the last safe cells, all that it leaves are mines. */
static void note_mines(ClickTracker *tracker, const Plan *plan, const uint8_t *roles)
{
    const Position *position = &tracker->position;
    bool last = plan->move.kind == MOVE_NONE ||
                position_count_covered(position) - plan->safe_count == position->mines;
    for (int cell = 0; cell < position_size(position); cell++)
        tracker->cells[cell].mine = last && cell_is_covered(position->cells[cell]) && !roles[cell];
    for (int i = 0; i < plan->mined_count; i++)
        tracker->cells[plan->mined[i]].mine = true;
}

/* Some clones refuse more flags than there are mines, and the user's may be wrong. */
static int spare_flags(const ClickTracker *tracker)
{
    int mines = tracker->position.mines;
    return (mines == MINES_UNKNOWN ? position_size(&tracker->position) : mines) - tracker->flags;
}

static void add_flags(Batch *batch, const ClickTracker *tracker, int spare)
{
    for (int cell = 0; cell < batch->cells && spare > 0; cell++) {
        if (tracker->cells[cell].mine && tracker_wants(tracker, (Click){CLICK_MARK, cell})) {
            add(batch, CLICK_MARK, cell);
            spare--;
        }
    }
}

/* A cell with a mark on it, or an unproved flag beside it, is opened once that is seen to be off.
 */
static void clear_the_way(Batch *batch, const ClickTracker *tracker, int cell)
{
    int mark = tracker->cells[cell].tile != TILE_COVERED
                   ? cell
                   : tracker_unproved_flag_beside(tracker, cell);
    if (mark == NO_CELL)
        return;
    if (tracker->cells[mark].tile != TILE_COVERED || batch->roles[mark] != ROLE_TO_OPEN)
        add(batch, CLICK_MARK, mark);
    batch->roles[cell] = ROLE_TAKEN;
}

/* The cells that a chord would open, and the flags that it lacks; 0 where it is unsafe. */
static int chord_opens(const Batch *batch, const ClickTracker *tracker, int cell, int *flags)
{
    *flags = 0;
    int number = tracker->cells[cell].tile;
    if (number == 0 || number > MAX_NEIGHBOURS || batch->roles[cell] == ROLE_TAKEN)
        return 0;
    int around[MAX_NEIGHBOURS], mines = 0, opens = 0;
    int count = position_neighbours(&tracker->position, cell, around);
    for (int i = 0; i < count; i++) {
        const TrackedCell *entry = &tracker->cells[around[i]];
        if (entry->tile == TILE_QUESTION || (entry->tile == TILE_FLAG && !entry->mine))
            return 0;
        mines += entry->mine;
        *flags += entry->mine && entry->tile != TILE_FLAG && batch->roles[around[i]] != ROLE_TAKEN;
        opens += batch->roles[around[i]] == ROLE_TO_OPEN && entry->tries == 0;
    }
    return mines == number ? opens : 0;
}

static void add_chord(Batch *batch, const ClickTracker *tracker, int cell)
{
    int around[MAX_NEIGHBOURS];
    int count = position_neighbours(&tracker->position, cell, around);
    for (int i = 0; i < count; i++) {
        const TrackedCell *entry = &tracker->cells[around[i]];
        if (entry->mine && entry->tile != TILE_FLAG)
            add(batch, CLICK_MARK, around[i]);
        else if (batch->roles[around[i]] == ROLE_TO_OPEN)
            batch->roles[around[i]] = ROLE_TAKEN;
    }
    add(batch, CLICK_CHORD, cell);
}

static void add_chords(Batch *batch, const ClickTracker *tracker)
{
    for (;;) {
        int best = NO_CELL, best_saving = 0;
        for (int cell = 0; cell < batch->cells; cell++) {
            int flags, opens = chord_opens(batch, tracker, cell, &flags);
            int saving = (opens - 1) * CLICK_COST - flags * FLAG_COST;
            if (saving > best_saving) {
                best = cell;
                best_saving = saving;
            }
        }
        if (best == NO_CELL)
            return;
        add_chord(batch, tracker, best);
    }
}

/* Lists the cells that the solver's own clicks open, and returns how many. */
static int narrow_to_clicks(Batch *batch, const ClickTracker *tracker, const Plan *plan,
                            int targets[MAX_NEIGHBOURS])
{
    int count = 1, kept = 0, cell = targets[0] = plan->clicks.list[plan->clicks.count - 1].cell;
    if (clicks_end_in_chord(&plan->clicks))
        count = position_neighbours(&tracker->position, cell, targets);
    for (int i = 0; i < count; i++)
        if (batch->roles[targets[i]] == ROLE_TO_OPEN)
            targets[kept++] = targets[i];
    batch_clear(batch);
    for (int i = 0; i < kept; i++)
        batch->roles[targets[i]] = ROLE_TO_OPEN;
    return kept;
}

/* Cells that have had a try are left to plain clicks, in case the game ignores chords. */
static void add_planned_chord(Batch *batch, const ClickTracker *tracker, const MoveClicks *clicks)
{
    int cell = clicks->list[clicks->count - 1].cell, flags;
    if (clicks_end_in_chord(clicks) && chord_opens(batch, tracker, cell, &flags) > 0 &&
        flags <= spare_flags(tracker))
        add_chord(batch, tracker, cell);
}

void batch_plan(Batch *batch, ClickTracker *tracker, const Plan *plan, BatchStyle style)
{
    bool guessing = plan->move.kind == MOVE_GUESS;
    const int *targets = guessing ? &plan->move.cell : plan->safe;
    int count = guessing ? 1 : plan->safe_count;
    ClickKind kind = guessing && plan->move.risk > 0 ? CLICK_GUESS : CLICK_OPEN;
    if (tracker->needs_probe && count > 0) {
        batch_of_one(batch, CLICK_PROBE, tracker_cell_to_probe(tracker));
        return;
    }
    /* Some games open a cell with any button, so the first right click goes to a safe one. */
    if (style.try_mark && !guessing && count > 0) {
        batch_of_one(batch, CLICK_PROBE, targets[0]);
        return;
    }
    batch_clear(batch);
    for (int i = 0; i < count; i++)
        batch->roles[targets[i]] = ROLE_TO_OPEN;
    note_mines(tracker, plan, batch->roles);
    int narrowed[MAX_NEIGHBOURS];
    if (plan->clicks.count > 0) {
        count = narrow_to_clicks(batch, tracker, plan, narrowed);
        targets = narrowed;
    }
    if (count > 0 ? style.flag_all : style.flag_to_win)
        add_flags(batch, tracker, style.one_flag ? 1 : spare_flags(tracker));
    /* Clicks are saved by planning again, once those flags are there to be used. */
    if (plan->clicks.count > 0 && batch->count > 0)
        return;
    for (int i = 0; i < count; i++)
        clear_the_way(batch, tracker, targets[i]);
    if (style.chord && plan->clicks.count > 0)
        add_planned_chord(batch, tracker, &plan->clicks);
    else if (style.chord && !guessing)
        add_chords(batch, tracker);
    for (int i = 0; i < count; i++)
        if (batch->roles[targets[i]] == ROLE_TO_OPEN)
            add(batch, kind, targets[i]);
}

/* Marks as covered the cells that may be mines, and counts them. A win may flash, so that some
 * cells cannot be read: those are mines only if too few others are, and they never showed a number.
 */
static int cover_candidates(const ClickTracker *tracker, Position *cleared)
{
    const Position *seen = &tracker->position;
    int shut = 0, count = 0;
    for (int cell = 0; cell < position_size(seen); cell++)
        shut += cell_is_covered(seen->cells[cell]) && seen->cells[cell] != CELL_UNKNOWN;
    for (int cell = 0; cell < position_size(seen); cell++) {
        bool may_be_mine = seen->cells[cell] == CELL_UNKNOWN
                               ? shut < seen->mines && !tracker->cells[cell].opened_at
                               : cell_is_covered(seen->cells[cell]);
        cleared->cells[cell] = may_be_mine ? CELL_COVERED : 0;
        count += may_be_mine;
    }
    return count;
}

bool batch_cleared_board(const ClickTracker *tracker, Position *cleared)
{
    const Position *seen = &tracker->position;
    if ((position_is_partial(seen) && seen->mines == MINES_UNKNOWN) ||
        !position_copy(cleared, seen, NULL))
        return false;
    bool fits = true;
    int mines = 0, covered = cover_candidates(tracker, cleared);
    for (int cell = 0; cell < position_size(seen); cell++) {
        if (covered != seen->mines && !tracker->cells[cell].mine)
            cleared->cells[cell] = 0;
        mines += cleared->cells[cell] == CELL_COVERED;
    }
    for (int cell = 0; cell < position_size(seen); cell++) {
        int around[MAX_NEIGHBOURS], count = position_neighbours(seen, cell, around);
        for (int i = 0; i < count && cleared->cells[cell] != CELL_COVERED; i++)
            cleared->cells[cell] += cleared->cells[around[i]] == CELL_COVERED;
        fits &= !cell_is_number(seen->cells[cell]) || seen->cells[cell] == cleared->cells[cell];
    }
    return fits && (mines == seen->mines || (seen->mines == MINES_UNKNOWN && mines == covered));
}
