/* Spells them. */
#include "solver/clicks_text.h"

#include <stdio.h>

char *clicks_text(const MoveClicks *clicks, int width, char text[CLICKS_TEXT_SIZE])
{
    int flags = clicks->count - 1, length = 0;
    const char *last = !clicks_end_in_chord(clicks) ? "Open "
                       : flags > 0                  ? ", then chord "
                                                    : "Chord ";
    for (int i = 0; i <= flags; i++) {
        const char *lead = i == flags ? last : i == 0 ? "Flag " : i == flags - 1 ? " and " : ", ";
        int cell = clicks->list[i].cell;
        length += snprintf(text + length, CLICKS_TEXT_SIZE - length, "%s%d,%d", lead, cell % width,
                           cell / width);
    }
    return text;
}
