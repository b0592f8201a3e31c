/* Narrows the meanings of looks by the rules. Counting settles most; each meaning left is then
 * supposed in turn, and struck out if it leads to a contradiction. */
#include "learn/meanings.h"

#include <stdlib.h>
#include <string.h>

typedef enum { MINE_PERHAPS, MINE_NO, MINE_YES } Mine;

typedef struct {
    const LookBoard *board;
    const Position *position; /* only for its size */
    Meanings meanings;
    uint8_t *mines; /* a Mine for each cell */
    bool progress, contradiction;
} Theory;

Cell meaning_cell(Meaning meaning)
{
    if (meaning & MEANS_COVERED)
        return CELL_COVERED;
    return meaning && meaning_is_settled(meaning) ? __builtin_ctz(meaning) : CELL_OPEN_UNKNOWN;
}

void meanings_apply(const Meanings *meanings, const LookBoard *board, Position *position)
{
    for (int cell = 0; cell < position_size(position); cell++)
        position->cells[cell] = meaning_cell(meanings->of[board->looks[cell]]);
}

static Meaning meaning_at(const Theory *theory, int cell)
{
    return theory->meanings.of[theory->board->looks[cell]];
}

static void restrict_look(Theory *theory, int cell, int allowed)
{
    Meaning *meaning = &theory->meanings.of[theory->board->looks[cell]];
    theory->progress |= (*meaning & ~allowed) != 0;
    *meaning &= allowed;
    theory->contradiction |= *meaning == 0;
}

static void decide_mine(Theory *theory, int cell, Mine mine)
{
    if (theory->mines[cell] != MINE_PERHAPS)
        return;
    theory->mines[cell] = mine;
    theory->progress = true;
    if (mine == MINE_YES)
        restrict_look(theory, cell, MEANS_COVERED);
}

static void count_around(Theory *theory, int cell)
{
    int around[MAX_NEIGHBOURS], count = position_neighbours(theory->position, cell, around);
    int least = 0, most = 0, allowed = MEANS_COVERED;
    bool beside_covered = false;
    for (int i = 0; i < count; i++) {
        least += theory->mines[around[i]] == MINE_YES;
        most += theory->mines[around[i]] != MINE_NO;
        beside_covered |= meaning_at(theory, around[i]) == MEANS_COVERED;
    }
    /* A 0 opens all its neighbours. */
    for (int number = least == 0 && beside_covered ? 1 : least; number <= most; number++)
        allowed |= 1 << number;
    restrict_look(theory, cell, allowed);

    Meaning meaning = meaning_at(theory, cell);
    if (meaning & MEANS_COVERED)
        return;
    decide_mine(theory, cell, MINE_NO);
    for (int i = 0; i < count; i++) {
        if (meaning == MEANS_ZERO)
            restrict_look(theory, around[i], MEANS_NUMBER);
        if (meaning == 1 << least)
            decide_mine(theory, around[i], MINE_NO);
        else if (meaning == 1 << most)
            decide_mine(theory, around[i], MINE_YES);
    }
}

static bool holds(Theory *theory)
{
    do {
        theory->progress = false;
        for (int cell = 0; cell < position_size(theory->position) && !theory->contradiction; cell++)
            if (meaning_at(theory, cell) != MEANS_COVERED)
                count_around(theory, cell);
    } while (theory->progress && !theory->contradiction);
    return !theory->contradiction;
}

/* Supposes each meaning of the look at `cell`, and returns those that hold. */
static Meaning tenable_meanings(const Theory *theory, int cell, uint8_t *spare)
{
    Meaning tenable = 0;
    for (int meaning = 1; meaning <= MEANS_COVERED; meaning <<= 1) {
        if (!(meaning_at(theory, cell) & meaning))
            continue;
        Theory supposed = *theory;
        supposed.mines = memcpy(spare, theory->mines, position_size(theory->position));
        restrict_look(&supposed, cell, meaning);
        if (holds(&supposed))
            tenable |= meaning;
    }
    return tenable;
}

static bool narrow(Theory *theory, uint8_t *spare)
{
    for (bool again = true; again;) {
        bool tried[MAX_LOOKS] = {0};
        again = false;
        if (!holds(theory))
            return false;
        for (int cell = 0; cell < position_size(theory->position); cell++) {
            int look = theory->board->looks[cell];
            if (tried[look] || meaning_is_settled(meaning_at(theory, cell)))
                continue;
            tried[look] = true;
            Meaning tenable = tenable_meanings(theory, cell, spare);
            if (tenable == meaning_at(theory, cell))
                continue;
            restrict_look(theory, cell, tenable);
            again = true;
            if (!holds(theory))
                return false;
        }
    }
    return true;
}

bool meanings_narrow(Meanings *meanings, const LookBoard *board)
{
    Position shape = {.width = board->width, .height = board->height};
    Theory theory = {board, &shape, *meanings, .mines = calloc(2, position_size(&shape))};
    bool fits = theory.mines && narrow(&theory, theory.mines + position_size(&shape));
    if (fits)
        *meanings = theory.meanings;
    free(theory.mines);
    return fits;
}
