/* The history loses no game to other writers, nor to one that is killed. */
#include "unit.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clone/folders.h"
#include "review/history.h"

enum { WRITERS = 4, GAMES_EACH = 200 };

static char home[] = "/tmp/xsapper-history-XXXXXX", path[PATH_MAX];

static void make_home(void)
{
    ck_assert_ptr_nonnull(mkdtemp(home));
    setenv("XDG_DATA_HOME", home, true);
    ck_assert(folders_path(FOLDER_DATA, "history.jsonl", path, NULL));
}

static void remove_home(void)
{
    unlink(path);
    ck_assert(folders_path(FOLDER_DATA, "", path, NULL));
    ck_assert(rmdir(path) == 0 && rmdir(home) == 0);
}

static bool add_game(void)
{
    return history_add(&(Review){OUTCOME_WON, .position = {9, 9, .mines = 10}}, false, "clone",
                       NULL);
}

static bool count_game(const json_t *game, void *count)
{
    (void)game;
    ++*(int *)count;
    return true;
}

static int count_games(HistoryGaps *gaps)
{
    int count = 0;
    ck_assert(history_read(count_game, &count, gaps, NULL));
    return count;
}

START_TEST(writers_at_once_lose_nothing)
{
    for (int writer = 0; writer < WRITERS; writer++)
        if (fork() == 0) {
            for (int game = 0; game < GAMES_EACH; game++)
                add_game();
            _exit(0);
        }
    while (wait(NULL) > 0)
        ;
    HistoryGaps gaps;
    ck_assert(count_games(&gaps) == WRITERS * GAMES_EACH);
    ck_assert_int_eq(gaps.damaged, 0);
}

START_TEST(a_killed_writer_holds_nobody_up)
{
    int begun[2];
    ck_assert_int_eq(pipe(begun), 0);
    pid_t writer = fork();
    if (writer == 0)
        for (int game = 0;; game++)
            if (!add_game() || (game == GAMES_EACH && write(begun[1], "", 1) != 1))
                _exit(1);
    close(begun[1]);
    ck_assert_int_eq(read(begun[0], &(char){0}, 1), 1);
    kill(writer, SIGKILL);
    waitpid(writer, NULL, 0);
    HistoryGaps gaps;
    int before = count_games(&gaps);
    ck_assert(before > GAMES_EACH && add_game());
    ck_assert_int_eq(count_games(&gaps), before + 1);
}

START_TEST(a_torn_line_does_not_swallow_the_next)
{
    const int torn_at = 30;
    ck_assert(add_game() && truncate(path, torn_at) == 0 && add_game());
    HistoryGaps gaps;
    ck_assert_int_eq(count_games(&gaps), 1);
    ck_assert_int_eq(gaps.damaged, 1);
}

UNIT_SUITE(history)
{
    tcase_add_checked_fixture(tests, make_home, remove_home);
    tcase_add_test(tests, writers_at_once_lose_nothing);
    tcase_add_test(tests, a_killed_writer_holds_nobody_up);
    tcase_add_test(tests, a_torn_line_does_not_swallow_the_next);
}
