/* Parses flags and prints --help, both from the command's table. */
#include "cli/command.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/report.h"

enum { MAX_OPTIONS = 40, FIRST_OPTION_CODE = 256, FLAG_COLUMN = 22 };

static void print_option(const Option *option)
{
    int width = printf("  --%s", option->name);
    if (option->value)
        width += printf(" %s", option->value);
    if (width + 2 > FLAG_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", FLAG_COLUMN - width, "", option->help);
}

static void print_help(const Command *command, const Option *options)
{
    printf("Usage: xsapper %s [OPTION]...%s%s\n\n%s\n\nOptions:\n", command->name,
           command->max_operands ? " " : "", command->max_operands ? command->operands : "",
           command->description);
    for (const Option *option = options; option->name; option++)
        print_option(option);
    print_option(&(Option){.name = "help", .help = "show this help"});
    puts("\nExamples:");
    for (const char *line = command->examples; *line;) {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}

static bool parse_whole(const char *text, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

static bool store_number(const Option *option, const char *text, Error *error)
{
    int max = option->max ? option->max : INT_MAX;
    uint64_t value;
    if (!parse_whole(text, &value) || value < (uint64_t)option->min || value > (uint64_t)max)
        return INVALID(error, "--%s takes a whole number from %d to %d, not '%s'", option->name,
                       option->min, max, text);
    *option->number = (int)value;
    return true;
}

static bool store_choice(const Option *option, const char *text, Error *error)
{
    int index = 0;
    for (const char *choice = option->value; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (strlen(text) == length && strncasecmp(text, choice, length) == 0) {
            *option->choice = index;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return INVALID(error, "--%s takes %s, not '%s'", option->name, option->value, text);
}

static bool store(const Option *option, const char *text, Error *error)
{
    if (option->number)
        return store_number(option, text, error);
    if (option->choice)
        return store_choice(option, text, error);
    if (option->seed && !parse_whole(text, option->seed))
        return INVALID(error, "--%s takes a whole number, not '%s'", option->name, text);
    if (option->text)
        *option->text = text;
    if (option->on)
        *option->on = true;
    return true;
}

static bool refuse_option(const Command *command, const Option *options, const char *typed,
                          Error *error)
{
    if (optopt >= FIRST_OPTION_CODE) {
        const Option *option = &options[optopt - FIRST_OPTION_CODE];
        return INVALID(error, "--%s takes %s", option->name,
                       option->value ? option->value : "no value");
    }
    if (optopt)
        return INVALID(error, "unknown option '-%c'; see 'xsapper %s --help'", optopt,
                       command->name);
    const char *names[MAX_OPTIONS];
    int count = 0;
    for (; count < MAX_OPTIONS && options[count].name; count++)
        names[count] = options[count].name;
    const char *nearest = text_nearest(typed + strspn(typed, "-"), names, count);
    if (nearest)
        return INVALID(error, "unknown option '%s'; did you mean '--%s'?", typed, nearest);
    return INVALID(error, "unknown option '%s'; see 'xsapper %s --help'", typed, command->name);
}

Operands command_parse(const Command *command, const Option *options, int argc, char **argv)
{
    struct option table[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; i < MAX_OPTIONS && options[i].name; i++)
        table[i + 1] =
            (struct option){options[i].name, options[i].value ? required_argument : no_argument,
                            NULL, FIRST_OPTION_CODE + i};
    Error error;
    for (int code; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code == 'h') {
            print_help(command, options);
            exit(STATUS_DONE);
        }
        if (code >= FIRST_OPTION_CODE ? !store(&options[code - FIRST_OPTION_CODE], optarg, &error)
                                      : !refuse_option(command, options, argv[optind - 1], &error))
            exit(report_error(&error));
    }
    if (argc - optind > command->max_operands)
        exit(report_usage("unexpected argument '%s'; see 'xsapper %s --help'",
                          argv[optind + command->max_operands], command->name));
    return (Operands){argv + optind, argc - optind};
}
