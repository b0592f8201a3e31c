/* The parts of `xsapper bench`. */
#ifndef XSAPPER_CLI_CMD_BENCH_H
#define XSAPPER_CLI_CMD_BENCH_H

#include "cli/command.h"
#include "sim/bench.h"

void bench_print_text(const Bench *bench, const BenchResult *result);
void bench_print_json(const Bench *bench, const BenchResult *result);

/* Adds up what bench_print_json printed for each shard of one run, from the files or from standard
 * input. Refuses shards that are missing, repeated, unfinished or of another run. */
bool bench_merge(Operands files, Bench *bench, BenchResult *result, Error *error);

/* Changes the effort or the first-click rule, whichever `name` is one of. */
bool bench_side_set(Side *side, const char *name);
/* Reads "I/N". */
bool bench_shard_parse(const char *text, Bench *bench);

#endif
