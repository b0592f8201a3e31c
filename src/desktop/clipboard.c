/* Asks what the clipboard offers, and then for the best of that. */
#include "desktop/clipboard.h"

#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/util.h"

#define FILE_LIST "text/uri-list"
/* A program that owns the clipboard and has frozen would hold us for ever. */
#define WITHIN_TIME "timeout", "10"

/* A NULL type asks for the list of types. */
static bool paste(bool wayland, const char *type, FileBytes *bytes, Error *error)
{
    const char *wl_paste[] = {
        WITHIN_TIME, "wl-paste", "--no-newline", type ? "--type" : "--list-types", type, NULL};
    const char *xclip[] = {
        WITHIN_TIME, "xclip", "-out", "-selection", "clipboard", "-target", type ? type : "TARGETS",
        NULL};
    g_autoptr(GError) cause = NULL;
    GPid child;
    int output, status = 0;
    if (!g_spawn_async_with_pipes(NULL, (char **)(wayland ? wl_paste : xclip), NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL |
                                      G_SPAWN_DO_NOT_REAP_CHILD,
                                  NULL, NULL, &child, NULL, &output, NULL, &cause))
        return FAIL(error, "%s", cause->message);
    FILE *file = fdopen(output, "rb");
    bool read =
        file ? file_bytes_drain(bytes, file, MAX_FILE_MEGABYTES, error) : OUT_OF_MEMORY(error);
    if (file)
        fclose(file);
    waitpid(child, &status, 0);
    return read &&
           ((status == 0 && bytes->size > 0) || FAIL(error, "it is empty, or does not answer"));
}

static const char *best_type(const char *offered)
{
    static const char *const wanted[] = {"image/png",   "image/jpeg", "image/webp",
                                         "image/bmp",   FILE_LIST,    "text/plain;charset=utf-8",
                                         "UTF8_STRING", "text/plain", "STRING"};
    g_auto(GStrv) types = g_strsplit(offered, "\n", -1);
    for (int i = 0; i < COUNT_OF(wanted); i++)
        if (g_strv_contains((const char *const *)types, wanted[i]))
            return wanted[i];
    return NULL;
}

static bool read_first_file(FileBytes *bytes, Error *error)
{
    g_auto(GStrv) uris = g_uri_list_extract_uris(bytes->data);
    g_autofree char *path = *uris ? g_filename_from_uri(*uris, NULL, NULL) : NULL;
    free(bytes->data);
    *bytes = (FileBytes){0};
    return path ? file_bytes_read(bytes, path, MAX_FILE_MEGABYTES, error)
                : INVALID(error, "it holds a link; copy the picture itself");
}

bool clipboard_read(FileBytes *bytes, Error *error)
{
    g_autofree char *wl_paste =
        getenv("WAYLAND_DISPLAY") ? g_find_program_in_path("wl-paste") : NULL;
    g_autofree char *xclip = getenv("DISPLAY") ? g_find_program_in_path("xclip") : NULL;
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY"))
        return FAIL(error, "there is no desktop, and so no clipboard: DISPLAY is not set");
    if (!wl_paste && !xclip)
        return FAIL(error, "to read the clipboard, install %s",
                    getenv("WAYLAND_DISPLAY") ? "wl-clipboard" : "xclip");
    FileBytes offered = {0};
    bool read = paste(wl_paste, NULL, &offered, error);
    const char *type = read ? best_type(offered.data) : NULL;
    free(offered.data);
    read = read && (type || INVALID(error, "it holds neither a picture nor text")) &&
           paste(wl_paste, type, bytes, error) &&
           (strcmp(type, FILE_LIST) != 0 || read_first_file(bytes, error));
    if (!read)
        error_locate(error, "the clipboard");
    return read;
}
