/* Plays a recording through, and sums it up. */
#include "review/review.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/util.h"
#include "explain/odds.h"
#include "replay/playback.h"
#include "review/no_guess.h"
#include "solver/fewest_clicks.h"

static const Review NO_REVIEW = {.exploded = NO_CELL,
                                 .ms = NO_FIGURE,
                                 .three_bv = NO_FIGURE,
                                 .three_bv_solved = NO_FIGURE,
                                 .clicks = NO_FIGURE,
                                 .fewest_clicks = NO_FIGURE,
                                 .no_guess_start = NO_CELL};

static TriedCells attempt_of(const Playback *playback, PlayerInput input)
{
    TriedCells attempt = {.exploded = NO_CELL};
    attempt.count = playback_targets(playback, input, attempt.cells);
    for (int i = attempt.count; i-- > 0;)
        if (playback->recording->mined[attempt.cells[i]])
            attempt.exploded = attempt.cells[i];
    return attempt;
}

/* As the rankings count: wasted clicks too, but a chord as one however it was pressed. */
static bool counts_as_click(PlayerInput input, bool changed, bool begun)
{
    return changed ||
           (begun && !input.begins_chord && (input.cell != NO_CELL || input.kind != INPUT_CHORD));
}

static bool play_through(Review *review, Playback *playback, Grader *grader, Error *error)
{
    const Recording *recording = playback->recording;
    int clicks = 0, first_ms = 0, last_ms = 0;
    for (int i = 0; i < recording->input_count && !playback_is_over(playback); i++) {
        PlayerInput input = recording->inputs[i];
        TriedCells attempt = attempt_of(playback, input);
        first_ms = playback->opened_count == 0 ? input.ms : first_ms;
        last_ms = input.ms;
        if (attempt.count > 0 && i >= recording->given_inputs) {
            ReviewedMove *move = &review->moves[review->move_count++];
            *move = (ReviewedMove){input.cell, attempt.cells[0] != input.cell,
                                   max_int(input.ms - first_ms, 0), .input = i};
            if (grader && !grader_grade(grader, &playback->position, &attempt, &move->grade, error))
                return false;
        }
        bool changed = playback_apply(playback, input);
        clicks += counts_as_click(input, changed, clicks > 0);
    }
    if (review->from_start && review->move_count > 0) {
        review->clicks = clicks;
        review->ms =
            recording->stated_ms != NO_TIME ? recording->stated_ms : max_int(last_ms - first_ms, 0);
    }
    return true;
}

static bool count_3bv(Review *review, const Playback *playback, Error *error)
{
    ThreeBv count;
    if (!playback_3bv(playback, &count, error))
        return false;
    review->three_bv = count.all;
    review->three_bv_solved = review->only_board ? NO_FIGURE : count.solved;
    return true;
}

static bool review_with(Review *review, const Recording *recording, Grader *grader, Error *error)
{
    review->graded = grader != NULL;
    review->from_start = recording->given_inputs == 0;
    review->only_board = recording->only_board;
    review->partial = recording->partly_seen;
    Playback playback;
    bool done = playback_init(&playback, recording, error);
    review->moves = calloc((size_t)recording->width * recording->height, sizeof *review->moves);
    done = done && (review->moves || OUT_OF_MEMORY(error)) &&
           play_through(review, &playback, grader, error) &&
           position_copy(&review->position, &playback.position, error) &&
           (recording->layout_inferred || count_3bv(review, &playback, error));
    if (done) {
        review->exploded = playback.exploded;
        review->outcome = playback.exploded != NO_CELL ? OUTCOME_LOST
                          : playback_is_won(&playback) ? OUTCOME_WON
                                                       : OUTCOME_UNFINISHED;
    }
    done =
        done && (!review->only_board || no_guess_start(&playback, &review->no_guess_start, error));
    playback_free(&playback);
    return done;
}

bool review_recording(Review *review, const Recording *recording, Error *error)
{
    *review = NO_REVIEW;
    Grader *grader = grader_new(recording->width * recording->height, error);
    bool done = grader && review_with(review, recording, grader, error);
    grader_free(grader);
    return done;
}

bool review_figures(Review *review, const Recording *recording, Error *error)
{
    *review = NO_REVIEW;
    return review_with(review, recording, NULL, error);
}

static bool count_shown_3bv(Review *review, const bool *mined, Error *error)
{
    const Position *position = &review->position;
    Recording layout = {
        .width = position->width, .height = position->height, .mined = (bool *)mined};
    Playback playback;
    bool counted = playback_init(&playback, &layout, error) &&
                   position_copy(&playback.position, position, error) &&
                   count_3bv(review, &playback, error);
    playback_free(&playback);
    return counted;
}

bool review_loss(Review *review, const Position *before, int exploded, const bool *mined,
                 Error *error)
{
    *review = NO_REVIEW;
    review->outcome = OUTCOME_LOST;
    review->exploded = exploded;
    review->partial = position_is_partial(before);
    review->graded = true;
    if (!(review->moves = malloc(sizeof *review->moves)))
        return OUT_OF_MEMORY(error);
    review->moves[review->move_count++] = (ReviewedMove){exploded, .ms = NO_FIGURE};
    Grader *grader = grader_new(position_size(before), error);
    MoveGrade *grade = &review->moves->grade;
    bool done = grader && position_copy(&review->position, before, error) &&
                grader_grade(grader, before, &(TriedCells){{exploded}, 1, exploded}, grade, error);
    grader_free(grader);
    if (done && grade->grade == GRADE_SAFE)
        return INVALID(error,
                       "the numbers say that %d,%d was safe, yet it is a mine: check --mines, "
                       "or see what is misread with 'xsapper read --annotate'",
                       exploded % before->width, exploded / before->width);
    return done && (!mined || count_shown_3bv(review, mined, error));
}

bool review_find_fewest_clicks(Review *review, const Recording *recording, Error *error)
{
    if (recording->layout_inferred)
        return true;
    Playback cleared;
    bool found = playback_init(&cleared, recording, error);
    for (int cell = 0; found && cell < position_size(&cleared.position); cell++)
        if (!recording->mined[cell])
            cleared.position.cells[cell] = cleared.numbers[cell];
    found = found && fewest_clicks(&cleared.position, &review->fewest_clicks, error);
    playback_free(&cleared);
    return found;
}

void review_free(Review *review)
{
    for (int i = 0; i < review->move_count; i++)
        move_grade_free(&review->moves[i].grade);
    free(review->moves);
    position_free(&review->position);
    *review = NO_REVIEW;
}

const char *outcome_name(Outcome outcome)
{
    static const char *const names[] = {"unfinished", "won", "lost"};
    return names[outcome];
}

const ReviewedMove *review_fatal_move(const Review *review)
{
    return review->outcome == OUTCOME_LOST && review->graded && review->move_count > 0
               ? &review->moves[review->move_count - 1]
               : NULL;
}

const char *review_verdict(const Review *review)
{
    const ReviewedMove *fatal = review_fatal_move(review);
    return !fatal ? NULL : grade_is_fault(fatal->grade.grade) ? "fault" : "luck";
}

static const char *what_killed(const MoveGrade *grade)
{
    static const char *const words[GRADE_COUNT] = {[GRADE_FIRST] = "the first of the game",
                                                   [GRADE_SAFE] = "safe",
                                                   [GRADE_FORCED] = "a forced guess",
                                                   [GRADE_GOOD] = "a good guess",
                                                   [GRADE_POOR] = "a poor guess",
                                                   [GRADE_NEEDLESS] = "a needless guess",
                                                   [GRADE_MINE] = "on a mine that could be proved"};
    return grade->fifty_fifty ? "a 50/50 that could not be avoided" : words[grade->grade];
}

static void write_loss(const Review *review, const ReviewedMove *fatal, FILE *text)
{
    const MoveGrade *grade = &fatal->grade;
    int width = review->position.width;
    fprintf(text, "%s: the %s at %d,%d was %s",
            grade_is_fault(grade->grade) ? "Your fault"
            : review->partial            ? "Bad luck, as far as can be seen"
                                         : "Bad luck",
            fatal->chord ? "chord" : "click", fatal->cell % width, fatal->cell / width,
            what_killed(grade));
    if (grade->grade != GRADE_FIRST && grade->grade != GRADE_MINE && !grade->fifty_fifty)
        fprintf(text, ", at a risk of %s%s", grade->exact ? "" : "about ",
                percent_text(grade->risk, (char[PERCENT_SIZE]){0}));
    fputc('.', text);
    if (grade->better != NO_CELL)
        fprintf(text, " %d,%d was %s.", grade->better % width, grade->better / width,
                grade->percents && grade->percents[grade->better] == 0 ? "safe" : "the best guess");
}

char *review_verdict_text(const Review *review, char text[VERDICT_TEXT_SIZE])
{
    *text = '\0';
    FILE *file = fmemopen(text, VERDICT_TEXT_SIZE, "w");
    if (!file)
        return text;
    int faults = review_faults(review), width = review->position.width;
    if (review_fatal_move(review))
        write_loss(review, review_fatal_move(review), file);
    else if (review->only_board && review->no_guess_start == NO_CELL)
        fputs("This board cannot be won without a guess, wherever it is begun.", file);
    else if (review->only_board)
        fprintf(file, "This board can be won with no guess, from a first click at %d,%d.",
                review->no_guess_start % width, review->no_guess_start / width);
    else if (faults == 0)
        fprintf(file, "The game is %s, with no fault.", outcome_name(review->outcome));
    else
        fprintf(file, "The game is %s, with %d fault%s that went unpunished.",
                outcome_name(review->outcome), faults, faults == 1 ? "" : "s");
    fclose(file);
    return text;
}

int review_count(const Review *review, Grade grade)
{
    int count = 0;
    for (int i = 0; review->graded && i < review->move_count; i++)
        count += review->moves[i].grade.grade == grade;
    return count;
}

int review_faults(const Review *review)
{
    return review_count(review, GRADE_POOR) + review_count(review, GRADE_NEEDLESS) +
           review_count(review, GRADE_MINE);
}

double review_3bv_per_second(const Review *review)
{
    return review->ms > 0 && review->three_bv_solved != NO_FIGURE
               ? 1e3 * review->three_bv_solved / review->ms
               : NAN;
}

double review_efficiency(const Review *review)
{
    return review->clicks > 0 && review->three_bv_solved != NO_FIGURE
               ? (double)review->three_bv_solved / review->clicks
               : NAN;
}

double review_survival(const Review *review)
{
    double survival = review->graded && review->from_start && review->move_count > 0 ? 1 : NAN;
    for (int i = 0; i < review->move_count; i++)
        survival *= 1 - review->moves[i].grade.risk;
    return survival;
}
