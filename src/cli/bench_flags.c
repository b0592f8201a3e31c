/* Parses them. */
#include "cli/bench_flags.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

bool bench_side_set(BenchSide *side, const char *name)
{
    for (Effort effort = EFFORT_FAST; effort <= EFFORT_MAX; effort++) {
        if (strcasecmp(name, effort_name(effort)) == 0) {
            side->effort = effort;
            return true;
        }
    }
    for (FirstClick rule = FIRST_CLICK_SAFE; rule <= FIRST_CLICK_NONE; rule++) {
        if (strcasecmp(name, first_click_name(rule)) == 0) {
            side->first_click = rule;
            return true;
        }
    }
    for (PlayStyle style = STYLE_DEFAULT; style <= STYLE_EFFICIENT; style++) {
        if (strcasecmp(name, style_name(style)) == 0) {
            side->style = style;
            return true;
        }
    }
    return false;
}

bool bench_command_set(Bench *bench, const char *command)
{
    return snprintf(bench->command, COMMAND_SIZE, "%s", command) < COMMAND_SIZE;
}

bool bench_shard_parse(const char *text, Bench *bench)
{
    char *end;
    long shard = strtol(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end != '/' || !isdigit((unsigned char)end[1]))
        return false;
    long shards = strtol(end + 1, &end, 10);
    if (*end || shard < 1 || shard > shards || shards > MAX_SHARDS)
        return false;
    bench->shard = (int)shard;
    bench->shards = (int)shards;
    return true;
}
