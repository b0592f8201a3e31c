/* The grades of moves, against every layout of small boards and against planted mistakes. */
#include "truth.h"
#include "unit.h"

#include <math.h>

#include "base/util.h"
#include "coach/trials.h"

static MoveGrade grade_of(const Position *position, TriedCells attempt)
{
    Grader *grader = grader_new(position_size(position), NULL);
    MoveGrade grade;
    REQUIRE(grader_grade(grader, position, &attempt, &grade, NULL), "no grade");
    grader_free(grader);
    move_grade_free(&grade);
    return grade;
}

/* One to three covered cells, as a click or a chord would try. */
static TriedCells random_attempt(const Truth *truth, Random *random, Cells *tried)
{
    TriedCells attempt = {.exploded = NO_CELL};
    *tried = 0;
    for (int tries = 1 + random_below(random, 5) / 2; tries > 0 || attempt.count == 0; tries--) {
        int cell = random_below(random, truth->size);
        if ((truth->covered & ~*tried) >> cell & 1) {
            attempt.cells[attempt.count++] = cell;
            *tried |= (Cells)1 << cell;
        }
    }
    return attempt;
}

static Grade check_grade(const Position *position, Random *random)
{
    const Truth *truth = enumerate(position);
    Cells tried, safe = truth->covered;
    TriedCells attempt = random_attempt(truth, random, &tried);
    int fatal = 0;
    for (int i = 0; i < truth->count; i++) {
        safe &= ~truth->layouts[i];
        fatal += (truth->layouts[i] & tried) != 0;
    }
    MoveGrade grade = grade_of(position, attempt);
    REQUIRE(fabs(grade.risk - (double)fatal / truth->count) < TOLERANCE, "the wrong risk");
    REQUIRE((grade.grade == GRADE_SAFE) == (fatal == 0), "wrongly safe, or not");
    REQUIRE((grade.grade == GRADE_MINE) == (fatal == truth->count), "wrongly a mine, or not");
    REQUIRE(safe ? grade.grade != GRADE_GOOD && grade.grade != GRADE_POOR
                 : grade.grade != GRADE_NEEDLESS,
            "%s is wrong about the safe cells", grade_name(grade.grade));
    REQUIRE(!safe || !grade_is_fault(grade.grade) || safe >> grade.better & 1, "no better move");
    return grade.grade;
}

START_TEST(grades_agree_with_every_layout_of_random_boards)
{
    int seen[GRADE_COUNT] = {0};
    for (int board = 0; board < 3000 / UNIT_THINNING; board++) {
        Random random = random_seeded(174, board);
        Position position = random_position(&random, board);
        seen[check_grade(&position, &random)]++;
        position_free(&position);
    }
    for (Grade grade = GRADE_SAFE; grade < GRADE_COUNT; grade++)
        ck_assert_msg(seen[grade] > 10 / UNIT_THINNING, "too few are %s", grade_name(grade));
}

static const struct {
    Grade grade;
    const char *rows;
    int mines, cell;
} examples[] = {
    {GRADE_FIRST, "HHH/HHH", 2, 0},
    {GRADE_FORCED, "HH/11/00", 1, 0},
    {GRADE_FORCED, "HH/11/00/HH", 1, 1}, /* taken while other cells were still safe */
    {GRADE_NEEDLESS, "HHHHH/H1HHH/HHHH0", 2, 0},
    {GRADE_POOR, "3HHHHH/HHHHHH/HHHHHH/HHHH6H/HHHHHH", 10, 28},
    {GRADE_MINE, "H1/11", 1, 0},
};

START_TEST(each_example_has_its_grade)
{
    Position position = unit_position(examples[_i].mines, examples[_i].rows);
    MoveGrade grade = grade_of(&position, (TriedCells){{examples[_i].cell}, 1, NO_CELL});
    ck_assert_str_eq(grade_name(grade.grade), grade_name(examples[_i].grade));
    position_free(&position);
}

/* The chance of a poor guess is rare, so it plays on until there has been one. */
START_TEST(planted_mistakes_are_found_and_no_others)
{
    GradeTally tally = {0};
    for (int game = 0; game < 40 || (game < 1000 && tally.planted[GRADE_POOR] == 0); game++)
        ck_assert(trial_of_grades(level_size(LEVEL_INTERMEDIATE),
                                  (SolverSettings){.effort = EFFORT_STRONG}, true, 175, game,
                                  &tally, NULL));
    for (Grade grade = GRADE_POOR; grade < GRADE_COUNT; grade++)
        ck_assert_msg(tally.planted[grade] > 0, "no mistake is %s", grade_name(grade));
    ck_assert_int_eq(tally.missed, 0);
    ck_assert_int_eq(tally.false_faults, 0);
}

START_TEST(the_solvers_own_games_have_no_fault)
{
    static const SolverSettings players[] = {{.effort = EFFORT_FAST},
                                             {.effort = EFFORT_STRONG, .style = STYLE_EFFICIENT}};
    GradeTally tally = {0};
    for (int game = 0; game < 8; game++)
        ck_assert(
            trial_of_grades(level_size(LEVEL_EXPERT), players[_i], false, 176, game, &tally, NULL));
    ck_assert_int_gt(tally.moves, 200);
    ck_assert_int_eq(tally.false_faults, 0);
}

UNIT_SUITE(grade)
{
    tcase_add_test(tests, grades_agree_with_every_layout_of_random_boards);
    tcase_add_loop_test(tests, each_example_has_its_grade, 0, COUNT_OF(examples));
    tcase_add_test(tests, planted_mistakes_are_found_and_no_others);
    tcase_add_loop_test(tests, the_solvers_own_games_have_no_fault, 0, 2);
}
