/* What can be done with any screen, real or fake. */
#include "x11/screen.h"

#define RETRY_SECONDS 0.02

ScreenStatus screen_blocked(Error *error, const char *reason)
{
    error_set(error, ERROR_FAILED, "%s", reason);
    return SCREEN_BLOCKED;
}

bool screen_has_ended(void *screen)
{
    return ((GameScreen *)screen)->rest(screen, 0, NULL) == SCREEN_ENDED;
}

ScreenStatus screen_act(GameScreen *screen, const Action *action, const Image *frame, Error *error)
{
    if (action->kind == ACTION_KEY)
        return screen->key(screen, action->key, error);
    if (action->kind == ACTION_CLICK)
        return screen->click(screen, offset_pixel(action->x, frame->width),
                             offset_pixel(action->y, frame->height), BUTTON_LEFT, error);
    return SCREEN_DONE;
}

const Image *screen_await_frame(GameScreen *screen, double patience, Error *error)
{
    double deadline = screen->seconds(screen) + patience;
    const Image *frame;
    ScreenStatus status;
    while ((status = screen->grab(screen, &frame, error)) == SCREEN_BLOCKED)
        if (screen->seconds(screen) >= deadline ||
            screen->rest(screen, RETRY_SECONDS, error) == SCREEN_ENDED)
            return NULL;
    return status == SCREEN_DONE ? frame : NULL;
}

/* Changes with the pixels, and not with mere reports of drawing, which a server may lack. */
static uint64_t fingerprint(const Image *frame)
{
    uint64_t sum = (uint64_t)frame->width;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            sum = sum * 31 + (frame->pixels[(size_t)y * frame->stride + x] & 0xffffff);
    return sum;
}

bool screen_await_quiet(GameScreen *screen, double quiet, double patience, Error *error)
{
    double start = screen->seconds(screen), drawn_at = start;
    uint64_t last = 0;
    for (bool changed = true;;) {
        const Image *frame;
        ScreenStatus status = changed ? screen->grab(screen, &frame, error) : SCREEN_BLOCKED;
        if (status == SCREEN_ENDED)
            return false;
        uint64_t print = status == SCREEN_DONE ? fingerprint(frame) : last;
        double now = screen->seconds(screen);
        if (print != last)
            drawn_at = now;
        last = print;
        double left = drawn_at + quiet - now;
        if (left <= 0 || now - start >= patience)
            return true;
        if (screen->wait(screen, left, &changed, error) == SCREEN_ENDED)
            return false;
    }
}
