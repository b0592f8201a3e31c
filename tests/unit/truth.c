/* Makes small positions, and tries every layout of mines on them. */
#include "truth.h"

#include "sim/dealer.h"
#include "unit.h"

int count_cells(Cells cells)
{
    return __builtin_popcountll(cells);
}

static bool layout_fits(const Truth *truth, const Position *position, Cells mines)
{
    if (position->mines != MINES_UNKNOWN && count_cells(mines) != position->mines)
        return false;
    for (int cell = 0; cell < truth->size; cell++)
        if (cell_is_number(position->cells[cell]) &&
            count_cells(mines & truth->around[cell]) != position->cells[cell])
            return false;
    return true;
}

const Truth *enumerate(const Position *position)
{
    static Truth truth;
    truth.size = position_size(position);
    truth.covered = truth.count = 0;
    for (int cell = 0; cell < truth.size; cell++) {
        int around[MAX_NEIGHBOURS], count = position_neighbours(position, cell, around);
        truth.around[cell] = 0;
        for (int i = 0; i < count; i++)
            truth.around[cell] |= (Cells)1 << around[i];
        truth.covered |= (Cells)cell_is_covered(position->cells[cell]) << cell;
    }
    Cells mines = 0;
    do {
        if (layout_fits(&truth, position, mines))
            truth.layouts[truth.count++] = mines;
        mines = (mines - truth.covered) & truth.covered;
    } while (mines);
    return &truth;
}

Position random_position(Random *random, int board_number)
{
    enum { BOARDS_OF_A_SIZE = 100 };
    int shape = board_number / BOARDS_OF_A_SIZE, width = 1 + shape % 6, height = 2 + shape % 5;
    int size = width * height, covered = 2 + random_below(random, MOST_COVERED - 1);
    covered = covered < size ? covered : size - 1;
    Dealer dealer;
    BoardSize board = {width, height, 1 + random_below(random, (covered + 1) * 2 / 3)};
    ck_assert(dealer_init(&dealer, board, FIRST_CLICK_NONE, NULL));
    dealer_start(&dealer, *random);
    dealer_open(&dealer, 0);
    Position position;
    ck_assert(position_init(&position, width, height, board.mines, NULL));
    for (int left = size - covered; left > 0;) {
        int cell = random_below(random, size), oddity = random_below(random, 12);
        if (!cell_is_covered(position.cells[cell]))
            continue;
        if (dealer_is_mine(&dealer, cell) || oddity == 0) {
            position.cells[cell] = oddity % 2 ? CELL_COVERED : CELL_FLAGGED;
            continue;
        }
        position.cells[cell] = oddity == 1 ? CELL_OPEN_UNKNOWN : dealer_number(&dealer, cell);
        left--;
    }
    dealer_free(&dealer);
    return position;
}
