/* Fits the network to lessons and remarks, by Adam. An error counts by its square over the value,
 * since clicks lie the closer together the less a position is worth. */
#include "tune/optimiser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "tune/model.h"
#include "tune/open_game.h"
#include "tune/whitening.h"

enum {
    LESSON_MEMORY = 60000,
    REMARK_MEMORY = 600000,
    FIRST_LESSONS = 1000, /* gathered before any study */
    LESSONS_PER_STEP = 12,
    LESSONS_IN_BATCH = 48,
    REMARKS_IN_BATCH = 256,
    STEPS_PER_ROUNDING = 8,
    STEADY_SHARE = 60, /* the running mean is over this part of the batches so far */
    WEIGHTS = sizeof(Model) / sizeof(float),
};
#define FIRST_RATE 1.2e-3
#define DECAY 0.06F /* of the weights, times the rate */
#define LEAST_VARIANCE 0.04
/* The weights of the surprises themselves and of a remark, beside the differences in a lesson. */
#define PLAIN_SHARE 0.1F
#define REMARK_SHARE 0.05F
/* The trust in a deeper look, which has no luck in it, beside the boards, which see further. */
#define SEARCH_SHARE 0.65F
#define USUAL_CHANGE 0.017F /* by a deeper look, as a share of the value: an unrest of 1 */
#define UNREST_SHARE 0.002F
#define MOST_UNREST 6.0F  /* in one outcome, as a multiple of what was expected */
#define SMALL_VALUE 0.05F /* an error counts no more than at about this value */

typedef union {
    Model model;
    float all[WEIGHTS];
} Parameters;

struct Optimiser {
    Network network; /* the steady weights, rounded */
    Parameters weights, steady;
    Parameters momentum, spread; /* with the first layer in the white basis */
    Whitening whitening;
    Random random;
    int lesson_count, remark_count, steps;
    TrainingGuess lessons[LESSON_MEMORY];
    Remark remarks[REMARK_MEMORY];
};

Optimiser *optimiser_new(uint64_t seed)
{
    Optimiser *optimiser = tune_allocate(sizeof *optimiser);
    optimiser->random = random_seeded(seed, UINT64_MAX);
    optimiser->steady.model.output_biases[OUTPUT_VALUE] = -0.5F;
    model_round(&optimiser->steady.model, &optimiser->network);
    return optimiser;
}

const Network *optimiser_network(const Optimiser *optimiser)
{
    return &optimiser->network;
}

TrainingGuess *optimiser_next_lesson(Optimiser *optimiser)
{
    return &optimiser->lessons[optimiser->lesson_count++ % LESSON_MEMORY];
}

Remark *optimiser_next_remark(Optimiser *optimiser)
{
    return &optimiser->remarks[optimiser->remark_count++ % REMARK_MEMORY];
}

static float surprise_of(const ClickOutcome *outcome, float judged)
{
    float on_boards = outcome->value - outcome->seen * judged;
    if (outcome->searched == NOT_SEARCHED)
        return on_boards;
    return on_boards + SEARCH_SHARE * (outcome->chance * (outcome->searched - judged) - on_boards);
}

/* For the likelihood of what the deeper look changed, by Laplace's distribution. */
static float unrest_slope(const ClickOutcome *outcome, Judgement judged)
{
    if (outcome->searched == NOT_SEARCHED)
        return 0;
    float change = fabsf(outcome->searched - (float)judged.value);
    float expected = USUAL_CHANGE * (float)judged.value * judged.unrest;
    float times = change < MOST_UNREST * expected ? change / expected : MOST_UNREST;
    return UNREST_SHARE * outcome->chance * (1 - times);
}

/* A click's surprise is how much better it turned out than its outcome was judged. The loss has two
 * parts: the surprises themselves, and how they differ between clicks. Only the second bears on the
 * choice; it is laid on all of a click's outcomes, since the chooser cannot know which. */
static void study_lesson(const Model *model, const TrainingGuess *lesson, Model *gradient)
{
    Activity activities[LESSON_OUTCOMES];
    Judgement judged[LESSON_OUTCOMES];
    float values[LESSON_OUTCOMES], surprises[LESSON_CLICKS] = {0};
    float mean_surprise = 0, mean_value = 0, count = (float)lesson->click_count;
    for (int c = 0; c < lesson->click_count; c++) {
        for (int i = lesson->clicks[c].first; i < lesson->clicks[c].end; i++) {
            const ClickOutcome *outcome = &lesson->outcomes[i];
            judged[i] = model_judge(model, &outcome->evaluation, &activities[i]);
            values[i] = (float)judged[i].value;
            mean_value += outcome->chance * values[i] / count;
            surprises[c] += surprise_of(outcome, values[i]);
        }
        mean_surprise += surprises[c] / count;
    }
    for (int c = 0; c < lesson->click_count; c++) {
        float contrast = (surprises[c] - mean_surprise) / (mean_value + SMALL_VALUE);
        for (int i = lesson->clicks[c].first; i < lesson->clicks[c].end; i++) {
            const ClickOutcome *outcome = &lesson->outcomes[i];
            float slopes[OUTPUTS] = {-contrast * outcome->chance * values[i] -
                                         PLAIN_SHARE * surprise_of(outcome, values[i]),
                                     unrest_slope(outcome, judged[i])};
            model_add_gradient(model, &outcome->evaluation, &activities[i], slopes, gradient);
        }
    }
}

static void study_remark(const Model *model, const Remark *remark, Model *gradient)
{
    Activity activity;
    float surprise =
        remark->value - (float)model_judge(model, &remark->evaluation, &activity).value;
    float slopes[OUTPUTS] = {[OUTPUT_VALUE] = -REMARK_SHARE * surprise};
    model_add_gradient(model, &remark->evaluation, &activity, slopes, gradient);
}

/* One of the latest third, since older ones were judged by a worse network. */
static int recall(Optimiser *optimiser, int count, int memory)
{
    return (count - 1 - random_below(&optimiser->random, min_int(count / 3 + 1, memory))) % memory;
}

static void take_step(Optimiser *optimiser, float rate)
{
    const Model *model = &optimiser->weights.model;
    Parameters gradient = {0}, step;
    for (int i = 0; i < LESSONS_IN_BATCH; i++)
        study_lesson(model,
                     &optimiser->lessons[recall(optimiser, optimiser->lesson_count, LESSON_MEMORY)],
                     &gradient.model);
    for (int i = 0; i < REMARKS_IN_BATCH; i++)
        study_remark(model,
                     &optimiser->remarks[recall(optimiser, optimiser->remark_count, REMARK_MEMORY)],
                     &gradient.model);
    whitening_enter(&optimiser->whitening, gradient.model.first);
    float memory = fmaxf(1.0F / (float)++optimiser->steps, 0.002F);
    for (int i = 0; i < WEIGHTS; i++) {
        float slope = gradient.all[i] + 1e-12F; /* keeps clear of slow denormal numbers */
        optimiser->momentum.all[i] += 0.1F * (slope - optimiser->momentum.all[i]);
        optimiser->spread.all[i] += memory * (slope * slope - optimiser->spread.all[i]);
        step.all[i] = rate * optimiser->momentum.all[i] / (sqrtf(optimiser->spread.all[i]) + 1e-4F);
    }
    whitening_leave(&optimiser->whitening, step.model.first);
    float steadying = 1 / (1 + (float)optimiser->steps / STEADY_SHARE), kept = 1 - rate * DECAY;
    for (int i = 0; i < WEIGHTS; i++) {
        optimiser->weights.all[i] = kept * optimiser->weights.all[i] - step.all[i];
        optimiser->steady.all[i] +=
            steadying * (optimiser->weights.all[i] - optimiser->steady.all[i]);
    }
    if (optimiser->steps % STEPS_PER_ROUNDING == 1)
        model_round(&optimiser->steady.model, &optimiser->network);
}

static void begin_study(Optimiser *optimiser)
{
    for (int i = 0; i < optimiser->remark_count; i++)
        whitening_add(&optimiser->whitening, optimiser->remarks[i].evaluation.features);
    whitening_finish(&optimiser->whitening, LEAST_VARIANCE);
    Model *model = &optimiser->weights.model;
    for (int i = 0; i < WEIGHTS; i++)
        optimiser->weights.all[i] = (float)(0.2 * (random_fraction(&optimiser->random) - 0.5));
    for (int unit = 0; unit < FIRST_UNITS; unit++)
        model->first[CONSTANT][unit] = 0.2F;
    for (int unit = 0; unit < SECOND_UNITS; unit++)
        model->second_bias[unit] = 0.5F;
    memset(model->outputs[OUTPUT_UNREST], 0, sizeof model->outputs[OUTPUT_UNREST]);
    model->output_biases[OUTPUT_VALUE] = -0.5F;
    model->output_biases[OUTPUT_UNREST] = 0;
}

void optimiser_study(Optimiser *optimiser, double progress)
{
    while (optimiser->lesson_count >= FIRST_LESSONS + optimiser->steps * LESSONS_PER_STEP) {
        if (optimiser->steps == 0)
            begin_study(optimiser);
        take_step(optimiser, (float)(FIRST_RATE * (1 - progress)));
    }
}
