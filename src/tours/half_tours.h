/* Steps through the half-tours that end on one inner square, and never meets a dead end. */
#ifndef TOURS_HALF_TOURS_H
#define TOURS_HALF_TOURS_H

#include "tours/strip.h"
#include "tours/transfer.h"

typedef struct {
    const Transfer *transfer;
    int columns, bridge;
    bool can_finish[MAX_COLUMNS + 1][MAX_STATES];
    uint8_t state[MAX_COLUMNS + 1]; /* before each column */
    uint8_t choice[MAX_COLUMNS];
} HalfTours;

/* Returns whether any half-tour ends in the column `bridge`. The table must outlive `half`. */
bool half_tours_init(HalfTours *half, const Transfer *transfer, int columns, int bridge);
/* After an init that returned true. */
void half_tours_first(HalfTours *half);
bool half_tours_next(HalfTours *half);

/* Writes the current one's 2N squares, beginning at the bridge. */
void half_tours_walk(const HalfTours *half, Half side, Square *squares);

#endif
