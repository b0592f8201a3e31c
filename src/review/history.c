/* The file is only ever appended to, under a lock, so the worst that a kill leaves is one torn
 * line. The next writer ends that line, and readers pass over it. */
#include "review/history.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "clone/folders.h"
#include "review/review_json.h"

#define HISTORY_FILE "history.jsonl"
#define OFF_FILE "history-is-off"

bool history_is_on(void)
{
    const char *setting = getenv("XSAPPER_HISTORY");
    char path[PATH_MAX];
    return !(setting && strcmp(setting, "off") == 0) &&
           folders_path(FOLDER_DATA, OFF_FILE, path, NULL) && access(path, F_OK) != 0;
}

/* Returns a descriptor, or -1. */
static int open_to_append(const char *name, char path[PATH_MAX], Error *error)
{
    if (!folders_path(FOLDER_DATA, "", path, error) || !folders_create(path, error) ||
        !folders_path(FOLDER_DATA, name, path, error))
        return -1;
    int file = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        (void)FAIL(error, "cannot write %s: %s", path, strerror(errno));
    return file;
}

bool history_switch(bool on, Error *error)
{
    char path[PATH_MAX];
    if (on)
        return folders_path(FOLDER_DATA, OFF_FILE, path, error) &&
               (unlink(path) == 0 || errno == ENOENT ||
                FAIL(error, "cannot remove %s: %s", path, strerror(errno)));
    int file = open_to_append(OFF_FILE, path, error);
    return file >= 0 && close(file) == 0;
}

static bool append_line(const char *line, Error *error)
{
    char path[PATH_MAX], last = '\n';
    int file = open_to_append(HISTORY_FILE, path, error);
    if (file < 0)
        return false;
    flock(file, LOCK_EX);
    off_t size = lseek(file, 0, SEEK_END);
    bool written = (size <= 0 || pread(file, &last, 1, size - 1) == 1) &&
                   dprintf(file, "%s%s\n", last == '\n' ? "" : "\n", line) > 0;
    return (close(file) == 0 && written) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

bool history_add(const Review *review, bool by_bot, const char *clone, Error *error)
{
    json_t *game =
        json_pack("{si sI ss so?}", "format", HISTORY_FORMAT, "time", (json_int_t)time(NULL), "by",
                  by_bot ? "bot" : "player", "clone", clone ? json_string(clone) : NULL);
    char *line = json_object_update_new(game, json_of_figures(review)) == 0
                     ? json_dumps(game, JSON_COMPACT | JSON_REAL_PRECISION(8))
                     : NULL;
    bool added = line ? append_line(line, error) : OUT_OF_MEMORY(error);
    free(line);
    json_decref(game);
    return added;
}

static bool is_game(const json_t *game)
{
    return json_is_string(json_object_get(game, "by")) &&
           json_is_string(json_object_get(game, "result")) &&
           json_is_integer(json_object_get(game, "width")) &&
           json_is_integer(json_object_get(game, "height"));
}

bool history_read(bool (*take)(const json_t *game, void *context), void *context, HistoryGaps *gaps,
                  Error *error)
{
    char path[PATH_MAX], *line = NULL;
    *gaps = (HistoryGaps){0};
    if (!folders_path(FOLDER_DATA, HISTORY_FILE, path, error))
        return false;
    FILE *file = fopen(path, "re");
    if (!file)
        return errno == ENOENT || FAIL(error, "cannot read %s: %s", path, strerror(errno));
    flock(fileno(file), LOCK_SH);
    bool well = true;
    for (size_t room = 0; well && getline(&line, &room, file) > 0;) {
        const char *start = line + strspn(line, "\xef\xbb\xbf \t\r\n"); /* an editor's marks */
        json_t *game = json_loads(start, 0, NULL);
        json_int_t format = json_integer_value(json_object_get(game, "format"));
        if (format == HISTORY_FORMAT && is_game(game))
            well = take(game, context) || OUT_OF_MEMORY(error);
        else if (format > HISTORY_FORMAT)
            gaps->newer++;
        else
            gaps->damaged += *start != '\0';
        json_decref(game);
    }
    well = well && (!ferror(file) || FAIL(error, "cannot read %s: %s", path, strerror(errno)));
    free(line);
    fclose(file);
    return well;
}
