/* Finds and creates the user's folders. */
#include "clone/folders.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool folders_path(FolderKind kind, const char *name, char path[PATH_MAX], Error *error)
{
    const char *variable = kind == FOLDER_DATA ? "XDG_DATA_HOME" : "XDG_CACHE_HOME";
    const char *base = getenv(variable), *below = "";
    if (!base || *base != '/') {
        base = getenv("HOME");
        below = kind == FOLDER_DATA ? "/.local/share" : "/.cache";
    }
    if (!base || !*base)
        return FAIL(error, "there is no home folder: set HOME or %s", variable);
    if (snprintf(path, PATH_MAX, "%s%s/xsapper/%s", base, below, name) >= PATH_MAX)
        return FAIL(error, "the path of the home folder is too long");
    return true;
}

bool folders_create(const char *path, Error *error)
{
    char partial[PATH_MAX];
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        snprintf(partial, sizeof partial, "%.*s", (int)(end - path), path);
        if (mkdir(partial, S_IRWXU) != 0 && errno != EEXIST)
            return FAIL(error, "cannot create %s: %s", partial, strerror(errno));
    }
    return true;
}
