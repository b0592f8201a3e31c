/* The keys are those of docs/review.md. */
#include "review/review_json.h"

#include <math.h>

json_t *json_of_real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *json_of_count(int count)
{
    return count < 0 ? json_null() : json_integer(count);
}

static json_t *json_of_seconds(int ms)
{
    return json_of_real(ms == NO_FIGURE ? NAN : ms / 1e3);
}

static json_t *json_of_place(const Review *review, int cell)
{
    int width = review->position.width;
    return cell == NO_CELL ? json_null()
                           : json_pack("{sisi}", "x", cell % width, "y", cell / width);
}

json_t *json_of_figures(const Review *review)
{
    const Position *position = &review->position;
    int guesses =
        review->move_count - review_count(review, GRADE_FIRST) - review_count(review, GRADE_SAFE);
    /* clang-format off */
    return json_pack("{ss si si so so so so so so so ss? so so so}",
        "result", outcome_name(review->outcome),
        "width", position->width,
        "height", position->height,
        "mines", json_of_count(position->mines),
        "seconds", json_of_seconds(review->ms),
        "3bv", json_of_count(review->three_bv),
        "3bv_solved", json_of_count(review->three_bv_solved),
        "3bv_per_second", json_of_real(review_3bv_per_second(review)),
        "clicks", json_of_count(review->clicks),
        "efficiency", json_of_real(review_efficiency(review)),
        "verdict", review_verdict(review),
        "guesses", json_of_count(review->graded ? guesses : NO_FIGURE),
        "faults", json_of_count(review->graded ? review_faults(review) : NO_FIGURE),
        "survival", json_of_real(review_survival(review)));
    /* clang-format on */
}

static json_t *json_of_move(const Review *review, const ReviewedMove *move)
{
    const MoveGrade *grade = &move->grade;
    json_t *object = json_of_place(review, move->cell);
    json_object_update_new(
        object, json_pack("{ss sf sb ss so so ss?}", "grade", grade_name(grade->grade), "risk",
                          grade->risk, "exact", grade->exact, "action",
                          move->chord ? "chord" : "open", "seconds", json_of_seconds(move->ms),
                          "better", json_of_place(review, grade->better), "reason", grade->reason));
    return object;
}

json_t *json_of_review(const Review *review, const Recording *recording)
{
    json_t *object = json_of_figures(review), *moves = json_array();
    for (int i = 0; i < review->move_count; i++)
        json_array_append_new(moves, json_of_move(review, &review->moves[i]));
    json_t *no_guess =
        review->only_board ? json_boolean(review->no_guess_start != NO_CELL) : json_null();
    /* clang-format off */
    json_object_update_new(object, json_pack("{so ss sb so so ss? ss? ss? so}",
        "fewest_clicks", json_of_count(review->fewest_clicks),
        "text", review_verdict_text(review, (char[VERDICT_TEXT_SIZE]){0}),
        "partial", review->partial,
        "no_guess", no_guess,
        "start", json_of_place(review, review->no_guess_start),
        "format", recording ? recording->format : NULL,
        "player", recording && *recording->player ? recording->player : NULL,
        "program", recording && *recording->program ? recording->program : NULL,
        "moves", moves));
    /* clang-format on */
    return object;
}
