/* The transfer table: how a partly drawn half-tour can grow by one column.
 * A knight reaches back two columns at most, so all that matters of a drawing is how the loose
 * ends in its last two columns are paired. That is a state, and there are few of them. */
#ifndef TOURS_TRANSFER_H
#define TOURS_TRANSFER_H

#include <stdint.h>

/* A choice says, in bits, what the new column's two squares are joined to. */
enum {
    OUTER_BACK_ONE = 1,
    OUTER_BACK_TWO = 2,
    OUTER_IS_START = 4,
    INNER_BACK_ONE = 8,
    INNER_BACK_TWO = 16,
    INNER_IS_BRIDGE = 32,
    CHOICE_COUNT = 64,
};

enum { STATE_DEAD, STATE_EMPTY, STATE_FINISHED, MAX_STATES = 256 };

typedef struct {
    int states;
    uint8_t next[MAX_STATES][CHOICE_COUNT];
} Transfer;

void transfer_build(Transfer *transfer);

#endif
