/* Seeded small positions, and the truth about them by plain enumeration. */
#ifndef XSAPPER_TESTS_TRUTH_H
#define XSAPPER_TESTS_TRUTH_H

#include "base/random.h"
#include "board/position.h"

enum { MOST_CELLS = 36, MOST_COVERED = 14, MOST_LAYOUTS = 1 << MOST_COVERED, FEW_LAYOUTS = 24 };
#define TOLERANCE 1e-9

typedef uint64_t Cells; /* a bit for each */

/* Every layout of mines that fits a position. */
typedef struct {
    Cells covered, around[MOST_CELLS];
    Cells layouts[MOST_LAYOUTS];
    int size, count;
} Truth;

int count_cells(Cells cells);
/* Lasts until the next call. */
const Truth *enumerate(const Position *position);
/* Opens random safe cells, with no flooding, and adds flags that may be wrong and unreadable cells.
 * The caller frees it. */
Position random_position(Random *random, int board_number);

#endif
