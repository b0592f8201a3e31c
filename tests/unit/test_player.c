/* The player against a fake game that lags, drops clicks, freezes and vanishes. */
#include <string.h>

#include "base/util.h"
#include "fake_screen.h"
#include "unit.h"

#define FOR_EVER 1e6

/* Needs no guess from the top left corner. */
#define EASY_LAYOUT "......../......../...*..../......*./.*....../....*.../.......*/..*....."

typedef struct {
    FakeScreen *fake;
    Player *player;
    GameReport report;
    Error error;
} Table;

static FieldRules small_board(uint64_t seed)
{
    return (FieldRules){.size = {10, 9, 13}, .first_click = FIRST_CLICK_OPENING, .seed = seed};
}

static Table lay_table(FieldRules rules, Faults faults)
{
    return (Table){.fake = fake_screen_new(&rules, &faults)};
}

static bool play_with(Table *table, PlayerSettings settings)
{
    if (!table->player)
        table->player = player_new(&settings, NULL);
    return player_play(table->player, &table->report, &table->error);
}

static bool play(Table *table)
{
    return play_with(table, fake_screen_settings(table->fake));
}

static void clear_table(Table *table)
{
    player_free(table->player);
    fake_screen_free(table->fake);
}

/* The game itself is the witness: it agrees on the result, and only a guess has hit a mine. */
static void check_finished(Table *table, bool played)
{
    ck_assert_msg(played, "%s", table->error.message);
    table->fake->screen.rest(&table->fake->screen, 3, NULL);
    const Field *field = &table->fake->field;
    ck_assert_int_eq(field->state, table->report.result == RESULT_WON ? FIELD_WON : FIELD_LOST);
    ck_assert(!table->report.blunder);
    if (field->state == FIELD_LOST) {
        ck_assert_int_eq(table->report.guess.kind, MOVE_GUESS);
        ck_assert_int_eq(table->report.guess.cell, field->hit);
    }
}

static void check_failed(Table *table, bool played, const char *reason)
{
    ck_assert(!played);
    ck_assert_int_eq(table->report.result, RESULT_STOPPED);
    ck_assert_msg(strstr(table->error.message, reason), "%s", table->error.message);
}

static Faults random_faults(Random *random)
{
    static const double lags[] = {0, 0, 0.05, 1}, presses[] = {0, 0.004, 0.05};
    static const Mishap passing[] = {MISHAP_NONE,   MISHAP_COVERED,    MISHAP_MINIMISED,
                                     MISHAP_FROZEN, MISHAP_UNREADABLE, MISHAP_PAUSED,
                                     MISHAP_CLIPPED};
    Faults faults = {.mishap_after = 1 + random_below(random, 30)};
    faults.lag = lags[random_below(random, COUNT_OF(lags))];
    faults.press = presses[random_below(random, COUNT_OF(presses))];
    faults.paint = random_below(random, 2) * 0.003;
    faults.drop_percent = random_below(random, 2) * 15;
    faults.dialogs = random_below(random, 2);
    faults.mishap = passing[random_below(random, COUNT_OF(passing))];
    faults.mishap_lasts = 6 * random_fraction(random);
    return faults;
}

/* Marks covered cells at random, rightly and wrongly. */
static void scribble(FakeScreen *fake, Random *random)
{
    field_advance(&fake->field, 2, 0.3);
    for (int marks = 0; marks < 8; marks++)
        field_click(&fake->field, random_below(random, position_size(&fake->field.position)),
                    BUTTON_MARK);
    fake_screen_repaint(fake);
}

START_TEST(no_mix_of_faults_and_rules_causes_a_blunder)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        Random random = random_seeded(seed, 1);
        FieldRules rules = small_board(seed);
        rules.first_click = (FirstClick)random_below(&random, 3);
        rules.win_needs_flags = random_below(&random, 2);
        rules.questions = random_below(&random, 2);
        rules.hide_mines = random_below(&random, 2);
        Table table = lay_table(rules, random_faults(&random));
        table.fake->profile.chord = (MouseButton)random_below(&random, 3);
        if (random_below(&random, 2))
            scribble(table.fake, &random);
        PlayerSettings settings = fake_screen_settings(table.fake);
        settings.flags = (FlagChoice)random_below(&random, 3);
        settings.style = settings.flags == FLAGS_AUTO && seed % 2 ? STYLE_EFFICIENT : STYLE_DEFAULT;
        for (int game = 0; game < 2; game++)
            check_finished(&table, play_with(&table, settings));
        clear_table(&table);
    }
}

START_TEST(the_efficient_style_chords_with_the_clones_own_button)
{
    FieldRules rules = {.size = {16, 16, 40}, .first_click = FIRST_CLICK_OPENING, .seed = 1};
    Table table = lay_table(rules, (Faults){0});
    table.fake->profile.chord = BUTTON_NONE;
    table.fake->profile.chord_button = BUTTON_MIDDLE;
    PlayerSettings settings = fake_screen_settings(table.fake);
    settings.style = STYLE_EFFICIENT;
    settings.flags = FLAGS_AUTO;
    int three_bv = 0, clicks = 0;
    for (int game = 0; game < 10; game++) {
        check_finished(&table, play_with(&table, settings));
        ck_assert((table.report.three_bv > 0) == (table.report.result == RESULT_WON));
        three_bv += table.report.three_bv_played;
        clicks += table.report.result == RESULT_WON ? table.report.clicks : 0;
    }
    ck_assert_int_gt(table.fake->clicks[BUTTON_MIDDLE], 0);
    ck_assert_int_gt(three_bv, clicks);
    clear_table(&table);
}
END_TEST

START_TEST(flags_that_a_win_needs_are_placed_in_time_to_chord_with)
{
    int clicks[2] = {0};
    for (int needs_flags = 0; needs_flags < 2; needs_flags++) {
        FieldRules rules = {.size = {16, 16, 40},
                            .first_click = FIRST_CLICK_OPENING,
                            .win_needs_flags = needs_flags,
                            .seed = 1};
        Table table = lay_table(rules, (Faults){0});
        table.fake->profile.chord_button = BUTTON_MIDDLE;
        PlayerSettings settings = fake_screen_settings(table.fake);
        settings.style = STYLE_EFFICIENT;
        settings.flags = FLAGS_AUTO;
        for (int game = 0; game < 10; game++)
            check_finished(&table, play_with(&table, settings));
        clicks[needs_flags] = table.fake->clicks[BUTTON_LEFT] + table.fake->clicks[BUTTON_MIDDLE];
        clear_table(&table);
    }
    ck_assert_int_lt(clicks[true], clicks[false] * 0.9);
}
END_TEST

START_TEST(a_win_that_flashes_has_the_same_3bv)
{
    Table plain = lay_table(small_board(1), (Faults){0});
    Table flashing = lay_table(small_board(1), (Faults){.win_flash = _i});
    for (int game = 0; game < 10; game++) {
        check_finished(&plain, play(&plain));
        check_finished(&flashing, play(&flashing));
        ck_assert((plain.report.three_bv > 0) == (plain.report.result == RESULT_WON));
        ck_assert_int_eq(flashing.report.three_bv, plain.report.three_bv);
    }
    clear_table(&plain);
    clear_table(&flashing);
}
END_TEST

static Faults random_habits(Random *random)
{
    static const double frames[] = {0, 0, 0.017, 0.1};
    Faults faults = {.stranger = true, .lag = 0.03};
    faults.frame = frames[random_below(random, COUNT_OF(frames))];
    faults.press = random_below(random, 2) * 0.02;
    faults.paint = random_below(random, 2) * 0.003;
    bool *habits[] = {&faults.last_click,  &faults.label,  &faults.menu,
                      &faults.asks_again,  &faults.banner, &faults.strange_mines,
                      &faults.hides_count, &faults.cursor};
    for (int i = 0; i < COUNT_OF(habits); i++)
        *habits[i] = random_below(random, 3) == 0;
    faults.flag_look = random_below(random, 3) == 0 ? TILE_MINE : 0;
    return faults;
}

START_TEST(no_mix_of_habits_trips_play_in_an_unknown_game)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        Random random = random_seeded(seed, 2);
        Faults faults = random_habits(&random);
        FieldRules rules = small_board(seed);
        rules.first_click = (FirstClick)random_below(&random, 3);
        bool *habits[] = {&rules.hide_mines,      &rules.starts_open,    &rules.zeros_stay_shut,
                          &rules.win_shows_mines, &rules.loss_opens_all, &rules.any_button,
                          &rules.flags_stick,     &rules.win_needs_flags};
        for (int i = 0; i < COUNT_OF(habits); i++)
            *habits[i] = random_below(&random, 3) == 0;
        rules.win_needs_flags &= !faults.menu && !rules.any_button;
        Table table = lay_table(rules, faults);
        PlayerSettings settings = fake_screen_settings(table.fake);
        settings.flags = (FlagChoice)random_below(&random, 3);
        for (int game = 1; game <= 3; game++) {
            check_finished(&table, play_with(&table, settings));
            ck_assert_int_ge(table.fake->field.game, game);
            ck_assert(!table.fake->menu);
        }
        ck_assert_int_eq(table.fake->clicks[BUTTON_MIDDLE], 0);
        clear_table(&table);
    }
}

static void check_won_with_one_guess(Faults faults)
{
    Table table = lay_table(
        (FieldRules){.layout = EASY_LAYOUT, .win_shows_mines = faults.flag_look != 0}, faults);
    check_finished(&table, play(&table));
    ck_assert_int_eq(table.report.result, RESULT_WON);
    ck_assert_int_eq(table.report.guesses, 1);
    ck_assert_int_eq(table.report.board.height, table.fake->field.position.height);
    clear_table(&table);
}

START_TEST(an_icon_that_is_read_as_a_flag_is_left_alone)
{
    check_won_with_one_guess((Faults){.stranger = true, .icon = true});
}

START_TEST(the_first_numbers_may_correct_the_size_of_the_board)
{
    check_won_with_one_guess((Faults){.stranger = true, .short_at_first = true});
}

START_TEST(mines_under_none_of_its_clicks_do_not_end_a_game_that_answers)
{
    check_won_with_one_guess((Faults){.stranger = true, .false_mines = true});
}

START_TEST(a_proved_grid_outlasts_a_reading_that_lacks_a_row)
{
    check_won_with_one_guess((Faults){.stranger = true, .loses_last_row = true});
}

START_TEST(a_misread_flag_comes_off_again)
{
    static const Tile looks[] = {TILE_COVERED, 1, 7, TILE_UNREADABLE};
    for (int i = 0; i < COUNT_OF(looks); i++)
        check_won_with_one_guess((Faults){.stranger = true, .flag_look = looks[i]});
}

START_TEST(a_row_that_may_be_a_header_gets_no_click)
{
    const char *layout = "....../....../*.*.*./....../.....*";
    Table table = lay_table((FieldRules){.layout = layout, .zeros_stay_shut = true},
                            (Faults){.stranger = true, .header = true});
    PlayerSettings settings = fake_screen_settings(table.fake);
    settings.flags = FLAGS_NONE;
    field_click(&table.fake->field, 3 * 6 + 2, BUTTON_OPEN);
    for (int cell = 6; cell < 12; cell++)
        field_click(&table.fake->field, cell, BUTTON_OPEN);
    fake_screen_repaint(table.fake);
    play_with(&table, settings);
    ck_assert_int_gt(table.report.clicks, 0);
    for (int cell = 0; cell < 6; cell++)
        ck_assert_int_eq(table.fake->field.position.cells[cell], CELL_COVERED);
    clear_table(&table);
}

START_TEST(a_cursor_costs_no_guess)
{
    check_won_with_one_guess((Faults){.stranger = true, .cursor = true});
}

START_TEST(a_blunder_in_an_unknown_game_is_not_taken_for_a_win)
{
    Table table =
        lay_table((FieldRules){.size = {6, 1, 2}, .layout = "..**.."}, (Faults){.stranger = true});
    field_click(&table.fake->field, 0, BUTTON_OPEN);
    fake_screen_repaint(table.fake);
    PlayerSettings settings = fake_screen_settings(table.fake);
    settings.mines = 1;
    ck_assert(play_with(&table, settings));
    ck_assert_int_eq(table.report.result, RESULT_LOST);
    ck_assert(table.report.blunder);
    clear_table(&table);
}

START_TEST(an_unknown_grid_that_never_answers_gets_four_clicks)
{
    Table table = lay_table(small_board(1), (Faults){.stranger = true, .drop_percent = 100});
    check_failed(&table, play(&table), "no Minesweeper");
    ck_assert_int_eq(table.fake->clicks[BUTTON_LEFT], 4);
    ck_assert_int_eq(table.fake->clicks[BUTTON_RIGHT], 0);
    clear_table(&table);
}

START_TEST(a_stale_picture_after_a_resize_opens_nothing)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        Table table =
            lay_table(small_board(seed),
                      (Faults){.mishap = MISHAP_RESIZED, .mishap_after = 1, .mishap_lasts = 2});
        scribble(table.fake, &table.fake->random);
        PlayerSettings settings = fake_screen_settings(table.fake);
        settings.delay = 0.01; /* so that no click is still queued at the resize */
        check_finished(&table, play_with(&table, settings));
        clear_table(&table);
    }
}

static const struct {
    Mishap mishap;
    const char *reason;
} dead_ends[] = {
    {MISHAP_COVERED, "covered (gave up after 20 s)"},
    {MISHAP_MINIMISED, "minimised (gave up after 20 s)"},
    {MISHAP_FROZEN, "does not answer clicks"},
    {MISHAP_UNREADABLE, "cannot be read (gave up after 20 s)"},
    {MISHAP_CLOSED, "the game was closed"},
    {MISHAP_ESCAPE, "stopped by Escape"},
};

START_TEST(a_lasting_mishap_ends_play_with_its_reason)
{
    Table table = lay_table(small_board(1), (Faults){.press = 0.004,
                                                     .mishap = dead_ends[_i].mishap,
                                                     .mishap_after = 3,
                                                     .mishap_lasts = FOR_EVER});
    check_failed(&table, play(&table), dead_ends[_i].reason);
    ck_assert_double_lt(table.fake->now, 25);
    ck_assert_int_eq(player_bad_picture(table.player) != NULL,
                     dead_ends[_i].mishap == MISHAP_UNREADABLE);
    clear_table(&table);
}

static Table easy_table(Faults faults)
{
    Table table = lay_table((FieldRules){.size = {8, 8, 6}, .layout = EASY_LAYOUT}, faults);
    field_click(&table.fake->field, 0, BUTTON_OPEN);
    fake_screen_repaint(table.fake);
    return table;
}

START_TEST(a_dead_cell_is_not_clicked_for_ever)
{
    Table table = easy_table((Faults){.dead_cell = 8 * 8});
    check_failed(&table, play(&table), "gave up");
    ck_assert_int_lt(table.report.clicks, 8 * 8 + 16);
    clear_table(&table);
}

START_TEST(a_dead_cell_is_given_up_whatever_the_patience)
{
    Table table = easy_table((Faults){.dead_cell = 8 * 8});
    PlayerSettings settings = fake_screen_settings(table.fake);
    settings.recovery.patience = 600;
    check_failed(&table, play_with(&table, settings), "ignores clicks on the cell 7,7");
    clear_table(&table);
}

START_TEST(an_unreadable_or_impossible_board_gets_no_click)
{
    Table table = easy_table(
        (Faults){.mishap = _i ? MISHAP_UNREADABLE : MISHAP_NONE, .mishap_lasts = FOR_EVER});
    PlayerSettings settings = fake_screen_settings(table.fake);
    settings.mines = 0;
    check_failed(&table, play_with(&table, settings), _i ? "cannot be read" : "impossible");
    ck_assert_int_eq(table.fake->sent, 0);
    ck_assert_ptr_nonnull(player_bad_picture(table.player));
    clear_table(&table);
}

START_TEST(flags_follow_the_choice)
{
    Table table = easy_table((Faults){0});
    table.fake->profile.chord = BUTTON_LEFT;
    PlayerSettings settings = fake_screen_settings(table.fake);
    settings.flags = _i ? FLAGS_ALL : FLAGS_NONE;
    check_finished(&table, play_with(&table, settings));
    ck_assert_int_eq(table.report.guesses, 0);
    ck_assert_int_eq(table.fake->clicks[BUTTON_RIGHT], _i ? 6 : 0);
    clear_table(&table);
}

START_TEST(chords_save_clicks)
{
    int clicks[2] = {0};
    for (int i = 0; i < 20; i++) {
        FieldRules rules = {
            .size = {16, 16, 40}, .first_click = FIRST_CLICK_OPENING, .seed = i / 2};
        Table table = lay_table(rules, (Faults){.lag = 0.1});
        table.fake->profile.chord = i % 2 ? BUTTON_MIDDLE : BUTTON_NONE;
        check_finished(&table, play(&table));
        clicks[i % 2] += table.report.clicks;
        clear_table(&table);
    }
    ck_assert_int_lt(clicks[1], clicks[0] * 9 / 10);
}

START_TEST(no_guess_stops_with_the_odds)
{
    Table table = lay_table((FieldRules){.size = {4, 2, 1}, .layout = "...*/...."}, (Faults){0});
    field_click(&table.fake->field, 0, BUTTON_OPEN);
    fake_screen_repaint(table.fake);
    PlayerSettings settings = fake_screen_settings(table.fake);
    settings.no_guess = true;
    ck_assert(play_with(&table, settings));
    ck_assert_int_eq(table.report.result, RESULT_STOPPED);
    ck_assert_double_eq_tol(table.report.guess.risk, 0.5, 1e-9);
    ck_assert_int_eq(table.fake->sent, 0);
    clear_table(&table);
}

START_TEST(a_wrong_mine_count_shows_as_a_blunder)
{
    Table table = lay_table((FieldRules){.size = {6, 1, 2}, .layout = "..**.."}, (Faults){0});
    field_click(&table.fake->field, 0, BUTTON_OPEN);
    fake_screen_repaint(table.fake);
    PlayerSettings settings = fake_screen_settings(table.fake);
    settings.mines = 1;
    ck_assert(play_with(&table, settings));
    ck_assert_int_eq(table.report.result, RESULT_LOST);
    ck_assert(table.report.blunder);
    clear_table(&table);
}

START_TEST(a_mine_that_someone_else_opens_is_no_blunder)
{
    Table table = easy_table((Faults){.mishap = MISHAP_PERSON_OPENS_MINE, .mishap_after = 2});
    ck_assert(play(&table));
    ck_assert_int_eq(table.report.result, RESULT_LOST);
    ck_assert(!table.report.blunder);
    clear_table(&table);
}

START_TEST(a_mine_that_goes_off_elsewhere_is_a_blunder_and_ends_play)
{
    Table table = easy_table((Faults){.mishap = MISHAP_MINE_GOES_OFF, .mishap_after = 2});
    ck_assert(!play(&table));
    ck_assert_int_eq(table.report.result, RESULT_LOST);
    ck_assert(table.report.blunder);
    ck_assert_ptr_nonnull(strstr(table.error.message, "other than those aimed at respond: 2,7"));
    ck_assert_int_gt(position_count_covered(player_last_position(table.player)), 6);
    clear_table(&table);
}

/* Whatever the stray clicks happen to hit, the run never passes for bad luck. */
START_TEST(clicks_that_land_on_other_cells_end_play)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        FieldRules rules = {.size = {16, 16, 40}, .first_click = seed % 3, .seed = seed};
        Table table = lay_table(rules, (Faults){.cells_astray = 1 + (int)seed});
        bool played = play(&table);
        const char *reason = played ? "" : table.error.message;
        /* Clicks that all land on open cells change nothing, as in a frozen game. */
        bool landed_on_nothing = strstr(reason, "does not answer") && table.report.clicks > 1;
        ck_assert_msg(strstr(reason, "other than those aimed at") || landed_on_nothing ||
                          (played && table.report.blunder),
                      "seed %d: %s", (int)seed, reason);
        ck_assert_int_eq(table.report.blunder, table.report.result == RESULT_LOST);
        clear_table(&table);
    }
}

START_TEST(it_plays_on_without_a_mine_count)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        Table table = lay_table(small_board(seed), (Faults){.hides_count = true});
        for (int game = 0; game < 2; game++)
            check_finished(&table, play(&table));
        ck_assert_int_eq(table.report.board.mines, MINES_UNKNOWN);
        ck_assert_int_eq(table.fake->field.game, 2);
        clear_table(&table);
    }
}

START_TEST(games_keep_their_interval_and_leave_no_dialog)
{
    Table table = lay_table(small_board(2), (Faults){.dialogs = true});
    table.fake->profile.game_interval_ms = 5000;
    double start = table.fake->now;
    for (int game = 0; game < 3; game++)
        ck_assert(play(&table));
    ck_assert_double_ge(table.fake->now - start, 10);
    ck_assert(table.fake->dialog);
    player_finish(table.player);
    ck_assert(!table.fake->dialog);
    clear_table(&table);
}

UNIT_SUITE(player)
{
    tcase_add_test(tests, no_mix_of_faults_and_rules_causes_a_blunder);
    tcase_add_test(tests, the_efficient_style_chords_with_the_clones_own_button);
    tcase_add_test(tests, flags_that_a_win_needs_are_placed_in_time_to_chord_with);
    tcase_add_loop_test(tests, a_win_that_flashes_has_the_same_3bv, FLASH_HIDES_MINES,
                        FLASH_HIDES_TWOS + 1);
    tcase_add_test(tests, no_mix_of_habits_trips_play_in_an_unknown_game);
    tcase_add_test(tests, an_icon_that_is_read_as_a_flag_is_left_alone);
    tcase_add_test(tests, the_first_numbers_may_correct_the_size_of_the_board);
    tcase_add_test(tests, mines_under_none_of_its_clicks_do_not_end_a_game_that_answers);
    tcase_add_test(tests, a_proved_grid_outlasts_a_reading_that_lacks_a_row);
    tcase_add_test(tests, a_misread_flag_comes_off_again);
    tcase_add_test(tests, a_row_that_may_be_a_header_gets_no_click);
    tcase_add_test(tests, a_cursor_costs_no_guess);
    tcase_add_test(tests, a_blunder_in_an_unknown_game_is_not_taken_for_a_win);
    tcase_add_test(tests, an_unknown_grid_that_never_answers_gets_four_clicks);
    tcase_add_test(tests, a_stale_picture_after_a_resize_opens_nothing);
    tcase_add_loop_test(tests, a_lasting_mishap_ends_play_with_its_reason, 0, COUNT_OF(dead_ends));
    tcase_add_test(tests, a_dead_cell_is_not_clicked_for_ever);
    tcase_add_test(tests, a_dead_cell_is_given_up_whatever_the_patience);
    tcase_add_loop_test(tests, an_unreadable_or_impossible_board_gets_no_click, 0, 2);
    tcase_add_loop_test(tests, flags_follow_the_choice, 0, 2);
    tcase_add_test(tests, chords_save_clicks);
    tcase_add_test(tests, no_guess_stops_with_the_odds);
    tcase_add_test(tests, a_wrong_mine_count_shows_as_a_blunder);
    tcase_add_test(tests, a_mine_that_someone_else_opens_is_no_blunder);
    tcase_add_test(tests, a_mine_that_goes_off_elsewhere_is_a_blunder_and_ends_play);
    tcase_add_test(tests, clicks_that_land_on_other_cells_end_play);
    tcase_add_test(tests, it_plays_on_without_a_mine_count);
    tcase_add_test(tests, games_keep_their_interval_and_leave_no_dialog);
}
