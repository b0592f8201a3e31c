/* Proofs from one number, and from a few numbers added and subtracted.
 *
 * Adding and subtracting numbers gives each covered cell a weight. If the sum can only be reached
 * with a mine on every positive cell and none on the negative ones, all those cells are settled.
 * Since the verdicts are known, that is so exactly when every cell with a weight either has the
 * matching verdict or was proved earlier. Any other cell is an obstacle, and the search goes on
 * only with the numbers that would cancel it. */
#include "explain/equations.h"

#include <stdlib.h>

#include "explain/walls.h"

enum { MAX_TERMS = 4, MAX_CELLS = MAX_TERMS * MAX_NEIGHBOURS };

typedef struct {
    Prover *prover;
    Term *terms;
    int offsets[MAX_NEIGHBOURS];
    int numbers[MAX_TERMS], signs[MAX_TERMS];
    int first_cell[MAX_TERMS + 1]; /* where each number's neighbours begin in `cells` */
    int cells[MAX_CELLS];
    int count;
    int obstacles;
} Sum;

/* In ascending order of the cells, as position_neighbours lists them. */
static const int8_t steps_x[MAX_NEIGHBOURS] = {-1, 0, 1, -1, 1, -1, 0, 1};
static const int8_t steps_y[MAX_NEIGHBOURS] = {-1, -1, -1, 0, 0, 1, 1, 1};

static Term term_at(const Position *position, const uint8_t *verdicts, int x, int y)
{
    int verdict = verdicts[y * position->width + x];
    Term term = {.bars_plus = verdict != VERDICT_MINED, .bars_minus = verdict != VERDICT_SAFE};
    bool covered = cell_is_covered(position->cells[y * position->width + x]);
    for (int i = 0; i < MAX_NEIGHBOURS; i++) {
        unsigned column = x + steps_x[i], row = y + steps_y[i];
        if (column >= (unsigned)position->width || row >= (unsigned)position->height)
            continue;
        Cell near = position->cells[row * position->width + column];
        term.links |= (covered ? cell_is_number(near) : cell_is_covered(near)) << i;
    }
    return term;
}

Term *terms_new(const Position *position, const uint8_t *verdicts)
{
    Term *terms = calloc(position_size(position), sizeof *terms);
    for (int y = 0; terms && y < position->height; y++)
        for (int x = 0; x < position->width; x++)
            terms[y * position->width + x] = term_at(position, verdicts, x, y);
    return terms;
}

static void begin_sum(Sum *sum, Prover *prover)
{
    sum->prover = prover;
    sum->terms = prover->terms;
    sum->count = sum->obstacles = sum->first_cell[0] = 0;
    for (int i = 0; i < MAX_NEIGHBOURS; i++)
        sum->offsets[i] = steps_y[i] * prover->position->width + steps_x[i];
}

static inline int is_obstacle(Term term, int added)
{
    int weight = term.weight + added;
    return ((weight > 0) & term.bars_plus) | ((weight < 0) & term.bars_minus);
}

/* How many there would be with this number in the sum. */
static inline int obstacles_with(const Sum *sum, int number, int sign)
{
    int obstacles = sum->obstacles;
    for (unsigned links = sum->terms[number].links; links; links &= links - 1) {
        Term term = sum->terms[number + sum->offsets[__builtin_ctz(links)]];
        obstacles += is_obstacle(term, sign) - is_obstacle(term, 0);
    }
    return obstacles;
}

static void add_number(Sum *sum, int number, int sign)
{
    int end = sum->first_cell[sum->count];
    for (unsigned links = sum->terms[number].links; links; links &= links - 1) {
        int cell = sum->cells[end++] = number + sum->offsets[__builtin_ctz(links)];
        sum->terms[cell].weight += sign;
    }
    sum->signs[sum->count] = sign;
    sum->numbers[sum->count++] = number;
    sum->first_cell[sum->count] = end;
}

static void drop_number(Sum *sum, int sign)
{
    sum->count--;
    for (int i = sum->first_cell[sum->count]; i < sum->first_cell[sum->count + 1]; i++)
        sum->terms[sum->cells[i]].weight -= sign;
}

static int first_obstacle(const Sum *sum)
{
    for (int i = 0; i < sum->first_cell[sum->count]; i++)
        if (is_obstacle(sum->terms[sum->cells[i]], 0))
            return sum->cells[i];
    return NO_CELL;
}

/* A number beside a cut is only a limit on the cells in view. So it can be subtracted but not
 * added, and settles nothing unless the mines in view come to all that it shows. */
static bool holds_despite_cut(const Sum *sum)
{
    const Position *position = sum->prover->position;
    for (int i = 0; position->cut && i < sum->count; i++) {
        if (!position_is_beside_cut(position, sum->numbers[i]))
            continue;
        if (sum->signs[i] > 0 || sum->count > 2)
            return false;
        int balance = 0;
        for (int term = 0; term < sum->count; term++) {
            balance += sum->signs[term] * position->cells[sum->numbers[term]];
            for (int c = sum->first_cell[term]; c < sum->first_cell[term + 1]; c++)
                balance -=
                    sum->signs[term] * (sum->prover->verdicts[sum->cells[c]] == VERDICT_MINED);
        }
        if (balance != 0)
            return false;
    }
    return true;
}

static bool is_known_flag(const Prover *prover, int cell)
{
    return prover_has_proved(prover, cell) &&
           prover->accepted.items[prover->step_of[cell]]->step.kind == STEP_FLAGS;
}

static void offer_sum(Sum *sum)
{
    if (!holds_despite_cut(sum))
        return;
    int premises[MAX_CELLS], conclusions[MAX_CELLS];
    Step step = {.kind = sum->count == 1 ? STEP_NUMBER : STEP_EQUATIONS,
                 .numbers = {sum->numbers, sum->count},
                 .premises = {premises, 0},
                 .conclusions = {conclusions, 0}};
    for (int i = 0; i < sum->first_cell[sum->count]; i++) {
        int cell = sum->cells[i], weight = (int)sum->terms[cell].weight;
        bool flag = sum->count > 1 && is_known_flag(sum->prover, cell);
        if (weight == 0 && !flag)
            continue;
        bool matches = sum->prover->verdicts[cell] == (weight > 0 ? VERDICT_MINED : VERDICT_SAFE);
        CellList *list = matches && !flag ? &step.conclusions : &step.premises;
        if (i < sum->first_cell[1] || !cell_list_has(*list, cell))
            list->cells[list->count++] = cell;
    }
    prover_offer(sum->prover, &step);
}

/* Tries each number beside the cell as the next in the sum. */
static void extend(Sum *sum, int cell, int sign)
{
    const int before = sum->obstacles;
    long *work_left = &sum->prover->work_left;
    for (unsigned links = sum->terms[cell].links; links && *work_left > 0; links &= links - 1) {
        int number = cell + sum->offsets[__builtin_ctz(links)];
        if (cell_list_has((CellList){sum->numbers, sum->count}, number))
            continue;
        --*work_left;
        int obstacles = obstacles_with(sum, number, sign);
        if (obstacles > 0 && sum->count == MAX_TERMS - 1)
            continue;
        add_number(sum, number, sign);
        sum->obstacles = obstacles;
        int obstacle = obstacles ? first_obstacle(sum) : NO_CELL;
        if (obstacle == NO_CELL)
            offer_sum(sum);
        else
            extend(sum, obstacle, sum->terms[obstacle].weight > 0 ? -1 : 1);
        sum->obstacles = before;
        drop_number(sum, sign);
    }
}

static bool touches_unproved(const Sum *sum, int number)
{
    for (unsigned links = sum->terms[number].links; links; links &= links - 1) {
        Term term = sum->terms[number + sum->offsets[__builtin_ctz(links)]];
        if (term.bars_plus || term.bars_minus)
            return true;
    }
    return false;
}

void offer_number(Prover *prover, int number)
{
    Sum sum;
    begin_sum(&sum, prover);
    if (!touches_unproved(&sum, number))
        return;
    for (int sign = -1; sign <= 1; sign += 2)
        if (obstacles_with(&sum, number, sign) == 0) {
            add_number(&sum, number, sign);
            offer_sum(&sum);
            drop_number(&sum, sign);
        }
}

void offer_equations(Prover *prover, int cell)
{
    Sum sum;
    begin_sum(&sum, prover);
    extend(&sum, cell, prover->verdicts[cell] == VERDICT_MINED ? 1 : -1);
    if (prover->verdicts[cell] == VERDICT_MINED && prover->work_left > 0)
        offer_walls(prover, cell);
}
