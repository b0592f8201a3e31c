/* Bounded reads, and writes that leave no half of a file. */
#include "desktop/file_bytes.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_bytes_drain(FileBytes *bytes, FILE *file, int megabytes, Error *error)
{
    size_t limit = (size_t)megabytes << 20, got = 1, total = 0;
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && (size_t)status.st_size > limit)
        total = status.st_size;
    FILE *sink = open_memstream(&bytes->data, &bytes->size);
    for (char block[BUFSIZ]; sink && got > 0 && total <= limit; total += got)
        got = fwrite(block, 1, fread(block, 1, sizeof block, file), sink);
    int cause = errno;
    if (!sink || fclose(sink) != 0)
        return OUT_OF_MEMORY(error);
    if (ferror(file))
        return INVALID(error, "%s", strerror(cause));
    return total <= limit || INVALID(error, "it is past the limit of %d MB", megabytes);
}

bool file_bytes_read(FileBytes *bytes, const char *path, int megabytes, Error *error)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    bool read = file ? file_bytes_drain(bytes, file, megabytes, error)
                     : INVALID(error, "%s", strerror(errno));
    if (file && file != stdin)
        fclose(file);
    if (!read)
        error_locate(error, "%s", path);
    return read;
}

bool file_check_writable(const char *path, Error *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
        return INVALID(error, "cannot write '%s': give the name of a file", path);
    return access(access(path, F_OK) == 0 ? path : folder, W_OK) == 0 ||
           INVALID(error, "cannot write %s: %s", path, strerror(errno));
}

bool file_write_text(const char *path, const char *text, Error *error)
{
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) { /* a link, a pipe or a device */
        FILE *file = fopen(path, "we");
        bool written = file && fputs(text, file) >= 0;
        return (file && fclose(file) == 0 && written) ||
               FAIL(error, "cannot write %s: %s", path, strerror(errno));
    }
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(
               path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
               0666, &cause) ||
           FAIL(error, "cannot write %s: %s", path, cause->message);
}
