/* Runs the model forwards and backwards. */
#include "tune/model.h"

#include <math.h>
#include <string.h>

#include "base/util.h"
#include "tune/rows.h"

_Static_assert(FEATURE_COUNT <= UINT8_MAX + 1, "an input is named by a byte");

enum { LANES = 8 };
typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

/* Adds the weighted inputs to the units, and rectifies them. Lists the inputs that are not 0, and
 * returns how many. Each unit is summed on its own, so vectors of any width give one result. */
static inline __attribute__((always_inline)) int run_layer(const float *inputs, int input_count,
                                                           uint8_t *used, const void *weights,
                                                           float *units, int unit_count)
{
    int used_count = 0, vectors = unit_count / LANES;
    for (int i = 0; i < input_count; i++) {
        used[used_count] = i;
        used_count += inputs[i] > 0;
    }
    Vector sums[FIRST_UNITS / LANES];
#pragma GCC unroll 12
    for (int v = 0; v < vectors; v++)
        sums[v] = ((Vector *)units)[v];
    for (int i = 0; i < used_count; i++) {
        const Vector *row = (const Vector *)weights + used[i] * vectors;
#pragma GCC unroll 12
        for (int v = 0; v < vectors; v++)
            sums[v] += inputs[used[i]] * row[v];
    }
#pragma GCC unroll 12
    for (int v = 0; v < vectors; v++)
        ((Vector *)units)[v] = sums[v];
    for (int unit = 0; unit < unit_count; unit++)
        units[unit] = (units[unit] + fabsf(units[unit])) / 2;
    return used_count;
}

static inline __attribute__((always_inline)) float dot_product(const float a[SECOND_UNITS],
                                                               const float b[SECOND_UNITS])
{
    Vector sums = {0};
#pragma GCC unroll 4
    for (int v = 0; v < SECOND_UNITS / LANES; v++)
        sums += ((const Vector *)a)[v] * ((const Vector *)b)[v];
    return sums[0] + sums[1] + (sums[2] + sums[3]) + (sums[4] + sums[5] + (sums[6] + sums[7]));
}

WIDE_FUNCTION(run_layers,
              (const Model *model, const float *features, Activity *activity,
               float outputs[OUTPUTS]),
              (model, features, activity, outputs))
{
    memset(activity->first, 0, sizeof activity->first);
    memcpy(activity->second, model->second_bias, sizeof activity->second);
    activity->feature_count = run_layer(features, FEATURE_COUNT, activity->features_used,
                                        model->first, activity->first, FIRST_UNITS);
    activity->first_count = run_layer(activity->first, FIRST_UNITS, activity->first_used,
                                      model->second, activity->second, SECOND_UNITS);
    for (int i = 0; i < OUTPUTS; i++)
        outputs[i] = model->output_biases[i] + dot_product(activity->second, model->outputs[i]);
}

Judgement model_judge(const Model *model, const Evaluation *evaluation, Activity *activity)
{
    if (evaluation->decided)
        return (Judgement){evaluation->survival, 0, NO_CELL};
    float outputs[OUTPUTS];
    run_layers(model, evaluation->features, activity, outputs);
    return (Judgement){evaluation->survival * rough_exp(outputs[OUTPUT_VALUE]),
                       (float)rough_exp(outputs[OUTPUT_UNREST]), evaluation->safe_site};
}

WIDE_FUNCTION(run_backwards,
              (const Model *model, const float *features, const Activity *activity,
               const float slopes[OUTPUTS], Model *gradient),
              (model, features, activity, slopes, gradient))
{
    float second_blame[SECOND_UNITS] = {0}, first_blame[FIRST_UNITS] = {0};
    for (int i = 0; i < OUTPUTS; i++) {
        gradient->output_biases[i] += slopes[i];
        row_add(gradient->outputs[i], slopes[i], activity->second, SECOND_UNITS);
        row_add(second_blame, slopes[i], model->outputs[i], SECOND_UNITS);
    }
    for (int unit = 0; unit < SECOND_UNITS; unit++)
        second_blame[unit] *= (float)(activity->second[unit] > 0);
    row_add(gradient->second_bias, 1, second_blame, SECOND_UNITS);
    for (int i = 0; i < activity->first_count; i++) {
        int unit = activity->first_used[i];
        row_add(gradient->second[unit], activity->first[unit], second_blame, SECOND_UNITS);
        first_blame[unit] = dot_product(model->second[unit], second_blame);
    }
    for (int i = 0; i < activity->feature_count; i++) {
        int feature = activity->features_used[i];
        row_add(gradient->first[feature], features[feature], first_blame, FIRST_UNITS);
    }
}

void model_add_gradient(const Model *model, const Evaluation *evaluation, const Activity *activity,
                        const float slopes[OUTPUTS], Model *gradient)
{
    if (!evaluation->decided)
        run_backwards(model, evaluation->features, activity, slopes, gradient);
}

static int16_t rounded(float weight)
{
    return clamp_int((int)(weight * (1 << WEIGHT_BITS) + copysignf(0.5F, weight)), -INT16_MAX,
                     INT16_MAX);
}

void model_round(const Model *model, Network *network)
{
    for (int i = 0; i < FEATURE_COUNT; i++)
        for (int unit = 0; unit < FIRST_UNITS; unit++)
            network->first[i / 2][unit][i % 2] = rounded(model->first[i][unit]);
    for (int unit = 0; unit < SECOND_UNITS; unit++) {
        for (int i = 0; i < FIRST_UNITS; i++)
            network->second[i / 2][unit][i % 2] = rounded(model->second[i][unit]);
        network->second_bias[unit] = rounded(model->second_bias[unit]);
        for (int i = 0; i < OUTPUTS; i++)
            network->outputs[i][unit] = rounded(model->outputs[i][unit]);
    }
    for (int i = 0; i < OUTPUTS; i++)
        network->output_biases[i] = rounded(model->output_biases[i]);
}
