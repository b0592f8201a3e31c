/* From the tiles and the counter to the position, the number of mines and the game's state. */
#ifndef XSAPPER_VISION_VERDICT_H
#define XSAPPER_VISION_VERDICT_H

#include "vision/counter/mine_counter.h"
#include "vision/find.h"
#include "vision/reading.h"

/* What is carried from frame to frame of one grid. */
typedef struct {
    int mines;       /* as the counter has given it, or MINES_UNKNOWN */
    int other_mines; /* a different number that it gives now */
    int other_sightings;
} MineTally;

#define TALLY_INIT ((MineTally){.mines = MINES_UNKNOWN})

typedef struct {
    const Find *find;
    const Match *matches; /* one for each cell */
    Count count;
    bool believes_zeros, allows_unknown, is_screenshot;
} Evidence;

/* Writes the cells of a reading whose grid and arrays are ready. Its tiles are still those of the
 * last frame of the same grid, or else all TILE_UNREADABLE. */
MineClues verdict_on_cells(const Evidence *evidence, Reading *reading);
/* Then the rest, once the counter has been read with those clues. */
void verdict_on_board(const Evidence *evidence, MineTally *tally, Reading *reading);

/* `profile` is the clone whose sign shows, or NULL when none does. */
void verdict_without_board(const Profile *profile, Sign sign, Reading *reading);

#endif
