/* Sifts what position_neighbours gives. */
#include "explain/neighbours.h"

int covered_neighbours(const Position *position, int cell, int covered[MAX_NEIGHBOURS])
{
    int count = 0, all = position_neighbours(position, cell, covered);
    for (int i = 0; i < all; i++)
        if (cell_is_covered(position->cells[covered[i]]))
            covered[count++] = covered[i];
    return count;
}

int number_neighbours(const Position *position, int cell, int numbers[MAX_NEIGHBOURS])
{
    int count = 0, all = position_neighbours(position, cell, numbers);
    for (int i = 0; i < all; i++)
        if (cell_is_number(position->cells[numbers[i]]))
            numbers[count++] = numbers[i];
    return count;
}

int neighbours_out_of_view(const Position *position, int cell)
{
    if (!position->cut)
        return 0;
    int x = cell % position->width, y = cell / position->width, around[MAX_NEIGHBOURS];
    int columns = 1 + (x > 0 || position_is_cut(position, SIDE_LEFT)) +
                  (x < position->width - 1 || position_is_cut(position, SIDE_RIGHT));
    int rows = 1 + (y > 0 || position_is_cut(position, SIDE_ABOVE)) +
               (y < position->height - 1 || position_is_cut(position, SIDE_BELOW));
    return columns * rows - 1 - position_neighbours(position, cell, around);
}

bool cell_on_frontier(const Position *position, int cell)
{
    int numbers[MAX_NEIGHBOURS];
    return number_neighbours(position, cell, numbers) > 0;
}
