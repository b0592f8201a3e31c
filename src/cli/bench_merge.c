/* Reads the results of shards back, and checks that they make up one whole run. */
#include "cli/bench_merge.h"

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/bench_flags.h"

/* A shard's line has some 500 bytes, or 900 with --compare, and any command of --solver. */
enum { MAX_LINE_BYTES = 4096, MAX_MEGABYTES = 64 };

typedef struct {
    Bench *bench;
    BenchResult *result;
    bool *seen; /* for each shard; NULL before the first */
    long bytes_left;
} Merger;

/* Release 1.0 did not write them. */
static bool read_sums(json_t *object, Tally *tally)
{
    const json_int_t most = INT64_MAX / INT32_MAX / 2; /* for each game */
    json_int_t sums[4] = {0};
    if (json_unpack(object, "{s?[IIII!]}", "won_sums", &sums[0], &sums[1], &sums[2], &sums[3]) != 0)
        return false;
    tally->sums = (ClickSums){sums[0], sums[1], sums[2], sums[3]};
    for (int i = 0; i < 4; i++)
        if (sums[i] < 0 || sums[i] / most > tally->won)
            return false;
    return true;
}

static bool read_side(json_t *object, BenchSide *side, Tally *tally)
{
    const char *rule, *effort, *style = "default", *signature;
    json_int_t games, won, blunders, guesses;
    double cpu_ms, worst_ms;
    if (json_unpack(object, "{ss ss sI sI sI sI sF sF ss s?s}", "first_click", &rule, "effort",
                    &effort, "games", &games, "won", &won, "blunders", &blunders, "guesses",
                    &guesses, "cpu_ms_per_game", &cpu_ms, "worst_move_ms", &worst_ms, "signature",
                    &signature, "style", &style) != 0)
        return false;
    *tally = (Tally){games,
                     won,
                     guesses,
                     blunders,
                     strtoull(signature, NULL, 16),
                     .cpu_seconds = cpu_ms * (double)games / 1000,
                     .worst_move_seconds = worst_ms / 1000};
    return bench_side_set(side, rule) && bench_side_set(side, effort) &&
           bench_side_set(side, style) && won >= 0 && won <= games && games <= INT32_MAX &&
           blunders >= 0 && blunders <= games - won && guesses >= 0 &&
           guesses <= games * MAX_BOARD_SIDE * MAX_BOARD_SIDE && read_sums(object, tally);
}

static bool read_compared(json_t *object, Bench *bench, BenchResult *result)
{
    json_t *compared;
    json_int_t alone[MAX_SIDES];
    if (json_unpack(object, "{so s[II]}", "compared", &compared, "won_alone", &alone[0],
                    &alone[1]) != 0 ||
        !read_side(compared, &bench->sides[1], &result->tallies[1]))
        return false;
    bench->side_count = MAX_SIDES;
    for (int side = 0; side < MAX_SIDES; side++) {
        if (alone[side] < 0 || alone[side] > result->tallies[side].won)
            return false;
        result->won_alone[side] = alone[side];
    }
    return true;
}

static bool read_shard(json_t *object, Bench *bench, BenchResult *result, Error *error)
{
    const char *board, *shard = "1/1", *version = PACKAGE_VERSION, *command = "";
    json_int_t seed, total = -1;
    *bench = (Bench){.side_count = 1};
    *result = (BenchResult){.first_lost = NO_GAME};
    if (json_unpack(object, "{ss sI s?s s?I s?s s?s}", "board", &board, "seed", &seed, "shard",
                    &shard, "total_games", &total, "version", &version, "solver", &command) != 0 ||
        !bench_command_set(bench, command) || !board_size_parse(board, &bench->size, NULL) ||
        !bench_shard_parse(shard, bench) ||
        !read_side(object, &bench->sides[0], &result->tallies[0]) || total > INT32_MAX ||
        (json_object_get(object, "compared") && !read_compared(object, bench, result)))
        return INVALID(error, "not a result of 'xsapper bench --json'");
    bench->seed = (uint64_t)seed;
    bench->games = (int)(total < 0 ? result->tallies[0].games : total);
    if (strcmp(version, PACKAGE_VERSION) != 0)
        return INVALID(error, "shard %s was played by xsapper %s, and this is " PACKAGE_VERSION,
                       shard, version);
    if (result->tallies[0].games != bench_share(bench) || json_object_get(object, "stopped"))
        return INVALID(error, "shard %s is unfinished; run it again", shard);
    return true;
}

/* What differs between two runs, or NULL. */
static const char *difference_between(const Bench *a, const Bench *b)
{
    if (memcmp(&a->size, &b->size, sizeof a->size) != 0)
        return "board";
    if (a->side_count != b->side_count || memcmp(a->sides, b->sides, sizeof a->sides) != 0)
        return "effort, first-click rule, style or comparison";
    if (strcmp(a->command, b->command) != 0)
        return "solver";
    if (a->seed != b->seed)
        return "seed";
    if (a->games != b->games)
        return "number of games";
    return a->shards != b->shards ? "number of shards" : NULL;
}

static bool add_shard(Merger *merger, json_t *object, Error *error)
{
    Bench bench;
    BenchResult result;
    if (!read_shard(object, &bench, &result, error))
        return false;
    if (!merger->seen) {
        *merger->bench = bench;
        if (!(merger->seen = calloc(bench.shards, sizeof(bool))))
            return OUT_OF_MEMORY(error);
    }
    const char *difference = difference_between(merger->bench, &bench);
    if (difference)
        return INVALID(error, "this shard is of another run: its %s differs", difference);
    if (merger->seen[bench.shard - 1])
        return INVALID(error, "shard %d/%d is given twice", bench.shard, bench.shards);
    merger->seen[bench.shard - 1] = true;
    bench_result_add(merger->result, &result);
    return true;
}

static bool refuse_size(Error *error)
{
    return INVALID(error, "the input is past the limit of %d MB for --merge", MAX_MEGABYTES);
}

static bool add_line(Merger *merger, const char *line, size_t length, Error *error)
{
    json_t *object = json_loadb(line, length, 0, NULL);
    bool sound = add_shard(merger, object, error);
    json_decref(object);
    return sound;
}

/* Leaves `number` at the line that has the fault. */
static bool add_lines(Merger *merger, FILE *file, int *number, Error *error)
{
    char line[MAX_LINE_BYTES];
    size_t length = 0;
    for (int byte = 0; byte != EOF;) {
        byte = getc_unlocked(file);
        if (byte != EOF && merger->bytes_left-- == 0)
            return refuse_size(error);
        if (byte == '\n' || byte == EOF) {
            if (length > 0 && !add_line(merger, line, length, error))
                return false;
            length = 0;
            *number += byte == '\n';
        } else if (length == sizeof line) {
            return INVALID(error, "the line is past the limit of %d bytes for a shard's result",
                           MAX_LINE_BYTES);
        } else if (length > 0 || !isspace(byte)) {
            line[length++] = (char)byte;
        }
    }
    return !ferror(file) || INVALID(error, "cannot read it: %s", strerror(errno));
}

static bool add_file(Merger *merger, const char *path, Error *error)
{
    bool piped = strcmp(path, "-") == 0;
    FILE *file = piped ? stdin : fopen(path, "r");
    if (!file)
        return INVALID(error, "cannot read %s: %s", path, strerror(errno));
    struct stat status;
    int number = 1;
    bool sound = fstat(fileno(file), &status) == 0 && status.st_size > merger->bytes_left
                     ? refuse_size(error)
                     : add_lines(merger, file, &number, error);
    if (!sound)
        error_locate(error, "%s:%d", piped ? "standard input" : path, number);
    if (!piped)
        fclose(file);
    return sound;
}

static bool check_whole(const Merger *merger, Error *error)
{
    if (!merger->seen)
        return INVALID(error, "no shards to merge: give the output of 'xsapper bench --json'");
    for (int i = 0; i < merger->bench->shards; i++)
        if (!merger->seen[i])
            return INVALID(error, "shard %d/%d is missing", i + 1, merger->bench->shards);
    return true;
}

bool bench_merge(Operands files, Bench *bench, BenchResult *result, Error *error)
{
    *result = (BenchResult){.first_lost = NO_GAME};
    Merger merger = {bench, result, NULL, (long)MAX_MEGABYTES << 20};
    bool sound = files.count > 0 || add_file(&merger, "-", error);
    for (int i = 0; sound && i < files.count; i++)
        sound = add_file(&merger, files.words[i], error);
    sound = sound && check_whole(&merger, error);
    free(merger.seen);
    bench->shard = bench->shards = 1;
    return sound;
}
