/* The guard waits for the end of a pipe. */
#include "screen/x11/release_guard.h"

#include <X11/extensions/XTest.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

/* It keeps none of our descriptors, or the server would not see our connection end. */
static _Noreturn void stand_guard(int pipe)
{
    setsid();
    dup2(pipe, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    unsigned char held = 0;
    for (ssize_t got; (got = read(STDIN_FILENO, &held, 1)) > 0 || (got < 0 && errno == EINTR);)
        continue;
    Display *display = held ? XOpenDisplay(NULL) : NULL;
    if (display) {
        XTestFakeButtonEvent(display, held, False, CurrentTime);
        XSync(display, False);
    }
    _exit(0);
}

static bool start(ReleaseGuard *guard)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pid_t child = fork();
    if (child == 0)
        stand_guard(ends[0]);
    close(ends[0]);
    if (child < 0)
        close(ends[1]);
    else
        *guard = (ReleaseGuard){child, ends[1]};
    return child > 0;
}

bool release_guard_tell(ReleaseGuard *guard, unsigned button)
{
    return (guard->process || start(guard)) && write(guard->pipe, &(unsigned char){button}, 1) == 1;
}

void release_guard_end(ReleaseGuard *guard)
{
    if (!guard->process)
        return;
    close(guard->pipe);
    waitpid(guard->process, NULL, 0);
    *guard = (ReleaseGuard){0};
}
