/* The 4xN strip and Kraitchik's classes of its squares.
 *
 *     A B A B     A knight moves only A-a, a-b and b-B. Outer squares are half the board and never
 *     a b a b     adjacent, so a tour starts and ends on one and crosses from a to b just once:
 *     b a b a     it is a half-tour of A and a, a bridge, and a half-tour of b and B.
 *     B A B A
 */
#ifndef TOURS_STRIP_H
#define TOURS_STRIP_H

#include <stdbool.h>

enum { STRIP_ROWS = 4, MAX_COLUMNS = 1000, SQUARE_NAME_SIZE = 8 };

/* A bridge joins inner squares this many columns apart. */
enum { BRIDGE_SPAN = 2 };

typedef enum { HALF_A, HALF_B } Half;

typedef struct {
    int column, row; /* from 0 at the top left */
} Square;

/* Each half has one outer and one inner square in every column. */
Square strip_square(Half half, bool outer, int column);
/* 'A', 'a', 'b' or 'B'. */
char strip_class(Square square);
/* Kraitchik's symmetry: exchanges the top two rows, and the bottom two. */
Square strip_exchange_rows(Square square);
/* Writes a name such as "c2", unterminated, and returns its end. After column z comes aa. */
char *strip_put_name(Square square, char *out);

#endif
