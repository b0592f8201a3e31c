/* Finds the states, and the steps between them. The half-tour's two ends are tied to two extra
 * squares, joined to each other, so that the aim is simply one loop through everything. */
#include "tours/transfer.h"

#include <assert.h>
#include <stdbool.h>
#include <string.h>

typedef enum {
    START,
    BRIDGE,
    OUTER_TWO_BACK,
    INNER_TWO_BACK,
    OUTER_ONE_BACK,
    INNER_ONE_BACK,
    OUTER_NEW,
    INNER_NEW,
    SLOT_COUNT,
    FULL = SLOT_COUNT, /* both its moves are drawn */
} Slot;

enum { SLOTS_PER_COLUMN = 2 };

/* For each square, the other end of the path that ends on it: itself while it has no move. */
typedef struct {
    uint8_t mate[SLOT_COUNT];
} Ends;

static bool is_finished(const Ends *ends)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (ends->mate[slot] != FULL)
            return false;
    return true;
}

static bool join(Ends *ends, Slot one, Slot other)
{
    Slot far_one = ends->mate[one], far_other = ends->mate[other];
    if (far_one == FULL || far_other == FULL)
        return false;
    ends->mate[one] = ends->mate[other] = FULL;
    if (far_one == other)
        return is_finished(ends);
    ends->mate[far_one] = far_other;
    ends->mate[far_other] = far_one;
    return true;
}

/* Forgets the oldest column, which no later move can reach, and makes room for a new one. */
static bool shift(Ends *ends)
{
    if (ends->mate[OUTER_TWO_BACK] != FULL || ends->mate[INNER_TWO_BACK] != FULL)
        return false;
    memmove(&ends->mate[OUTER_TWO_BACK], &ends->mate[OUTER_ONE_BACK], SLOT_COUNT - OUTER_ONE_BACK);
    for (int slot = 0; slot < OUTER_NEW; slot++)
        if (ends->mate[slot] > BRIDGE && ends->mate[slot] != FULL)
            ends->mate[slot] -= SLOTS_PER_COLUMN;
    ends->mate[OUTER_NEW] = OUTER_NEW;
    ends->mate[INNER_NEW] = INNER_NEW;
    return true;
}

static bool draw(Ends *ends, int choice)
{
    static const struct {
        int bit;
        Slot one, other;
    } moves[] = {
        {OUTER_BACK_ONE, OUTER_NEW, INNER_ONE_BACK}, {OUTER_BACK_TWO, OUTER_NEW, INNER_TWO_BACK},
        {OUTER_IS_START, OUTER_NEW, START},          {INNER_BACK_ONE, INNER_NEW, OUTER_ONE_BACK},
        {INNER_BACK_TWO, INNER_NEW, OUTER_TWO_BACK}, {INNER_IS_BRIDGE, INNER_NEW, BRIDGE},
    };
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
        if ((choice & moves[i].bit) && !join(ends, moves[i].one, moves[i].other))
            return false;
    return true;
}

static int state_after(Transfer *transfer, Ends *known, int state, int choice)
{
    Ends ends = known[state];
    if (!draw(&ends, choice))
        return STATE_DEAD;
    if (is_finished(&ends))
        return STATE_FINISHED;
    if (!shift(&ends))
        return STATE_DEAD;
    for (int other = STATE_EMPTY; other < transfer->states; other++)
        if (memcmp(&known[other], &ends, sizeof ends) == 0)
            return other;
    assert(transfer->states < MAX_STATES);
    known[transfer->states] = ends;
    return transfer->states++;
}

void transfer_build(Transfer *transfer)
{
    Ends known[MAX_STATES] = {
        [STATE_EMPTY] = {{BRIDGE, START, FULL, FULL, FULL, FULL, OUTER_NEW, INNER_NEW}}};
    *transfer = (Transfer){.states = STATE_FINISHED + 1};
    for (int state = STATE_EMPTY; state < transfer->states; state++)
        for (int choice = 0; state != STATE_FINISHED && choice < CHOICE_COUNT; choice++)
            transfer->next[state][choice] = state_after(transfer, known, state, choice);
}
