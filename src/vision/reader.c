/* Keeps the last frame and its grid, so that a new frame costs only the cells that changed. */
#include "vision/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "vision/board_reading.h"
#include "vision/grid/growth.h"
#include "vision/search.h"
#include "vision/verdict.h"

struct Reader {
    Skins skins;
    LookMemory memory;
    SearchSettings search;
    Image last_frame;
    Find find;
    Match *matches;
    bool *stale;           /* for each cell: its pixels have changed since it was matched */
    bool lost;             /* whether the matches are those of a lost game */
    bool has_met_stranger; /* a board in play that no theme reads */
    Evidence evidence;
    int counter_misses; /* changed frames since it was last found */
    bool counter_is_stale;
    MineTally tally;
    Reading reading;
};

typedef struct {
    bool anywhere, in_counter;
    int beside_board; /* a bit for each side */
} Changes;

static const Skins NO_SKINS;

Reader *reader_new(const Profile *profiles, int count, Error *error)
{
    Reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    reader->search = (SearchSettings){&reader->skins, .memory = &reader->memory};
    if (skins_load(&reader->skins, profiles, count, error))
        return reader;
    reader_free(reader);
    return NULL;
}

void reader_set_interrupt(Reader *reader, bool (*interrupted)(void *), void *context)
{
    reader->search.interrupt = (Interrupt){interrupted, context};
}

void reader_believe_zeros(Reader *reader)
{
    reader->evidence.believes_zeros = true;
}

void reader_doubt_themes(Reader *reader, const Profile *exempt)
{
    reader->search.doubt = (ThemeDoubt){true, exempt};
}

void reader_allow_unknown_cells(Reader *reader)
{
    reader->evidence.allows_unknown = true;
}

void reader_expect_screenshots(Reader *reader)
{
    reader->evidence.allows_unknown = true;
    reader->evidence.is_screenshot = reader->search.is_screenshot = true;
}

static void forget_board(Reader *reader)
{
    Reading *reading = &reader->reading;
    position_free(&reading->position);
    free(reading->tiles);
    free(reading->confidence);
    free(reader->matches);
    free(reader->stale);
    *reading = (Reading){.position.mines = MINES_UNKNOWN};
    reader->matches = NULL;
    reader->stale = NULL;
    reader->find = (Find){0};
}

void reader_free(Reader *reader)
{
    if (!reader)
        return;
    forget_board(reader);
    image_free(&reader->last_frame);
    look_memory_free(&reader->memory);
    skins_free(&reader->skins);
    free(reader);
}

static bool differs(const uint32_t *a, const uint32_t *b, int from, int to)
{
    return to > from && memcmp(a + from, b + from, (to - from) * sizeof *a) != 0;
}

static bool has_changed(const Reader *reader, const Image *frame, Box box)
{
    Rect rect = box_pixels(box, frame);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        if (differs(image_row(frame, y), image_row(&reader->last_frame, y), rect.x,
                    rect.x + rect.width))
            return true;
    return false;
}

/* A board that grows, shrinks or is cut changes what lies within a cell of its sides. */
static int sides_changed(const Reader *reader, const Image *frame)
{
    Box board = edges_bounds(&reader->find.edges), cell = edges_cell(&reader->find.edges, 0);
    const Box sides[] = {{board.x - cell.width, board.y, cell.width, board.height},
                         {board.x + board.width, board.y, cell.width, board.height},
                         {board.x, board.y - cell.height, board.width, cell.height},
                         {board.x, board.y + board.height, board.width, cell.height}};
    int changed = 0;
    for (int side = 0; side < COUNT_OF(sides); side++)
        changed |= has_changed(reader, frame, sides[side]) << side;
    return changed;
}

/* Returns whether there was anything to copy. */
static bool update(uint32_t *kept, const uint32_t *now, int from, int to)
{
    if (!differs(now, kept, from, to))
        return false;
    memcpy(kept + from, now + from, (to - from) * sizeof *kept);
    return true;
}

/* Cell by cell: to copy a whole line of pixels can take longer than to match what has changed. */
static void absorb_line(Reader *reader, const uint32_t *now, int y)
{
    const Grid *grid = &reader->reading.grid;
    uint32_t *kept = image_row(&reader->last_frame, y);
    if (!find_exists(&reader->find) || y < grid->y[0] || y >= grid->y[grid->rows]) {
        update(kept, now, 0, reader->last_frame.width);
        return;
    }
    bool *stale = &reader->stale[grid_row_at(grid, y) * grid->columns];
    update(kept, now, 0, grid->x[0]);
    for (int x = 0; x < grid->columns; x++)
        stale[x] |= update(kept, now, grid->x[x], grid->x[x + 1]);
    update(kept, now, grid->x[grid->columns], reader->last_frame.width);
}

/* Brings the last frame up to date with one of the same size, and marks the cells that changed. */
static Changes absorb(Reader *reader, const Image *frame)
{
    Changes changes = {0};
    if (find_exists(&reader->find)) {
        Rect place = reader->evidence.count.place;
        changes.beside_board = sides_changed(reader, frame);
        changes.in_counter =
            has_changed(reader, frame, (Box){place.x, place.y, place.width, place.height});
    }
    for (int y = 0; y < frame->height; y++)
        if (differs(image_row(frame, y), image_row(&reader->last_frame, y), 0, frame->width)) {
            changes.anywhere = true;
            absorb_line(reader, image_row(frame, y), y);
        }
    return changes;
}

static void mark_all_stale(Reader *reader)
{
    memset(reader->stale, true, edges_cells(&reader->find.edges) * sizeof *reader->stale);
}

static void match_cells(Reader *reader, const Image *frame)
{
    find_match_cells(&reader->find, frame, reader->stale, &reader->lost, reader->matches);
}

static void recall_stale_cells(Reader *reader, const Image *frame)
{
    for (int cell = 0; cell < edges_cells(&reader->find.edges); cell++) {
        if (!reader->stale[cell])
            continue;
        Tile tile =
            look_memory_recall(&reader->memory, frame, edges_cell(&reader->find.edges, cell));
        reader->stale[cell] = tile == TILE_UNREADABLE;
        reader->matches[cell] = (Match){tile, !reader->stale[cell], 0};
    }
    find_take_stock(&reader->find, reader->matches);
}

static void remember_looks(Reader *reader, const Image *frame)
{
    const float sure = 0.7F;
    for (int cell = 0; cell < edges_cells(&reader->find.edges); cell++) {
        const Match *match = &reader->matches[cell];
        if (reader->stale[cell] && match->confidence > sure && !reader->find.breaks_rules)
            look_memory_keep(&reader->memory, frame, edges_cell(&reader->find.edges, cell),
                             match->tile);
        reader->stale[cell] = false;
    }
}

static bool make_room(Reader *reader, const Edges *edges, Error *error)
{
    Reading *reading = &reader->reading;
    int cells = edges_cells(edges);
    forget_board(reader);
    reading->tiles = malloc(cells);
    reading->confidence = calloc(cells, sizeof *reading->confidence);
    reader->matches = calloc(cells, sizeof *reader->matches);
    reader->stale = calloc(cells, sizeof *reader->stale);
    if (!reading->tiles || !reading->confidence || !reader->matches || !reader->stale)
        return OUT_OF_MEMORY(error);
    memset(reading->tiles, TILE_UNREADABLE, cells);
    reader->tally = TALLY_INIT;
    return position_init(&reading->position, edges->count[ACROSS], edges->count[DOWN],
                         MINES_UNKNOWN, error);
}

static const Profile *profile_of(const Find *find)
{
    return find->skin ? find->skin->profile : NULL;
}

/* A board of the same size as the last is taken for the same game, moved or resized. */
static bool adopt(Reader *reader, const Find *find, const Match *matches, const Image *frame,
                  Error *error)
{
    const Find *old = &reader->find;
    bool same_game = profile_of(old) == profile_of(find) &&
                     memcmp(old->edges.count, find->edges.count, sizeof old->edges.count) == 0;
    if (!same_game && !make_room(reader, &find->edges, error))
        return false;
    reader->find = *find;
    reader->evidence.find = &reader->find;
    reader->evidence.matches = reader->matches;
    reader->evidence.count = (Count){0};
    reader->counter_misses = 0;
    edges_round(&find->edges, frame, &reader->reading.grid);
    mark_all_stale(reader);
    if (matches)
        memcpy(reader->matches, matches, edges_cells(&find->edges) * sizeof *matches);
    else
        match_cells(reader, frame);
    if (!find->skin)
        remember_looks(reader, frame);
    return true;
}

static bool is_all_readable(const Find *find)
{
    return find_unreadable(find) == 0;
}

static bool still_fits(const Find *find, const Image *frame, int sides)
{
    for (int side = 0; side < 2 * AXES; side++)
        if (sides >> side & 1 && !growth_ends_at(&find->skin->tiles, frame, &find->edges, side))
            return false;
    return true;
}

static bool follow_theme(Reader *reader, const Image *frame, Changes changes)
{
    Find *find = &reader->find;
    if (find->theme_is_tie) {
        search_theme(&reader->skins, frame, find);
        mark_all_stale(reader);
    }
    match_cells(reader, frame);
    if (changes.beside_board && reader->reading.sight == SIGHT_CLIPPED)
        return false;
    return is_all_readable(find) && find_is_mostly_read(find) &&
           still_fits(find, frame, changes.beside_board);
}

/* A stranger's window in which the networks have read numbers is no clone's. */
static bool may_be_a_clone(const Reader *reader)
{
    const ThemeDoubt *doubt = &reader->search.doubt;
    return reader->skins.count > 0 &&
           (!doubt->applies || doubt->exempt || !reader->has_met_stranger);
}

/* The networks are asked only about a look that is new, or a change beside the board. When much is
 * new, a theme may fit after all. */
static bool follow_memory(Reader *reader, const Image *frame, Changes changes)
{
    Find *find = &reader->find;
    int cells = edges_cells(&find->edges);
    bool had_begun = find->marked > 0;
    recall_stale_cells(reader, frame);
    /* A grid that was found on a lost game, or is cut, may lack a line. */
    if (find->open.cut || (had_begun && find->marked == 0))
        return false;
    if (!memchr(reader->stale, true, cells) && !changes.beside_board && !find->breaks_rules)
        return true;
    bool may_fit_theme = may_be_a_clone(reader) && !find_is_mostly_read(find);
    Match *matches = may_fit_theme ? NULL : board_read_again(&reader->memory, frame, find);
    if (!matches)
        return false;
    memcpy(reader->matches, matches, cells * sizeof *matches);
    free(matches);
    remember_looks(reader, frame);
    return true;
}

/* Reads the frame on the grid of the last one. False when that is not enough. */
static bool follow(Reader *reader, const Image *frame, Changes changes)
{
    if (!find_exists(&reader->find) || reader->evidence.is_screenshot)
        return false;
    return (reader->find.skin ? follow_theme : follow_memory)(reader, frame, changes);
}

/* A grid that was found in a clear frame serves best under a popup. */
static bool old_grid_serves(const Reader *reader, const Image *frame, const Find *fresh)
{
    const Find *old = &reader->find;
    if (!find_exists(old) || !find_is_mostly_read(old) || reader->evidence.is_screenshot)
        return false;
    if (!old->skin)
        return !fresh->skin && !find_beats(fresh, old) && !(old->open.cut && find_exists(fresh));
    return (!fresh->skin || (!is_all_readable(fresh) && fresh->readable <= old->readable)) &&
           still_fits(old, frame, ALL_SIDES);
}

/* A dialog dims the board, whose zeros then pass for covered cells. Other signs count unless the
 * board is beyond doubt: cells of another shape can half pass for squares. */
static const Skin *seek_sign(const Reader *reader, const Image *frame, const Find *fresh,
                             Sign *sign)
{
    const float dubious_strain = 0.5F;
    if (fresh->skin && (fresh->strain < dubious_strain || is_all_readable(fresh)))
        return NULL;
    const Skin *skin = skins_find_sign(&reader->skins, frame, sign);
    bool is_in_play = !fresh->skin && fresh->marked > 0 && !fresh->breaks_rules;
    return is_in_play && *sign <= SIGN_START_SCREEN ? NULL : skin;
}

static bool look_afresh(Reader *reader, const Image *frame, bool same_size, Error *error)
{
    Find fresh;
    Match *matches;
    if (theme_is_in_doubt(reader->search.doubt, &reader->find))
        forget_board(reader);
    /* A window that a theme has read is that clone's, whatever it shows in between. */
    reader->search.themes_only = same_size && reader->find.skin &&
                                 !reader->evidence.is_screenshot &&
                                 find_is_mostly_read(&reader->find);
    reader->search.skins = may_be_a_clone(reader) ? &reader->skins : &NO_SKINS;
    if (!search_board(&reader->search, frame, &fresh, &matches)) {
        free(matches);
        error_set(error, ERROR_STOPPED, "stopped");
        return false;
    }
    Sign sign = SIGN_DIALOG;
    const Skin *sign_of = skins_find_dialog(&reader->skins, fresh.skin, frame);
    bool done = !sign_of && same_size && old_grid_serves(reader, frame, &fresh);
    if (!done && !sign_of)
        sign_of = seek_sign(reader, frame, &fresh, &sign);
    if (!done && !sign_of && find_exists(&fresh)) {
        done = adopt(reader, &fresh, matches, frame, error);
    } else if (!done) {
        forget_board(reader);
        verdict_without_board(sign_of ? sign_of->profile : NULL, sign, &reader->reading);
        done = true;
    }
    free(matches);
    return done;
}

/* Print is slow to read, and a total that it has given holds until the game ends. The reading is
 * still that of the last frame. */
static bool needs_counter(const Reader *reader)
{
    const Count *count = &reader->evidence.count;
    const Reading *last = &reader->reading;
    if (!count->found || !(count->is_fraction || reader->tally.other_sightings > 1) ||
        last->mines_source != MINES_FROM_COUNTER || last->position.mines != count->mines ||
        last->sight != SIGHT_PLAYING || !is_all_readable(&reader->find))
        return true;
    bool has_begun = false;
    for (int cell = 0; cell < position_size(&last->position); cell++)
        if (last->tiles[cell] < TILE_OPEN_UNKNOWN) {
            if (reader->matches[cell].tile != last->tiles[cell])
                return true;
            has_begun = true;
        }
    return !has_begun;
}

/* Searching for a counter is slow, so one that is not there is sought ever less often. */
static void look_at_counter(Reader *reader, const Image *frame, const MineClues *clues,
                            bool has_changed)
{
    enum { LONGEST_PAUSE = 64 };
    Count *count = &reader->evidence.count;
    if (reader->counter_is_stale && !rect_is_empty(count->place)) {
        Rect place = count->place;
        *count = mine_counter_read(frame, clues, place);
        count->place = place;
    }
    reader->counter_is_stale = false;
    int misses = reader->counter_misses = count->found ? 0 : reader->counter_misses + has_changed;
    bool has_known_place = clues->theme && clues->theme->counter == COUNTER_LED;
    if (!count->found && has_changed &&
        (has_known_place || (misses & (misses - 1)) == 0 || misses % LONGEST_PAUSE == 0)) {
        Count found = mine_counter_read(frame, clues, (Rect){0});
        *count = found.found ? found : *count;
        count->tells_of_win = found.tells_of_win;
    }
}

static void judge_board(Reader *reader, const Image *frame, Changes changes)
{
    Find *find = &reader->find;
    if (find->skin && changes.beside_board)
        find->open.cut = growth_cut_sides(&find->skin->tiles, frame, &find->edges) |
                         (reader->evidence.is_screenshot ? find->open.cut : 0);
    bool wants_counter = needs_counter(reader);
    MineClues clues = verdict_on_cells(&reader->evidence, &reader->reading);
    reader->counter_is_stale |= changes.in_counter;
    if (wants_counter)
        look_at_counter(reader, frame, &clues, changes.anywhere);
    verdict_on_board(&reader->evidence, &reader->tally, &reader->reading);
    reader->has_met_stranger |= !find->skin && find->marked > 0 && !find->breaks_rules;
}

const Reading *reader_read(Reader *reader, const Image *frame, Error *error)
{
    Image *last = &reader->last_frame;
    bool same_size = frame->width == last->width && frame->height == last->height;
    Changes changes = same_size ? absorb(reader, frame) : (Changes){.anywhere = true};
    if (changes.anywhere && !(same_size && follow(reader, frame, changes))) {
        changes.beside_board = ALL_SIDES;
        if ((!same_size && !image_copy(last, frame, error)) ||
            !look_afresh(reader, frame, same_size, error)) {
            forget_board(reader);
            image_free(last);
            return NULL;
        }
    }
    if (find_exists(&reader->find))
        judge_board(reader, frame, changes);
    return &reader->reading;
}
