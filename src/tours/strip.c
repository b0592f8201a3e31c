/* Classes and names of squares. */
#include "tours/strip.h"

enum { LETTERS = 26 };

Square strip_square(Half half, bool outer, int column)
{
    int row = outer ? 0 : 1;
    bool top = (column % 2 == 0) == (half == HALF_A);
    return (Square){column, top ? row : STRIP_ROWS - 1 - row};
}

char strip_class(Square square)
{
    return (square.column % 2 == 0 ? "AabB" : "BbaA")[square.row];
}

Square strip_exchange_rows(Square square)
{
    return (Square){square.column, square.row ^ 1};
}

char *strip_put_name(Square square, char *out)
{
    char letters[SQUARE_NAME_SIZE];
    int count = 0;
    for (int column = square.column; column >= 0; column = column / LETTERS - 1)
        letters[count++] = (char)('a' + column % LETTERS);
    while (count > 0)
        *out++ = letters[--count];
    *out++ = (char)('1' + square.row);
    return out;
}
