/* A position: what a player sees of a board. A cell is named by its index, y * width + x. */
#ifndef XSAPPER_BOARD_POSITION_H
#define XSAPPER_BOARD_POSITION_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

enum { MAX_NEIGHBOURS = 8, MAX_BOARD_SIDE = 1000, MINES_UNKNOWN = -1, NO_CELL = -1 };

/* 0 to 8 are open cells that show that number. */
typedef uint8_t Cell;
enum {
    CELL_OPEN_UNKNOWN = MAX_NEIGHBOURS + 1, /* open, but its number cannot be told */
    CELL_COVERED,                           /* question marks too */
    CELL_FLAGGED,                           /* covered; the flag is only the player's opinion */
    CELL_UNKNOWN,                           /* could not be read; it may be open or covered */
};

typedef enum { SIDE_ABOVE, SIDE_BELOW, SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } Side;
enum { ALL_SIDES = (1 << SIDE_COUNT) - 1 };

/* "top", "bottom", "left" or "right". */
const char *side_name(Side side);

typedef struct {
    int width, height;
    int mines;    /* all of them, flagged or not; or MINES_UNKNOWN */
    Cell *cells;  /* row by row; owned by the position */
    unsigned cut; /* a bit for each Side where the board may go on; `mines` is then unknown */
} Position;

static inline bool cell_is_number(Cell cell)
{
    return cell <= MAX_NEIGHBOURS;
}

static inline bool cell_is_covered(Cell cell)
{
    return cell >= CELL_COVERED;
}

static inline int position_size(const Position *position)
{
    return position->width * position->height;
}

static inline bool position_is_cut(const Position *position, Side side)
{
    return position->cut >> side & 1;
}

/* Whether some of the cell's neighbours may lie out of view. */
bool position_is_beside_cut(const Position *position, int cell);
/* Whether a side is cut or a cell unknown. */
bool position_is_partial(const Position *position);

/* Refuses a size or mine count past the limits. */
bool position_check_size(int width, int height, int mines, Error *error);
/* Makes a wholly covered position, after that check. */
bool position_init(Position *position, int width, int height, int mines, Error *error);
/* Makes `copy`, which is zeroed or holds an earlier position, equal to `original`. */
bool position_copy(Position *copy, const Position *original, Error *error);
/* Leaves the position zeroed; harmless on one that already is. */
void position_free(Position *position);

bool position_equal(const Position *a, const Position *b);
/* Covered cells, flagged and unknown ones included. */
int position_count_covered(const Position *position);
/* Lists the cells that touch `cell` in ascending order, and returns how many there are. */
int position_neighbours(const Position *position, int cell, int neighbours[MAX_NEIGHBOURS]);

#endif
