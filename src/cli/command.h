/* A command of the program, and the table of flags from which it is parsed and documented. */
#ifndef XSAPPER_CLI_COMMAND_H
#define XSAPPER_CLI_COMMAND_H

#include "base/options.h"

typedef struct {
    const char *name;
    const char *summary;  /* one line, for the list of commands */
    const char *operands; /* as the usage line shows them */
    int max_operands;
    const char *description;           /* wrapped by hand at 80 columns */
    const char *examples;              /* command lines, one to a line */
    int (*run)(int argc, char **argv); /* returns the exit status */
} Command;

/* Exits after --help or bad usage. */
Operands command_parse(const Command *command, const Option *options, int argc, char **argv);

extern const Command play_command, overlay_command, hint_command, review_command, stats_command,
    read_command, solve_command, bench_command, learn_command, clones_command;

#endif
