/* Weighs the last picture against the clicks. */
#include "driver/game_end.h"

/* So many cells that change to no number by themselves are a banner, or the mines. */
enum { STRANGE_CELLS_OF_AN_END = 3, CELLS_OF_A_BANNER = 7 };

typedef enum { SEEN_OPEN, SEEN_COVERED, SEEN_HIDDEN } CellSight;

static int hidden_beside(const Reading *reading, int cell)
{
    int around[MAX_NEIGHBOURS], hidden = 0;
    for (int n = position_neighbours(&reading->position, cell, around); n-- > 0;)
        hidden += reading->tiles[around[n]] == TILE_UNREADABLE;
    return hidden;
}

/* What a banner half covers can pass for a 0, a covered cell or a mine. */
static bool is_hidden(const Reading *reading, int cell)
{
    Tile tile = reading->tiles[cell];
    return tile == TILE_UNREADABLE ||
           ((tile == 0 || tile >= TILE_COVERED) && hidden_beside(reading, cell) > 1);
}

static CellSight sight_of(const ClickTracker *tracker, const Reading *reading, int cell)
{
    const TrackedCell *entry = &tracker->cells[cell];
    bool is_misread =
        (entry->seen == reading->tiles[cell] || entry->disguised) && entry->tile == TILE_UNREADABLE;
    if (entry->is_zero || is_misread || is_hidden(reading, cell))
        return entry->opened_by == CLICK_NONE ? SEEN_HIDDEN : SEEN_OPEN;
    return reading->tiles[cell] <= TILE_OPEN_UNKNOWN ? SEEN_OPEN : SEEN_COVERED;
}

bool game_end_is_cleared(const ClickTracker *tracker, const Reading *reading)
{
    const Position *position = &reading->position;
    if (position_count_covered(position) == position->mines)
        return true;
    for (int cell = 0; cell < position_size(position); cell++) {
        int around[MAX_NEIGHBOURS], beside[SEEN_HIDDEN + 1] = {0}, tile = reading->tiles[cell];
        int count = position_neighbours(position, cell, around);
        for (int i = 0; i < count; i++)
            beside[sight_of(tracker, reading, around[i])]++;
        int least = beside[SEEN_COVERED], most = least + beside[SEEN_HIDDEN];
        bool fits = tile <= MAX_NEIGHBOURS ? tile >= least && tile <= most
                                           : tile != TILE_COVERED || least < count;
        if (!fits && !is_hidden(reading, cell) && tracker->cells[cell].tile != TILE_UNREADABLE &&
            tracker->position.cells[cell] != CELL_OPEN_UNKNOWN)
            return false;
    }
    return true;
}

/* A mine's picture may be taken for a flag. */
static bool may_show_mine(const TrackedCell *entry, Tile tile)
{
    return !entry->marked && (tile_means_loss(tile) || tile == TILE_FLAG);
}

/* A lone open cell that cannot be read is only a hard digit, or lies under a cursor. */
static bool is_strange(const TrackedCell *entry, Cell was, const Reading *reading, int cell)
{
    Tile tile = reading->tiles[cell];
    if (tile != TILE_UNREADABLE)
        return may_show_mine(entry, tile) && was == CELL_COVERED;
    bool may_be_mine = cell_is_covered(was) && entry->opened_by != CLICK_OPEN;
    return was != CELL_UNKNOWN && (may_be_mine || hidden_beside(reading, cell) > 1);
}

static bool is_guess_unanswered(const ClickTracker *tracker, Tile tile)
{
    return tracker->last_opening == CLICK_GUESS && tile > TILE_OPEN_UNKNOWN;
}

/* Most games flag what is left on a win, which settles it even if a banner hides the last guess. */
static bool has_flagged_itself(const ClickTracker *tracker, const Position *planned,
                               const Reading *reading)
{
    int flags = 0;
    for (int cell = 0; cell < position_size(planned); cell++) {
        if (reading->tiles[cell] == TILE_COVERED && !is_hidden(reading, cell))
            return false;
        flags += reading->tiles[cell] == TILE_FLAG && !tracker->cells[cell].marked &&
                 planned->cells[cell] == CELL_COVERED;
    }
    return flags >= STRANGE_CELLS_OF_AN_END && game_end_is_cleared(tracker, reading);
}

static GameEnd judge_without_board(const ClickTracker *tracker, const Position *planned)
{
    if (is_guess_unanswered(tracker, tracker->cells[tracker->last_opened].tile))
        return END_LOST;
    for (int cell = 0; cell < position_size(planned); cell++) {
        const TrackedCell *entry = &tracker->cells[cell];
        if (entry->tile == TILE_COVERED && !entry->mine && entry->opened_by == CLICK_NONE)
            return END_NOT_SEEN;
    }
    return END_WON;
}

GameEnd game_end_judge(const ClickTracker *tracker, const Position *planned, const Reading *reading,
                       bool has_dialog)
{
    if (tracker->last_opening == CLICK_NONE || !planned->cells)
        return reading->sight == SIGHT_LOST && !tracker->marked ? END_LOST : END_NOT_SEEN;
    if (reading->sight > SIGHT_UNREADABLE || reading->position.width != planned->width ||
        reading->position.height != planned->height)
        return judge_without_board(tracker, planned);
    int strange = 0, mines = 0;
    bool may_have_hit = false;
    for (int cell = 0; cell < position_size(planned); cell++) {
        const TrackedCell *entry = &tracker->cells[cell];
        Tile tile = reading->tiles[cell];
        if (entry->opened_by != CLICK_NONE && may_show_mine(entry, tile) &&
            !cell_is_number(planned->cells[cell]) &&
            (tile == TILE_EXPLODED || !is_hidden(reading, cell))) {
            if (tile != TILE_FLAG)
                return END_LOST;
            may_have_hit = true; /* or it lies under a cursor */
        }
        mines += tile_means_loss(tile) && !entry->marked;
        strange += is_strange(entry, planned->cells[cell], reading, cell);
    }
    if (mines == 0 && !may_have_hit && has_flagged_itself(tracker, planned, reading))
        return END_WON;
    if (!reading_continues(reading, planned))
        return judge_without_board(tracker, planned);
    if (!has_dialog && mines == 0 && strange < STRANGE_CELLS_OF_AN_END)
        return END_NOT_SEEN;
    if (may_have_hit || is_guess_unanswered(tracker, is_hidden(reading, tracker->last_opened)
                                                         ? TILE_UNREADABLE
                                                         : reading->tiles[tracker->last_opened]))
        return END_LOST;
    if (game_end_is_cleared(tracker, reading))
        return has_dialog || mines > 0 || strange >= CELLS_OF_A_BANNER ? END_WON : END_SEEMS_WON;
    return mines > 1 ? END_SEEMS_LOST : END_NOT_SEEN;
}
