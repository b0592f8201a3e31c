/* Minesweeper labels itself: given which cells look alike, the rules leave each look few
 * meanings, and mostly one. */
#ifndef XSAPPER_LEARN_MEANINGS_H
#define XSAPPER_LEARN_MEANINGS_H

#include "board/position.h"

enum { MAX_LOOKS = 1024 };

/* What a look may still mean: bit n for the number n, and one bit for a cell that is not open. */
typedef uint16_t Meaning;
enum {
    MEANS_ZERO = 1,
    MEANS_NUMBER = (2 << MAX_NEIGHBOURS) - 1,
    MEANS_COVERED = 1 << CELL_COVERED,
};

typedef struct {
    Meaning of[MAX_LOOKS];
} Meanings;

/* A board whose cells are known only by their looks, which are numbered from 0. */
typedef struct {
    int width, height;
    int *looks;
} LookBoard;

static inline bool meaning_is_settled(Meaning meaning)
{
    return (meaning & (meaning - 1)) == 0;
}

/* CELL_OPEN_UNKNOWN for an open look that is not settled; CELL_COVERED for one that may not
 * be open. */
Cell meaning_cell(Meaning meaning);

/* Strikes out meanings that counting shows to be impossible on this board; never a true one.
 * Returns false, leaving the meanings as they were, when some look has none left. */
bool meanings_narrow(Meanings *meanings, const LookBoard *board);

/* Fills in a position of the board's size. */
void meanings_apply(const Meanings *meanings, const LookBoard *board, Position *position);

#endif
