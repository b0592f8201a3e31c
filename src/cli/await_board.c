/* A window that was just started or uncovered is blank at first. */
#include "cli/await_board.h"

#include "driver/driver.h"

/* In seconds. A window that has drawn nothing for the last of these has finished drawing. */
static const double open_game_patience = 1.5, launched_game_patience = 20, quiet_seconds = 0.05;

const Reading *await_board(GameScreen *screen, Reader *reader, bool launched, const Image **frame,
                           Error *error)
{
    Driver driver = {screen, .patience = launched ? launched_game_patience : open_game_patience};
    Settling settling = {.quiet = quiet_seconds, .longest = open_game_patience};
    double deadline = driver_now(&driver) + driver.patience;
    for (bool changed = true; changed;) {
        const Reading *reading = driver_settle(&driver, &settling, error) == SCREEN_DONE
                                     ? reader_read(reader, driver.frame, error)
                                     : NULL;
        if (!reading)
            return NULL;
        bool may_pass = reading->sight == SIGHT_UNREADABLE || reading->sight == SIGHT_NO_BOARD;
        double left = deadline - driver_now(&driver);
        changed = false;
        if (may_pass && left > 0 && !driver_wait(&driver, left, &changed, error))
            return NULL;
    }
    if (frame)
        *frame = driver.frame;
    reader_allow_unknown_cells(reader);
    return reader_read(reader, driver.frame, error);
}
