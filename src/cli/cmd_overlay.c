/* xsapper overlay: advice over the game while a person plays it. */
#include "cli/cmd_overlay.h"

#include <stdio.h>

#include "cli/analysis_json.h"
#include "cli/analysis_text.h"
#include "cli/reasons_text.h"
#include "cli/records.h"
#include "cli/report.h"
#include "overlay/watch.h"

typedef struct {
    const OverlayFlags *flags;
    Sight last_sight;
    const char *clone; /* or NULL */
    Records *records;
} Commentary;

static const char *state_name(Sight sight)
{
    return sight == SIGHT_WON ? "won" : sight == SIGHT_LOST ? "lost" : "playing";
}

static bool print_position(Advisor *advisor, const OverlayFlags *flags, Error *error)
{
    Proofs *proofs = flags->explain ? advisor_proofs(advisor, error) : NULL;
    if (flags->explain && !proofs)
        return false;
    if (flags->json) {
        json_t *object = json_of_analysis(&advisor->position, &advisor->analysis, proofs);
        json_object_set_new(object, "state", json_string(state_name(advisor->sight)));
        report_json(object);
        return true;
    }
    return !proofs || print_reason_for_move(&advisor->position, &advisor->analysis, proofs, error);
}

static bool on_position(Advisor *advisor, void *context, Error *error)
{
    Commentary *commentary = context;
    if (advisor->sight != commentary->last_sight && advisor->sight != SIGHT_PLAYING)
        report_note("the game is %s; waiting for the next", state_name(advisor->sight));
    commentary->last_sight = advisor->sight;
    return print_position(advisor, commentary->flags, error) &&
           ((fflush(stdout) == 0 && !ferror(stdout)) || FAIL(error, "cannot write the results"));
}

static bool on_game_end(Review *review, void *context, Error *error)
{
    Commentary *commentary = context;
    Review whole;
    bool kept = records_keep(commentary->records, commentary->clone, &whole, error);
    if (whole.outcome != OUTCOME_UNFINISHED) {
        Review of_picture = *review;
        *review = whole;
        whole = of_picture;
    }
    review_free(&whole);
    if (review->outcome != OUTCOME_UNFINISHED)
        report_note("%s", review_verdict_text(review, (char[VERDICT_TEXT_SIZE]){0}));
    return kept;
}

static void on_trouble(const char *trouble, void *context)
{
    (void)context;
    report_note("no advice for now: %s", trouble);
}

static bool advise_on(const Target *target, int mines, const OverlayFlags *flags, Records *records,
                      Error *error)
{
    Commentary commentary = {flags, SIGHT_PLAYING, target->profile ? target->profile->name : NULL,
                             records};
    WatchSettings settings = {.screen = target->screen,
                              .effort = flags->effort,
                              .style = flags->style,
                              .mines = mines,
                              .hint = flags->hint,
                              .chronicle = &records->chronicle,
                              .on_position = on_position,
                              .on_game_end = on_game_end,
                              .on_trouble = on_trouble,
                              .context = &commentary};
    if (flags->key && !(settings.key = hotkey_open(target->connection, flags->key, error)))
        return false;
    settings.reader = target_reader(target, error);
    if (settings.reader)
        settings.window = overlay_window_open(target->connection, target->info.id, error);
    if (settings.window)
        report_note("watching %s. %sCtrl+C or closing the game ends this",
                    target->profile ? target->profile->name : "the window",
                    flags->hint ? "" : "Rest the pointer on a mark for its reason. ");
    if (settings.window && flags->key)
        report_note("nothing is shown until you press %s", flags->key);
    bool closed = settings.window && watch_game(&settings, error);
    overlay_window_close(settings.window);
    reader_free(settings.reader);
    hotkey_close(settings.key);
    return closed;
}

int overlay_run(const TargetFlags *target_flags, const OverlayFlags *flags)
{
    Target target;
    Error error;
    Records records;
    if (!records_open(&records, flags->record, false, &error) ||
        !target_open(&target, target_flags, TARGET_WATCH, &error))
        return report_error(&error);
    bool closed = advise_on(&target, target_flags->mines, flags, &records, &error);
    chronicle_clear(&records.chronicle);
    target_close(&target);
    return closed ? STATUS_DONE : report_error(&error);
}

static int run(int argc, char **argv)
{
    TargetFlags target_flags = TARGET_FLAGS_INIT;
    OverlayFlags flags = {.effort = EFFORT_STRONG};
    const Option options[] = {
        TARGET_OPTIONS(&target_flags),
        {"hint", NULL, "show only where to look, not the answer", .on = &flags.hint},
        {"on-key", "KEY", "stay blank until this key, such as F1, is pressed", .text = &flags.key},
        RECORD_OPTION(&flags.record),
        {"explain", NULL, "also print the reason for each move", .on = &flags.explain},
        {"effort", EFFORT_CHOICES, "how hard to think about a guess (default strong)",
         .choice = &flags.effort},
        {"style", STYLE_CHOICES, "efficient: flag and chord for the fewest clicks",
         .choice = &flags.style},
        {"json", NULL, "print the analysis each time the position changes", .on = &flags.json},
        {0},
    };
    command_parse(&overlay_command, options, argc, argv);
    return overlay_run(&target_flags, &flags);
}

const Command overlay_command = {
    .name = "overlay",
    .summary = "draw advice over the game while you play it",
    .description =
        "Marks the safe cells (green tick), the mines (red diamond) and the wrong flags\n"
        "(magenta cross). When nothing is safe, it shows the risks and the best guess\n"
        "(blue). Rest the pointer on a mark to see the reason. When a game ends, it says\n"
        "whether that was luck or a fault. It never clicks or types, and ends when the\n"
        "game is closed. The same as 'xsapper play --dry-run'.",
    .examples = "xsapper overlay\n"
                "xsapper overlay --hint --on-key F1\n"
                "xsapper overlay --launch gnome-mines --level intermediate",
    .run = run,
};
