/* The reader's three small networks. tools/train-reader fits them, and writes weights.bin. */
#ifndef XSAPPER_VISION_NETWORK_H
#define XSAPPER_VISION_NETWORK_H

#include "image/resample.h"

typedef enum { NETWORK_GLYPHS, NETWORK_PRINT, NETWORK_BOARD, NETWORK_COUNT } NetworkName;

/* `count` pictures, row by row, with all the channels of a point side by side. */
typedef struct {
    int count, height, width, channels;
    float *values;
} Tensor;

/* The caller frees the answer's values, which are NULL when memory ran out. The answer may have
 * more channels than the network has outputs. */
Tensor network_run(NetworkName name, const Tensor *input);

/* Colours as the networks take them: red, green and blue about their mean, at one contrast. */
void network_normalise(const Colour *colours, int count, float *values);
/* From a network's scores to probabilities. */
void network_softmax(const float *scores, int count, float *probabilities);

#endif
