/* Files that are read or written whole. */
#ifndef XSAPPER_DESKTOP_FILE_BYTES_H
#define XSAPPER_DESKTOP_FILE_BYTES_H

#include <stdio.h>

#include "base/error.h"

enum { MAX_FILE_MEGABYTES = 64 };

/* Starts zeroed. The caller frees `data`, whatever the result of a read. */
typedef struct {
    char *data;
    size_t size;
} FileBytes;

/* "-" is standard input. Anything past the limit is refused, and the errors are ERROR_INVALID. */
bool file_bytes_read(FileBytes *bytes, const char *path, int megabytes, Error *error);
bool file_bytes_drain(FileBytes *bytes, FILE *file, int megabytes, Error *error);

/* Refuses, before any work is done, a path that could not be written. */
bool file_check_writable(const char *path, Error *error);
/* An existing file is replaced only by the whole of the text. */
bool file_write_text(const char *path, const char *text, Error *error);

#endif
