/* Talks through two pipes to a shell command, which has a process group of its own. */
#include "sim/dialogue.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

enum { LOOK_MILLISECONDS = 100, END_MILLISECONDS = 1000, READ_END = 0, WRITE_END = 1 };

struct Dialogue {
    DialogueSettings settings;
    pid_t child;
    int to_child, from_child;
    size_t used, taken; /* bytes of `heard`, and those of them that have been given out */
    char heard[];
};

/* Returns 0 or an errno. The child is not to inherit our blocked and ignored signals. */
static int spawn(Dialogue *dialogue, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    char *words[] = {"sh", "-c", (char *)dialogue->settings.command, NULL};
    int refusal = posix_spawn(&dialogue->child, "/bin/sh", &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return refusal;
}

Dialogue *dialogue_begin(const DialogueSettings *settings, Error *error)
{
    Dialogue *dialogue = calloc(1, sizeof *dialogue + settings->longest_line);
    if (!dialogue) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    dialogue->settings = *settings;
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    int refusal = pipe2(input, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0
                      ? errno
                      : spawn(dialogue, input[READ_END], output[WRITE_END]);
    close(input[READ_END]);
    close(output[WRITE_END]);
    dialogue->to_child = input[WRITE_END];
    dialogue->from_child = output[READ_END];
    if (refusal) {
        error_set(error, ERROR_FAILED, "cannot start a program: %s", strerror(refusal));
        dialogue->child = 0;
        dialogue_end(dialogue);
        return NULL;
    }
    fcntl(dialogue->to_child, F_SETFL, O_NONBLOCK);
    return dialogue;
}

/* Waits a little for the child to end. It is not reaped, so its group's id stays ours. */
static bool has_ended(const Dialogue *dialogue, siginfo_t *end)
{
    for (int waited = 0; waited < END_MILLISECONDS; waited++) {
        end->si_pid = 0;
        if (waitid(P_PID, dialogue->child, end, WEXITED | WNOHANG | WNOWAIT) != 0 || end->si_pid)
            break;
        usleep(1000);
    }
    return end->si_pid != 0;
}

static bool blame_silence(const Dialogue *dialogue, Error *error)
{
    siginfo_t end;
    if (!has_ended(dialogue, &end))
        return FAIL(error, "closed its output without an answer");
    if (end.si_code == CLD_EXITED)
        return FAIL(error, "ended with status %d, without an answer", end.si_status);
    return FAIL(error, "was killed by signal %d (%s)", end.si_status, strsignal(end.si_status));
}

static bool await(const Dialogue *dialogue, int descriptor, short event, double deadline,
                  Error *error)
{
    const DialogueSettings *settings = &dialogue->settings;
    do {
        if (settings->interrupted && settings->interrupted(settings->context)) {
            error_set(error, ERROR_STOPPED, "stopped while waiting for an answer");
            return false;
        }
        if (clock_seconds() > deadline)
            return FAIL(error,
                        "gave no answer within %d s (it must flush each line; see --timeout)",
                        settings->seconds);
    } while (poll(&(struct pollfd){descriptor, event, 0}, 1, LOOK_MILLISECONDS) <= 0);
    return true;
}

/* With no SIGPIPE, since the child's death is an error to report. */
static ssize_t write_quietly(int descriptor, const char *text, size_t length)
{
    sigset_t pipe_signal, before;
    sigemptyset(&pipe_signal);
    sigaddset(&pipe_signal, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_signal, &before);
    ssize_t sent = write(descriptor, text, length);
    int failure = errno;
    if (sent < (ssize_t)length)
        sigtimedwait(&pipe_signal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = failure;
    return sent;
}

/* A child that reads no more is found out by what it has written, or by its silence. */
static bool send_all(Dialogue *dialogue, const char *text, size_t length, double deadline,
                     Error *error)
{
    while (length > 0) {
        if (!await(dialogue, dialogue->to_child, POLLOUT, deadline, error))
            return false;
        ssize_t sent = write_quietly(dialogue->to_child, text, length);
        if (sent < 0 && errno != EAGAIN && errno != EINTR)
            break;
        text += sent > 0 ? sent : 0;
        length -= sent > 0 ? sent : 0;
    }
    return true;
}

static bool hear_more(Dialogue *dialogue, double deadline, Error *error)
{
    size_t room = dialogue->settings.longest_line - dialogue->used;
    if (room == 0)
        return FAIL(error, "wrote a line past the limit of %zu bytes", dialogue->used);
    if (!await(dialogue, dialogue->from_child, POLLIN, deadline, error))
        return false;
    ssize_t got = read(dialogue->from_child, dialogue->heard + dialogue->used, room);
    if (got == 0 || (got < 0 && errno != EINTR))
        return blame_silence(dialogue, error);
    dialogue->used += got > 0 ? got : 0;
    return true;
}

/* Drops the line that was given out, and any space after it. */
static void drop_taken(Dialogue *dialogue)
{
    size_t taken = dialogue->taken;
    while (taken < dialogue->used && isspace((unsigned char)dialogue->heard[taken]))
        taken++;
    if (taken > 0)
        memmove(dialogue->heard, dialogue->heard + taken, dialogue->used - taken);
    dialogue->used -= taken;
    dialogue->taken = 0;
}

const char *dialogue_ask(Dialogue *dialogue, const char *question, size_t length,
                         size_t *answer_length, Error *error)
{
    double deadline = clock_seconds() + dialogue->settings.seconds;
    if (!send_all(dialogue, question, length, deadline, error))
        return NULL;
    for (size_t searched = 0;;) {
        drop_taken(dialogue);
        char *end = memchr(dialogue->heard + searched, '\n', dialogue->used - searched);
        if (end) {
            *end = '\0';
            *answer_length = end - dialogue->heard;
            dialogue->taken = *answer_length + 1;
            return dialogue->heard;
        }
        searched = dialogue->used;
        if (!hear_more(dialogue, deadline, error))
            return NULL;
    }
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

double dialogue_end(Dialogue *dialogue)
{
    if (!dialogue)
        return 0;
    struct rusage usage = {0};
    close(dialogue->to_child);
    close(dialogue->from_child);
    if (dialogue->child) {
        siginfo_t end;
        has_ended(dialogue, &end);
        kill(-dialogue->child, SIGKILL);
        wait4(dialogue->child, NULL, 0, &usage);
    }
    free(dialogue);
    return seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
}
