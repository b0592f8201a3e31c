/* Plants mistakes without asking the grader what one is. A guess is a mistake here only if playing
 * on by the solver's move, and then by proofs alone, does settle its cell. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "coach/trials.h"
#include "replay/playback.h"
#include "replay/replay_file.h"
#include "sim/dealer.h"

/* How often a chance for each mistake is taken. Most fatal ones are passed over. */
enum { NEEDLESS_ONE_IN = 8, POOR_ONE_IN = 2, MINE_ONE_IN = 80, FATAL_ONE_IN = 8, CLICK_MS = 250 };
/* A planted poor guess is this likely to be a mine, while the best guess is no more than that. */
static const double RECKLESS_RISK = 0.5, MODEST_RISK = 0.2;

typedef struct {
    Recording recording;
    Playback playback;
    Solver *player, *judge;
    Random random;
    Grade *planted; /* for each cell: the mistake that a click on it was, or GRADE_FIRST */
} Trial;

static bool act(Trial *trial, InputKind kind, int cell, Error *error)
{
    PlayerInput input = {kind, cell, .ms = CLICK_MS * trial->recording.input_count};
    return playback_is_over(&trial->playback) || !playback_apply(&trial->playback, input) ||
           recording_add_input(&trial->recording, input, error);
}

static bool deal(Trial *trial, BoardSize size, Random random, Error *error)
{
    Dealer dealer = {0};
    const Plan *plan = NULL;
    bool dealt = dealer_init(&dealer, size, FIRST_CLICK_SAFE, error) &&
                 recording_set_size(&trial->recording, size.width, size.height, error);
    if (dealt) {
        dealer_start(&dealer, random);
        dealt = (plan = solver_plan(trial->player, &dealer.position, error)) != NULL;
    }
    if (dealt)
        dealer_open(&dealer, plan->move.cell);
    for (int cell = 0; dealt && cell < size.width * size.height; cell++)
        dealt = !dealer_is_mine(&dealer, cell) ||
                recording_add_mine(&trial->recording, cell % size.width, cell / size.width, error);
    dealer_free(&dealer);
    return dealt && playback_init(&trial->playback, &trial->recording, error) &&
           act(trial, INPUT_OPEN, plan->move.cell, error);
}

static bool is_settled_after(Trial *trial, int move, int cell)
{
    Playback ahead;
    bool settled = false;
    bool goes_on = playback_init(&ahead, &trial->recording, NULL) &&
                   position_copy(&ahead.position, &trial->playback.position, NULL) &&
                   playback_apply(&ahead, (PlayerInput){INPUT_OPEN, .cell = move}) &&
                   ahead.exploded == NO_CELL;
    while (goes_on && !settled) {
        const Analysis *analysis = solver_analyse(trial->judge, &ahead.position, NULL);
        settled = analysis && analysis->verdicts[cell] != VERDICT_UNCERTAIN;
        goes_on = false;
        for (int safe = 0; analysis && safe < position_size(&ahead.position); safe++)
            if (analysis->verdicts[safe] == VERDICT_SAFE)
                goes_on |= playback_apply(&ahead, (PlayerInput){INPUT_OPEN, .cell = safe});
    }
    playback_free(&ahead);
    return settled;
}

static bool suits(Trial *trial, const Analysis *analysis, Grade mistake, int cell)
{
    if (trial->playback.position.cells[cell] != CELL_COVERED)
        return false;
    if (mistake == GRADE_MINE)
        return analysis->verdicts[cell] == VERDICT_MINED;
    return analysis->verdicts[cell] == VERDICT_UNCERTAIN &&
           (mistake == GRADE_NEEDLESS || analysis->probability[cell] >= RECKLESS_RISK);
}

/* Returns the cell, or NO_CELL if this is no moment for that mistake. */
static int choose_mistake(Trial *trial, Grade mistake, const Move *move)
{
    const Position *position = &trial->playback.position;
    const Analysis *analysis = solver_analyse(trial->judge, position, NULL);
    int chosen = NO_CELL;
    for (int cell = 0, seen = 0; analysis && cell < position_size(position); cell++)
        if (suits(trial, analysis, mistake, cell) && random_below(&trial->random, ++seen) == 0)
            chosen = cell;
    if (chosen == NO_CELL || mistake == GRADE_MINE)
        return chosen;
    bool spared = trial->recording.mined[chosen] && random_below(&trial->random, FATAL_ONE_IN) > 0;
    return !spared && is_settled_after(trial, move->cell, chosen) ? chosen : NO_CELL;
}

static int plant(Trial *trial, const Move *move)
{
    Grade mistake = random_below(&trial->random, MINE_ONE_IN) == 0 ? GRADE_MINE
                    : move->kind == MOVE_SAFE                      ? GRADE_NEEDLESS
                                                                   : GRADE_POOR;
    if ((mistake == GRADE_NEEDLESS && random_below(&trial->random, NEEDLESS_ONE_IN) > 0) ||
        (mistake == GRADE_POOR &&
         (move->risk > MODEST_RISK || random_below(&trial->random, POOR_ONE_IN) > 0)))
        return NO_CELL;
    int cell = choose_mistake(trial, mistake, move);
    if (cell != NO_CELL)
        trial->planted[cell] = mistake;
    return cell;
}

static bool follow_plan(Trial *trial, const Plan *plan, Error *error)
{
    static const InputKind kinds[] = {
        [ACTION_OPEN] = INPUT_OPEN, [ACTION_FLAG] = INPUT_MARK, [ACTION_CHORD] = INPUT_CHORD};
    bool well = true;
    for (int i = 0; well && i < plan->clicks.count; i++)
        well = act(trial, kinds[plan->clicks.list[i].action], plan->clicks.list[i].cell, error);
    for (int i = 0; well && plan->clicks.count == 0 && i < plan->safe_count; i++)
        well = act(trial, INPUT_OPEN, plan->safe[i], error);
    return well && (plan->clicks.count > 0 || act(trial, INPUT_OPEN, plan->move.cell, error));
}

static bool play(Trial *trial, bool mistakes, Error *error)
{
    while (!playback_is_over(&trial->playback)) {
        const Plan *plan = solver_plan(trial->player, &trial->playback.position, error);
        if (!plan)
            return false;
        int cell = mistakes ? plant(trial, &plan->move) : NO_CELL;
        if (!(cell == NO_CELL ? follow_plan(trial, plan, error)
                              : act(trial, INPUT_OPEN, cell, error)))
            return false;
    }
    return true;
}

static void compare(const Trial *trial, const Review *review, GradeTally *tally)
{
    for (int cell = 0; cell < position_size(&review->position); cell++)
        if (grade_is_fault(trial->planted[cell])) {
            tally->planted[trial->planted[cell]]++;
            tally->missed++;
        }
    for (int i = 0; i < review->move_count; i++) {
        const ReviewedMove *move = &review->moves[i];
        Grade planted = move->chord ? GRADE_FIRST : trial->planted[move->cell];
        if (grade_is_fault(planted))
            tally->missed -= move->grade.grade == planted;
        else
            tally->false_faults += grade_is_fault(move->grade.grade);
    }
    tally->games++;
    tally->moves += review->move_count;
}

/* Does all that `xsapper review` does, but to print. */
static bool review_as_text(const Trial *trial, GradeTally *tally, Error *error)
{
    char *text = replay_to_rawvf(&trial->recording);
    Recording read = {0};
    Review review = {0};
    double started = clock_thread_seconds();
    bool done = (text || OUT_OF_MEMORY(error)) && text &&
                replay_decode(&read, text, strlen(text), NULL, error) &&
                review_recording(&review, &read, error) &&
                review_find_fewest_clicks(&review, &read, error);
    double seconds = clock_thread_seconds() - started;
    tally->seconds += seconds;
    tally->worst_seconds = fmax(tally->worst_seconds, seconds);
    if (done)
        compare(trial, &review, tally);
    review_free(&review);
    recording_free(&read);
    free(text);
    return done;
}

bool trial_of_grades(BoardSize size, SolverSettings settings, bool mistakes, uint64_t seed,
                     int number, GradeTally *tally, Error *error)
{
    Trial trial = {.player = solver_new(&settings, error),
                   .judge = solver_new(&(SolverSettings){EFFORT_FAST, .brisk = true}, error),
                   .random = random_seeded(~seed, number),
                   .planted = calloc((size_t)size.width * size.height, sizeof(Grade))};
    bool done = ((trial.player && trial.judge && trial.planted) || OUT_OF_MEMORY(error)) &&
                deal(&trial, size, random_seeded(seed, number), error) &&
                play(&trial, mistakes, error) && review_as_text(&trial, tally, error);
    playback_free(&trial.playback);
    recording_free(&trial.recording);
    solver_free(trial.player);
    solver_free(trial.judge);
    free(trial.planted);
    return done;
}
