/* The proofs that were found, and the way back from a step through all that it rests on. */
#include "explain/proof.h"

#include <stdlib.h>

#include "explain/prover.h"

struct Proofs {
    OfferList steps;
    int *step_of;
    int easiest_safe;
    Proofs *without_flags;            /* found on demand */
    int *trail_steps, *trail_numbers; /* no more steps or numbers than cells */
    bool *marked;                     /* scratch, false between calls */
};

static int find_easiest_safe(const Proofs *proofs, const Analysis *analysis, int size)
{
    int easiest = NO_CELL;
    for (int cell = 0; cell < size; cell++)
        if (analysis->verdicts[cell] == VERDICT_SAFE &&
            (easiest == NO_CELL || proofs->step_of[cell] < proofs->step_of[easiest]))
            easiest = cell;
    return easiest;
}

static Proofs *find(const Position *position, const Analysis *analysis, bool from_flags,
                    Error *error)
{
    int size = position_size(position);
    Proofs *proofs = calloc(1, sizeof *proofs);
    if (proofs) {
        proofs->step_of = calloc(size, sizeof(int));
        proofs->trail_steps = calloc(size, sizeof(int));
        proofs->trail_numbers = calloc(size, sizeof(int));
        proofs->marked = calloc(size, sizeof(bool));
    }
    if (!proofs || !proofs->step_of || !proofs->trail_steps || !proofs->trail_numbers ||
        !proofs->marked ||
        !prover_run(position, analysis->verdicts, from_flags, &proofs->steps, proofs->step_of)) {
        proofs_free(proofs);
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    proofs->easiest_safe = find_easiest_safe(proofs, analysis, size);
    return proofs;
}

Proofs *proofs_find(const Position *position, const Analysis *analysis, Error *error)
{
    return find(position, analysis, true, error);
}

Proofs *proofs_without_flags(Proofs *proofs, const Position *position, const Analysis *analysis)
{
    if (proofs->steps.count == 0 || proofs_step(proofs, 0)->kind != STEP_FLAGS)
        return proofs;
    if (!proofs->without_flags)
        proofs->without_flags = find(position, analysis, false, NULL);
    return proofs->without_flags ? proofs->without_flags : proofs;
}

void proofs_free(Proofs *proofs)
{
    if (!proofs)
        return;
    proofs_free(proofs->without_flags);
    offer_list_free(&proofs->steps);
    free(proofs->step_of);
    free(proofs->trail_steps);
    free(proofs->trail_numbers);
    free(proofs->marked);
    free(proofs);
}

int proofs_step_count(const Proofs *proofs)
{
    return proofs->steps.count;
}

const Step *proofs_step(const Proofs *proofs, int index)
{
    return &proofs->steps.items[index]->step;
}

int proofs_step_of(const Proofs *proofs, int cell)
{
    return proofs->step_of[cell];
}

bool proofs_use_count(const Proofs *proofs, int step)
{
    return proofs->steps.items[step]->hardest >= STEP_COUNT;
}

int proofs_easiest_safe(const Proofs *proofs)
{
    return proofs->easiest_safe;
}

static void add_once(Proofs *proofs, CellList *set, int item)
{
    if (!proofs->marked[item]) {
        proofs->marked[item] = true;
        set->cells[set->count++] = item;
    }
}

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void finish_set(Proofs *proofs, CellList set)
{
    for (int i = 0; i < set.count; i++)
        proofs->marked[set.cells[i]] = false;
    qsort(set.cells, set.count, sizeof(int), ascending);
}

bool proofs_trace(Proofs *proofs, int step, int max_steps, Trail *trail)
{
    CellList steps = {proofs->trail_steps, 0}, numbers = {proofs->trail_numbers, 0};
    add_once(proofs, &steps, step);
    for (int s = 0; s < steps.count; s++) {
        CellList premises = proofs_step(proofs, steps.cells[s])->premises;
        for (int i = 0; i < premises.count && steps.count <= max_steps; i++)
            add_once(proofs, &steps, proofs->step_of[premises.cells[i]]);
    }
    finish_set(proofs, steps);
    if (steps.count > max_steps)
        return false;
    for (int s = 0; s < steps.count; s++) {
        CellList cited = proofs_step(proofs, steps.cells[s])->numbers;
        for (int i = 0; i < cited.count; i++)
            add_once(proofs, &numbers, cited.cells[i]);
    }
    finish_set(proofs, numbers);
    *trail = (Trail){steps.cells, steps.count, numbers};
    return true;
}

const char *step_kind_name(StepKind kind)
{
    static const char *const names[] = {"flags", "number", "equations",
                                        "cases", "count",  "exhaustive"};
    return names[kind];
}
