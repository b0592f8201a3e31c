/* The command line of knight-tours. */
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tours/count.h"
#include "tours/list.h"

enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_INVALID = 2 };

static const char help[] =
    "Usage: knight-tours count N | list N [--limit K] | show N | grid N\n\n"
    "Open knight's tours of a strip of 4 rows and N columns. A tour and its reverse\n"
    "are one.\n\n"
    "Commands:\n"
    "  count N    print the number of tours\n"
    "  list N     print every tour, one to a line, as squares such as a1 c2\n"
    "  show N     draw one tour as a board of move numbers\n"
    "  grid N     draw Kraitchik's four classes of squares\n\n"
    "Options:\n"
    "  --limit K  list at most K tours\n"
    "  --help     show this help\n"
    "  --version  show the version\n\n"
    "Examples:\n"
    "  knight-tours count 24\n"
    "  knight-tours list 5 --limit 3\n";

typedef struct {
    int columns;
    bool limited;
    unsigned long long limit;
    bool found;
} Request;

__attribute__((format(printf, 2, 3))) static int complain(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("knight-tours: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

static int run_count(Request *request)
{
    Count count = count_tours(request->columns);
    if (count == COUNT_TOO_LARGE)
        return complain(STATUS_INVALID, "N = %d has too many tours: counts are exact up to N = %d",
                        request->columns, count_limit());
    char text[COUNT_TEXT_SIZE];
    puts(count_spell(count, text));
    return STATUS_DONE;
}

static bool print_tour(const Square *squares, int count, void *context)
{
    Request *request = context;
    if (request->limited && request->limit-- == 0)
        return false;
    char line[STRIP_ROWS * MAX_COLUMNS * SQUARE_NAME_SIZE], *end = line;
    for (int i = 0; i < count; i++) {
        end = strip_put_name(squares[i], end);
        *end++ = i + 1 < count ? ' ' : '\n';
    }
    return fwrite(line, end - line, 1, stdout) == 1;
}

static bool draw_tour(const Square *squares, int count, void *context)
{
    Request *request = context;
    int move[STRIP_ROWS][MAX_COLUMNS] = {{0}}, width = snprintf(NULL, 0, "%d", count);
    for (int i = 0; i < count; i++)
        move[squares[i].row][squares[i].column] = i + 1;
    for (int row = 0; row < STRIP_ROWS; row++)
        for (int column = 0; column < request->columns; column++)
            printf("%*d%c", width, move[row][column], column + 1 < request->columns ? ' ' : '\n');
    request->found = true;
    return false;
}

static int run_list(Request *request)
{
    if (!list_tours(request->columns, print_tour, request))
        return complain(STATUS_FAILED, "out of memory");
    return STATUS_DONE;
}

static int run_show(Request *request)
{
    if (!list_tours(request->columns, draw_tour, request))
        return complain(STATUS_FAILED, "out of memory");
    if (!request->found)
        printf("There is no tour of the 4x%d strip.\n", request->columns);
    return STATUS_DONE;
}

static int run_grid(Request *request)
{
    for (int row = 0; row < STRIP_ROWS; row++)
        for (int column = 0; column < request->columns; column++)
            printf("%c%c", strip_class((Square){column, row}),
                   column + 1 < request->columns ? ' ' : '\n');
    return STATUS_DONE;
}

static bool parse_whole(const char *text, unsigned long long *value)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

static int run_command(const char *name, const char *columns_text, Request *request)
{
    static const struct {
        const char *name;
        int (*run)(Request *);
    } commands[] = {
        {"count", run_count}, {"list", run_list}, {"show", run_show}, {"grid", run_grid}};
    unsigned long long columns;
    if (!parse_whole(columns_text, &columns) || columns < 1 || columns > MAX_COLUMNS)
        return complain(STATUS_INVALID, "N must be a whole number from 1 to %d, not '%s'",
                        MAX_COLUMNS, columns_text);
    request->columns = (int)columns;
    if (request->limited && strcmp(name, "list") != 0)
        return complain(STATUS_INVALID, "--limit goes only with list");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(name, commands[i].name) == 0)
            return commands[i].run(request);
    return complain(STATUS_INVALID, "unknown command '%s': give count, list, show or grid", name);
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {{"limit", required_argument, NULL, 'l'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'v'},
                                            {0}};
    Request request = {0};
    for (int code; (code = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (code == 'h' || code == 'v') {
            fputs(code == 'h' ? help : "knight-tours " PACKAGE_VERSION "\n", stdout);
            return STATUS_DONE;
        }
        if (code == '?' && isdigit(optopt))
            return complain(STATUS_INVALID, "N must be a whole number from 1 to %d", MAX_COLUMNS);
        if (code == '?')
            return complain(STATUS_INVALID, "unknown option; see 'knight-tours --help'");
        if (code == ':' || !parse_whole(optarg, &request.limit))
            return complain(STATUS_INVALID, "--limit takes a whole number");
        request.limited = true;
    }
    if (argc - optind != 2)
        return complain(STATUS_INVALID, "give a command and N; see 'knight-tours --help'");
    return run_command(argv[optind], argv[optind + 1], &request);
}

int main(int argc, char **argv)
{
    int status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain(STATUS_FAILED, "cannot write the results: %s", strerror(errno));
    return status;
}
