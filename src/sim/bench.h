/* Plays many dealt games on many threads. A game depends only on the seed and its number, so the
 * results are the same however a run is divided. */
#ifndef XSAPPER_SIM_BENCH_H
#define XSAPPER_SIM_BENCH_H

#include "sim/tally.h"
#include "solver/solver.h"

enum { MAX_SIDES = 2, NO_GAME = -1, COMMAND_SIZE = 1024 };

typedef struct {
    Effort effort;
    FirstClick first_click;
    PlayStyle style;
} BenchSide;

typedef struct {
    BoardSize size;
    BenchSide sides[MAX_SIDES]; /* the second, if there is one, plays the same boards */
    int side_count;
    uint64_t seed;
    int games;         /* in all shards together */
    int shard, shards; /* shard is from 1 to shards */
    /* Unless empty, this program plays the first side, with so many seconds for each answer. */
    char command[COMMAND_SIZE];
    int timeout;
} Bench;

typedef struct {
    Tally tallies[MAX_SIDES];
    int64_t won_alone[MAX_SIDES]; /* games that this side won and the other lost */
    int first_lost;               /* the lowest game that the first side lost, or NO_GAME */
    bool stopped;                 /* before all were played */
} BenchResult;

/* Called a few times a second on the caller's thread. Returning false stops the run. */
typedef bool (*BenchProgress)(int played, int total, void *context);

/* The games in the bench's own shard. */
int bench_share(const Bench *bench);
/* `progress` may be NULL. A stopped run succeeds, with the games that were finished. */
bool bench_run(const Bench *bench, int threads, BenchProgress progress, void *context,
               BenchResult *result, Error *error);
void bench_result_add(BenchResult *total, const BenchResult *more);
/* Of the first side's win rate less the second's. */
Mean bench_difference(const BenchResult *result);

/* Plays a game again with the first side. Gives its last move, and for a lost game the position
 * in which that was made. `position` is zeroed or holds an earlier one, and the caller frees it. */
bool bench_replay(const Bench *bench, int game, Position *position, Move *last, Error *error);

#endif
