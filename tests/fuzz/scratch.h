/* A scratch folder, for the parsers that read from one. */
#ifndef XSAPPER_TESTS_SCRATCH_H
#define XSAPPER_TESTS_SCRATCH_H

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Writes the input as `name` in a folder within the build, and returns that folder. */
static inline const char *scratch_write(const char *name, const void *data, size_t size)
{
    static char folder[PATH_MAX / 2];
    const char *build = getenv("XSAPPER_BUILD");
    snprintf(folder, sizeof folder, "%s/scratch", build ? build : ".");
    mkdir(folder, 0700);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    assert(file);
    fwrite(data, 1, size, file);
    fclose(file);
    return folder;
}

#endif
