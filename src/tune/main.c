/* xsapper-tune: makes the solver's data files, and measures changes to its style of play. It is
 * built but not installed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "tune/tune.h"

static const char USAGE[] =
    "Usage: xsapper-tune network|book|trial [NAME=VALUE]...\n"
    "       xsapper-tune duel [NAME=VALUE]... versus [NAME=VALUE]...\n"
    "  board=WxHxM|LEVEL  first-click=safe|opening  seed=N  games=N\n"
    "  effort=fast|strong, then any of its constants (see Style in src/solver/guess.h):\n"
    "    arrangements= budget= candidates= window= book=0|1 network=FILE\n"
    "    rivals= closest= doubt= rarest= trust=\n"
    "    clicks= safe-chance= guess-chance= replies= reply-window=\n"
    "  save=FILE  against=FILE    a trial's scores, game by game\n";

/* Reads the numbers of a file that `network` printed; each has a point in it. */
static bool read_network(const char *path, Network *network)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    float weights[sizeof *network / sizeof(float)];
    int count = 0;
    char word[64];
    while (count < COUNT_OF(weights) && fscanf(file, "%63s", word) == 1)
        if (strstr(word, "F,"))
            weights[count++] = strtof(word + strspn(word, "{"), NULL);
    fclose(file);
    memcpy(network, weights, count * sizeof(float));
    return count == COUNT_OF(weights);
}

static bool set_number(Job *job, const char *name, const char *text)
{
    Style *style = &job->style;
    const struct {
        const char *name;
        double least, most;
        int *whole;
        double *fraction;
    } constants[] = {
        {"games", 1, INT32_MAX, &job->games, NULL},
        {"arrangements", 0, MAX_ARRANGEMENTS, &style->reach.arrangements, NULL},
        {"candidates", 1, MAX_CANDIDATES, &style->candidates, NULL},
        {"rivals", 0, MAX_CANDIDATES, &style->contest.rivals, NULL},
        {"clicks", 2, MAX_NESTING - 1, &style->depth.clicks, NULL},
        {"replies", 1, MAX_CANDIDATES, &style->depth.replies, NULL},
        {"window", 0, 1, NULL, &style->window},
        {"closest", 0, 1, NULL, &style->contest.closest},
        {"doubt", 0, 1, NULL, &style->contest.doubt},
        {"rarest", 0, 1, NULL, &style->contest.rarest},
        {"trust", 0, 1, NULL, &style->contest.trust},
        {"safe-chance", 0, 1, NULL, &style->depth.safe_chance},
        {"guess-chance", 0, 1, NULL, &style->depth.guess_chance},
        {"reply-window", 0, 1, NULL, &style->depth.reply_window},
    };
    char *end;
    double value = strtod(text, &end);
    if (*end || end == text || !(value >= 0 && value <= INT32_MAX))
        return false;
    for (int i = 0; i < COUNT_OF(constants); i++) {
        if (strcmp(name, constants[i].name) != 0)
            continue;
        if (constants[i].whole)
            *constants[i].whole = (int)value;
        else
            *constants[i].fraction = value;
        return value >= constants[i].least && value <= constants[i].most;
    }
    if (strcmp(name, "seed") == 0)
        job->seed = (uint64_t)value;
    else if (strcmp(name, "budget") == 0)
        style->reach.budget = (int64_t)value;
    else if (strcmp(name, "book") == 0)
        style->book = value != 0;
    else
        return false;
    return true;
}

static bool set(Job *job, Network *network, const char *name, const char *text)
{
    if (strcmp(name, "board") == 0)
        return board_size_parse(text, &job->size, NULL);
    if (strcmp(name, "first-click") == 0) {
        job->rule = strcmp(text, "safe") == 0 ? FIRST_CLICK_SAFE : FIRST_CLICK_OPENING;
        return strcmp(text, first_click_name(job->rule)) == 0;
    }
    if (strcmp(name, "effort") == 0) {
        Effort effort = strcmp(text, "fast") == 0 ? EFFORT_FAST : EFFORT_STRONG;
        job->style = style_of(effort);
        return strcmp(text, effort_name(effort)) == 0;
    }
    if (strcmp(name, "network") == 0) {
        job->style.network = network;
        return read_network(text, network);
    }
    if (strcmp(name, "save") == 0)
        job->save = text;
    else if (strcmp(name, "against") == 0)
        job->against = text;
    else
        return set_number(job, name, text);
    return true;
}

int main(int argc, char **argv)
{
    enum { USUAL_GAMES = 100000, STATUS_USAGE = 2 };
    Job job = {level_size(LEVEL_EXPERT), FIRST_CLICK_SAFE, style_of(EFFORT_STRONG), .seed = 1,
               .games = USUAL_GAMES};
    static Network networks[2];
    Network *network = networks;
    job.first_style = job.style;
    for (int i = 2; i < argc; i++) {
        if (strcmp(argv[i], "versus") == 0 && network == networks) {
            job.first_style = job.style;
            network++;
            continue;
        }
        char *value = strchr(argv[i], '=');
        if (value)
            *value++ = '\0';
        if (!value || !set(&job, network, argv[i], value)) {
            fprintf(stderr, "xsapper-tune: cannot use the setting '%s'\n%s", argv[i], USAGE);
            return STATUS_USAGE;
        }
    }
    const char *word = argc > 1 ? argv[1] : "";
    if (strcmp(word, "network") == 0)
        return tune_network(&job);
    if (strcmp(word, "book") == 0)
        return tune_book(&job);
    if (strcmp(word, "duel") == 0)
        return tune_duel(&job);
    if (strcmp(word, "trial") == 0)
        return tune_trial(&job);
    fputs(USAGE, stderr);
    return STATUS_USAGE;
}
