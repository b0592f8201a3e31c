/* The overlay takes a passing picture for no position. */
#include "unit.h"

#include "base/util.h"
#include "overlay/doubt.h"

static const struct {
    const char *what, *before, *seen;
    int mines_seen;
    bool button_down, doubtful;
} glimpses[] = {
    {"a number opens", "1HHH", "1H2H", 2, false, false},
    {"a number opens on the press", "1HHH", "1H2H", 2, true, false},
    {"a cell is held down", "1HHH", "1HH0", 2, true, true},
    {"a cell is still drawn pressed", "1HHH", "1HH0", 2, false, true},
    {"a cell with nothing to open is held down", "H1H1H", "H101H", 2, true, true},
    {"an opening is complete", "H1H1H", "H101H", 2, false, false},
    {"a wrong flag holds back an opening", "H1HFH", "H10FH", 2, false, false},
    {"that flag is taken off", "H10FH", "H10HH", 2, false, false},
    {"the counter lags behind a flag", "1HHH", "1FHH", 3, false, true},
    {"a new game has another count", "1HHH", "HHHH", 3, false, false},
    {"a new board has another count", "1HHH", "HHHHH", 3, false, false},
};

START_TEST(passing_pictures_are_doubted)
{
    Position before = unit_position(2, glimpses[_i].before);
    Position seen = unit_position(glimpses[_i].mines_seen, glimpses[_i].seen);
    ck_assert_msg(position_is_doubtful(&before, &seen, glimpses[_i].button_down) ==
                      glimpses[_i].doubtful,
                  "%s", glimpses[_i].what);
    position_free(&before);
    position_free(&seen);
}
END_TEST

UNIT_SUITE(overlay)
{
    tcase_add_loop_test(tests, passing_pictures_are_doubted, 0, COUNT_OF(glimpses));
}
