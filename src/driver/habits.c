/* Slows the clicks only as far as the game needs. */
#include "driver/habits.h"

#include <math.h>

#define SHORTEST_PRESS 0.05
#define LONGEST_PRESS 0.2

enum {
    ANSWERS_TO_BE_SURE = 3, /* an instant click can fall across a frame by luck */
    SILENCES_OF_THE_DEAF = 4,
};

/* After the longest it starts again, since a terminal takes a long press for no click. */
static double next_press(double seconds)
{
    return seconds >= LONGEST_PRESS ? 0 : fmax(2 * seconds, SHORTEST_PRESS);
}

void habits_note_opening(Habits *habits, int sent, int missed)
{
    if (sent == 0)
        return;
    if (missed == sent) {
        habits->silences++;
        if (habits->instant_answers < ANSWERS_TO_BE_SURE)
            habits->press_seconds = next_press(habits->press_seconds);
        return;
    }
    habits->silences = 0;
    habits->has_answered = true;
    habits->instant_answers += habits->press_seconds == 0;
    if (habits->press_seconds > 0 && missed > 0)
        habits->press_seconds = fmax(habits->press_seconds, 2 * SHORTEST_PRESS);
    else if (2 * missed >= sent)
        habits->one_at_a_time = true;
}

bool habits_show_deafness(const Habits *habits)
{
    return !habits->has_answered && habits->silences >= SILENCES_OF_THE_DEAF;
}
