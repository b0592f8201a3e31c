/* Shares games out among threads, and adds up what they find. */
#include "sim/bench.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/util.h"
#include "sim/game.h"
#include "solver/fewest_clicks.h"

enum { REPORT_NANOSECONDS = 100000000, NANOSECONDS = 1000000000 };

typedef struct {
    const Bench *bench;
    atomic_llong taken;
    atomic_int played;
    atomic_bool stop;
    pthread_mutex_t lock; /* of all below */
    pthread_cond_t finished;
    int working;
    BenchResult result;
    Error error;
} Run;

typedef struct {
    Contender contender;
    Dealer dealer;
} Seat;

static bool run_is_stopped(void *run)
{
    return atomic_load(&((Run *)run)->stop);
}

static bool seat_init(Seat *seat, const Bench *bench, int side, Run *run, Error *error)
{
    BenchSide its = bench->sides[side];
    bool (*interrupted)(void *) = run ? run_is_stopped : NULL;
    if (!dealer_init(&seat->dealer, bench->size, its.first_click, error))
        return false;
    if (side == 0 && bench->command[0]) {
        DialogueSettings settings = {bench->command, bench->timeout, .interrupted = interrupted,
                                     .context = run};
        return (seat->contender.program = other_solver_start(settings, bench->size, error));
    }
    SolverSettings settings = {its.effort, its.first_click, interrupted, run, .style = its.style};
    return (seat->contender.solver = solver_new(&settings, error));
}

/* Returns the CPU seconds of its program. */
static double seat_free(Seat *seat)
{
    solver_free(seat->contender.solver);
    dealer_free(&seat->dealer);
    return other_solver_end(seat->contender.program);
}

static bool count_clicks(const Dealer *dealer, Tally *tally, Error *error)
{
    int three_bv;
    if (!fewest_plain_clicks(&dealer->position, NULL, &three_bv, error))
        return false;
    tally->sums = click_sums_of(three_bv, dealer->clicks);
    return true;
}

int bench_share(const Bench *bench)
{
    return bench->games / bench->shards + (bench->shard <= bench->games % bench->shards);
}

void bench_result_add(BenchResult *total, const BenchResult *more)
{
    for (int side = 0; side < MAX_SIDES; side++) {
        tally_add(&total->tallies[side], &more->tallies[side]);
        total->won_alone[side] += more->won_alone[side];
    }
    if (more->first_lost != NO_GAME &&
        (total->first_lost == NO_GAME || more->first_lost < total->first_lost))
        total->first_lost = more->first_lost;
}

Mean bench_difference(const BenchResult *result)
{
    double ahead = (double)result->won_alone[0], behind = (double)result->won_alone[1];
    return (Mean){result->tallies[0].games, ahead - behind, ahead + behind};
}

/* A game counts only once every side has finished it. */
static bool play_all_sides(const Bench *bench, Seat *seats, int game, BenchResult *total,
                           Error *error)
{
    BenchResult one = {0};
    for (int side = 0; side < bench->side_count; side++) {
        Tally *tally = &one.tallies[side];
        Move last;
        double started = clock_thread_seconds();
        tally->worst_move_seconds = total->tallies[side].worst_move_seconds;
        Seat *seat = &seats[side];
        if (!game_play(seat->contender, &seat->dealer, bench->seed, game, tally, &last, error)) {
            error_locate(error, "game %d", game + 1);
            return false;
        }
        tally->cpu_seconds = seat->contender.program ? 0 : clock_thread_seconds() - started;
        if (tally->won && !count_clicks(&seat->dealer, tally, error))
            return false;
    }
    for (int side = 0; side < MAX_SIDES; side++)
        one.won_alone[side] = one.tallies[side].won && !one.tallies[1 - side].won;
    one.first_lost = one.tallies[0].won ? NO_GAME : game;
    bench_result_add(total, &one);
    return true;
}

static void *work(void *context)
{
    Run *run = context;
    const Bench *bench = run->bench;
    Seat seats[MAX_SIDES] = {0};
    BenchResult result = {.first_lost = NO_GAME};
    Error error = {0};
    bool sound = true;
    for (int side = 0; side < bench->side_count; side++)
        sound = sound && seat_init(&seats[side], bench, side, run, &error);
    while (sound && !run_is_stopped(run)) {
        long long game = atomic_fetch_add(&run->taken, 1) * bench->shards + bench->shard - 1;
        if (game >= bench->games)
            break;
        sound = play_all_sides(bench, seats, (int)game, &result, &error);
        atomic_fetch_add(&run->played, sound);
    }
    for (int side = 0; side < MAX_SIDES; side++)
        result.tallies[side].cpu_seconds += seat_free(&seats[side]);

    pthread_mutex_lock(&run->lock);
    bench_result_add(&run->result, &result);
    if (!sound && error.kind != ERROR_STOPPED) {
        run->error = error;
        atomic_store(&run->stop, true);
    }
    run->working--;
    pthread_cond_signal(&run->finished);
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

/* With the lock held. */
static void wait_for_workers(Run *run, BenchProgress progress, void *context)
{
    while (run->working > 0) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += REPORT_NANOSECONDS;
        until.tv_sec += until.tv_nsec / NANOSECONDS;
        until.tv_nsec %= NANOSECONDS;
        pthread_cond_timedwait(&run->finished, &run->lock, &until);
        if (progress && !progress(atomic_load(&run->played), bench_share(run->bench), context))
            atomic_store(&run->stop, true);
    }
}

bool bench_run(const Bench *bench, int threads, BenchProgress progress, void *context,
               BenchResult *result, Error *error)
{
    threads = clamp_int(bench_share(bench), 1, threads);
    pthread_t *workers = calloc(threads, sizeof *workers);
    if (!workers)
        return OUT_OF_MEMORY(error);
    Run run = {bench, .lock = PTHREAD_MUTEX_INITIALIZER, .finished = PTHREAD_COND_INITIALIZER,
               .result.first_lost = NO_GAME};
    int started = 0, refusal = 0;
    pthread_mutex_lock(&run.lock);
    while (started < threads && !(refusal = pthread_create(&workers[started], NULL, work, &run)))
        run.working = ++started;
    wait_for_workers(&run, progress, context);
    pthread_mutex_unlock(&run.lock);
    for (int i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    free(workers);
    if (started == 0)
        return FAIL(error, "cannot start a thread: %s", strerror(refusal));
    if (run.error.kind != ERROR_NONE)
        return FAIL(error, "%s", run.error.message);
    *result = run.result;
    result->stopped = result->tallies[0].games < bench_share(bench);
    return true;
}

bool bench_replay(const Bench *bench, int game, Position *position, Move *last, Error *error)
{
    Seat seat = {0};
    bool done =
        seat_init(&seat, bench, 0, NULL, error) &&
        game_play(seat.contender, &seat.dealer, bench->seed, game, &(Tally){0}, last, error) &&
        position_copy(position, &seat.dealer.position, error);
    seat_free(&seat);
    return done;
}
