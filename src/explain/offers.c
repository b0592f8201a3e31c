/* What a proof costs its reader, and the queue of offered steps, cheapest first. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "explain/prover.h"

/* No amount of easy reasoning is dearer than one step of a harder kind. */
static const double KIND_PRICE = 1e12, MAX_EFFORT = 1e11;
enum { FIRST_CAPACITY = 64 };

static double price_of(const Offer *offer)
{
    return offer->hardest * KIND_PRICE + offer->effort;
}

/* Equal offers go in reading order. */
static bool precedes(const Offer *a, const Offer *b)
{
    if (price_of(a) != price_of(b) || !a->step.numbers.count || !b->step.numbers.count)
        return price_of(a) < price_of(b);
    return a->step.numbers.cells[0] < b->step.numbers.cells[0];
}

static bool append(OfferList *list, Offer *offer)
{
    if (list->count == list->capacity) {
        int capacity = list->capacity ? 2 * list->capacity : FIRST_CAPACITY;
        Offer **items = realloc(list->items, capacity * sizeof(Offer *));
        if (!items)
            return false;
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = offer;
    return true;
}

void offer_list_free(OfferList *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (OfferList){0};
}

static bool heap_push(OfferList *heap, Offer *offer)
{
    if (!append(heap, offer))
        return false;
    int at = heap->count - 1;
    for (; at > 0 && precedes(offer, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = offer;
    return true;
}

static Offer *heap_pop(OfferList *heap)
{
    Offer **items = heap->items, *top = items[0], *last = items[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * child + 1) {
        if (child + 1 < heap->count && precedes(items[child + 1], items[child]))
            child++;
        if (!precedes(items[child], last))
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return top;
}

/* Holding several numbers in mind at once is harder than taking them in turn, hence the square. */
static void appraise(const Prover *prover, Offer *offer)
{
    const Step *step = &offer->step;
    offer->hardest = step->kind;
    offer->effort = fmax(1, (double)step->numbers.count * step->numbers.count);
    int previous = NO_STEP;
    for (int i = 0; i < step->premises.count; i++) {
        int index = prover->step_of[step->premises.cells[i]];
        const Offer *earlier = prover->accepted.items[index];
        if (earlier->hardest > offer->hardest)
            offer->hardest = earlier->hardest;
        if (index != previous)
            offer->effort = fmin(offer->effort + earlier->effort, MAX_EFFORT);
        previous = index;
    }
}

static bool undercuts(Prover *prover, const Offer *offer)
{
    bool cheaper = false;
    for (int i = 0; i < offer->step.conclusions.count; i++) {
        int cell = offer->step.conclusions.cells[i];
        double *best = &prover->best_price[cell];
        if (prover_owes(prover, cell) && (*best == 0 || price_of(offer) < *best)) {
            *best = price_of(offer);
            cheaper = true;
        }
    }
    return cheaper;
}

static int *move_list(CellList *list, int *storage)
{
    if (list->count)
        memcpy(storage, list->cells, list->count * sizeof *storage);
    list->cells = storage;
    return storage + list->count;
}

void prover_offer(Prover *prover, const Step *step)
{
    Offer draft = {.step = *step};
    appraise(prover, &draft);
    if (!undercuts(prover, &draft))
        return;
    int cells = step->numbers.count + step->premises.count + step->conclusions.count;
    Offer *offer = malloc(sizeof *offer + cells * sizeof(int));
    if (offer) {
        *offer = draft;
        int *storage = move_list(&offer->step.numbers, offer->cells);
        storage = move_list(&offer->step.premises, storage);
        move_list(&offer->step.conclusions, storage);
    }
    if (!offer || !heap_push(&prover->waiting, offer)) {
        free(offer);
        prover->out_of_memory = true;
    }
}

const Offer *prover_best_offer(Prover *prover)
{
    while (prover->waiting.count) {
        const Offer *offer = prover->waiting.items[0];
        for (int i = 0; i < offer->step.conclusions.count; i++)
            if (prover_owes(prover, offer->step.conclusions.cells[i]))
                return offer;
        /* The analyser cannot tell that the heap holds each offer once. */
        free(heap_pop(&prover->waiting)); /* NOLINT(clang-analyzer-unix.Malloc) */
    }
    return NULL;
}

void prover_accept_best(Prover *prover)
{
    Offer *offer = heap_pop(&prover->waiting);
    if (!append(&prover->accepted, offer)) {
        free(offer);
        prover->out_of_memory = true;
        return;
    }
    for (int i = 0; i < offer->step.conclusions.count; i++) {
        int cell = offer->step.conclusions.cells[i];
        if (prover_owes(prover, cell))
            prover->step_of[cell] = prover->accepted.count - 1;
    }
}
