/* Chooses the command. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/util.h"
#include "cli/command.h"
#include "cli/report.h"

static const Command *const commands[] = {
    &play_command,  &overlay_command, &hint_command,  &review_command,
    &stats_command, &read_command,    &solve_command, &bench_command,
    &learn_command, &clones_command,  NULL,
};

static void print_overview(FILE *file)
{
    fputs("xsapper plays the Minesweeper on your desktop, or advises you while you play.\n\n"
          "Usage: xsapper COMMAND [OPTION]...\n\nCommands:\n",
          file);
    for (int i = 0; commands[i]; i++)
        fprintf(file, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nOptions:\n"
          "  --help     show this help; 'xsapper COMMAND --help' shows a command's\n"
          "  --version  show the version\n\n"
          "New here? Open a Minesweeper game, then run 'xsapper play' to watch it being\n"
          "played, or 'xsapper hint' or 'xsapper overlay' for advice. 'xsapper clones'\n"
          "lists the games that it knows, and 'xsapper play --launch CLONE' starts one.\n",
          file);
}

static int refuse_command(const char *typed)
{
    const char *names[COUNT_OF(commands)] = {0};
    int count = 0;
    for (; commands[count]; count++)
        names[count] = commands[count]->name;
    const char *nearest = text_nearest(typed, names, count);
    if (nearest)
        return report_usage("unknown command '%s'; did you mean '%s'?", typed, nearest);
    return report_usage("unknown command '%s'; 'xsapper --help' lists them", typed);
}

static int run(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_INVALID;
    }
    if (strcmp(argv[1], "help") == 0 && argc == 3) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_overview(stdout);
        return STATUS_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        puts(PACKAGE_STRING);
        return STATUS_DONE;
    }
    for (int i = 0; commands[i]; i++)
        if (strcmp(word, commands[i]->name) == 0)
            return commands[i]->run(argc - 1, argv + 1);
    return refuse_command(word);
}

int main(int argc, char **argv)
{
    /* A closed pipe ends the program quietly, even if its parent has left the signal ignored. */
    signal(SIGPIPE, SIG_DFL);
    int status = run(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_DONE) {
        Error error;
        error_set(&error, ERROR_FAILED, "cannot write the results: %s", strerror(errno));
        return report_error(&error);
    }
    return status;
}
