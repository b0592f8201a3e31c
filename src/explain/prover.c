/* The order of the search: a harder finder is asked only when no simpler offer is waiting. */
#include "explain/prover.h"

#include <stdlib.h>

#include "base/util.h"
#include "explain/cases.h"
#include "explain/equations.h"
#include "explain/neighbours.h"

enum {
    WORK_BUDGET = 10 * 1000 * 1000,
    EQUATION_REACH = 6, /* how far away a proved cell may still complete an equation */
    MAX_COUNT_TRIES = 12,
};

/* Cells for which equations are to be sought, or sought again. */
typedef struct {
    int *cells;
    int count;
    bool *holds;
} Agenda;

static void put_on_agenda(const Prover *prover, Agenda *agenda, int cell)
{
    if (!agenda->holds[cell] && prover_owes(prover, cell)) {
        agenda->holds[cell] = true;
        agenda->cells[agenda->count++] = cell;
    }
}

static void seek_equations(Prover *prover, Agenda *agenda)
{
    for (int i = 0; i < agenda->count; i++) {
        agenda->holds[agenda->cells[i]] = false;
        if (prover_owes(prover, agenda->cells[i]))
            offer_equations(prover, agenda->cells[i]);
    }
    agenda->count = 0;
}

static void reconsider_around(const Prover *prover, Agenda *agenda, int cell)
{
    int width = prover->position->width, x = cell % width, y = cell / width;
    int right = min_int(x + EQUATION_REACH, width - 1);
    int bottom = min_int(y + EQUATION_REACH, prover->position->height - 1);
    for (int row = max_int(y - EQUATION_REACH, 0); row <= bottom; row++)
        for (int column = max_int(x - EQUATION_REACH, 0); column <= right; column++)
            put_on_agenda(prover, agenda, row * width + column);
}

static void accept(Prover *prover, Agenda *agenda, const Offer *best)
{
    prover_accept_best(prover);
    if (prover->out_of_memory)
        return;
    for (int i = 0; i < best->step.conclusions.count; i++) {
        int cell = best->step.conclusions.cells[i], numbers[MAX_NEIGHBOURS];
        if (prover->step_of[cell] != prover->accepted.count - 1)
            continue;
        for (int n = number_neighbours(prover->position, cell, numbers) - 1; n >= 0; n--)
            offer_number(prover, numbers[n]);
        /* Until the first harder step, every cell that is owed is on the agenda anyway. */
        if (best->hardest > STEP_NUMBER && prover->work_left > 0)
            reconsider_around(prover, agenda, cell);
    }
}

static void accept_offers(Prover *prover, Agenda *agenda)
{
    while (!prover->out_of_memory) {
        const Offer *best = prover_best_offer(prover);
        if (agenda->count && (!best || best->hardest > STEP_NUMBER))
            seek_equations(prover, agenda);
        else if (best)
            accept(prover, agenda, best);
        else
            return;
    }
}

static int next_owed(const Prover *prover, int cell)
{
    for (; cell < position_size(prover->position); cell++)
        if (prover_owes(prover, cell))
            return cell;
    return NO_CELL;
}

/* A proof by the count is dear to find, so only a few cells compete: one beyond the frontier,
 * which stands for them all, and the first ones on it. */
static bool seek_count(Prover *prover, Cases *cases)
{
    int tries = 0;
    bool tried_beyond = false;
    for (int cell = next_owed(prover, 0); cell != NO_CELL && prover->work_left > 0;
         cell = next_owed(prover, cell + 1)) {
        bool beyond = !cell_on_frontier(prover->position, cell);
        if (beyond ? !tried_beyond : tries++ < MAX_COUNT_TRIES)
            offer_count(cases, cell);
        tried_beyond |= beyond;
    }
    return prover_best_offer(prover) != NULL;
}

static void prove_hard_cells(Prover *prover, Agenda *agenda)
{
    Cases *cases = cases_new(prover);
    if (!cases) {
        prover->out_of_memory = true;
        return;
    }
    for (int cell = next_owed(prover, 0); cell != NO_CELL && prover->work_left > 0;
         cell = next_owed(prover, cell + 1))
        offer_cases(cases, cell);
    do
        accept_offers(prover, agenda);
    while (prover->position->mines != MINES_UNKNOWN && !prover->out_of_memory &&
           seek_count(prover, cases));
    cases_free(cases);
}

/* Open and covered cells are never more than the board, so one array holds both lists. */
static void cite_everything(Prover *prover, int *storage)
{
    const Position *position = prover->position;
    Step step = {.kind = STEP_EXHAUSTIVE, .numbers = {storage, 0}};
    int covered[MAX_NEIGHBOURS];
    for (int cell = 0; cell < position_size(position); cell++)
        if (cell_is_number(position->cells[cell]) && covered_neighbours(position, cell, covered))
            storage[step.numbers.count++] = cell;
    step.conclusions.cells = storage + step.numbers.count;
    for (int cell = next_owed(prover, 0); cell != NO_CELL; cell = next_owed(prover, cell + 1))
        step.conclusions.cells[step.conclusions.count++] = cell;
    prover_offer(prover, &step);
    if (prover_best_offer(prover))
        prover_accept_best(prover);
}

static void take_flags_as_known(Prover *prover, int *storage)
{
    Step step = {.kind = STEP_FLAGS, .conclusions = {storage, 0}};
    for (int cell = 0; cell < position_size(prover->position); cell++)
        if (prover->position->cells[cell] == CELL_FLAGGED &&
            prover->verdicts[cell] == VERDICT_MINED)
            storage[step.conclusions.count++] = cell;
    prover_offer(prover, &step);
    if (prover_best_offer(prover))
        prover_accept_best(prover);
}

static void prove_all(Prover *prover, Agenda *agenda, bool from_flags)
{
    int size = position_size(prover->position);
    for (int cell = 0; cell < size; cell++)
        prover->step_of[cell] = NO_STEP;
    if (from_flags)
        take_flags_as_known(prover, agenda->cells);
    for (int cell = 0; cell < size; cell++) {
        put_on_agenda(prover, agenda, cell);
        if (cell_is_number(prover->position->cells[cell]))
            offer_number(prover, cell);
    }
    accept_offers(prover, agenda);
    if (next_owed(prover, 0) != NO_CELL)
        prove_hard_cells(prover, agenda);
    if (next_owed(prover, 0) != NO_CELL)
        cite_everything(prover, agenda->cells);
}

bool prover_run(const Position *position, const uint8_t *verdicts, bool from_flags,
                OfferList *steps, int *step_of)
{
    int size = position_size(position);
    Prover prover = {.position = position,
                     .verdicts = verdicts,
                     .step_of = step_of,
                     .best_price = calloc(size, sizeof(double)),
                     .terms = terms_new(position, verdicts),
                     .work_left = WORK_BUDGET};
    Agenda agenda = {.cells = calloc(size, sizeof(int)), .holds = calloc(size, sizeof(bool))};
    bool allocated = prover.best_price && prover.terms && agenda.cells && agenda.holds;
    if (allocated)
        prove_all(&prover, &agenda, from_flags);
    *steps = prover.accepted;
    offer_heap_free(&prover.waiting);
    free(prover.best_price);
    free(prover.terms);
    free(agenda.cells);
    free(agenda.holds);
    return allocated && !prover.out_of_memory;
}
