/* The solver against positions whose probabilities were worked out by other programs. */
#include "unit.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "solver/solver.h"

#define TOLERANCE 1e-9
enum { TEXT_SIZE = 1 << 17 };

/* The file that has the name of `path` but for its ending. Lasts until the next call. */
static char *read_beside(const char *path, const char *ending)
{
    static char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%.*s%s", (int)(strrchr(path, '.') - path), path, ending);
    FILE *file = fopen(text, "r");
    ck_assert_msg(file, "cannot read %s", text);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static Position read_position(const char *path)
{
    char *text = read_beside(path, ".mine"), *rows = strchr(text, '\n') + 1;
    rows[-1] = rows[strlen(rows) - 1] = '\0';
    for (char *end; (end = strchr(rows, '\n'));)
        *end = '/';
    return unit_position(atoi(strrchr(text, 'x') + 1), rows);
}

static void check_each(const char *pattern, void (*check)(const char *, const Analysis *))
{
    glob_t found;
    ck_assert_int_eq(glob(unit_source_path(pattern), 0, NULL, &found), 0);
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_STRONG}, NULL);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Position position = read_position(found.gl_pathv[i]);
        const Analysis *analysis = solver_analyse(solver, &position, NULL);
        ck_assert_msg(analysis && analysis->exact, "%s", found.gl_pathv[i]);
        check(found.gl_pathv[i], analysis);
        position_free(&position);
    }
    solver_free(solver);
    globfree(&found);
}

static void check_probabilities(const char *path, const Analysis *analysis)
{
    int cell = 0;
    for (char *word = strtok(read_beside(path, ".prob"), " \n"); word;
         word = strtok(NULL, " \n"), cell++) {
        double expected = atof(word), error = analysis->probability[cell] - expected;
        Verdict verdict = strcmp(word, "-") == 0   ? VERDICT_OPEN
                          : strcmp(word, "0") == 0 ? VERDICT_SAFE
                          : strcmp(word, "1") == 0 ? VERDICT_MINED
                                                   : VERDICT_UNCERTAIN;
        if (analysis->verdicts[cell] != verdict || !(error < TOLERANCE && -error < TOLERANCE))
            ck_abort_msg("%s: cell %d is %.12g, not %s", path, cell, analysis->probability[cell],
                         word);
    }
    ck_assert_int_gt(cell, 0);
}

START_TEST(probabilities_match)
{
    check_each("tests/data/positions/games/*.prob", check_probabilities);
}
END_TEST

static void check_win_probability(const char *path, const Analysis *analysis)
{
    double expected = atof(read_beside(path, ".win")), found = analysis->move.win_probability;
    ck_assert_msg(found - expected < TOLERANCE && expected - found < TOLERANCE,
                  "%s: %.12f, not %.12f", path, found, expected);
}

START_TEST(win_probabilities_match)
{
    check_each("tests/data/positions/games/*.win", check_win_probability);
}
END_TEST

UNIT_SUITE(solver_positions)
{
    tcase_add_test(tests, win_probabilities_match);
    tcase_add_test(tests, probabilities_match);
}
