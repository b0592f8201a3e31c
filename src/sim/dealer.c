/* Deals mines and opens cells. */
#include "sim/dealer.h"

#include <stdlib.h>
#include <string.h>

/* The bits of a hidden cell. Those of the border count as open. */
enum { COUNT_BITS = 0x0f, MINE = 0x10, SPARED = 0x20, OPEN = 0x40 };

static int stride_of(const Dealer *dealer)
{
    return dealer->position.width + 2;
}

static size_t hidden_size(const Dealer *dealer)
{
    return (size_t)stride_of(dealer) * (dealer->position.height + 2);
}

bool dealer_init(Dealer *dealer, BoardSize size, FirstClick rule, Error *error)
{
    *dealer = (Dealer){.rule = rule};
    if (!position_init(&dealer->position, size.width, size.height, size.mines, error))
        return false;
    int cells = position_size(&dealer->position);
    if (size.mines < 0 || size.mines == cells) {
        dealer_free(dealer);
        return INVALID(error, "cannot deal %d mines on %d cells", size.mines, cells);
    }
    dealer->opened = malloc(cells * sizeof(int));
    dealer->hidden_at = malloc(cells * sizeof(int));
    dealer->hidden = calloc(hidden_size(dealer), 1);
    if (!dealer->opened || !dealer->hidden_at || !dealer->hidden) {
        dealer_free(dealer);
        return OUT_OF_MEMORY(error);
    }
    for (int cell = 0; cell < cells; cell++)
        dealer->hidden_at[cell] =
            (cell / size.width + 1) * stride_of(dealer) + cell % size.width + 1;
    return true;
}

void dealer_free(Dealer *dealer)
{
    position_free(&dealer->position);
    free(dealer->opened);
    free(dealer->hidden_at);
    free(dealer->hidden);
    *dealer = (Dealer){0};
}

void dealer_start(Dealer *dealer, Random random)
{
    Position *position = &dealer->position;
    memset(position->cells, CELL_COVERED, position_size(position));
    memset(dealer->hidden, OPEN, hidden_size(dealer));
    for (int y = 0; y < position->height; y++)
        memset(dealer->hidden + dealer->hidden_at[y * position->width], 0, position->width);
    dealer->state = DEAL_PLAYING;
    dealer->dealt = false;
    dealer->opened_count = dealer->clicks = 0;
    dealer->random = random;
}

static void spare_first_click(Dealer *dealer, int cell)
{
    if (dealer->rule == FIRST_CLICK_NONE)
        return;
    dealer->hidden[dealer->hidden_at[cell]] |= SPARED;
    int around[MAX_NEIGHBOURS], count = position_neighbours(&dealer->position, cell, around);
    if (dealer->rule == FIRST_CLICK_OPENING &&
        dealer->position.mines + count < position_size(&dealer->position))
        for (int i = 0; i < count; i++)
            dealer->hidden[dealer->hidden_at[around[i]]] |= SPARED;
}

/* Draws cells until enough are free. So two first clicks on one seed meet nearly the same mines. */
static void lay_mines(Dealer *dealer)
{
    int stride = stride_of(dealer), cells = position_size(&dealer->position);
    for (int left = dealer->position.mines; left > 0;) {
        uint8_t *here = dealer->hidden + dealer->hidden_at[random_below(&dealer->random, cells)];
        if (*here & (MINE | SPARED))
            continue;
        *here |= MINE;
        for (uint8_t *row = here - stride; row <= here + stride; row += stride) {
            row[-1]++;
            row[0]++;
            row[1]++;
        }
        left--;
    }
    dealer->dealt = true;
}

static void reveal(Dealer *dealer, int cell, uint8_t *hidden)
{
    *hidden |= OPEN;
    dealer->position.cells[cell] = *hidden & COUNT_BITS;
    dealer->opened[dealer->opened_count++] = cell;
}

static void reveal_around(Dealer *dealer, int cell)
{
    uint8_t *here = dealer->hidden + dealer->hidden_at[cell];
    int width = dealer->position.width, stride = stride_of(dealer);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if (!(here[y * stride + x] & OPEN))
                reveal(dealer, cell + y * width + x, &here[y * stride + x]);
}

DealState dealer_open(Dealer *dealer, int cell)
{
    uint8_t *hidden = dealer->hidden + dealer->hidden_at[cell];
    if (dealer->state != DEAL_PLAYING || *hidden & OPEN)
        return dealer->state;
    dealer->clicks += dealer->position.cells[cell] == CELL_FLAGGED ? 2 : 1;
    if (!dealer->dealt) {
        spare_first_click(dealer, cell);
        lay_mines(dealer);
    }
    if (*hidden & MINE)
        return dealer->state = DEAL_LOST;
    int next = dealer->opened_count;
    reveal(dealer, cell, hidden);
    for (; next < dealer->opened_count; next++)
        if (dealer->position.cells[dealer->opened[next]] == 0)
            reveal_around(dealer, dealer->opened[next]);
    if (dealer->opened_count + dealer->position.mines == position_size(&dealer->position))
        dealer->state = DEAL_WON;
    return dealer->state;
}

void dealer_flag(Dealer *dealer, int cell)
{
    dealer->position.cells[cell] = CELL_FLAGGED;
    dealer->clicks++;
}

bool dealer_can_chord(const Dealer *dealer, int cell)
{
    const Cell *cells = dealer->position.cells;
    int around[MAX_NEIGHBOURS], count = position_neighbours(&dealer->position, cell, around);
    int flags = 0, opens = 0;
    for (int i = 0; i < count; i++) {
        flags += cells[around[i]] == CELL_FLAGGED;
        opens += cells[around[i]] == CELL_COVERED;
    }
    return cells[cell] == flags && opens > 0;
}

DealState dealer_chord(Dealer *dealer, int cell)
{
    int around[MAX_NEIGHBOURS], count = position_neighbours(&dealer->position, cell, around);
    int clicks = dealer->clicks;
    for (int i = 0; i < count; i++)
        if (dealer->position.cells[around[i]] == CELL_COVERED)
            dealer_open(dealer, around[i]);
    dealer->clicks = clicks + 1;
    return dealer->state;
}

bool dealer_is_mine(const Dealer *dealer, int cell)
{
    return dealer->hidden[dealer->hidden_at[cell]] & MINE;
}

int dealer_number(const Dealer *dealer, int cell)
{
    return dealer->hidden[dealer->hidden_at[cell]] & COUNT_BITS;
}
