/* xsapper stats: a player's progress, from the history of games. */
#include <stdio.h>

#include "base/util.h"
#include "cli/command.h"
#include "cli/report.h"
#include "review/progress.h"

enum { SWITCH_NOT_GIVEN = -1, SWITCH_ON, SWITCH_OFF, LABEL_WIDTH = 13, FIELD_SIZE = 40 };

static const struct {
    const char *title, *key, *unit;
    int width, decimals;
    bool graded; /* only a player's games are */
} columns[] = {
    {"Games", "games", "", 6, 0, false},
    {"Won", "win_rate", "%", 6, 0, false},
    {"Best", "best_seconds", "s", 9, 2, false},
    {"Mean", "mean_seconds", "s", 9, 2, false},
    {"3BV/s", "3bv_per_second", "", 8, 2, false},
    {"Eff.", "efficiency", "%", 6, 0, false},
    {"Luck", "lost_by_luck", "", 6, 0, true},
    {"Fault", "lost_by_fault", "", 7, 0, true},
    {"Per game", "faults_per_game", "", 10, 1, true},
};

/* Without totals, the titles. */
static void print_row(const char *label, const json_t *totals, bool graded)
{
    printf("%-*s", LABEL_WIDTH, label);
    for (int i = 0; i < COUNT_OF(columns) && (graded || !columns[i].graded); i++) {
        const json_t *value = json_object_get(totals, columns[i].key);
        char field[FIELD_SIZE] = "-";
        if (json_is_number(value))
            snprintf(field, sizeof field, "%.*f%s", columns[i].decimals,
                     json_number_value(value) * (*columns[i].unit == '%' ? 100 : 1),
                     columns[i].unit);
        printf(" %*s", columns[i].width - 1, totals ? field : columns[i].title);
    }
    putchar('\n');
}

static void print_board(const json_t *board, bool graded)
{
    char label[FIELD_SIZE];
    const json_t *mines = json_object_get(board, "mines"),
                 *earlier = json_object_get(board, "earlier");
    snprintf(label, sizeof label, json_is_integer(mines) ? "%dx%dx%d" : "%dx%d",
             (int)json_integer_value(json_object_get(board, "width")),
             (int)json_integer_value(json_object_get(board, "height")),
             (int)json_integer_value(mines));
    print_row(label, board, graded);
    if (json_is_null(earlier))
        return;
    snprintf(label, sizeof label, "  last %d", RECENT_GAMES);
    print_row(label, json_object_get(board, "recent"), graded);
    print_row("  earlier", earlier, graded);
}

static void print_table(const char *who, const json_t *boards, bool graded)
{
    print_row(who, NULL, graded);
    for (size_t i = 0; i < json_array_size(boards); i++)
        print_board(json_array_get(boards, i), graded);
}

static void print_progress(const json_t *progress)
{
    const json_t *yours = json_object_get(json_object_get(progress, "player"), "boards");
    const json_t *bots = json_object_get(json_object_get(progress, "bot"), "boards");
    if (json_array_size(yours)) {
        print_table("You", yours, true);
        puts("\nTimes, 3BV/s and efficiency are of the games won. Luck and Fault count the\n"
             "losses; the last column is all faults, fatal or not.");
    } else {
        puts("You have no games yet. Those that you finish under 'xsapper overlay' count.");
    }
    if (json_array_size(bots)) {
        putchar('\n');
        print_table("The bot", bots, false);
    }
}

static int show_stats(bool json)
{
    Error error;
    HistoryGaps gaps;
    json_t *progress = progress_of_history(&gaps, &error);
    if (!progress)
        return report_error(&error);
    if (gaps.damaged)
        report_note("damaged lines of the history that are left out: %d", gaps.damaged);
    if (gaps.newer)
        report_note("games that a newer xsapper wrote, and that are left out: %d", gaps.newer);
    if (!history_is_on())
        report_note("the history is off, so no new game is added");
    json_object_set_new(progress, "history", json_boolean(history_is_on()));
    if (json) {
        report_json(progress);
    } else {
        print_progress(progress);
        json_decref(progress);
    }
    return STATUS_DONE;
}

static int run(int argc, char **argv)
{
    int history = SWITCH_NOT_GIVEN;
    bool json = false;
    const Option options[] = {
        {"history", "on|off", "whether to keep games from now on; none is deleted",
         .choice = &history},
        {"json", NULL, "print the figures as a JSON object", .on = &json},
        {0},
    };
    command_parse(&stats_command, options, argc, argv);
    Error error;
    if (history != SWITCH_NOT_GIVEN && !history_switch(history == SWITCH_ON, &error))
        return report_error(&error);
    return show_stats(json);
}

const Command stats_command = {
    .name = "stats",
    .summary = "show your progress, and the bot's",
    .description =
        "Sums up, for each board, the games that you have finished under the overlay and\n"
        "those that 'xsapper play' has played. The history stays on this computer, in\n"
        "~/.local/share/xsapper/history.jsonl.",
    .examples = "xsapper stats\n"
                "xsapper stats --history off",
    .run = run,
};
