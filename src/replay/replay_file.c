/* Tells the formats apart. Only two have a signature, so each that fits is tried in turn. */
#include "replay/replay_file.h"

#include <string.h>
#include <strings.h>

#include "base/util.h"
#include "replay/formats.h"

static bool mbf_fits(Cursor file)
{
    cursor_take(&file, 2);
    size_t mines = cursor_number(&file, 2);
    return !file.overrun && cursor_left(&file) == 2 * mines;
}

static bool mbf_read(Cursor file, Recording *recording, Error *error)
{
    recording->only_board = true;
    return cursor_board(&file, 0, recording, error) &&
           (cursor_left(&file) == 0 || INVALID(error, "it goes on after its last mine"));
}

typedef struct {
    const char *name;
    bool (*fits)(Cursor file);
    bool (*read)(Cursor file, Recording *recording, Error *error);
} ReplayFormat;

static const ReplayFormat formats[] = {
    {"RMV", rmv_fits, rmv_read}, {"MBF", mbf_fits, mbf_read}, {"MVF", mvf_fits, mvf_read},
    {"AVF", avf_fits, avf_read}, {"EVF", evf_fits, evf_read}, {"RAWVF", rawvf_fits, rawvf_read},
};

static bool is_named(const ReplayFormat *format, const char *name)
{
    const char *dot = name ? strrchr(name, '.') : NULL;
    return dot && strcasecmp(dot + 1, format->name) == 0;
}

bool replay_decode(Recording *recording, const void *data, size_t size, const char *name,
                   Error *error)
{
    *recording = (Recording){0};
    if (size == 0)
        return INVALID(error, "the file is empty");
    if (size > (size_t)MAX_REPLAY_MEGABYTES << 20)
        return INVALID(error, "the file is past the limit of %d MB for a replay",
                       MAX_REPLAY_MEGABYTES);
    Cursor file = {data, (const uint8_t *)data + size, false};
    error_set(error, ERROR_INVALID, "this is no picture, and no RAWVF, AVF, RMV, EVF, MVF or MBF");
    bool blamed = false;
    for (const ReplayFormat *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (!format->fits(file) && !is_named(format, name))
            continue;
        Error fault;
        recording_free(recording);
        recording->format = format->name;
        if (format->read(file, recording, &fault))
            return true;
        if (!blamed || is_named(format, name))
            error_set(error, fault.kind, "cannot be read as %s: %s", format->name, fault.message);
        blamed = true;
    }
    return false;
}
