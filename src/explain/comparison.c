/* The patterns, as one player would explain them to another. */
#include "explain/comparison.h"

#include "explain/patterns.h"

/* "1 at 3,4"; over the board, "left 1". */
static void say_one_of_two(const Telling *telling, int number, int other)
{
    int width = telling->position->width;
    if (telling->naming == NAMING_OUTLINES && number / width != other / width)
        say(telling->reason, number < other ? "upper " : "lower ");
    else if (telling->naming == NAMING_OUTLINES)
        say(telling->reason, number < other ? "left " : "right ");
    say(telling->reason, "%d", telling->position->cells[number]);
    say_place(telling, number);
}

static void say_need(const Telling *telling, int number, int need)
{
    say(telling->reason, " needs ");
    say_count(telling->reason, need);
    say(telling->reason, "%s mine%s", need < telling->position->cells[number] ? " more" : "",
        need == 1 ? "" : "s");
}

void tell_pair(const Telling *telling)
{
    Reason *reason = telling->reason;
    NumberPair pair = pair_of_step(telling);
    say(reason, "The ");
    say_one_of_two(telling, pair.heavy, pair.light);
    say_need(telling, pair.heavy, pair.heavy_need);
    if (pair.heavy_own == 0) {
        say(reason, ", which must touch the ");
        say_one_of_two(telling, pair.light, pair.heavy);
        say(reason, " too. That completes it, so its other %s safe.",
            pair.light_own == 1 ? "covered neighbour is" : "covered neighbours are");
        return;
    }
    say(reason, ", but can share only ");
    say_count(reason, pair.light_need);
    say(reason, " with the ");
    say_one_of_two(telling, pair.light, pair.heavy);
    say(reason, ". So the %s",
        pair.heavy_own == 1 ? "cell that it does not share is a mine"
                            : "cells that it does not share are mines");
    if (pair.light_own)
        say(reason, ", and the other number's %s safe",
            pair.light_own == 1 ? "unshared cell is" : "unshared cells are");
    say(reason, ".");
}

void tell_wall(const Telling *telling)
{
    Reason *reason = telling->reason;
    CellList numbers = telling->step->numbers;
    bool long_one = numbers.count > 3;
    say(reason, telling->naming == NAMING_OUTLINES ? "The outlined numbers" : "The numbers");
    if (telling->naming == NAMING_COORDINATES) {
        int width = telling->position->width, last = numbers.cells[numbers.count - 1];
        say(reason, " from %d,%d to %d,%d", numbers.cells[0] % width, numbers.cells[0] / width,
            last % width, last / width);
    }
    say(reason, " %sneed 1, 2%s and 1 mines. Only mines in front of the two %s numbers fit, so ",
        telling->step->premises.count ? "still " : "", long_one ? ", 2" : "",
        long_one ? "middle" : "end");
    say(reason, "the other cells beside them are safe.");
}
