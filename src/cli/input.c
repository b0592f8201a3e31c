/* Opens an operand and reads it as text or as a picture. */
#include "cli/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/report.h"
#include "cli/sound_clones.h"
#include "notation/possible.h"

enum { MAX_PICTURE_MEGABYTES = 64, FIRST_ROOM = 1 << 16, FOREIGN_ONE_IN = 4 };

typedef struct {
    char *data;
    size_t size;
} Bytes;

static bool blame(const Input *input, Error *error)
{
    error_locate(error, "%s", input->name);
    return false;
}

bool input_open(Input *input, const char *path, const InputSettings *settings, Error *error)
{
    bool piped = !path || strcmp(path, "-") == 0;
    *input = (Input){.name = piped ? "standard input" : path,
                     .settings = *settings,
                     .notation = {legend_usual(), settings->mines}};
    if (settings->notation && !legend_override(&input->notation.legend, settings->notation, error))
        return false;
    input->file = input->stream.source.file = piped ? stdin : fopen(path, "rb");
    return input->file || INVALID(error, "%s: %s", path, strerror(errno));
}

void input_close(Input *input)
{
    if (input->file && input->file != stdin)
        fclose(input->file);
    stream_free(&input->stream);
    position_free(&input->position);
    image_free(&input->image);
    reader_free(input->reader);
    catalogue_free(&input->catalogue);
    *input = (Input){0};
}

static bool grow_and_read(Bytes *bytes, size_t room, FILE *file, Error *error)
{
    char *grown = realloc(bytes->data, room);
    if (!grown)
        return OUT_OF_MEMORY(error);
    bytes->data = grown;
    bytes->size += fread(grown + bytes->size, 1, room - bytes->size, file);
    return !ferror(file) || INVALID(error, "%s", strerror(errno));
}

/* The first bytes tell which limit applies. A file past it is refused by its size, unread. */
static bool read_all(FILE *file, Bytes *bytes, Error *error)
{
    if (!grow_and_read(bytes, FIRST_ROOM, file, error))
        return false;
    bool picture = image_has_signature(bytes->data, bytes->size);
    int megabytes = picture ? MAX_PICTURE_MEGABYTES : MAX_TEXT_MEGABYTES;
    size_t limit = (size_t)megabytes << 20;
    struct stat status;
    bool within = fstat(fileno(file), &status) != 0 || (size_t)status.st_size <= limit;
    while (within && !feof(file)) {
        size_t room = 2 * bytes->size < limit ? 2 * bytes->size : limit + 1;
        if (!grow_and_read(bytes, room, file, error))
            return false;
        within = bytes->size <= limit;
    }
    return within || INVALID(error, "the file is past the limit of %d MB for %s", megabytes,
                             picture ? "a picture" : "text");
}

static void assume_mines(Input *input)
{
    Position *position = &input->position;
    if (position->cut) {
        position->mines = MINES_UNKNOWN;
        report_note("%s: the board may go on out of view, so no mine count is used", input->name);
    }
    if (position->mines != MINES_UNKNOWN || position->cut)
        return;
    position->mines = standard_mines(position->width, position->height);
    if (position->mines != MINES_UNKNOWN && notation_is_possible(position)) {
        report_note("%s: no mine count; using %d, the standard for %dx%d (--mines N gives another)",
                    input->name, position->mines, position->width, position->height);
        return;
    }
    position->mines = MINES_UNKNOWN;
    report_note("%s: no mine count; giving what can be proved without one (--mines N gives it)",
                input->name);
}

static void accept_written(Input *input, const Written *written)
{
    position_free(&input->position);
    input->position = written->position;
    input->line = written->line;
    if (written->notation[0])
        report_note("%s: read as --notation '%s'", input->name, written->notation);
    if (written->remark)
        report_note("%s: the board is taken to be %dx%d: %s (a first line WxH gives another size)",
                    input->name, input->position.width, input->position.height, written->remark);
    assume_mines(input);
}

static bool read_text(Input *input, const Bytes *bytes, Error *error)
{
    if (bytes->size == 0)
        return INVALID(error, "line 1: the file is empty");
    LineSource source = {.file = fmemopen(bytes->data, bytes->size, "rb")};
    if (!source.file)
        return OUT_OF_MEMORY(error);
    Written written;
    bool ok = notation_read(&source, &input->notation, &written, error);
    line_source_free(&source);
    fclose(source.file);
    if (ok)
        accept_written(input, &written);
    return ok;
}

static bool read_picture(Input *input, const Bytes *bytes, Error *error)
{
    const char *clone = input->settings.clone;
    if (!image_decode(&input->image, bytes->data, bytes->size, error) ||
        !sound_clones_load(&input->catalogue, clone, error))
        return false;
    const Profile *profile = clone ? catalogue_find(&input->catalogue, clone, error) : NULL;
    if (clone && !profile)
        return false;
    input->reader =
        clone ? reader_new(profile, 1, error) : sound_clones_reader(&input->catalogue, error);
    if (!input->reader)
        return false;
    reader_expect_screenshots(input->reader);
    input->reading = reader_read(input->reader, &input->image, error);
    if (input->reading && input->reading->sight < SIGHT_UNREADABLE && !input->reading->profile)
        report_note("%s: no known clone looks like this, so the reading was inferred from the "
                    "picture alone; 'xsapper read --annotate' shows it",
                    input->name);
    return input->reading != NULL;
}

static bool take_reading(Input *input, Error *error)
{
    const Reading *reading = input->reading;
    if (reading->sight >= SIGHT_UNREADABLE)
        return FAIL(error, "%s", reading->trouble);
    if (reading->sight == SIGHT_LOST)
        return FAIL(error, "this game is lost, so there is nothing left to solve");
    Position *position = &input->position;
    if (!position_copy(position, &reading->position, error))
        return false;
    if (input->settings.mines != MINES_UNKNOWN)
        position->mines = input->settings.mines;
    assume_mines(input);
    return position_check_size(position->width, position->height, position->mines, error);
}

bool input_read_position(Input *input, Error *error)
{
    Bytes bytes = {0};
    bool ok = read_all(input->file, &bytes, error);
    if (ok && image_has_signature(bytes.data, bytes.size))
        ok = read_picture(input, &bytes, error) && take_reading(input, error);
    else
        ok = ok && read_text(input, &bytes, error);
    free(bytes.data);
    return ok || blame(input, error);
}

LineResult input_read_next(Input *input, Error *error)
{
    Written written;
    LineResult result = stream_read(&input->stream, &input->notation, &written, error);
    if (result == LINE_READ)
        accept_written(input, &written);
    if (result == LINE_FAILED)
        blame(input, error);
    return result;
}

bool input_read_picture(Input *input, Error *error)
{
    Bytes bytes = {0};
    bool ok = read_all(input->file, &bytes, error) && read_picture(input, &bytes, error);
    free(bytes.data);
    return ok || blame(input, error);
}
