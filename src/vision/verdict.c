/* From the tiles and the counter to the position, the number of mines and the game's state. */
#include "vision/verdict.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "vision/cell/pressed.h"
#include "vision/rules.h"

typedef struct {
    int of[TILE_UNREADABLE + 1];
    int open, unflagged, flags, losses;
} TileCounts;

const char *sight_name(Sight sight)
{
    static const char *const names[] = {"playing",     "won",     "lost",         "unreadable",
                                        "clipped",     "paused",  "start-screen", "dialog",
                                        "unsupported", "no-board"};
    return names[sight];
}

__attribute__((format(printf, 3, 4))) static void refuse(Reading *reading, Sight sight,
                                                         const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reading->trouble, sizeof reading->trouble, format, arguments);
    va_end(arguments);
    reading->sight = sight;
}

/* What was a 0 in the last frame is one still, whatever has happened beside it. */
static bool is_pressed(const Evidence *evidence, const Reading *reading, int cell)
{
    const Skin *skin = evidence->find->skin;
    return evidence->matches[cell].tile == 0 && reading->tiles[cell] != 0 &&
           (skin ? skin->theme.pressed_looks_open : !evidence->is_screenshot) &&
           !evidence->believes_zeros &&
           pressed_cell_is_covered(&reading->position, evidence->matches, cell);
}

/* For a picture with unreadable cells. If it is poor, a doubtful number may be wrong; and if a
 * popup covers them, its blank margin may pass for a blank cell. */
static bool is_suspect(const Evidence *evidence, const Position *board, int cell)
{
    const Match *match = &evidence->matches[cell];
    if (match->tile < TILE_OPEN_UNKNOWN && match->confidence <= DOUBTFUL_CONFIDENCE)
        return true;
    int around[MAX_NEIGHBOURS], hidden = 0;
    for (int n = position_neighbours(board, cell, around); n-- > 0;)
        hidden += evidence->matches[around[n]].strain > HOPELESS_STRAIN;
    return (match->tile == 0 || match->tile == TILE_COVERED) && hidden > 1;
}

static TileCounts count_tiles(const Reading *reading)
{
    TileCounts counts = {0};
    for (int cell = 0; cell < position_size(&reading->position); cell++) {
        Tile tile = reading->tiles[cell];
        counts.of[tile]++;
        counts.open += tile <= TILE_OPEN_UNKNOWN;
        counts.losses += tile_means_loss(tile);
    }
    counts.unflagged = counts.of[TILE_COVERED] + counts.of[TILE_QUESTION];
    counts.flags = counts.of[TILE_FLAG] + counts.of[TILE_WRONG_FLAG];
    return counts;
}

static void write_cells(const Evidence *evidence, Reading *reading)
{
    bool is_clear = find_unreadable(evidence->find) == 0;
    for (int cell = 0; cell < position_size(&reading->position); cell++) {
        Match match = evidence->matches[cell];
        if (!is_clear && evidence->find->skin && is_suspect(evidence, &reading->position, cell))
            match = (Match){.tile = TILE_UNREADABLE};
        else if (is_pressed(evidence, reading, cell))
            match = (Match){.tile = TILE_COVERED, .confidence = DOUBTFUL_CONFIDENCE};
        reading->tiles[cell] = match.tile;
        reading->confidence[cell] = match.confidence;
        reading->position.cells[cell] = cell_of_tile(match.tile);
    }
}

/* Numbers that are three cells apart share no mine. */
static int fewest_mines(const Position *position)
{
    enum { APART = 3 };
    int sums[APART][APART] = {0}, most = 1;
    for (int y = 0, cell = 0; y < position->height; y++)
        for (int x = 0; x < position->width; x++, cell++)
            if (cell_is_number(position->cells[cell]))
                most = max_int(most, sums[y % APART][x % APART] += position->cells[cell]);
    return most;
}

static bool allows_mines(const Position *position, const TileCounts *counts, int mines)
{
    return mines >= fewest_mines(position) && mines <= position_size(position) - counts->open;
}

static int usual_mines(const Reading *reading)
{
    int width = reading->position.width, height = reading->position.height;
    return reading->profile ? profile_level_mines(reading->profile, width, height)
                            : standard_mines(width, height);
}

MineClues verdict_on_cells(const Evidence *evidence, Reading *reading)
{
    const Skin *skin = evidence->find->skin;
    reading->profile = skin ? skin->profile : NULL;
    reading->theme = skin ? skin->theme.name : NULL;
    reading->trouble[0] = '\0';
    write_cells(evidence, reading);
    TileCounts counts = count_tiles(reading);
    /* At its end a game may draw mines over the flags. */
    int mines_shown = counts.of[TILE_MINE] + counts.of[TILE_EXPLODED];
    MineClues clues = {&evidence->find->edges,
                       skin ? &skin->theme : NULL,
                       counts.flags,
                       counts.of[TILE_UNREADABLE] + mines_shown,
                       max_int(fewest_mines(&reading->position), mines_shown),
                       position_size(&reading->position) - counts.open,
                       usual_mines(reading)};
    if (mines_shown > 1 && clues.usual == MINES_UNKNOWN)
        clues.usual = mines_shown + counts.of[TILE_FLAG];
    return clues;
}

/* A game draws a flag and its counter one after the other, and a frame can fall in between. So in
 * mid-game a new number has to last for some frames. */
static void update_tally(MineTally *tally, int mines, const TileCounts *counts)
{
    enum { FRAMES_TO_BELIEVE = 4 };
    tally->other_sightings = mines == tally->other_mines ? tally->other_sightings + 1 : 1;
    tally->other_mines = mines;
    if (tally->mines == MINES_UNKNOWN || counts->open == 0 ||
        tally->other_sightings >= FRAMES_TO_BELIEVE)
        tally->mines = mines;
}

static void write_mines(const Evidence *evidence, const TileCounts *counts, MineTally *tally,
                        Reading *reading)
{
    Position *position = &reading->position;
    const Count *count = &evidence->count;
    if (count->found && allows_mines(position, counts, count->mines))
        update_tally(tally, count->mines, counts);
    int usual = reading->profile ? usual_mines(reading) : MINES_UNKNOWN;
    if (allows_mines(position, counts, tally->mines)) {
        position->mines = tally->mines;
        reading->mines_source = MINES_FROM_COUNTER;
    } else if (allows_mines(position, counts, usual)) {
        position->mines = usual;
        reading->mines_source = MINES_FROM_LEVEL;
    } else {
        position->mines = MINES_UNKNOWN;
        reading->mines_source = MINES_NOT_FOUND;
    }
}

static bool flags_satisfy_numbers(const Position *position)
{
    for (int cell = 0; cell < position_size(position); cell++) {
        int around[MAX_NEIGHBOURS], flags = 0;
        for (int n = position_neighbours(position, cell, around); n-- > 0;)
            flags += position->cells[around[n]] == CELL_FLAGGED;
        if (cell_is_number(position->cells[cell]) && position->cells[cell] != flags)
            return false;
    }
    return true;
}

static bool is_won(const Evidence *evidence, const TileCounts *counts, const Reading *reading)
{
    const Count *count = &evidence->count;
    const Position *position = &reading->position;
    if (counts->open == 0 || position->cut)
        return false;
    /* Under the popup that announces a win, the counter shows every mine flagged. */
    if (counts->of[TILE_UNREADABLE] > 0)
        return counts->unflagged == 0 && count->found && count->is_fraction &&
               count->flags == count->mines && count->mines == position->mines;
    if (position->mines == MINES_UNKNOWN)
        return counts->unflagged == 0 && counts->flags > 0 && flags_satisfy_numbers(position);
    return counts->flags + counts->unflagged == position->mines &&
           (counts->unflagged == 0 || !reading->profile || !reading->profile->win_needs_flags);
}

/* A game that scrolls its board does so only at its smallest cells, and the cut can fall between
 * two of them. Then, as in a game with no custom boards, only a known size shows a whole one. */
static bool may_be_clipped(const Evidence *evidence, const Reading *reading)
{
    enum { SCALES = 2 };
    const float rounding = 0.6F;
    const Position *position = &reading->position;
    const Edges *edges = &evidence->find->edges;
    int usual = usual_mines(reading);
    if (!evidence->find->skin || (usual != MINES_UNKNOWN && usual == position->mines))
        return false;
    int smallest = evidence->find->skin->theme.smallest_cell;
    if (evidence->find->skin->theme.levels_only)
        return usual == MINES_UNKNOWN;
    Box bounds = edges_bounds(edges);
    for (int scale = 1; scale <= SCALES; scale++)
        if (fabsf(bounds.width - scale * smallest * position->width) < rounding ||
            fabsf(bounds.height - scale * smallest * position->height) < rounding)
            return true;
    return false;
}

/* The counter shows more mines than the cells in view could hide, and has never shown fewer. */
static bool has_mines_out_of_view(const Evidence *evidence, const TileCounts *counts,
                                  const MineTally *tally, const Position *position)
{
    const Count *count = &evidence->count;
    return count->found && count->is_fraction && tally->mines == MINES_UNKNOWN &&
           count->mines > position_size(position) - counts->open;
}

/* The side along which the counter lies, as a bit, or 0. A board ends before its counter. */
static unsigned side_of_counter(const Evidence *evidence)
{
    Box board = edges_bounds(&evidence->find->edges);
    Rect place = evidence->count.place;
    float x = place.x + place.width / 2.0F - board.x, y = place.y + place.height / 2.0F - board.y;
    if (!evidence->count.found || x < 0 || x > board.width)
        return 0;
    return 1U << (y < 0 ? SIDE_ABOVE : SIDE_BELOW);
}

/* A screenshot may have been cropped anywhere, so a side is cut unless the board is seen to end
 * there, or its size and its counter are those of a level. A window ends where its game has it end.
 */
static unsigned cut_sides(const Evidence *evidence, const TileCounts *counts,
                          const MineTally *tally, const Reading *reading)
{
    OpenSides open = evidence->find->open;
    bool is_level = !open.cut && reading->mines_source == MINES_FROM_COUNTER &&
                    reading->position.mines == usual_mines(reading);
    unsigned cut =
        open.cut |
        (evidence->is_screenshot && !is_level ? open.unseen & ~side_of_counter(evidence) : 0);
    if (!cut && (may_be_clipped(evidence, reading) ||
                 has_mines_out_of_view(evidence, counts, tally, &reading->position)))
        return ALL_SIDES;
    return cut;
}

/* Some games show their mines after a win too, with nothing covered and none gone off. In a
 * screenshot only words tell that from a loss that shows the whole board, which is the commoner. */
static bool is_lost(const Evidence *evidence, const TileCounts *counts)
{
    if (evidence->find->skin)
        return counts->losses > 0;
    return counts->of[TILE_EXPLODED] > 0 ||
           (counts->of[TILE_MINE] > 0 &&
            ((evidence->is_screenshot && !evidence->count.tells_of_win) ||
             counts->unflagged + counts->of[TILE_WRONG_FLAG] > 0));
}

static const char *name_of_game(const Reading *reading)
{
    return reading->profile ? reading->profile->name : "game's";
}

static void refuse_unreadable(Reading *reading, int count)
{
    const Position *position = &reading->position;
    const uint8_t *first = memchr(reading->tiles, TILE_UNREADABLE, position_size(position));
    int cell = (int)(first - reading->tiles);
    char others[64] = "";
    if (count > 1)
        snprintf(others, sizeof others, " and %d more", count - 1);
    refuse(reading, SIGHT_UNREADABLE,
           "cannot read cell %d,%d%s of this %s board; move away whatever covers it, or make the "
           "board larger",
           cell % position->width, cell / position->width, others, name_of_game(reading));
}

void verdict_on_board(const Evidence *evidence, MineTally *tally, Reading *reading)
{
    Position *position = &reading->position;
    TileCounts counts = count_tiles(reading);
    int unreadable = counts.of[TILE_UNREADABLE];
    write_mines(evidence, &counts, tally, reading);
    position->cut = cut_sides(evidence, &counts, tally, reading);
    if (position->cut) {
        position->mines = MINES_UNKNOWN;
        reading->mines_source = MINES_NOT_FOUND;
    }
    bool may_lack_cells = evidence->allows_unknown || !reading->profile;
    if (position->cut && !evidence->is_screenshot)
        refuse(reading, SIGHT_CLIPPED,
               "the %s board %s clipped, with %dx%d cells in view; enlarge its window",
               name_of_game(reading), evidence->find->open.cut ? "is" : "may be", position->width,
               position->height);
    else if (evidence->find->breaks_rules)
        refuse(reading, SIGHT_NO_BOARD,
               "no Minesweeper board can be read: there is a grid of %dx%d cells, but no layout of "
               "mines fits its numbers as they are read; --annotate shows them",
               position->width, position->height);
    else if (evidence->is_screenshot && !reading->profile && counts.open == 0 &&
             !evidence->count.found)
        refuse(reading, SIGHT_NO_BOARD,
               "there is a grid of %dx%d cells, but no number on it and no mine counter "
               "beside it to show that it is a Minesweeper",
               position->width, position->height);
    else if (is_lost(evidence, &counts))
        reading->sight = SIGHT_LOST;
    else if (is_won(evidence, &counts, reading) || counts.of[TILE_MINE] > 0)
        reading->sight = SIGHT_WON;
    else if (unreadable > (may_lack_cells ? position_size(position) / 2 : 0))
        refuse_unreadable(reading, unreadable);
    else
        reading->sight = SIGHT_PLAYING;
}

void verdict_without_board(const Profile *profile, Sign sign, Reading *reading)
{
    reading->profile = profile;
    if (!profile)
        refuse(
            reading, SIGHT_NO_BOARD,
            "no Minesweeper board is in view; if there is one, show it larger, or teach its game "
            "with 'xsapper learn'");
    else if (sign == SIGN_PAUSED)
        refuse(reading, SIGHT_PAUSED, "%s is paused; resume the game", profile->name);
    else if (sign == SIGN_DIALOG)
        refuse(reading, SIGHT_DIALOG, "%s shows a dialog over its board; close it", profile->name);
    else if (sign == SIGN_START_SCREEN)
        refuse(reading, SIGHT_START_SCREEN, "%s shows its start screen; choose a board",
               profile->name);
    else
        refuse(reading, SIGHT_UNSUPPORTED,
               "%s shows a %s grid, and only square cells are supported; choose squares",
               profile->name, sign == SIGN_HEXAGONS ? "hexagon" : "triangle");
}
