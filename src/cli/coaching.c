/* Inputs in memory, paragraphs, and errors for those who have no terminal. */
#include "cli/coaching.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/report.h"
#include "desktop/session_bus.h"

enum { TEXT_WIDTH = 80 };

bool coaching_open_bytes(Input *input, const char *name, const FileBytes *bytes,
                         const InputSettings *settings, Error *error)
{
    if (!input_open(input, NULL, settings, error))
        return false;
    input->name = name;
    input->file = fmemopen(bytes->data, bytes->size, "rb");
    return input->file || OUT_OF_MEMORY(error);
}

void coaching_print(const char *text, int indent)
{
    for (int room = TEXT_WIDTH - indent; *text;) {
        int length = (int)strlen(text);
        const char *blank =
            length > room && isatty(STDOUT_FILENO) ? memrchr(text, ' ', room + 1) : NULL;
        length = blank ? (int)(blank - text) : length;
        printf("%*s%.*s\n", indent, "", length, text);
        text += length + (blank != NULL);
    }
}

int coaching_report_error(const Error *error, bool notify)
{
    char plain[ERROR_MESSAGE_SIZE];
    if (notify && error->kind != ERROR_STOPPED)
        bus_notify("No answer", text_plain(error->message, plain, sizeof plain), NULL);
    return report_error(error);
}
