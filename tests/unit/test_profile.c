/* Profiles: the shipped ones load, and a damaged one is refused with its line and cause. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"
#include "clone/catalogue.h"
#include "unit.h"

#define HEAD "[clone]\nformat = 1\n[window]\nclass = mines\n"

static bool load_text(Profile *profile, const char *text, Error *error)
{
    char folder[] = "/tmp/xsapper-profile-XXXXXX", path[PATH_MAX];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/" PROFILE_FILE, folder);
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    fclose(file);
    bool loaded = profile_load(profile, folder, error);
    unlink(path);
    rmdir(folder);
    return loaded;
}

START_TEST(a_window_class_is_enough)
{
    Profile profile;
    ck_assert(load_text(&profile, HEAD, NULL));
    ck_assert(profile_matches_window(&profile, "other", "Mines", "any title"));
    ck_assert(!profile_matches_window(&profile, "xterm", "XTerm", "mines"));
    ck_assert_int_eq(profile.new_game.kind, ACTION_NONE);
    ck_assert_int_eq(profile_level_mines(&profile, 9, 9), MINES_UNKNOWN);
    profile_free(&profile);
}

START_TEST(a_click_counts_from_either_edge_or_in_percent)
{
    Action action;
    ck_assert(action_parse("click 50%+7,-10", &action, NULL));
    ck_assert_int_eq(offset_pixel(action.x, 201), 107);
    ck_assert_int_eq(offset_pixel(action.y, 100), 90);
}

static const struct {
    const char *text, *complaint;
} damaged[] = {
    {"", "clone.ini:1: [clone] lacks 'format'"},
    {"[clone]\nformat = 2\nnovelty = 1\n", "clone.ini:2: format: 2 is newer"},
    {"[clone]\nformat = 1\n", "clone.ini:2: [window] needs"},
    {HEAD "class = again\n", "clone.ini:5: 'class' is given twice"},
    {HEAD "nonsense\n[rules]\nfirst_click = x\n", "clone.ini:5: expected '[section]'"},
    {HEAD "[rules]\nfirst_clik = safe\n", "clone.ini:6: unknown key 'first_clik' in [rules]; did"},
    {HEAD "[rules]\nfirst_click = kind\n", "clone.ini:6: first_click: expected safe|opening|none"},
    {HEAD "[play]\nnew_game = click 5\n", "clone.ini:6: new_game: expected 'key NAME' or"},
    {HEAD "[play]\ngame_interval_ms = -1\n", "clone.ini:6: game_interval_ms: expected a whole"},
    {HEAD "[expert]\nboard = 3x3x9\n", "clone.ini:6: board: too many mines"},
    {HEAD "[export]\nboard = 9x9x9\n", "clone.ini:6: 'board' stands in the unknown section"},
};

START_TEST(damage_is_named_with_its_line)
{
    Profile profile;
    Error error;
    ck_assert(!load_text(&profile, damaged[_i].text, &error));
    ck_assert_int_eq(error.kind, ERROR_INVALID);
    ck_assert_msg(strstr(error.message, damaged[_i].complaint), "%s", error.message);
}

START_TEST(the_shipped_profiles_load)
{
    setenv("XDG_DATA_HOME", "/nonexistent", 1);
    setenv("XSAPPER_TEMPLATES", unit_source_path("templates"), 1);
    Catalogue catalogue;
    Error error;
    ck_assert_msg(catalogue_load(&catalogue, &error), "%s", error.message);
    const Profile *ace = catalogue_find(&catalogue, "ace-minesweeper", NULL);
    ck_assert_ptr_nonnull(ace);
    ck_assert_int_eq(profile_level_mines(ace, 11, 11), 20);
    ck_assert_int_eq(profile_level_mines(ace, 32, 32), 200);
    ck_assert_ptr_null(catalogue_find(&catalogue, "gnome-mine", &error));
    ck_assert_ptr_nonnull(strstr(error.message, "did you mean 'gnome-mines'"));
    catalogue_free(&catalogue);
}

UNIT_SUITE(profile)
{
    tcase_add_test(tests, a_window_class_is_enough);
    tcase_add_test(tests, a_click_counts_from_either_edge_or_in_percent);
    tcase_add_loop_test(tests, damage_is_named_with_its_line, 0, COUNT_OF(damaged));
    tcase_add_test(tests, the_shipped_profiles_load);
}
