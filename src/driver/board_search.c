/* Reads one frame of each window. */
#include "driver/board_search.h"

#include "driver/driver.h"
#include "screen/game_window.h"

typedef enum { SHOWS_NOTHING, SHOWS_GRID, SHOWS_NUMBERS } Shown;

static Shown shown_by(const Reading *reading)
{
    if (!reading || reading->sight > SIGHT_CLIPPED || reading->sight == SIGHT_UNREADABLE)
        return SHOWS_NOTHING;
    const Position *position = &reading->position;
    return position_count_covered(position) < position_size(position) ? SHOWS_NUMBERS : SHOWS_GRID;
}

/* A window that closes meanwhile shows nothing. */
static Shown look_at(Connection *connection, Reader *reader, WindowId id)
{
    GameWindow *window = game_window_open(connection, id, NULL);
    Driver driver = {.screen = window ? game_window_screen(window) : NULL};
    Shown shown = window && driver_grab(&driver, NULL) == SCREEN_DONE
                      ? shown_by(reader_read(reader, driver.frame, NULL))
                      : SHOWS_NOTHING;
    game_window_close(window);
    return shown;
}

bool board_search(Connection *connection, Reader *reader, WindowList *found, Error *error)
{
    if (!windows_list(connection, found, error))
        return false;
    Shown best = SHOWS_GRID;
    int kept = 0;
    for (int i = 0; i < found->count && connection_check(connection, NULL); i++) {
        Shown shown = found->windows[i].on_show ? look_at(connection, reader, found->windows[i].id)
                                                : SHOWS_NOTHING;
        if (shown > best) {
            best = shown;
            kept = 0;
        }
        if (shown == best)
            found->windows[kept++] = found->windows[i];
    }
    found->count = kept;
    if (connection_check(connection, error))
        return true;
    windows_free(found);
    return false;
}
