/* Proofs from one number, and from a few numbers added and subtracted.
 *
 * Adding and subtracting numbers gives each covered cell a weight. If the sum can only be reached
 * with a mine on every positive cell and none on the negative ones, all those cells are settled.
 * Since the verdicts are known, that is so exactly when every cell with a weight either has the
 * matching verdict or was proved earlier. Any other cell is an obstacle, and the search goes on
 * only with the numbers that would cancel it. */
#include "explain/prover.h"

enum { MAX_TERMS = 4, MAX_CELLS = MAX_TERMS * MAX_NEIGHBOURS };

typedef struct {
    Prover *prover;
    int numbers[MAX_TERMS];
    int first_cell[MAX_TERMS + 1]; /* where each number's neighbours begin in `cells` */
    int cells[MAX_CELLS];
    int terms;
} Sum;

static void add_term(Sum *sum, int number, int sign)
{
    int first = sum->first_cell[sum->terms];
    int count = covered_neighbours(sum->prover->position, number, &sum->cells[first]);
    for (int i = first; i < first + count; i++)
        sum->prover->weights[sum->cells[i]] += sign;
    sum->numbers[sum->terms++] = number;
    sum->first_cell[sum->terms] = first + count;
}

static void drop_term(Sum *sum, int sign)
{
    sum->terms--;
    for (int i = sum->first_cell[sum->terms]; i < sum->first_cell[sum->terms + 1]; i++)
        sum->prover->weights[sum->cells[i]] -= sign;
}

static bool weight_matches(const Prover *prover, int cell)
{
    return prover->verdicts[cell] == (prover->weights[cell] > 0 ? VERDICT_MINED : VERDICT_SAFE);
}

static int find_obstacle(const Sum *sum)
{
    const Prover *prover = sum->prover;
    for (int i = 0; i < sum->first_cell[sum->terms]; i++) {
        int cell = sum->cells[i];
        if (prover->weights[cell] && !weight_matches(prover, cell) &&
            !prover_has_proved(prover, cell))
            return cell;
    }
    return NO_CELL;
}

static void offer_sum(Sum *sum)
{
    int premises[MAX_CELLS], conclusions[MAX_CELLS];
    Step step = {.kind = sum->terms == 1 ? STEP_NUMBER : STEP_EQUATIONS,
                 .numbers = {sum->numbers, sum->terms},
                 .premises = {premises, 0},
                 .conclusions = {conclusions, 0}};
    for (int i = 0; i < sum->first_cell[sum->terms]; i++) {
        int cell = sum->cells[i];
        CellList *list = weight_matches(sum->prover, cell) ? &step.conclusions : &step.premises;
        if (sum->prover->weights[cell] && !cell_list_has(*list, cell))
            list->cells[list->count++] = cell;
    }
    prover_offer(sum->prover, &step);
}

/* Tries each number beside the cell as the next term. */
static void extend(Sum *sum, int cell, int sign)
{
    int numbers[MAX_NEIGHBOURS];
    int count = number_neighbours(sum->prover->position, cell, numbers);
    for (int i = 0; i < count && sum->prover->work_left > 0; i++) {
        if (cell_list_has((CellList){sum->numbers, sum->terms}, numbers[i]))
            continue;
        sum->prover->work_left--;
        add_term(sum, numbers[i], sign);
        int obstacle = find_obstacle(sum);
        if (obstacle == NO_CELL)
            offer_sum(sum);
        else if (sum->terms < MAX_TERMS)
            extend(sum, obstacle, sum->prover->weights[obstacle] > 0 ? -1 : 1);
        drop_term(sum, sign);
    }
}

void offer_number(Prover *prover, int number)
{
    Sum sum = {.prover = prover};
    for (int sign = -1; sign <= 1; sign += 2) {
        add_term(&sum, number, sign);
        if (find_obstacle(&sum) == NO_CELL)
            offer_sum(&sum);
        drop_term(&sum, sign);
    }
}

void offer_equations(Prover *prover, int cell)
{
    Sum sum = {.prover = prover};
    extend(&sum, cell, prover->verdicts[cell] == VERDICT_MINED ? 1 : -1);
}
