/* Runs the efficient style's network backwards, and steps its weights. */
#ifndef XSAPPER_TUNE_CLICK_DESCENT_H
#define XSAPPER_TUNE_CLICK_DESCENT_H

#include "base/random.h"
#include "tune/click_signals.h"

typedef struct {
    ClickNetwork network;
    /* The sum of all slopes so far, with the older ones faded. Its layers are turned. */
    ClickNetwork slope;
    /* The layers, with the rows of each source's block for columns. */
    Signal turned[CLICK_LAYERS][SOURCES * SIGNAL_WIDTH];
} ClickDescent;

/* From random weights. */
void click_descent_start(ClickDescent *descent, Random random);
/* Adds to `slope`. `head_blame` has HEADS numbers for each node: the slope of the loss with respect
 * to each. */
void click_descent_add(const ClickDescent *descent, const ClickGraph *graph,
                       const ClickSignals *signals, const float *head_blame, ClickNetwork *slope);
/* Moves such a slope into the descent's own, and leaves it 0. */
void click_descent_collect(ClickDescent *descent, ClickNetwork *slope);
void click_descent_step(ClickDescent *descent, float rate);

#endif
