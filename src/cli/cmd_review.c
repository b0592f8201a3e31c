/* xsapper review: grades a game, from a replay, the overlay's last watch, or a screenshot. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/coaching.h"
#include "cli/command.h"
#include "cli/picture_output.h"
#include "cli/records.h"
#include "cli/report.h"
#include "cli/review_text.h"
#include "clone/folders.h"
#include "desktop/clipboard.h"
#include "desktop/session_bus.h"
#include "replay/replay_file.h"
#include "review/page.h"
#include "review/review_json.h"
#include "review/screenshot.h"

typedef struct {
    InputSettings input;
    const char *html, *at;
    bool last, clipboard, notify, json;
} ReviewFlags;

static bool write_page(const Review *review, const Recording *recording, const char *path,
                       Error *error)
{
    char *page = page_of_review(review, recording);
    bool written = page || OUT_OF_MEMORY(error);
    if (page && picture_output_is_stdout(path))
        fputs(page, stdout);
    else if (page)
        written = file_write_text(path, page, error);
    free(page);
    return written;
}

static bool present(const Review *review, const Recording *recording, const ReviewFlags *flags,
                    Error *error)
{
    if (flags->html && !write_page(review, recording, flags->html, error))
        return false;
    if (flags->json)
        report_json(json_of_review(review, recording));
    else if (!picture_output_is_stdout(flags->html))
        print_review(review, recording);
    return !flags->notify ||
           bus_notify("Review", review_verdict_text(review, (char[VERDICT_TEXT_SIZE]){0}), error);
}

static bool parse_at(const char *at, const Position *position, int *cell, Error *error)
{
    char *comma, *end = NULL;
    long x = strtol(at, &comma, 10), y = *comma == ',' ? strtol(comma + 1, &end, 10) : -1;
    if (comma == at || !end || end == comma + 1 || *end || x < 0 || y < 0 || x >= position->width ||
        y >= position->height)
        return INVALID(error, "--at takes a cell of the %dx%d board as X,Y from 0, not '%s'",
                       position->width, position->height, at);
    *cell = (int)(y * position->width + x);
    return true;
}

static bool review_picture(Review *review, const char *name, const FileBytes *bytes,
                           const ReviewFlags *flags, Error *error)
{
    Input input;
    int fatal = NO_CELL;
    bool read = coaching_open_bytes(&input, name, bytes, &flags->input, error) &&
                input_read_picture(&input, error);
    const Reading *reading = input.reading;
    bool done = read &&
                (reading->sight < SIGHT_UNREADABLE || FAIL(error, "%s", reading->trouble)) &&
                (!flags->at || parse_at(flags->at, &reading->position, &fatal, error)) &&
                review_screenshot(review, reading, flags->input.mines, fatal, error);
    if (read && !done)
        error_locate(error, "%s", name);
    input_close(&input);
    return done;
}

static bool review_bytes(const char *name, const FileBytes *bytes, const ReviewFlags *flags,
                         Error *error)
{
    Recording recording;
    Review review = {0};
    bool replay = replay_decode(&recording, bytes->data, bytes->size, name, error);
    bool picture = !replay && image_has_signature(bytes->data, bytes->size);
    if (replay && flags->at)
        replay = INVALID(error, "--at is for a screenshot, and this is a replay");
    bool done = picture ? review_picture(&review, name, bytes, flags, error)
                        : replay && review_recording(&review, &recording, error);
    if (!done && !picture)
        error_locate(error, "%s", name);
    done = done && (picture || review_find_fewest_clicks(&review, &recording, error)) &&
           present(&review, picture ? NULL : &recording, flags, error);
    review_free(&review);
    recording_free(&recording);
    return done;
}

static bool check_page_path(const ReviewFlags *flags, const char *input_path, Error *error)
{
    if (!flags->html)
        return true;
    bool piped = input_path && strcmp(input_path, "-") == 0;
    FILE *input = piped ? stdin : input_path ? fopen(input_path, "re") : NULL;
    bool fine = picture_output_check("html", flags->html, input, flags->json, error) &&
                (picture_output_is_stdout(flags->html) || file_check_writable(flags->html, error));
    if (input && !piped)
        fclose(input);
    return fine;
}

static bool find_last_game(char path[PATH_MAX], Error *error)
{
    return folders_path(FOLDER_DATA, LAST_GAME_FILE, path, error) &&
           (access(path, F_OK) == 0 ||
            FAIL(error, "no game has been watched yet: play one under 'xsapper overlay', or give a "
                        "replay or a screenshot"));
}

static bool review_source(const char *path, const ReviewFlags *flags, Error *error)
{
    char last[PATH_MAX];
    if (!path && !flags->clipboard) {
        if (!find_last_game(last, error))
            return false;
        path = last;
    }
    const char *name = !path ? "the clipboard" : strcmp(path, "-") == 0 ? "standard input" : path;
    FileBytes bytes = {0};
    bool done = check_page_path(flags, path, error) &&
                (path ? file_bytes_read(&bytes, path, MAX_FILE_MEGABYTES, error)
                      : clipboard_read(&bytes, error)) &&
                review_bytes(name, &bytes, flags, error);
    free(bytes.data);
    return done;
}

static int run(int argc, char **argv)
{
    ReviewFlags flags = {.input.mines = MINES_UNKNOWN};
    const Option options[] = {
        {"last", NULL, "the game that the overlay last watched (the default)", .on = &flags.last},
        {"clipboard", NULL, "the screenshot that you have copied", .on = &flags.clipboard},
        {"html", "OUT.html", "write a page that steps through the game; - is stdout",
         .text = &flags.html},
        {"at", "X,Y", "the fatal cell, where a screenshot does not show it", .text = &flags.at},
        {"mines", "N", "all the mines on a screenshot's board", .number = &flags.input.mines},
        {"clone", "NAME", "read a screenshot as this clone only", .text = &flags.input.clone},
        NOTIFY_OPTION(&flags.notify),
        {"json", NULL, "print the figures and every move as a JSON object", .on = &flags.json},
        {0},
    };
    Operands operands = command_parse(&review_command, options, argc, argv);
    if (operands.count + flags.last + flags.clipboard > 1)
        return report_usage("give only one of a file, --last and --clipboard");
    Error error;
    return review_source(operands.count ? operands.words[0] : NULL, &flags, &error)
               ? STATUS_DONE
               : coaching_report_error(&error, flags.notify);
}

const Command review_command = {
    .name = "review",
    .summary = "grade a game, and say whether a loss was luck or a fault",
    .operands = "[REPLAY | IMAGE | -]",
    .max_operands = 1,
    .description =
        "Grades every move of a RAWVF, AVF, RMV, EVF or MVF replay, or of the game that\n"
        "the overlay last watched, and shows the better move for each fault. Of a lost\n"
        "game's screenshot it grades the fatal click. Of an MBF board it gives the 3BV,\n"
        "and whether it can be won with no guess.",
    .examples = "xsapper review --last\n"
                "xsapper review lost.png\n"
                "xsapper review expert.avf --html game.html",
    .run = run,
};
