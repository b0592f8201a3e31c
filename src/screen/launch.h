/* Starts a game as an X11 client. A clone gets a home folder of its own, so that the user's
 * settings and scores are left alone. */
#ifndef XSAPPER_SCREEN_LAUNCH_H
#define XSAPPER_SCREEN_LAUNCH_H

#include <sys/types.h>

#include "clone/profile.h"
#include "screen/windows.h"

typedef struct {
    pid_t group; /* of the processes that we started; 0 for none */
} Launch;

/* Whether the clone's program is on this machine. */
bool launch_is_installed(const Profile *profile);

/* Runs the profile's command and waits for the game's new window. The game outlives us unless
 * launch_end is called; on failure it has been. */
bool launch_start(Launch *launch, Connection *connection, const Profile *profile, Level level,
                  WindowInfo *window, Error *error);
/* The same for a shell command, in the user's own home and folder. Any new window is the game's. */
bool launch_command(Launch *launch, Connection *connection, const char *command, WindowInfo *window,
                    Error *error);
void launch_end(Launch *launch);

#endif
