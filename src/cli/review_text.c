/* The verdict, the figures, and then each move that was not safe. */
#include "cli/review_text.h"

#include <math.h>

#include "cli/coaching.h"
#include "explain/odds.h"

enum { REASON_INDENT = 6 };

static void print_heading(const Review *review, const Recording *recording)
{
    const Position *position = &review->position;
    printf("\n%-12s%dx%d", "Board", position->width, position->height);
    if (position->mines != MINES_UNKNOWN)
        printf(", %d mines", position->mines);
    putchar('\n');
    if (recording && *recording->player)
        printf("%-12s%s\n", "Player", recording->player);
    if (recording && *recording->program)
        printf("%-12s%s\n", "Program", recording->program);
}

static void print_figures(const Review *review)
{
    if (review->ms != NO_FIGURE)
        printf("%-12s%.10g s\n", "Time", review->ms / 1e3);
    if (review->three_bv != NO_FIGURE) {
        printf("%-12s%d", "3BV", review->three_bv);
        if (review->three_bv_solved != NO_FIGURE && review->three_bv_solved < review->three_bv)
            printf(", of which %d solved", review->three_bv_solved);
        putchar('\n');
    }
    if (!isnan(review_3bv_per_second(review)))
        printf("%-12s%.2f\n", "3BV/s", review_3bv_per_second(review));
    if (review->clicks != NO_FIGURE)
        printf("%-12s%d\n", "Clicks", review->clicks);
    if (!isnan(review_efficiency(review)))
        printf("%-12s%.0f%%\n", "Efficiency", 100 * review_efficiency(review));
    if (review->fewest_clicks != NO_FIGURE)
        printf("%-12s%d clicks clear it, for one who knows where the mines are\n", "Fewest",
               review->fewest_clicks);
    if (!isnan(review_survival(review)))
        printf("%-12s%s, with the guesses that were taken\n", "Survival",
               percent_text(review_survival(review), (char[PERCENT_SIZE]){0}));
}

static void print_grades(const Review *review)
{
    printf("%-12s%d:", "Moves", review->move_count);
    const char *before = " ";
    for (Grade grade = 0; grade < GRADE_COUNT; grade++)
        if (review_count(review, grade)) {
            printf("%s%d %s", before, review_count(review, grade), grade_name(grade));
            before = ", ";
        }
    putchar('\n');
}

static void print_guess(const Review *review, const ReviewedMove *move)
{
    const MoveGrade *grade = &move->grade;
    int width = review->position.width;
    printf("\n%4d. %s %d,%d", (int)(move - review->moves) + 1, move->chord ? "Chord" : "Click",
           move->cell % width, move->cell / width);
    if (move->ms != NO_FIGURE)
        printf(" at %.2f s", move->ms / 1e3);
    printf(": %s, risk %s%s%s\n", grade_name(grade->grade), grade->exact ? "" : "about ",
           percent_text(grade->risk, (char[PERCENT_SIZE]){0}),
           move == review_fatal_move(review) ? ", and fatal" : "");
    if (grade->reason)
        coaching_print(grade->reason, REASON_INDENT);
    else if (grade->better != NO_CELL)
        printf("%*sBetter was %d,%d.\n", REASON_INDENT, "", grade->better % width,
               grade->better / width);
}

void print_review(const Review *review, const Recording *recording)
{
    coaching_print(review_verdict_text(review, (char[VERDICT_TEXT_SIZE]){0}), 0);
    print_heading(review, recording);
    print_figures(review);
    if (recording && review->move_count > 0)
        print_grades(review);
    for (int i = 0; i < review->move_count; i++)
        if (review->moves[i].grade.grade > GRADE_SAFE)
            print_guess(review, &review->moves[i]);
}
