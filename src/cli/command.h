/* A command of the program, and the table of flags from which it is parsed and documented. */
#ifndef XSAPPER_CLI_COMMAND_H
#define XSAPPER_CLI_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    const char *summary;  /* one line, for the list of commands */
    const char *operands; /* as the usage line shows them */
    int max_operands;
    const char *description;           /* wrapped by hand at 80 columns */
    const char *examples;              /* command lines, one to a line */
    int (*run)(int argc, char **argv); /* returns the exit status */
} Command;

/* One flag. Exactly one of the pointers is set, and receives the value. */
typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* as help shows it: "N", "FILE", or the choices "a|b"; NULL for a switch */
    const char *help;
    bool *on;
    const char **text;
    int *choice; /* the index among the choices in `value` */
    uint64_t *seed;
    int *number; /* from min to max; a max of 0 means no limit */
    int min, max;
} Option;

typedef struct {
    char **words;
    int count;
} Operands;

/* Parses a command's arguments by a table that ends with {0}. Exits after --help or bad usage. */
Operands command_parse(const Command *command, const Option *options, int argc, char **argv);

extern const Command play_command, overlay_command, read_command, solve_command, bench_command,
    learn_command, clones_command;

#endif
