/* Lessons with the test game, and the profiles that they leave. */
#include "unit.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"
#include "learn/profile_store.h"
#include "painted_screen.h"

static const FieldRules BEGINNER = {{9, 9, 10}, FIRST_CLICK_OPENING, .seed = 1};
static const Identity IDENTITY = {"Test-game", "Test game"};

typedef struct {
    PaintedScreen *game;
    Lesson lesson;
    bool learned;
    Error error;
    char parent[PATH_MAX];
} Trial;

static Trial *start_trial(uint64_t skin_seed, FieldRules rules, Quirks quirks)
{
    Trial *trial = calloc(1, sizeof *trial);
    ck_assert_ptr_nonnull(trial);
    Skin skin = skin_from_seed(skin_seed);
    trial->game = painted_screen_new(&rules, &skin, &quirks);
    snprintf(trial->parent, PATH_MAX, "%s/xsapper-learn-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(trial->parent));
    return trial;
}

static Trial *take_lesson(Trial *trial, double seconds)
{
    LessonPlan plan = {
        &trial->game->screen, {ACTION_KEY, .key = PAINTED_RESTART_KEY}, seconds, NULL};
    trial->learned = lesson_take(&trial->lesson, &plan, &trial->error);
    ck_assert_int_eq(trial->game->strays, 0);
    return trial;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void end_trial(Trial *trial)
{
    nftw(trial->parent, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    lesson_free(&trial->lesson);
    painted_screen_free(trial->game);
    free(trial);
}

/* A sample may be cut a little off the true tile, but tiles repeat, so the shift wraps round. */
static long least_difference(const Image *sample, const Image *tile)
{
    const int reach = 4;
    long least = LONG_MAX;
    for (int shift = 0; shift < (2 * reach + 1) * (2 * reach + 1); shift++) {
        int dx = shift % (2 * reach + 1) - reach, dy = shift / (2 * reach + 1) - reach;
        long sum = 0;
        for (int y = 0; y < tile->height; y++)
            for (int x = 0; x < tile->width; x++) {
                uint32_t own = image_row(sample, y % sample->height)[x % sample->width];
                uint32_t other =
                    image_row(tile, (y + dy + tile->height) %
                                        tile->height)[(x + dx + tile->width) % tile->width];
                sum += ((own ^ other) & 0xffffff) != 0;
            }
        least = sum < least ? sum : least;
    }
    return least;
}

static void check_labels(const Trial *trial)
{
    const Clusters *clusters = &trial->lesson.clusters;
    ck_assert_msg(trial->learned, "%s", trial->error.message);
    for (int look = 0; look < clusters->count; look++) {
        int label = clusters_tile(clusters, look), nearest = 0;
        long least = LONG_MAX;
        for (int tile = 0; tile < TILE_UNREADABLE && label != TILE_UNREADABLE; tile++) {
            long difference =
                least_difference(&clusters->looks[look].picture, &trial->game->tiles[tile][0]);
            if (difference < least && tile != TILE_OPEN_UNKNOWN) {
                least = difference;
                nearest = tile;
            }
        }
        ck_assert_msg(label == TILE_UNREADABLE || label == nearest, "%s is labelled %s",
                      tile_name(nearest), tile_name(label));
    }
    ck_assert(clusters_has(clusters, 3) && clusters_has(clusters, TILE_EXPLODED));
}

static const struct {
    uint64_t skin;
    FieldRules rules;
    Quirks quirks;
} GAMES[] = {
    {0, {{9, 9, 10}, FIRST_CLICK_SAFE, .questions = true}, {.lag = 0}},
    {2, {{8, 8, 10}, FIRST_CLICK_NONE, .win_needs_flags = true}, {.lag = 0}},
    {3, {{12, 7, 12}, FIRST_CLICK_OPENING, .hide_mines = true}, {.lag = 0}},
    {5, {{9, 9, 10}, FIRST_CLICK_OPENING, .questions = true}, {.drop = 4}},
    {7, {{9, 9, 10}, FIRST_CLICK_OPENING, .win_needs_flags = true}, {.lag = 1}},
    {11, {{9, 9, 10}, FIRST_CLICK_OPENING, .seed = 2}, {.dialogs = true}},
    {5, {{9, 9, 10}, FIRST_CLICK_OPENING, .seed = 3}, {.asks_first = true}},
};

START_TEST(tiles_and_rules_are_learned)
{
    const FieldRules *rules = &GAMES[_i].rules;
    double seconds = GAMES[_i].quirks.lag || GAMES[_i].quirks.drop ? 200 : 20;
    Trial *trial = take_lesson(start_trial(GAMES[_i].skin, *rules, GAMES[_i].quirks), seconds);
    const Lesson *lesson = &trial->lesson;
    check_labels(trial);
    ck_assert_mem_eq(&lesson->board, &rules->size, sizeof rules->size);
    ck_assert(lesson->knows_first_click && lesson->knows_win);
    ck_assert_int_eq(lesson->first_click, rules->first_click);
    ck_assert_int_eq(lesson->win_needs_flags, rules->win_needs_flags);
    ck_assert(lesson->has_flags);
    ck_assert_int_eq(clusters_has(&lesson->clusters, TILE_QUESTION), rules->questions);
    ck_assert_int_eq(clusters_has(&lesson->clusters, TILE_MINE), !rules->hide_mines);
    end_trial(trial);
}
END_TEST

START_TEST(what_was_not_seen_stays_unknown)
{
    FieldRules rules = {{16, 12, 50}, FIRST_CLICK_SAFE, .seed = 1};
    Trial *trial = take_lesson(start_trial(5, rules, (Quirks){0}), 3);
    ck_assert_msg(trial->learned, "%s", trial->error.message);
    ck_assert_int_eq(trial->lesson.won, 0);
    ck_assert_int_eq(trial->lesson.board.mines, MINES_UNKNOWN);
    ck_assert(!trial->lesson.knows_win && !trial->lesson.knows_first_click);
    end_trial(trial);
}
END_TEST

START_TEST(no_rule_is_ever_stored_wrongly)
{
    FieldRules rules = {{9, 9, 10},
                        _i % 3,
                        .win_needs_flags = _i % 2,
                        .seed = _i,
                        .hide_mines = _i % 5 == 0,
                        .win_shows_mines = _i % 4 < 2};
    Trial *trial = take_lesson(start_trial(5, rules, (Quirks){0}), 1 + _i % 7);
    const Lesson *lesson = &trial->lesson;
    ck_assert_msg(trial->learned, "%s", trial->error.message);
    ck_assert(!lesson->knows_first_click || lesson->first_click == rules.first_click);
    ck_assert(!lesson->knows_win || lesson->win_needs_flags == rules.win_needs_flags);
    ck_assert(lesson->board.mines == MINES_UNKNOWN || lesson->board.mines == 10);
    end_trial(trial);
}
END_TEST

START_TEST(a_short_lesson_goes_on_until_it_has_met_a_2)
{
    FieldRules rules = BEGINNER;
    rules.seed = 198; /* whose first two games leave the 2 in doubt */
    Trial *trial = take_lesson(start_trial(5, rules, (Quirks){0}), 1);
    ck_assert_msg(trial->learned, "%s", trial->error.message);
    ck_assert(clusters_has(&trial->lesson.clusters, 2));
    end_trial(trial);
}
END_TEST

START_TEST(shapes_play_no_part)
{
    Trial *trial = start_trial(5, BEGINNER, (Quirks){0});
    Image one = trial->game->tiles[1][0];
    trial->game->tiles[1][0] = trial->game->tiles[3][0];
    trial->game->tiles[3][0] = one;
    check_labels(take_lesson(trial, 5));
    end_trial(trial);
}
END_TEST

START_TEST(a_menu_in_place_of_flags_is_closed)
{
    Trial *trial = take_lesson(start_trial(5, BEGINNER, (Quirks){.menu = true}), 5);
    check_labels(trial);
    ck_assert(!trial->lesson.has_flags && !trial->lesson.win_needs_flags &&
              !trial->game->menu_open);
    end_trial(trial);
}
END_TEST

START_TEST(a_game_that_needs_flags_but_sets_none_is_refused)
{
    FieldRules rules = BEGINNER;
    rules.win_needs_flags = true;
    Trial *trial = take_lesson(start_trial(5, rules, (Quirks){.menu = true}), 20);
    ck_assert(!trial->learned);
    ck_assert_ptr_nonnull(strstr(trial->error.message, "needs flags"));
    end_trial(trial);
}
END_TEST

START_TEST(two_numbers_with_one_look_are_refused)
{
    FieldRules rules = BEGINNER;
    rules.seed = _i;
    Trial *trial = take_lesson(start_trial(5, rules, (Quirks){.lying_twos = true}), 5);
    ck_assert(!trial->learned);
    ck_assert_int_eq(trial->error.kind, ERROR_FAILED);
    end_trial(trial);
}
END_TEST

START_TEST(a_grid_that_does_not_answer_gets_four_clicks)
{
    Trial *trial = take_lesson(start_trial(5, BEGINNER, (Quirks){.deaf = true}), 5);
    ck_assert(!trial->learned);
    ck_assert_ptr_nonnull(strstr(trial->error.message, "no Minesweeper"));
    ck_assert_int_eq(trial->game->clicks, 4);
    ck_assert_int_eq(trial->game->keys, 0);
    end_trial(trial);
}
END_TEST

START_TEST(a_grid_that_only_takes_colour_gets_few_clicks)
{
    FieldRules rules = {{9, 9, 0},
                        .layout = "*.*.*.*.*/........./*.*.*.*.*/........./*.*.*.*.*/........./"
                                  "*.*.*.*.*/........./*.*.*.*.*"};
    Trial *trial = start_trial(5, rules, (Quirks){0});
    for (int tile = 1; tile < TILE_UNREADABLE; tile++)
        if (tile != TILE_COVERED)
            image_paste(&trial->game->tiles[tile][0], 0, 0, &trial->game->tiles[0][0]);
    take_lesson(trial, 5);
    ck_assert(!trial->learned);
    ck_assert_int_le(trial->game->clicks, 12);
    end_trial(trial);
}
END_TEST

START_TEST(a_request_to_stop_is_heeded)
{
    Trial *trial = take_lesson(start_trial(5, BEGINNER, (Quirks){.stop_after = 1 + 17 * _i}), 5);
    ck_assert(!trial->learned);
    ck_assert_int_eq(trial->error.kind, ERROR_STOPPED);
    end_trial(trial);
}
END_TEST

/* Returns how many cells were read as open but of unknown value. */
static int check_reading(Reader *reader, const Skin *skin, const FieldRules *rules, int moves)
{
    Field field;
    Image picture;
    int unknown = 0;
    ck_assert(field_init(&field, rules, NULL));
    field_advance(&field, moves, 0.5);
    ck_assert(skin_picture(skin, &field, &picture, NULL));
    const Reading *reading = reader_read(reader, &picture, NULL);
    ck_assert_msg(reading->sight == SIGHT_PLAYING, "%s", reading->trouble);
    ck_assert_int_eq(position_size(&reading->position), position_size(&field.position));
    for (int cell = 0; cell < position_size(&field.position); cell++) {
        int truth = field_tile(&field, cell), read = reading->tiles[cell];
        unknown += read == TILE_OPEN_UNKNOWN;
        ck_assert_msg(read == truth || (read == TILE_OPEN_UNKNOWN && truth < read),
                      "%s is read as %s", tile_name(truth), tile_name(read));
    }
    image_free(&picture);
    field_free(&field);
    return unknown;
}

START_TEST(a_profile_serves_other_sizes_and_unmet_digits)
{
    static const uint64_t one_colour_skins[] = {1, 5};
    Trial *trial = take_lesson(start_trial(one_colour_skins[_i], BEGINNER, (Quirks){0}), 8);
    Store store;
    Profile profile;
    ck_assert(trial->learned && !clusters_has(&trial->lesson.clusters, 6));
    ck_assert(store_choose(&store, trial->parent, "game", false, NULL));
    ck_assert_msg(store_keep(&store, &trial->lesson, &IDENTITY, &trial->error), "%s",
                  trial->error.message);
    ck_assert(profile_load(&profile, store.folder, NULL));
    ck_assert(profile_matches_window(&profile, "test-game", "Test-game", "Test game"));
    ck_assert_int_eq(profile_level_mines(&profile, 9, 9), 10);

    Reader *reader = reader_new(&profile, 1, NULL);
    Skin skin = trial->game->skin;
    FieldRules crowded = {{16, 16, 120}, FIRST_CLICK_OPENING, .seed = 3};
    ck_assert_int_le(check_reading(reader, &skin, &crowded, 110), 8);
    skin.pitch = skin.pitch * 4 / 3;
    ck_assert_int_le(check_reading(reader, &skin,
                                   &(FieldRules){{20, 10, 40}, FIRST_CLICK_OPENING, .seed = 4}, 30),
                     8);
    reader_free(reader);
    profile_free(&profile);
    end_trial(trial);
}
END_TEST

static int count_entries(const char *folder)
{
    int count = 0;
    DIR *listing = opendir(folder);
    ck_assert_ptr_nonnull(listing);
    while (readdir(listing))
        count++;
    closedir(listing);
    return count - 2;
}

START_TEST(a_profile_is_replaced_whole_and_only_on_request)
{
    Trial *trial = take_lesson(start_trial(5, BEGINNER, (Quirks){0}), 1);
    Store first, late, forced;
    char leftover[2 * PATH_MAX];
    ck_assert(store_choose(&first, trial->parent, "game", false, NULL));
    ck_assert(store_choose(&late, trial->parent, "game", false, NULL));
    ck_assert(store_keep(&first, &trial->lesson, &IDENTITY, NULL));
    snprintf(leftover, sizeof leftover, "%s/leftover", first.folder);
    fclose(fopen(leftover, "w"));

    ck_assert(!store_keep(&late, &trial->lesson, &IDENTITY, &trial->error));
    ck_assert_int_eq(trial->error.kind, ERROR_INVALID);
    ck_assert(!store_choose(&late, trial->parent, "game", false, NULL));
    ck_assert(store_choose(&forced, trial->parent, "game", true, NULL));

    /* A lesson that fails its examination leaves the old profile as it was. */
    Clusters *clusters = &trial->lesson.clusters;
    int *looks = trial->lesson.exhibits[0].looks, covered = looks[0];
    for (int look = 0; look < clusters->count; look++)
        if (clusters_tile(clusters, look) == 1)
            looks[0] = look;
    ck_assert(!store_keep(&forced, &trial->lesson, &IDENTITY, NULL));
    ck_assert_int_eq(access(leftover, F_OK), 0);

    looks[0] = covered;
    ck_assert(store_keep(&forced, &trial->lesson, &IDENTITY, NULL));
    ck_assert_int_ne(access(leftover, F_OK), 0);
    ck_assert_int_eq(count_entries(trial->parent), 1);
    end_trial(trial);
}
END_TEST

UNIT_SUITE(learn_lesson)
{
    tcase_add_loop_test(tests, tiles_and_rules_are_learned, 0, COUNT_OF(GAMES));
    tcase_add_test(tests, what_was_not_seen_stays_unknown);
    tcase_add_loop_test(tests, no_rule_is_ever_stored_wrongly, 0, 24);
    tcase_add_test(tests, a_short_lesson_goes_on_until_it_has_met_a_2);
    tcase_add_test(tests, shapes_play_no_part);
    tcase_add_test(tests, a_menu_in_place_of_flags_is_closed);
    tcase_add_test(tests, a_game_that_needs_flags_but_sets_none_is_refused);
    tcase_add_loop_test(tests, two_numbers_with_one_look_are_refused, 0, 5);
    tcase_add_test(tests, a_grid_that_does_not_answer_gets_four_clicks);
    tcase_add_test(tests, a_grid_that_only_takes_colour_gets_few_clicks);
    tcase_add_loop_test(tests, a_request_to_stop_is_heeded, 0, 4);
    tcase_add_loop_test(tests, a_profile_serves_other_sizes_and_unmet_digits, 0, 2);
    tcase_add_test(tests, a_profile_is_replaced_whole_and_only_on_request);
}
