/* What hint and review share. */
#ifndef XSAPPER_CLI_COACHING_H
#define XSAPPER_CLI_COACHING_H

#include "cli/input.h"
#include "desktop/file_bytes.h"

/* A row for a command's table of options. */
#define NOTIFY_OPTION(flag)                                                                        \
    {                                                                                              \
        "notify", NULL, "also show the answer as a desktop notification", .on = (flag)             \
    }

/* As input_open, for bytes that outlive the input. */
bool coaching_open_bytes(Input *input, const char *name, const FileBytes *bytes,
                         const InputSettings *settings, Error *error);
/* On a terminal the lines are broken to fit. */
void coaching_print(const char *text, int indent);
/* As report_error. With `notify` the error is shown on the desktop too, since a command that is run
 * by a key has no terminal. */
int coaching_report_error(const Error *error, bool notify);

#endif
