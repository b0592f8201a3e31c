/* An odometer over the columns' choices, which skips those from which there is no finish. */
#include "tours/half_tours.h"

#include <string.h>

/* The first choice from `choice` on that can be completed, or CHOICE_COUNT. */
static int good_choice(const HalfTours *half, int column, int state, int choice)
{
    for (; choice < CHOICE_COUNT; choice++)
        if (((choice & INNER_IS_BRIDGE) != 0) == (column == half->bridge) &&
            half->can_finish[column + 1][half->transfer->next[state][choice]])
            break;
    return choice;
}

bool half_tours_init(HalfTours *half, const Transfer *transfer, int columns, int bridge)
{
    half->transfer = transfer;
    half->columns = columns;
    half->bridge = bridge;
    half->state[0] = STATE_EMPTY;
    memset(half->can_finish[columns], false, sizeof half->can_finish[columns]);
    half->can_finish[columns][STATE_FINISHED] = true;
    for (int column = columns - 1; column >= 0; column--)
        for (int state = 0; state < transfer->states; state++)
            half->can_finish[column][state] = good_choice(half, column, state, 0) < CHOICE_COUNT;
    return half->can_finish[0][STATE_EMPTY];
}

static bool choose(HalfTours *half, int column, int from)
{
    int choice = good_choice(half, column, half->state[column], from);
    if (choice == CHOICE_COUNT)
        return false;
    half->choice[column] = choice;
    half->state[column + 1] = half->transfer->next[half->state[column]][choice];
    return true;
}

static void complete(HalfTours *half, int column)
{
    for (; column < half->columns; column++)
        choose(half, column, 0);
}

void half_tours_first(HalfTours *half)
{
    complete(half, 0);
}

bool half_tours_next(HalfTours *half)
{
    for (int column = half->columns - 1; column >= 0; column--) {
        if (choose(half, column, half->choice[column] + 1)) {
            complete(half, column + 1);
            return true;
        }
    }
    return false;
}

/* The column to which the square is joined, other than the one that the knight came from. */
static int onward_column(const HalfTours *half, bool outer, int column, int came_from)
{
    static const int back[2][2] = {{INNER_BACK_ONE, INNER_BACK_TWO},
                                   {OUTER_BACK_ONE, OUTER_BACK_TWO}};
    for (int step = 1; step <= 2; step++) {
        int left = column - step, right = column + step;
        if (left != came_from && (half->choice[column] & back[outer][step - 1]))
            return left;
        if (right != came_from && right < half->columns &&
            (half->choice[right] & back[!outer][step - 1]))
            return right;
    }
    return column;
}

void half_tours_walk(const HalfTours *half, Half side, Square *squares)
{
    int column = half->bridge, came_from = column;
    for (int i = 0; i < 2 * half->columns; i++) {
        bool outer = i % 2 == 1;
        squares[i] = strip_square(side, outer, column);
        int onward = onward_column(half, outer, column, came_from);
        came_from = column;
        column = onward;
    }
}
