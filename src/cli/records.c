/* Makes the recording of a game, and writes it where it is wanted. */
#include "cli/records.h"

#include <stdlib.h>
#include <string.h>

#include "cli/report.h"
#include "clone/folders.h"
#include "desktop/file_bytes.h"
#include "replay/replay_file.h"
#include "review/history.h"
#include "review/reenact.h"

bool records_open(Records *records, const char *path, bool by_bot, Error *error)
{
    *records = (Records){.path = path, .by_bot = by_bot};
    return !path || file_check_writable(path, error);
}

static bool write_replay(const Recording *recording, const char *path, Error *error)
{
    char *text = replay_to_rawvf(recording);
    bool written = text ? file_write_text(path, text, error) : OUT_OF_MEMORY(error);
    free(text);
    return written;
}

/* game.rawvf, game-2.rawvf, and so on. */
static bool save_numbered(Records *records, const Recording *recording, Error *error)
{
    const char *path = records->path, *dot = strrchr(path, '.');
    if (++records->games_saved == 1)
        return write_replay(recording, path, error);
    if (!dot || strchr(dot, '/'))
        dot = path + strlen(path);
    char numbered[PATH_MAX];
    snprintf(numbered, sizeof numbered, "%.*s-%d%s", (int)(dot - path), path, records->games_saved,
             dot);
    return write_replay(recording, numbered, error);
}

static bool save_as_last(const Recording *recording, Error *error)
{
    char path[PATH_MAX];
    return folders_path(FOLDER_DATA, "", path, error) && folders_create(path, error) &&
           folders_path(FOLDER_DATA, LAST_GAME_FILE, path, error) &&
           write_replay(recording, path, error);
}

static void keep_for_later(const Records *records, const Recording *recording, const char *clone,
                           Review *review)
{
    Error error;
    if (!records->by_bot && !save_as_last(recording, &error))
        report_note("the game is not kept for review: %s", error.message);
    if (records->chronicle.sight == SIGHT_PLAYING)
        return;
    if (!(records->by_bot ? review_figures : review_recording)(review, recording, &error)) {
        report_note("the game cannot be reviewed: %s", error.message);
        review_free(review);
        return;
    }
    if (records->by_bot)
        review->outcome = records->chronicle.sight == SIGHT_WON ? OUTCOME_WON : OUTCOME_LOST;
    if (review->outcome != OUTCOME_UNFINISHED && history_is_on() &&
        !history_add(review, records->by_bot, clone, &error))
        report_note("the game is not in the history: %s", error.message);
}

bool records_keep(Records *records, const char *clone, Review *review, Error *error)
{
    *review = (Review){0};
    bool wanted = records->path || !records->by_bot || history_is_on();
    if (!wanted || !chronicle_has_moves(&records->chronicle))
        return true;
    Recording recording;
    Error fault;
    bool kept = true;
    if (reenact_game(&records->chronicle, &recording, &fault)) {
        const char *player = records->by_bot ? "xsapper" : "", *program = clone ? clone : "";
        recording_set_name(recording.player, player, strlen(player));
        recording_set_name(recording.program, program, strlen(program));
        keep_for_later(records, &recording, clone, review);
        kept = !records->path || save_numbered(records, &recording, error);
    } else if (records->path || !records->by_bot) {
        report_note("the game cannot be recorded: %s", fault.message);
    }
    recording_free(&recording);
    return kept;
}

bool records_keep_played(Records *records, const char *clone, bool won, bool lost, Error *error)
{
    Review review;
    records->chronicle.sight = won ? SIGHT_WON : lost ? SIGHT_LOST : SIGHT_PLAYING;
    bool kept = records_keep(records, clone, &review, error);
    review_free(&review);
    chronicle_clear(&records->chronicle);
    return kept;
}
