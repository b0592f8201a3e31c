/* clone.ini: it loads, or is refused with a message that names the file. */
#include "fuzz.h"
#include "scratch.h"

#include <string.h>

#include "clone/profile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Profile profile;
    Error error = {0};
    if (profile_load(&profile, scratch_write("clone.ini", data, size), &error))
        profile_free(&profile);
    else
        assert(error.kind == ERROR_INVALID && strstr(error.message, "clone.ini"));
    return 0;
}
