/* Proofs by contradiction: suppose the opposite of a cell's verdict, find numbers that rule it
 * out, with or without the mine count, and then drop all that the contradiction does not need. */
#include "explain/cases.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "explain/fit.h"
#include "explain/neighbours.h"

enum { FIRST_TRY = 8, MAX_CASE_NUMBERS = 256 };

struct Cases {
    Prover *prover;
    Fitter *fitter;
    FitQuestion question;
    int numbers[FIT_MAX_NUMBERS];
    uint8_t *given;
    int steps_given; /* accepted steps whose conclusions are in `given` */
    bool *gathered;  /* for each cell; false between calls */
    int *premises, *conclusions;
};

Cases *cases_new(Prover *prover)
{
    Cases *cases = calloc(1, sizeof *cases);
    if (!cases)
        return NULL;
    int size = position_size(prover->position);
    cases->prover = prover;
    cases->fitter = fitter_new(prover->position, &prover->work_left);
    cases->given = calloc(size, sizeof *cases->given);
    cases->gathered = calloc(size, sizeof *cases->gathered);
    cases->premises = calloc(size, sizeof *cases->premises);
    cases->conclusions = calloc(size, sizeof *cases->conclusions);
    if (cases->fitter && cases->given && cases->gathered && cases->premises && cases->conclusions)
        return cases;
    cases_free(cases);
    return NULL;
}

void cases_free(Cases *cases)
{
    if (!cases)
        return;
    fitter_free(cases->fitter);
    free(cases->given);
    free(cases->gathered);
    free(cases->premises);
    free(cases->conclusions);
    free(cases);
}

static Given truth_of(const Cases *cases, int cell)
{
    return cases->prover->verdicts[cell] == VERDICT_MINED ? GIVEN_MINE : GIVEN_SAFE;
}

/* Takes what is proved as given, and the opposite of the truth for this cell. */
static void suppose_opposite(Cases *cases, int cell)
{
    const OfferList *accepted = &cases->prover->accepted;
    for (; cases->steps_given < accepted->count; cases->steps_given++) {
        CellList proved = accepted->items[cases->steps_given]->step.conclusions;
        for (int i = 0; i < proved.count; i++)
            cases->given[proved.cells[i]] = truth_of(cases, proved.cells[i]);
    }
    cases->given[cell] = truth_of(cases, cell) == GIVEN_MINE ? GIVEN_SAFE : GIVEN_MINE;
    cases->question = (FitQuestion){.numbers = {cases->numbers, 0}, .given = cases->given};
}

static void gather_beside(Cases *cases, int cell, int limit)
{
    CellList *list = &cases->question.numbers;
    int numbers[MAX_NEIGHBOURS], count = number_neighbours(cases->prover->position, cell, numbers);
    for (int i = 0; i < count && list->count < limit; i++)
        if (!cases->gathered[numbers[i]]) {
            cases->gathered[numbers[i]] = true;
            list->cells[list->count++] = numbers[i];
        }
}

/* Adds the numbers linked to the cell through unproved cells, the nearest first. */
static void gather_linked(Cases *cases, int cell, int limit)
{
    const CellList *list = &cases->question.numbers;
    int next = list->count;
    for (gather_beside(cases, cell, limit); next < list->count; next++) {
        int covered[MAX_NEIGHBOURS];
        int count = covered_neighbours(cases->prover->position, list->cells[next], covered);
        for (int i = 0; i < count; i++)
            if (!prover_has_proved(cases->prover, covered[i]))
                gather_beside(cases, covered[i], limit);
        cases->prover->work_left -= count;
    }
}

static void end_gathering(Cases *cases)
{
    for (int i = 0; i < cases->question.numbers.count; i++)
        cases->gathered[cases->numbers[i]] = false;
}

static bool contradicts(Cases *cases)
{
    return fitter_refutes(cases->fitter, &cases->question);
}

/* Keeps about the fewest of the first numbers that give the contradiction, if all of them do. */
static bool find_contradiction(Cases *cases)
{
    int *count = &cases->question.numbers.count, all = *count;
    for (*count = min_int(FIRST_TRY, all); !contradicts(cases); *count = min_int(2 * *count, all))
        if (*count == all)
            return false;
    return true;
}

static void drop_needless_numbers(Cases *cases)
{
    int *count = &cases->question.numbers.count;
    for (int i = *count - 1; i >= 0; i--) {
        int *at = &cases->numbers[i], number = *at;
        size_t tail = (--*count - i) * sizeof *at;
        memmove(at, at + 1, tail);
        if (!contradicts(cases)) {
            memmove(at + 1, at, tail);
            *at = number;
            ++*count;
        }
    }
}

static CellList needed_premises(Cases *cases)
{
    const Prover *prover = cases->prover;
    CellList all = {cases->conclusions, 0}, needed = {cases->premises, 0};
    for (int n = 0; n < cases->question.numbers.count; n++) {
        int covered[MAX_NEIGHBOURS];
        int count = covered_neighbours(prover->position, cases->numbers[n], covered);
        for (int i = 0; i < count; i++)
            if (prover_has_proved(prover, covered[i]) && !cell_list_has(all, covered[i]))
                all.cells[all.count++] = covered[i];
    }
    for (int i = all.count - 1; i >= 0; i--) {
        cases->given[all.cells[i]] = GIVEN_NOTHING;
        if (!contradicts(cases)) {
            cases->given[all.cells[i]] = truth_of(cases, all.cells[i]);
            needed.cells[needed.count++] = all.cells[i];
        }
    }
    for (int i = 0; i < all.count; i++)
        cases->given[all.cells[i]] = truth_of(cases, all.cells[i]);
    return needed;
}

void offer_cases(Cases *cases, int cell)
{
    suppose_opposite(cases, cell);
    gather_linked(cases, cell, MAX_CASE_NUMBERS);
    end_gathering(cases);
    if (find_contradiction(cases)) {
        drop_needless_numbers(cases);
        Step step = {
            STEP_CASES, cases->question.numbers, needed_premises(cases), {&cell, 1}, false};
        prover_offer(cases->prover, &step);
    }
    cases->given[cell] = GIVEN_NOTHING;
}

/* Counts what is left, gathers every number that still matters, and lists the proved cells. */
static CellList take_stock(Cases *cases)
{
    const Position *position = cases->prover->position;
    FitQuestion *question = &cases->question;
    CellList proved = {cases->premises, 0};
    question->counted = true;
    question->mines_left = position->mines;
    for (int cell = 0; cell < position_size(position); cell++) {
        if (!cell_is_covered(position->cells[cell]))
            continue;
        question->mines_left -= cases->given[cell] == GIVEN_MINE;
        question->cells_left += cases->given[cell] == GIVEN_NOTHING;
        if (prover_has_proved(cases->prover, cell))
            proved.cells[proved.count++] = cell;
        else
            gather_linked(cases, cell, FIT_MAX_NUMBERS);
    }
    cases->prover->work_left -= position_size(position);
    return proved;
}

static bool touches_gathered(const Cases *cases, int cell)
{
    int numbers[MAX_NEIGHBOURS], count = number_neighbours(cases->prover->position, cell, numbers);
    for (int i = 0; i < count; i++)
        if (cases->gathered[numbers[i]])
            return true;
    return false;
}

/* To a proof by the count, all the cells that touch none of its numbers are alike. */
static CellList cells_like(Cases *cases, int cell)
{
    CellList alike = {cases->conclusions, 0};
    for (int i = 0; i < cases->question.numbers.count; i++)
        cases->gathered[cases->numbers[i]] = true;
    if (touches_gathered(cases, cell))
        alike.cells[alike.count++] = cell;
    else
        for (int other = 0; other < position_size(cases->prover->position); other++)
            if (prover_owes(cases->prover, other) && !touches_gathered(cases, other))
                alike.cells[alike.count++] = other;
    end_gathering(cases);
    return alike;
}

void offer_count(Cases *cases, int cell)
{
    suppose_opposite(cases, cell);
    gather_linked(cases, cell, FIT_MAX_NUMBERS);
    CellList proved = take_stock(cases);
    end_gathering(cases);
    if (find_contradiction(cases)) {
        drop_needless_numbers(cases);
        Step step = {STEP_COUNT, cases->question.numbers, proved, cells_like(cases, cell), false};
        prover_offer(cases->prover, &step);
    }
    cases->given[cell] = GIVEN_NOTHING;
}
