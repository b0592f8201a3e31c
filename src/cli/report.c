/* Errors, notes and JSON lines. */
#include "cli/report.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "board/mine_text.h"

enum { PLAIN_SIZE = 4 * ERROR_MESSAGE_SIZE };

__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list arguments)
{
    char message[ERROR_MESSAGE_SIZE], plain[PLAIN_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    fprintf(stderr, "xsapper: %s\n", text_plain(message, plain, sizeof plain));
}

void report_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

int report_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    return STATUS_INVALID;
}

bool report_pipe_is_closed(void)
{
    struct pollfd output = {STDOUT_FILENO, POLLOUT, 0};
    return ferror(stdout) && poll(&output, 1, 0) > 0 && output.revents & (POLLERR | POLLHUP);
}

int report_error(const Error *error)
{
    if (error->kind == ERROR_INVALID || !report_pipe_is_closed())
        report_note("%s", error->message);
    if (error->kind == ERROR_STOPPED)
        return STATUS_STOPPED;
    return error->kind == ERROR_INVALID ? STATUS_INVALID : STATUS_FAILED;
}

void report_json(json_t *object)
{
    json_dumpf(object, stdout, JSON_COMPACT | JSON_REAL_PRECISION(JSON_DIGITS));
    putchar('\n');
    fflush(stdout);
    json_decref(object);
}

json_t *json_of_text(const char *text)
{
    char plain[PLAIN_SIZE];
    return text ? json_string(text_plain(text, plain, sizeof plain)) : json_null();
}

json_t *json_of_position(const Position *position)
{
    json_t *rows = json_array();
    char row[MAX_BOARD_SIDE + 1];
    for (int y = 0; y < position->height; y++)
        json_array_append_new(rows, json_string(mine_text_row(position, y, row)));
    json_t *mines = position->mines == MINES_UNKNOWN ? json_null() : json_integer(position->mines);
    json_t *cut = json_array(), *unknown = json_array();
    for (int i = 0; i < SIDE_COUNT; i++)
        if (position_is_cut(position, sides_as_listed[i]))
            json_array_append_new(cut, json_string(side_name(sides_as_listed[i])));
    for (int cell = 0; cell < position_size(position); cell++)
        if (position->cells[cell] == CELL_UNKNOWN)
            json_array_append_new(
                unknown, json_pack("[ii]", cell % position->width, cell / position->width));
    return json_pack("{sisisosososo}", "width", position->width, "height", position->height,
                     "mines", mines, "rows", rows, "cut", cut, "unknown", unknown);
}
