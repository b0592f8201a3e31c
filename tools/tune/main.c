/* xsapper-tune: makes the solver's data files, and measures changes to its style of play. It is
 * built but not installed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/options.h"
#include "base/util.h"
#include "tune/tune.h"

static const char USAGE[] = "Usage: xsapper-tune network|clicks|book|trial [OPTION]...\n"
                            "       xsapper-tune duel [OPTION]... (versus [OPTION]...)...\n\n"
                            "Options; src/solver/guess.h says more of the style's constants:\n";

enum { USUAL_GAMES = 100000, USUAL_BOARDS = 10, STATUS_USAGE = 2, NOT_GIVEN = -1 };

/* Reads the numbers of a file that `network` printed. */
static bool read_network(const char *path, Network *network)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    enum { WEIGHTS = sizeof(Network) / sizeof(int16_t) };
    int16_t weights[WEIGHTS];
    int count = 0;
    char digits[8];
    while (count < WEIGHTS && fscanf(file, "%*[^0-9-]%7[0-9-]", digits) == 1)
        if (strcmp(digits, "-") != 0)
            weights[count++] = (int16_t)strtol(digits, NULL, 10);
    fclose(file);
    memcpy(network, weights, count * sizeof *weights);
    return count == WEIGHTS;
}

/* The flags that are not stored in the job as they are. */
typedef struct {
    const char *board, *network;
    int rule, effort, book, budget;
} TuneFlags;

static bool parse_flags(Job *job, TuneFlags *flags, int argc, char **argv, Error *error)
{
    Style *style = &job->style;
    const Option options[] = {
        {"board", "WxHxM", "or a level's name", .text = &flags->board},
        {"first-click", "safe|opening", "the rule", .choice = &flags->rule},
        {"seed", "S", "chooses the boards", .seed = &job->seed},
        {"games", "N", "how many", .number = &job->games, .min = 1},
        {"save", "FILE", "keep a trial's scores, game by game", .text = &job->save},
        {"against", "FILE", "compare with those", .text = &job->against},
        {"judge", JUDGE_CHOICES, "of a duel's clicks", .choice = &job->judge},
        {"boards", "N", "on which a duel or a trial tries a click", .number = &job->boards,
         .min = 1},
        {"effort", EFFORT_CHOICES, "the style that the rest change", .choice = &flags->effort},
        {"network", "FILE", "other weights", .text = &flags->network},
        {"book", "no|yes", "use the opening book", .choice = &flags->book},
        {"arrangements", "N", "the largest endgame", .number = &style->reach.arrangements,
         .max = MAX_ARRANGEMENTS},
        {"budget", "N", "the work on an endgame", .number = &flags->budget},
        {"candidates", "N", "guesses to score", .number = &style->candidates, 1, MAX_CANDIDATES},
        {"window", "X", "of the candidates", .fraction = &style->window},
        {"rivals", "N", "in a tie break", .number = &style->tie_break.rivals, 0, MAX_CANDIDATES},
        {"closest", "X", "of a tie break", .fraction = &style->tie_break.closest},
        {"doubt", "X", "of a tie break", .fraction = &style->tie_break.doubt},
        {"rarest", "X", "of a tie break", .fraction = &style->tie_break.rarest},
        {"price", "X", "of a tie break", .fraction = &style->tie_break.price},
        {"trust", "X", "of a tie break", .fraction = &style->tie_break.trust},
        {"clicks", "N", "to look ahead", .number = &style->depth.clicks, 2, MAX_NESTING - 1},
        {"replies", "N", "to each", .number = &style->depth.replies, 1, MAX_CANDIDATES},
        {"reply-window", "X", "of the replies", .fraction = &style->depth.reply_window},
        {"safe-stake", "X", "of the look-ahead", .fraction = &style->depth.safe_stake},
        {"guess-stake", "X", "of the look-ahead", .fraction = &style->depth.guess_stake},
        {0},
    };
    Operands operands;
    if (!options_parse("xsapper-tune", options, argc, argv, &operands, error))
        return false;
    if (operands.wants_help) {
        fputs(USAGE, stdout);
        options_describe(options, stdout);
        exit(0);
    }
    return operands.count == 0 || INVALID(error, "unexpected argument '%s'", operands.words[0]);
}

static bool apply_flags(Job *job, Network *network, int argc, char **argv, Error *error)
{
    TuneFlags flags = {NULL, NULL, job->rule, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN};
    if (!parse_flags(job, &flags, argc, argv, error))
        return false;
    if (flags.effort != NOT_GIVEN) { /* it sets every constant, so the others are read again */
        job->style = style_of((Effort)flags.effort);
        parse_flags(job, &flags, argc, argv, error);
    }
    job->rule = (FirstClick)flags.rule;
    if (flags.book != NOT_GIVEN)
        job->style.book = flags.book;
    if (flags.budget != NOT_GIVEN)
        job->style.reach.budget = flags.budget;
    if (flags.network && !read_network(flags.network, network))
        return INVALID(error, "%s does not hold a network", flags.network);
    if (flags.network)
        job->style.network = network;
    return !flags.board || board_size_parse(flags.board, &job->size, error);
}

/* The flags after each "versus" change a copy of the style that those before the first have made.
 */
static bool read_job(Job *job, int argc, char **argv, Error *error)
{
    static Network networks[MAX_SIDES];
    for (int first = 0, end; first < argc; first = end) {
        end = first + 1;
        while (end < argc && strcmp(argv[end], "versus") != 0)
            end++;
        if (job->side_count == MAX_SIDES)
            return INVALID(error, "a duel takes at most %d styles", MAX_SIDES);
        if (!apply_flags(job, &networks[job->side_count], end - first, argv + first, error))
            return false;
        job->sides[job->side_count++] = job->style;
        job->style = job->sides[0];
    }
    return true;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(const Job *job);
    } jobs[] = {{"network", tune_network},
                {"clicks", tune_clicks},
                {"book", tune_book},
                {"duel", tune_duel},
                {"trial", tune_trial}};
    Job job = {level_size(LEVEL_EXPERT), FIRST_CLICK_SAFE,    style_of(EFFORT_STRONG), .seed = 1,
               .boards = USUAL_BOARDS,   .games = USUAL_GAMES};
    Error error = {.message = "name a job: network, clicks, book, duel or trial"};
    int named = argc > 1 && argv[1][0] != '-';
    if (read_job(&job, argc - named, argv + named, &error))
        for (int i = 0; named && i < COUNT_OF(jobs); i++)
            if (strcmp(argv[1], jobs[i].name) == 0)
                return jobs[i].run(&job);
    fprintf(stderr, "xsapper-tune: %s\n", error.message);
    return STATUS_USAGE;
}
