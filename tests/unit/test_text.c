/* Foreign text stays plain, and typing mistakes find their word. */
#include "unit.h"

#include "base/text.h"
#include "base/util.h"

START_TEST(foreign_text_is_made_plain)
{
    char out[64];
    ck_assert_str_eq(text_plain("D\xe9mineur", out, sizeof out), "Démineur");
    ck_assert_str_eq(text_plain("Démineur 💣", out, sizeof out), "Démineur 💣");
    ck_assert_str_eq(text_plain("a\x1b[2J\n\x9b", out, sizeof out), "a\\x1b[2J\\x0a\\x9b");
    ck_assert_str_eq(text_plain("\xed\xa0\x80", out, sizeof out), "í\xc2\xa0\\x80");
    ck_assert_str_eq(text_plain("éé", out, 4), "é");
}
END_TEST

START_TEST(only_near_words_are_suggested)
{
    const char *const names[] = {"play", "solve", "overlay"};
    ck_assert_str_eq(text_nearest("paly", names, COUNT_OF(names)), "play");
    ck_assert_str_eq(text_nearest("SLOVE", names, COUNT_OF(names)), "solve");
    ck_assert_str_eq(text_nearest("over", names, COUNT_OF(names)), "overlay");
    ck_assert_ptr_null(text_nearest("banana", names, COUNT_OF(names)));
}
END_TEST

UNIT_SUITE(text)
{
    tcase_add_test(tests, foreign_text_is_made_plain);
    tcase_add_test(tests, only_near_words_are_suggested);
}
