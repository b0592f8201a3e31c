/* xsapper bench: measures the solver on dealt games. */

#include <ctype.h>
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "board/mine_text.h"
#include "cli/bench_flags.h"
#include "cli/bench_merge.h"
#include "cli/bench_print.h"
#include "cli/command.h"
#include "cli/report.h"

enum { USUAL_GAMES = 10000, USUAL_TIMEOUT = 20, MAX_THREADS = 1024, BAR_WIDTH = 30 };

typedef struct {
    const char *board, *shard, *compare, *save_lost, *solver;
    int games, threads, effort, first_click, style, timeout;
    uint64_t seed;
    bool merge, json;
} Flags;

typedef struct {
    sigset_t stop_signals; /* blocked, and looked for here */
    bool on_terminal;
    double started;
} ProgressBar;

static bool parse_compared(const char *text, BenchSide *side)
{
    for (;; text++) {
        char name[16];
        int length = (int)strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", length, text);
        if (!bench_side_set(side, name))
            return false;
        text += length;
        if (!*text)
            return true;
    }
}

static bool plan_bench(const Flags *flags, Bench *bench, Error *error)
{
    BenchSide side = {flags->effort, flags->first_click, flags->style};
    *bench = (Bench){.sides = {side, side},
                     .side_count = flags->compare || flags->solver ? 2 : 1,
                     .seed = flags->seed,
                     .games = flags->games,
                     .timeout = flags->timeout};
    if (flags->solver && !flags->solver[strspn(flags->solver, " \t\n")])
        return INVALID(error, "--solver takes a command, such as 'xsapper solve --stream --json'");
    if (flags->solver && !bench_command_set(bench, flags->solver))
        return INVALID(error, "--solver is past the limit of %d bytes", COMMAND_SIZE - 1);
    if (flags->seed > INT64_MAX)
        return INVALID(error, "--seed is past the limit of %lld", (long long)INT64_MAX);
    if (!bench_shard_parse(flags->shard, bench))
        return INVALID(error, "--shard takes I/N with I from 1 to N, not '%s'", flags->shard);
    if (flags->compare && !parse_compared(flags->compare, &bench->sides[1]))
        return INVALID(error,
                       "--compare takes " EFFORT_CHOICES ", " FIRST_CLICK_CHOICES ", " STYLE_CHOICES
                       ", or several with commas between, not '%s'",
                       flags->compare);
    return board_size_parse(flags->board, &bench->size, error);
}

static int usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static bool show_progress(int played, int total, void *context)
{
    const ProgressBar *watch = context;
    if (watch->on_terminal && total > 0) {
        char bar[BAR_WIDTH + 1] = "";
        memset(bar, '#', (size_t)((int64_t)played * BAR_WIDTH / total));
        fprintf(stderr, "\r[%-*s] %d of %d games", BAR_WIDTH, bar, played, total);
        if (played > 0) {
            long left =
                (long)((clock_seconds() - watch->started) * (total - played) / played + 0.5);
            fprintf(stderr, ", %ld:%02ld:%02ld left", left / 3600, left / 60 % 60, left % 60);
        }
        fputs("\033[K", stderr);
    }
    return sigtimedwait(&watch->stop_signals, NULL, &(struct timespec){0}) < 0;
}

static bool run_watched(const Bench *bench, int threads, BenchResult *result, Error *error)
{
    ProgressBar watch = {.on_terminal = isatty(STDERR_FILENO), .started = clock_seconds()};
    sigemptyset(&watch.stop_signals);
    sigaddset(&watch.stop_signals, SIGINT);
    sigaddset(&watch.stop_signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &watch.stop_signals, NULL);
    bool done = bench_run(bench, threads, show_progress, &watch, result, error);
    if (watch.on_terminal)
        fputs("\r\033[K", stderr);
    return done;
}

static bool write_position(const Position *position, const char *path, Error *error)
{
    FILE *file = fopen(path, "w");
    if (file)
        mine_text_write(position, file);
    if (!file || (ferror(file) | fclose(file)))
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    return true;
}

static bool save_lost_game(const Bench *bench, int game, const char *path, Error *error)
{
    if (game == NO_GAME) {
        report_note("no game was lost, so %s is not written", path);
        return true;
    }
    Position position = {0};
    Move last;
    bool done = bench_replay(bench, game, &position, &last, error) &&
                write_position(&position, path, error);
    if (done && bench->command[0])
        report_note("saved game %d in %s: it was lost at %d,%d", game + 1, path,
                    last.cell % position.width, last.cell / position.width);
    else if (done)
        report_note("saved game %d in %s: it was lost at %d,%d, with a risk of %.1f%%", game + 1,
                    path, last.cell % position.width, last.cell / position.width, 100 * last.risk);
    position_free(&position);
    return done;
}

static int measure(const Flags *flags, Operands files)
{
    Bench bench;
    BenchResult result;
    Error error;
    if (files.count > 0 && !flags->merge)
        return report_usage("unexpected argument '%s'; files go with --merge", files.words[0]);
    if (flags->merge && (flags->save_lost || flags->solver))
        return report_usage("--merge plays no games, so it cannot go with %s",
                            flags->solver ? "--solver" : "--save-lost");
    if (flags->merge ? !bench_merge(files, &bench, &result, &error)
                     : !plan_bench(flags, &bench, &error) ||
                           !run_watched(&bench, flags->threads, &result, &error))
        return report_error(&error);
    if (flags->json)
        bench_print_json(&bench, &result);
    else
        bench_print_text(&bench, &result);
    fflush(stdout);
    if (flags->save_lost && !save_lost_game(&bench, result.first_lost, flags->save_lost, &error))
        return report_error(&error);
    return result.stopped ? STATUS_STOPPED : STATUS_DONE;
}

static int run(int argc, char **argv)
{
    Flags flags = {.board = "expert",
                   .shard = "1/1",
                   .games = USUAL_GAMES,
                   .threads = usable_cores(),
                   .effort = EFFORT_STRONG,
                   .timeout = USUAL_TIMEOUT,
                   .seed = 1};
    const Option options[] = {
        {"board", "WxHxM|" LEVEL_CHOICES, "the board (default expert)", .text = &flags.board},
        {"games", "N", "games in the whole run (default 10000)", .number = &flags.games, .min = 1},
        {"seed", "S", "which boards are dealt (default 1)", .seed = &flags.seed},
        {"effort", EFFORT_CHOICES, "how hard to think (default strong)", .choice = &flags.effort},
        {"style", STYLE_CHOICES, "efficient: flag and chord for the fewest clicks",
         .choice = &flags.style},
        {"first-click", FIRST_CLICK_CHOICES, "what the first click is spared (default safe)",
         .choice = &flags.first_click},
        {"compare", "SETTING", "also play each board with this effort, rule or style",
         .text = &flags.compare},
        {"solver", "COMMAND", "deal to this program, and compare it with ours",
         .text = &flags.solver},
        {"timeout", "SECONDS", "how long it may take over an answer (default 20)",
         .number = &flags.timeout, .min = 1},
        {"threads", "N", "threads (default: one for each core)", .number = &flags.threads, .min = 1,
         .max = MAX_THREADS},
        {"shard", "I/N", "play only part I of N of the run, from 1", .text = &flags.shard},
        {"merge", NULL, "add up the shards' JSON, from files or a pipe (to 64 MB)",
         .on = &flags.merge},
        {"save-lost", "FILE", "save the first lost game, before its last click",
         .text = &flags.save_lost},
        {"json", NULL, "print the result as JSON", .on = &flags.json},
        {0},
    };
    Operands files = command_parse(&bench_command, options, argc, argv);
    return measure(&flags, files);
}

const Command bench_command = {
    .name = "bench",
    .summary = "measure the solver's win rate and speed on dealt games",
    .operands = "[FILE]...",
    .max_operands = MAX_SHARDS,
    .description =
        "Deals games, with no screen, to the solver that 'play' uses. Prints the win rate\n"
        "with its 95% interval, the CPU time, the slowest move, and the blunders: losses\n"
        "on a click that was rated safe. A seed gives the same games and results on any\n"
        "number of threads or shards. Ctrl-C prints the result so far.\n"
        "\n"
        "With --solver, each thread runs COMMAND in a shell, sends it positions, and\n"
        "reads a line of JSON for each, as 'xsapper solve --stream --json' writes them.",
    .examples = "xsapper bench --games 100000 --first-click opening\n"
                "xsapper bench --board intermediate --compare fast\n"
                "xsapper bench --games 500 --solver 'python3 my_solver.py'\n"
                "seq 8 | parallel xsapper bench --shard {}/8 --json | xsapper bench --merge",
    .run = run,
};
