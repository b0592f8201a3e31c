/* The words for a benchmark's settings, in flags and in the JSON of shards. */
#ifndef XSAPPER_CLI_BENCH_FLAGS_H
#define XSAPPER_CLI_BENCH_FLAGS_H

#include "sim/bench.h"

enum { MAX_SHARDS = 1000000 };

/* Changes the effort, the first-click rule or the style, whichever `name` is one of. */
bool bench_side_set(BenchSide *side, const char *name);
/* False when it is too long. */
bool bench_command_set(Bench *bench, const char *command);
/* Reads "I/N". */
bool bench_shard_parse(const char *text, Bench *bench);

#endif
