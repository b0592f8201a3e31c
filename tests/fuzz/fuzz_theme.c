/* theme.ini: it loads, or is refused with a message that names the file. */
#include "fuzz.h"
#include "scratch.h"

#include <string.h>

#include "clone/theme.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Theme theme;
    Error error = {0};
    if (theme_load(&theme, scratch_write(THEME_FILE, data, size), &error))
        theme_free(&theme);
    else
        assert(error.kind == ERROR_INVALID && strstr(error.message, THEME_FILE));
    return 0;
}
