/* A tour is two half-tours and a bridge: for each bridge, every pair of them. */
#include "tours/list.h"

#include <stdlib.h>

#include "tours/half_tours.h"

typedef struct {
    Transfer transfer;
    HalfTours first, second;
    Square tour[STRIP_ROWS * MAX_COLUMNS];
} Lister;

static void reverse(Square *squares, int count)
{
    for (Square *low = squares, *high = squares + count - 1; low < high; low++, high--) {
        Square kept = *low;
        *low = *high;
        *high = kept;
    }
}

static bool visit_pairs(Lister *lister, TourVisitor *visit, void *context)
{
    int half_length = 2 * lister->first.columns;
    half_tours_first(&lister->first);
    do {
        half_tours_walk(&lister->first, HALF_A, lister->tour);
        reverse(lister->tour, half_length);
        half_tours_first(&lister->second);
        do {
            half_tours_walk(&lister->second, HALF_B, lister->tour + half_length);
            if (!visit(lister->tour, 2 * half_length, context))
                return false;
        } while (half_tours_next(&lister->second));
    } while (half_tours_next(&lister->first));
    return true;
}

bool list_tours(int columns, TourVisitor *visit, void *context)
{
    Lister *lister = malloc(sizeof *lister);
    if (!lister)
        return false;
    transfer_build(&lister->transfer);
    bool more = true;
    for (int from = 0; more && from < columns; from++)
        for (int to = from - BRIDGE_SPAN; more && to <= from + BRIDGE_SPAN; to += 2 * BRIDGE_SPAN)
            if (to >= 0 && to < columns &&
                half_tours_init(&lister->first, &lister->transfer, columns, from) &&
                half_tours_init(&lister->second, &lister->transfer, columns, to))
                more = visit_pairs(lister, visit, context);
    free(lister);
    return true;
}
