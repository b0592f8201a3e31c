/* Building a recording, with the checks that every format needs. */
#include "replay/recording.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { FIRST_ROOM = 256 };

bool recording_set_size(Recording *recording, int width, int height, Error *error)
{
    if (width < 1 || height < 1 || width > MAX_REPLAY_SIDE || height > MAX_REPLAY_SIDE)
        return INVALID(error, "the board %dx%d is past the limit: each side is 1 to %d cells",
                       width, height, MAX_REPLAY_SIDE);
    free(recording->mined);
    recording->mined = calloc((size_t)width * height, sizeof *recording->mined);
    recording->width = width;
    recording->height = height;
    recording->mines = 0;
    recording->stated_ms = NO_TIME;
    return recording->mined || OUT_OF_MEMORY(error);
}

bool recording_add_mine(Recording *recording, int x, int y, Error *error)
{
    if (x < 0 || y < 0 || x >= recording->width || y >= recording->height)
        return INVALID(error, "the mine at %d,%d lies off the %dx%d board", x, y, recording->width,
                       recording->height);
    bool *mined = &recording->mined[y * recording->width + x];
    if (*mined)
        return INVALID(error, "the mine at %d,%d is listed twice", x, y);
    *mined = true;
    return ++recording->mines < recording->width * recording->height ||
           INVALID(error, "every cell of the board is a mine");
}

bool recording_add_input(Recording *recording, PlayerInput input, Error *error)
{
    if (recording->input_count == recording->input_room) {
        int room = recording->input_room ? 2 * recording->input_room : FIRST_ROOM;
        PlayerInput *inputs = reallocarray(recording->inputs, room, sizeof *inputs);
        if (!inputs)
            return OUT_OF_MEMORY(error);
        recording->inputs = inputs;
        recording->input_room = room;
    }
    recording->inputs[recording->input_count++] = input;
    return true;
}

void recording_set_name(char name[REPLAY_NAME_SIZE], const void *bytes, size_t size)
{
    char raw[REPLAY_NAME_SIZE] = "";
    if (size)
        memcpy(raw, bytes, size < sizeof raw ? size : sizeof raw - 1);
    for (size_t end = strlen(raw); end > 0 && is_one_of(raw[end - 1], " \t\r\n"); end--)
        raw[end - 1] = '\0';
    text_plain(raw + strspn(raw, " \t\r\n"), name, REPLAY_NAME_SIZE);
}

void recording_free(Recording *recording)
{
    free(recording->mined);
    free(recording->inputs);
    *recording = (Recording){0};
}
