/* xsapper read: prints the position in a window or a picture. */
#include <math.h>
#include <stdio.h>

#include "board/mine_text.h"
#include "cli/await_board.h"
#include "cli/input.h"
#include "cli/picture_output.h"
#include "cli/report.h"
#include "cli/target.h"
#include "vision/annotate.h"

typedef struct {
    TargetFlags target;
    const char *annotate;
    bool json;
} ReadFlags;

static json_t *json_of_edges(const int *edges, int cells)
{
    json_t *array = json_array();
    for (int i = 0; i <= cells; i++)
        json_array_append_new(array, json_integer(edges[i]));
    return array;
}

static void add_cells(json_t *object, const Reading *reading)
{
    const double hundredths = 100;
    const Position *position = &reading->position;
    json_t *tiles = json_array(), *confidence = json_array(), *doubtful = json_array();
    for (int y = 0, cell = 0; y < position->height; y++) {
        json_t *tile_row = json_array(), *confidence_row = json_array();
        for (int x = 0; x < position->width; x++, cell++) {
            double sure = reading->confidence[cell];
            json_array_append_new(tile_row, json_string(tile_name(reading->tiles[cell])));
            json_array_append_new(confidence_row, json_real(round(sure * hundredths) / hundredths));
            if (sure <= DOUBTFUL_CONFIDENCE)
                json_array_append_new(doubtful, json_pack("[ii]", x, y));
        }
        json_array_append_new(tiles, tile_row);
        json_array_append_new(confidence, confidence_row);
    }
    const Grid *grid = &reading->grid;
    json_object_update_new(object, json_pack("{s{soso}sososo}", "grid", "x",
                                             json_of_edges(grid->x, grid->columns), "y",
                                             json_of_edges(grid->y, grid->rows), "tiles", tiles,
                                             "confidence", confidence, "doubtful", doubtful));
}

static json_t *json_or_null(const char *text)
{
    return text && *text ? json_of_text(text) : json_null();
}

/* A refused board has no position, so that no script can take a part of one for the whole. */
static void print_json(const Reading *reading, const Position *position, const char *mines_from)
{
    json_t *object = position ? json_of_position(position) : json_object();
    json_object_update_new(object,
                           json_pack("{sssosososo}", "state", sight_name(reading->sight), "clone",
                                     json_or_null(reading->profile ? reading->profile->name : NULL),
                                     "theme", json_or_null(reading->theme), "mines_from",
                                     json_or_null(position ? mines_from : NULL), "error",
                                     json_or_null(position ? NULL : reading->trouble)));
    json_object_set_new(object, "inferred", json_boolean(position && !reading->profile));
    if (reading->tiles)
        add_cells(object, reading);
    report_json(object);
}

static void print_position(const Reading *reading, const Position *position)
{
    int hidden = 0;
    for (int cell = 0; cell < position_size(position); cell++)
        hidden += reading->tiles[cell] == TILE_UNREADABLE;
    mine_text_write(position, stdout);
    if (reading->sight != SIGHT_PLAYING)
        report_note("this game is %s", sight_name(reading->sight));
    if (hidden)
        report_note("%d of its cells cannot be read, and are given as unknown", hidden);
    if (position->cut)
        report_note("the board may go on out of view, so no number of mines is given");
    else if (position->mines == MINES_UNKNOWN)
        report_note("the number of mines cannot be told from the picture; --mines N gives it");
}

static bool save_annotation(const char *path, const Image *frame, const Reading *reading,
                            Error *error)
{
    Image picture;
    bool saved = annotate_reading(&picture, frame, reading, error) &&
                 picture_output_write(&picture, path, error);
    image_free(&picture);
    return saved;
}

static bool present(const ReadFlags *flags, const Image *frame, const Reading *reading,
                    Error *error)
{
    static const char *const sources[] = {
        [MINES_FROM_COUNTER] = "counter", [MINES_FROM_LEVEL] = "level"};
    if (flags->annotate && !save_annotation(flags->annotate, frame, reading, error))
        return false;
    if (reading->sight >= SIGHT_UNREADABLE) {
        if (flags->json)
            print_json(reading, NULL, NULL);
        return FAIL(error, "%s", reading->trouble);
    }
    Position position = reading->position;
    bool given = flags->target.mines != MINES_UNKNOWN;
    given &= !position.cut;
    position.mines = given ? flags->target.mines : position.mines;
    if (!position_check_size(position.width, position.height, position.mines, error))
        return false;
    if (flags->json)
        print_json(reading, &position, given ? "option" : sources[reading->mines_source]);
    else if (!picture_output_is_stdout(flags->annotate))
        print_position(reading, &position);
    return true;
}

static bool read_picture(const ReadFlags *flags, const char *path, Error *error)
{
    Input input;
    InputSettings settings = {.mines = flags->target.mines, .clone = flags->target.clone};
    bool done = input_open(&input, path, &settings, error) &&
                picture_output_check("annotate", flags->annotate, input.file, flags->json, error) &&
                input_read_picture(&input, error);
    if (done && !present(flags, &input.image, input.reading, error)) {
        error_locate(error, "%s", input.name);
        done = false;
    }
    input_close(&input);
    return done;
}

static bool watch_window(const ReadFlags *flags, GameScreen *screen, Reader *reader, Error *error)
{
    const Image *frame = NULL;
    const Reading *reading =
        await_board(screen, reader, target_flags_launch(&flags->target), &frame, error);
    return reading && present(flags, frame, reading, error);
}

static bool read_window(const ReadFlags *flags, Error *error)
{
    Target target;
    if (!picture_output_check("annotate", flags->annotate, NULL, flags->json, error) ||
        !target_open(&target, &flags->target, TARGET_WATCH, error))
        return false;
    Reader *reader = target_reader(&target, error);
    bool done = reader && watch_window(flags, target.screen, reader, error);
    reader_free(reader);
    target_close(&target);
    return done;
}

static int run(int argc, char **argv)
{
    ReadFlags flags = {.target = TARGET_FLAGS_INIT};
    const Option options[] = {
        TARGET_OPTIONS(&flags.target),
        {"annotate", "OUT.png", "draw the grid, labels and doubtful cells; - is stdout",
         .text = &flags.annotate},
        {"json", NULL, "print the state, the grid and each cell's confidence too",
         .on = &flags.json},
        {0},
    };
    Operands operands = command_parse(&read_command, options, argc, argv);
    if (operands.count > 0 && target_flags_name_window(&flags.target))
        return report_usage("give a picture or a window, not both");
    Error error;
    bool done = operands.count > 0 ? read_picture(&flags, operands.words[0], &error)
                                   : read_window(&flags, &error);
    return done ? STATUS_DONE : report_error(&error);
}

const Command read_command = {
    .name = "read",
    .summary = "print the position in a game's window or in a screenshot",
    .operands = "[IMAGE]",
    .max_operands = 1,
    .description =
        "Prints the position in the open game, or in a picture of any Minesweeper: PNG,\n"
        "JPEG, WebP, GIF, BMP or TIFF ('-' is standard input). The first line is WxHxM;\n"
        "then come rows of 0-8, H for covered and F for flagged. The first line also\n"
        "names any sides that are cut off, and any cells that cannot be read.",
    .examples = "xsapper read\n"
                "xsapper read screenshot.png --annotate checked.png\n"
                "xsapper read --pick --json",
    .run = run,
};
