/* A left click acts when it rises, a right one when it falls, and a chord when either rises. */
#include "replay/mouse.h"

#include <stdlib.h>

#include "base/util.h"

enum { LONGEST_GAME_MS = 1000 * 1000 * 1000 };

static int cell_at(const Mouse *mouse, int64_t x, int64_t y)
{
    const Recording *recording = mouse->recording;
    int64_t column = x / mouse->cell_pixels, row = y / mouse->cell_pixels;
    return x < 0 || y < 0 || column >= recording->width || row >= recording->height
               ? NO_CELL
               : (int)(row * recording->width + column);
}

static bool add(Mouse *mouse, InputKind kind, PlayerInput place, Error *error)
{
    place.kind = kind;
    if (kind == INPUT_CHORD && mouse->lone_right)
        mouse->recording->inputs[mouse->lone_right - 1].begins_chord = true;
    mouse->lone_right = kind == INPUT_MARK ? mouse->recording->input_count + 1 : 0;
    return recording_add_input(mouse->recording, place, error);
}

static bool end_chord(Mouse *mouse, PlayerInput place, Error *error)
{
    mouse->chording = false;
    mouse->left_spent = mouse->left;
    return add(mouse, INPUT_CHORD, place, error);
}

static bool release_left(Mouse *mouse, PlayerInput place, Error *error)
{
    bool opens = (mouse->left || !mouse->left_seen) && !mouse->left_spent;
    mouse->left = mouse->left_spent = false;
    mouse->left_seen = true;
    if (mouse->chording)
        return end_chord(mouse, place, error);
    return !opens || add(mouse, INPUT_OPEN, place, error);
}

bool mouse_feed(Mouse *mouse, MouseEvent event, int64_t ms, int64_t x, int64_t y, Error *error)
{
    if (llabs(ms) > LONGEST_GAME_MS)
        return INVALID(error, "its time is past the limit of %d seconds", LONGEST_GAME_MS / 1000);
    PlayerInput place = {.cell = cell_at(mouse, x, y), .ms = (int)ms};
    switch (event) {
    case MOUSE_MOVE:
        break;
    case MOUSE_LEFT_DOWN:
    case MOUSE_SHIFT_LEFT_DOWN:
        mouse->left = mouse->left_seen = true;
        mouse->left_spent = false;
        mouse->chording = mouse->right || event == MOUSE_SHIFT_LEFT_DOWN;
        break;
    case MOUSE_LEFT_UP:
        return release_left(mouse, place, error);
    case MOUSE_RIGHT_DOWN:
        mouse->right = true;
        mouse->chording = mouse->left;
        return mouse->chording || add(mouse, INPUT_MARK, place, error);
    case MOUSE_RIGHT_UP:
        mouse->right = false;
        if (mouse->chording)
            return end_chord(mouse, place, error);
        mouse->lone_right = 0;
        break;
    case MOUSE_MIDDLE_DOWN:
        mouse->middle = true;
        break;
    case MOUSE_MIDDLE_UP:
        mouse->middle = false;
        return end_chord(mouse, place, error);
    }
    return true;
}

bool mouse_feed_state(Mouse *mouse, bool left, bool right, bool middle, int64_t ms, int x, int y,
                      Error *error)
{
    const bool happened[] = {
        [MOUSE_LEFT_DOWN] = left && !mouse->left,
        [MOUSE_LEFT_UP] = !left && mouse->left,
        [MOUSE_RIGHT_DOWN] = right && !mouse->right,
        [MOUSE_RIGHT_UP] = !right && mouse->right,
        [MOUSE_MIDDLE_DOWN] = middle && !mouse->middle,
        [MOUSE_MIDDLE_UP] = !middle && mouse->middle,
    };
    static const MouseEvent order[] = {MOUSE_LEFT_DOWN, MOUSE_RIGHT_DOWN, MOUSE_MIDDLE_DOWN,
                                       MOUSE_LEFT_UP,   MOUSE_RIGHT_UP,   MOUSE_MIDDLE_UP};
    for (int i = 0; i < COUNT_OF(order); i++)
        if (happened[order[i]] && !mouse_feed(mouse, order[i], ms, x, y, error))
            return false;
    return true;
}
