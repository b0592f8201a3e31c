/* Reads the number of mines from whatever is printed round a board. */
#ifndef XSAPPER_VISION_MINE_COUNTER_H
#define XSAPPER_VISION_MINE_COUNTER_H

#include "clone/theme.h"
#include "vision/grid/edges.h"

/* What the board itself says of its mines. */
typedef struct {
    const Edges *edges;
    const Theme *theme; /* or NULL */
    int flags;
    int hidden;       /* cells that may bear more flags */
    int fewest, most; /* mines that it can hold */
    int usual;        /* for a board of its size, or MINES_UNKNOWN */
} MineClues;

typedef struct {
    bool found;
    bool is_fraction;  /* "flags/mines", which no timer looks like */
    int mines;         /* all of them; a fraction's may be more than the board can hold */
    int flags;         /* as a fraction has it */
    Rect place;        /* with room for its label, and to grow */
    bool tells_of_win; /* some print beside the board does, whether or not a count was found */
} Count;

/* With an empty `area`, looks all round the board. */
Count mine_counter_read(const Image *image, const MineClues *clues, Rect area);

#endif
