/* The network in floating point, as it is fitted. */
#ifndef XSAPPER_TUNE_MODEL_H
#define XSAPPER_TUNE_MODEL_H

#include "solver/network.h"

typedef struct {
    float first[FEATURE_COUNT][FIRST_UNITS];
    float second[FIRST_UNITS][SECOND_UNITS];
    float second_bias[SECOND_UNITS];
    float outputs[OUTPUTS][SECOND_UNITS];
    float output_biases[OUTPUTS];
} Model;

/* What the units put out, and which inputs of each layer were not 0. */
typedef struct {
    float first[FIRST_UNITS], second[SECOND_UNITS];
    uint8_t features_used[FEATURE_COUNT], first_used[FIRST_UNITS];
    int feature_count, first_count;
} Activity;

/* As network_judge. Also sets the activity, unless the evaluation is decided. */
Judgement model_judge(const Model *model, const Evaluation *evaluation, Activity *activity);
/* `slopes` are those of the loss with respect to each output. */
void model_add_gradient(const Model *model, const Evaluation *evaluation, const Activity *activity,
                        const float slopes[OUTPUTS], Model *gradient);
void model_round(const Model *model, Network *network);

#endif
