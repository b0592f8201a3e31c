/* A small process that lets go of a held button if we die, as by SIGKILL. The X server would
 * leave it down. */
#ifndef XSAPPER_SCREEN_X11_RELEASE_GUARD_H
#define XSAPPER_SCREEN_X11_RELEASE_GUARD_H

#include <stdbool.h>
#include <sys/types.h>

/* Starts zeroed. */
typedef struct {
    pid_t process;
    int pipe;
} ReleaseGuard;

/* Names the physical button that is about to go down, or 0 once it is up. The first call starts
 * the process. False if there is no guard. */
bool release_guard_tell(ReleaseGuard *guard, unsigned button);
void release_guard_end(ReleaseGuard *guard);

#endif
