/* The start of a game: the first click, and a book of the commonest positions after it, with the
 * guesses that `strong` would work out. */
#ifndef XSAPPER_SOLVER_OPENING_H
#define XSAPPER_SOLVER_OPENING_H

#include "board/rules.h"
#include "solver/constraints.h"

enum { OPENING_CELLS = 12 };

/* A position with few open cells. Unused places are zero, so two can be compared as bytes. */
typedef struct {
    BoardSize size;
    int count;
    struct {
        uint16_t x, y, number;
    } open[OPENING_CELLS]; /* in reading order */
} BookPosition;

typedef struct {
    BookPosition opening;
    int x, y; /* of the best click */
} BookEntry;

/* The best site to open on a wholly covered board. */
int opening_first_click(const Constraints *constraints, FirstClick rule);

/* False when too many cells are open, or one shows no number. */
bool opening_of(const Constraints *constraints, BookPosition *opening);
/* The book's site for the position, or NO_CELL. */
int opening_from_book(const Constraints *constraints);

#endif
