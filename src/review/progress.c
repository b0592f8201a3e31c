/* Sorts the games by who played them and on what board, and adds each group up. */
#include "review/progress.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "review/review_json.h"

enum { WON, LUCK, FAULT, WINNING_SECONDS, SPEED, EFFICIENCY, FAULTS, MEASURE_COUNT };

/* Of the games that have the figure. */
typedef struct {
    double sum, least;
    int count;
} Measure;

typedef struct {
    Measure of[MEASURE_COUNT];
} Totals;

static bool says(const json_t *game, const char *key, const char *word)
{
    const char *value = json_string_value(json_object_get(game, key));
    return value && strcmp(value, word) == 0;
}

static double figure(const json_t *game, const char *key)
{
    const json_t *value = json_object_get(game, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static void add_game(Totals *totals, const json_t *game)
{
    bool won = says(game, "result", "won");
    const double values[MEASURE_COUNT] = {
        [WON] = won,
        [LUCK] = says(game, "verdict", "luck"),
        [FAULT] = says(game, "verdict", "fault"),
        [WINNING_SECONDS] = won ? figure(game, "seconds") : NAN,
        [SPEED] = won ? figure(game, "3bv_per_second") : NAN,
        [EFFICIENCY] = won ? figure(game, "efficiency") : NAN,
        [FAULTS] = figure(game, "faults"),
    };
    for (int i = 0; i < MEASURE_COUNT; i++) {
        Measure *measure = &totals->of[i];
        if (isnan(values[i]))
            continue;
        measure->least = measure->count++ ? fmin(measure->least, values[i]) : values[i];
        measure->sum += values[i];
    }
}

static json_t *json_of_mean(Measure measure)
{
    return json_of_real(measure.count ? measure.sum / measure.count : NAN);
}

static json_t *json_of_totals(const Totals *totals)
{
    const Measure *of = totals->of;
    /* clang-format off */
    return json_pack("{si si si so si si so so so so so}",
        "games", of[WON].count,
        "won", (int)of[WON].sum,
        "lost", of[WON].count - (int)of[WON].sum,
        "win_rate", json_of_mean(of[WON]),
        "lost_by_luck", (int)of[LUCK].sum,
        "lost_by_fault", (int)of[FAULT].sum,
        "faults_per_game", json_of_mean(of[FAULTS]),
        "best_seconds", json_of_real(of[WINNING_SECONDS].count ? of[WINNING_SECONDS].least : NAN),
        "mean_seconds", json_of_mean(of[WINNING_SECONDS]),
        "3bv_per_second", json_of_mean(of[SPEED]),
        "efficiency", json_of_mean(of[EFFICIENCY]));
    /* clang-format on */
}

static json_t *sum_up_board(const json_t *games, Totals *everything)
{
    Totals all = {0}, recent = {0}, earlier = {0};
    size_t count = json_array_size(games);
    for (size_t i = 0; i < count; i++) {
        const json_t *game = json_array_get(games, i);
        add_game(everything, game);
        add_game(&all, game);
        add_game(count - i <= RECENT_GAMES ? &recent : &earlier, game);
    }
    const json_t *first = json_array_get(games, 0);
    json_t *board =
        json_pack("{sO sO sO?}", "width", json_object_get(first, "width"), "height",
                  json_object_get(first, "height"), "mines", json_object_get(first, "mines"));
    json_object_update_new(board, json_of_totals(&all));
    json_object_set_new(board, "recent", json_of_totals(&recent));
    json_object_set_new(board, "earlier",
                        count > RECENT_GAMES ? json_of_totals(&earlier) : json_null());
    return board;
}

static json_t *sum_up(json_t *games_by_board)
{
    Totals everything = {0};
    json_t *boards = json_array(), *games;
    const char *name;
    json_object_foreach(games_by_board, name, games)
        json_array_append_new(boards, sum_up_board(games, &everything));
    json_t *totals = json_of_totals(&everything);
    json_object_set_new(totals, "boards", boards);
    return totals;
}

static bool sort_game(const json_t *game, void *groups)
{
    char name[ERROR_MESSAGE_SIZE];
    snprintf(name, sizeof name, "%g %g %g", figure(game, "width"), figure(game, "height"),
             figure(game, "mines"));
    json_t *boards = json_object_get(groups, says(game, "by", "bot") ? "bot" : "player");
    if (!json_object_get(boards, name))
        json_object_set_new(boards, name, json_array());
    return json_array_append(json_object_get(boards, name), (json_t *)game) == 0;
}

json_t *progress_of_history(HistoryGaps *gaps, Error *error)
{
    json_t *groups = json_pack("{s{} s{}}", "player", "bot"), *progress = NULL;
    if (history_read(sort_game, groups, gaps, error)) {
        progress = json_pack("{so so}", "player", sum_up(json_object_get(groups, "player")), "bot",
                             sum_up(json_object_get(groups, "bot")));
        (void)(progress || OUT_OF_MEMORY(error));
    }
    json_decref(groups);
    return progress;
}
