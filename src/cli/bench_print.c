/* Prints the result of a benchmark, for people and for programs. */
#include "cli/bench_print.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/report.h"

#define SIGNATURE_FORMAT "%016" PRIx64

static double per_game(double amount, const Tally *tally)
{
    return tally->games > 0 ? amount / (double)tally->games : 0;
}

static double per_win(int64_t sum, const Tally *tally)
{
    return (double)sum / (double)tally->won;
}

static Interval efficiency_interval(const Tally *tally)
{
    Mean efficiency = tally_efficiency(tally);
    double mean = mean_value(efficiency), half = Z_95 * mean_error(efficiency);
    return (Interval){mean > half ? mean - half : 0, mean + half};
}

static void print_heading(const Bench *bench, int index)
{
    BenchSide side = bench->sides[index];
    char plain[4 * COMMAND_SIZE];
    if (index == 0 && bench->command[0])
        printf("\nSolver '%s', ", text_plain(bench->command, plain, sizeof plain));
    else
        printf("\nEffort %s, %s", effort_name(side.effort),
               side.style == STYLE_EFFICIENT ? "style efficient, " : "");
    printf("first click %s\n", first_click_name(side.first_click));
}

static void print_efficiency(const Tally *tally)
{
    Interval interval = efficiency_interval(tally);
    printf(
        "  Efficiency  %.1f%%  (3BV %.1f in %.1f clicks a won game; 95%% interval %.1f to %.1f)\n",
        100 * mean_value(tally_efficiency(tally)), per_win(tally->sums.three_bv, tally),
        per_win(tally->sums.clicks, tally), 100 * interval.low, 100 * interval.high);
}

static void print_tally(const Tally *tally)
{
    Interval interval = tally_interval(tally);
    printf("  Win rate    %.2f%%  (%" PRId64 " of %" PRId64 "; 95%% interval %.2f to %.2f)\n",
           100 * per_game((double)tally->won, tally), tally->won, tally->games, 100 * interval.low,
           100 * interval.high);
    if (tally->sums.clicks > 0 && tally->won > 0)
        print_efficiency(tally);
    printf("  Guesses     %.2f a game\n", per_game((double)tally->guesses, tally));
    printf("  CPU time    %.3f ms a game\n", 1000 * per_game(tally->cpu_seconds, tally));
    printf("  Worst move  %.1f ms\n", 1000 * tally->worst_move_seconds);
    printf("  Blunders    %" PRId64 "\n", tally->blunders);
    printf("  Signature   " SIGNATURE_FORMAT "\n", tally->signature);
}

static Interval difference_interval(const BenchResult *result)
{
    Mean difference = bench_difference(result);
    double mean = mean_value(difference), half = Z_95 * mean_error(difference);
    return (Interval){mean - half < -1 ? -1 : mean - half, mean + half > 1 ? 1 : mean + half};
}

void bench_print_text(const Bench *bench, const BenchResult *result)
{
    printf("Board %dx%dx%d, seed %" PRIu64, bench->size.width, bench->size.height,
           bench->size.mines, bench->seed);
    if (bench->shards > 1)
        printf(", shard %d/%d of %d games", bench->shard, bench->shards, bench->games);
    puts(result->stopped ? ", stopped early" : "");
    for (int side = 0; side < bench->side_count; side++) {
        print_heading(bench, side);
        print_tally(&result->tallies[side]);
    }
    if (bench->side_count == 1)
        return;
    Interval interval = difference_interval(result);
    printf("\nThe first less the second, on the same boards\n"
           "  Difference  %+.2f points  (95%% interval %+.2f to %+.2f)\n"
           "  Won alone   %" PRId64 " games by the first, %" PRId64 " by the second\n",
           100 * mean_value(bench_difference(result)), 100 * interval.low, 100 * interval.high,
           result->won_alone[0], result->won_alone[1]);
}

static json_t *json_of_side(BenchSide side)
{
    return json_pack("{ss ss ss}", "first_click", first_click_name(side.first_click), "effort",
                     effort_name(side.effort), "style", style_name(side.style));
}

static json_t *json_of_clicks(const Tally *tally)
{
    const ClickSums *sums = &tally->sums;
    if (sums->clicks == 0 || tally->won == 0)
        return json_pack("{sn sn sn sn}", "3bv", "clicks", "efficiency", "efficiency_ci95");
    Interval interval = efficiency_interval(tally);
    return json_pack("{sf sf sf s[ff] s[IIII]}", "3bv", per_win(sums->three_bv, tally), "clicks",
                     per_win(sums->clicks, tally), "efficiency",
                     mean_value(tally_efficiency(tally)), "efficiency_ci95", interval.low,
                     interval.high, "won_sums", (json_int_t)sums->three_bv,
                     (json_int_t)sums->clicks, (json_int_t)sums->efficiency,
                     (json_int_t)sums->efficiency_squares);
}

static void add_tally(json_t *object, const Tally *tally)
{
    Interval interval = tally_interval(tally);
    json_object_update_new(
        object, json_pack("{sI sI sf s[ff] sf sf sI sI so}", "games", (json_int_t)tally->games,
                          "won", (json_int_t)tally->won, "win_rate",
                          per_game((double)tally->won, tally), "ci95", interval.low, interval.high,
                          "cpu_ms_per_game", 1000 * per_game(tally->cpu_seconds, tally),
                          "worst_move_ms", 1000 * tally->worst_move_seconds, "blunders",
                          (json_int_t)tally->blunders, "guesses", (json_int_t)tally->guesses,
                          "signature", json_sprintf(SIGNATURE_FORMAT, tally->signature)));
    json_object_update_new(object, json_of_clicks(tally));
}

void bench_print_json(const Bench *bench, const BenchResult *result)
{
    BoardSize size = bench->size;
    json_t *object =
        json_pack("{so}", "board", json_sprintf("%dx%dx%d", size.width, size.height, size.mines));
    json_object_update_new(object, json_of_side(bench->sides[0]));
    if (bench->command[0])
        json_object_set_new(object, "solver", json_of_text(bench->command));
    json_object_set_new(object, "seed", json_integer((json_int_t)bench->seed));
    add_tally(object, &result->tallies[0]);
    if (bench->side_count > 1) {
        Interval interval = difference_interval(result);
        json_t *other = json_of_side(bench->sides[1]);
        add_tally(other, &result->tallies[1]);
        json_object_update_new(object, json_pack("{so sf s[ff] s[II]}", "compared", other,
                                                 "difference", mean_value(bench_difference(result)),
                                                 "difference_ci95", interval.low, interval.high,
                                                 "won_alone", (json_int_t)result->won_alone[0],
                                                 (json_int_t)result->won_alone[1]));
    }
    if (bench->shards > 1)
        json_object_update_new(object,
                               json_pack("{so si ss}", "shard",
                                         json_sprintf("%d/%d", bench->shard, bench->shards),
                                         "total_games", bench->games, "version", PACKAGE_VERSION));
    if (result->stopped)
        json_object_set_new(object, "stopped", json_true());
    report_json(object);
}
