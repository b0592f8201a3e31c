/* Runs every registered suite. */
#include "unit.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/mine_text.h"

/* Only there to end a hang: no test is timed. */
enum { TIMEOUT_SECONDS = 300 };

static SRunner *runner;

void unit_register(const char *name, void (*add_tests)(TCase *))
{
    if (!runner)
        runner = srunner_create(NULL);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    srunner_add_suite(runner, suite);
}

static Cell cell_of(char symbol)
{
    for (int cell = 0; cell <= CELL_FLAGGED; cell++)
        if (mine_text_symbol(cell) == symbol)
            return cell;
    ck_abort_msg("'%c' is no cell", symbol);
    return CELL_COVERED;
}

Position unit_position(int mines, const char *rows)
{
    int width = (int)strcspn(rows, "/"), length = (int)strlen(rows) + 1;
    ck_assert_int_eq(length % (width + 1), 0);
    Position position;
    ck_assert(position_init(&position, width, length / (width + 1), mines, NULL));
    for (int cell = 0; cell < position_size(&position); cell++)
        position.cells[cell] = cell_of(rows[cell + cell / width]);
    return position;
}

const char *unit_source_path(const char *relative)
{
    static char path[PATH_MAX];
    const char *source = getenv("XSAPPER_SOURCE");
    snprintf(path, sizeof path, "%s/%s", source ? source : ".", relative);
    return path;
}

int main(void)
{
    srunner_run_all(runner, CK_ENV);
    int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    printf("unit: %d passed, %d failed\n", run - failed, failed);
    return failed == 0 && run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
