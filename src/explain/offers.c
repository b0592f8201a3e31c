/* What a proof costs its reader, and the queue of offered steps, cheapest first. */
#include "explain/offers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* No amount of easy reasoning is dearer than one step of a harder kind. */
static const double KIND_PRICE = 1e12, MAX_EFFORT = 1e11;
enum { FIRST_CAPACITY = 64 };

static double price_of(const Offer *offer)
{
    return offer->hardest * KIND_PRICE + offer->effort;
}

/* Equal offers go in reading order. */
static inline bool precedes(const Bid *a, const Bid *b)
{
    if (a->price != b->price || a->first_number == NO_CELL || b->first_number == NO_CELL)
        return a->price < b->price;
    return a->first_number < b->first_number;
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

void offer_heap_free(OfferHeap *heap)
{
    for (int i = 0; i < heap->count; i++)
        free(heap->bids[i].offer);
    free(heap->bids);
    *heap = (OfferHeap){0};
}

static bool heap_push(OfferHeap *heap, Offer *offer)
{
    if (heap->count == heap->capacity) {
        int capacity = heap->capacity ? 2 * heap->capacity : FIRST_CAPACITY;
        Bid *bids = reallocarray(heap->bids, capacity, sizeof *bids);
        if (!bids)
            return false;
        *heap = (OfferHeap){bids, heap->count, capacity};
    }
    CellList numbers = offer->step.numbers;
    Bid bid = {price_of(offer), numbers.count ? numbers.cells[0] : NO_CELL, offer};
    int at = heap->count++;
    for (; at > 0 && precedes(&bid, &heap->bids[(at - 1) / 2]); at = (at - 1) / 2)
        heap->bids[at] = heap->bids[(at - 1) / 2];
    heap->bids[at] = bid;
    return true;
}

static Offer *heap_pop(OfferHeap *heap)
{
    Bid *bids = heap->bids, top = bids[0], last = bids[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && precedes(&bids[child + 1], &bids[child]);
        if (!precedes(&bids[child], &last))
            break;
        bids[at] = bids[child];
    }
    bids[at] = last;
    /* The analyser cannot tell that the heap holds each offer once. */
    return top.offer; /* NOLINT(clang-analyzer-unix.Malloc) */
}

/* Holding several numbers in mind at once is harder than taking them in turn, hence the square. */
static double own_effort(const Step *step)
{
    const double flags = 0.01, wall = 3; /* a wall is known by sight */
    if (step->kind == STEP_FLAGS || step->along_wall)
        return step->along_wall ? wall : flags;
    return step->numbers.count ? (double)step->numbers.count * step->numbers.count : 1;
}

static void appraise(const Prover *prover, Offer *offer)
{
    const Step *step = &offer->step;
    offer->hardest = step->kind;
    offer->effort = own_effort(step);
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

/* Needs none of the premises, which lie scattered in memory. */
static bool could_undercut(const Prover *prover, const Step *step)
{
    double least = step->kind * KIND_PRICE + own_effort(step);
    for (int i = 0; i < step->conclusions.count; i++) {
        int cell = step->conclusions.cells[i];
        if (prover_owes(prover, cell) &&
            (prover->best_price[cell] == 0 || least < prover->best_price[cell]))
            return true;
    }
    return false;
}

void prover_offer(Prover *prover, const Step *step)
{
    if (!could_undercut(prover, step))
        return;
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
        const Offer *offer = prover->waiting.bids[0].offer;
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
        if (!prover_owes(prover, cell))
            continue;
        prover->step_of[cell] = prover->accepted.count - 1;
        prover->terms[cell].bars_plus = prover->terms[cell].bars_minus = false;
    }
}
