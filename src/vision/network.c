/* Stacks of convolutions. tools/train/networks.py describes the file of weights. */
#include "vision/network.h"

#include <endian.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/vectors.h"

__asm__(".section .rodata\n"
        "reader_weights: .incbin \"" READER_WEIGHTS "\"\n"
        ".previous");
extern const char reader_weights[] __attribute__((visibility("hidden")));

enum { MOST_LAYERS = 12, HEADER_BYTES = 8, MOST_WEIGHTS = 400000 };
/* One pass makes this many outputs at this many points, which fills the registers of AVX2. */
enum { OUTPUT_BLOCK = 2 * FLOAT_LANES, POINT_BLOCK = 6 };

typedef struct {
    int inputs, outputs;
    int kernel[2], stride[2], padding[2]; /* down, across */
    int dilation, adds_input;
    const float *weights; /* for each block of outputs: its biases, then its weights */
} Convolution;

typedef struct {
    int count;
    Convolution layers[MOST_LAYERS];
} Stack;

static Stack stacks[NETWORK_COUNT];
static float unpacked[MOST_WEIGHTS];

static uint32_t word_at(const char *bytes, int index)
{
    uint32_t word;
    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return le32toh(word);
}

static float real_at(const char *bytes, int index)
{
    union {
        uint32_t word;
        float real;
    } value = {word_at(bytes, index)};
    return value.real;
}

static int taps_of(const Convolution *layer)
{
    return layer->kernel[0] * layer->kernel[1] * layer->inputs;
}

/* Steps past the layer's bytes, and past the room that its weights take. */
static Convolution unpack_layer(const char **bytes, float **room)
{
    Convolution layer = {.weights = *room};
    int *fields[] = {&layer.inputs,    &layer.outputs,   &layer.kernel[0],  &layer.kernel[1],
                     &layer.stride[0], &layer.stride[1], &layer.padding[0], &layer.padding[1],
                     &layer.dilation,  &layer.adds_input};
    for (int i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = (int)word_at(*bytes, i);
    const char *reals = *bytes + COUNT_OF(fields) * sizeof(uint32_t);
    const int8_t *steps = (const int8_t *)reals + 2 * layer.outputs * sizeof(float);
    int taps = taps_of(&layer), outputs = layer.outputs;
    for (int output = 0; output < outputs; output++) {
        float *to =
            *room + output / OUTPUT_BLOCK * (taps + 1) * OUTPUT_BLOCK + output % OUTPUT_BLOCK;
        to[0] = real_at(reals, outputs + output);
        for (int tap = 0; tap < taps; tap++)
            to[(tap + 1) * OUTPUT_BLOCK] = steps[tap * outputs + output] * real_at(reals, output);
    }
    layer.outputs = (outputs + OUTPUT_BLOCK - 1) / OUTPUT_BLOCK * OUTPUT_BLOCK;
    *room += (taps + 1) * layer.outputs;
    *bytes = (const char *)steps + taps * outputs;
    return layer;
}

static void unpack(void)
{
    const char *bytes = reader_weights + HEADER_BYTES;
    float *room = unpacked;
    for (Stack *stack = stacks; stack < stacks + NETWORK_COUNT; stack++) {
        stack->count = (int)word_at(bytes, 0);
        bytes += sizeof(uint32_t);
        for (int i = 0; i < stack->count; i++)
            stack->layers[i] = unpack_layer(&bytes, &room);
    }
}

static size_t size_of(const Tensor *tensor)
{
    return (size_t)tensor->count * tensor->height * tensor->width * tensor->channels;
}

static float *point_at(const Tensor *tensor, int picture, int y, int x)
{
    return tensor->values +
           (((size_t)picture * tensor->height + y) * tensor->width + x) * tensor->channels;
}

static Tensor pad(const Tensor *input, const int padding[2])
{
    Tensor padded = {input->count, input->height + 2 * padding[0], input->width + 2 * padding[1],
                     input->channels, NULL};
    padded.values = calloc(size_of(&padded) + 1, sizeof(float));
    for (int picture = 0; padded.values && picture < input->count; picture++)
        for (int y = 0; y < input->height; y++)
            memcpy(point_at(&padded, picture, y + padding[0], padding[1]),
                   point_at(input, picture, y, 0), sizeof(float) * input->width * input->channels);
    return padded;
}

INLINED void weigh_points(const Convolution *layer, int row_step,
                          const float *const corners[POINT_BLOCK], float *out)
{
    const Floats *weights = (const Floats *)layer->weights;
    for (int block = 0; block < layer->outputs; block += OUTPUT_BLOCK) {
        Floats low[POINT_BLOCK], high[POINT_BLOCK];
#pragma GCC unroll 6
        for (int i = 0; i < POINT_BLOCK; i++) {
            low[i] = weights[0];
            high[i] = weights[1];
        }
        weights += 2;
        for (int y = 0; y < layer->kernel[0]; y++)
            for (int x = 0; x < layer->kernel[1]; x++) {
                ptrdiff_t at = (ptrdiff_t)layer->dilation * (y * row_step + x * layer->inputs);
                for (ptrdiff_t end = at + layer->inputs; at < end; at++, weights += 2)
#pragma GCC unroll 6
                    for (int i = 0; i < POINT_BLOCK; i++) {
                        low[i] += weights[0] * corners[i][at];
                        high[i] += weights[1] * corners[i][at];
                    }
            }
#pragma GCC unroll 6
        for (int i = 0; i < POINT_BLOCK; i++) {
            *(Floats *)&out[i * layer->outputs + block] = low[i];
            *(Floats *)&out[i * layer->outputs + block + FLOAT_LANES] = high[i];
        }
    }
}

/* Writes up to a block of points past the end. */
WIDE_FUNCTION(convolve, (const Convolution *layer, const Tensor *padded, Tensor *out),
              (layer, padded, out))
{
    int area = out->height * out->width, points = out->count * area;
    for (int first = 0; first < points; first += POINT_BLOCK) {
        const float *corners[POINT_BLOCK];
        for (int i = 0; i < POINT_BLOCK; i++) {
            int point = min_int(first + i, points - 1);
            corners[i] =
                point_at(padded, point / area, point % area / out->width * layer->stride[0],
                         point % out->width * layer->stride[1]);
        }
        weigh_points(layer, padded->width * padded->channels, corners,
                     &out->values[(size_t)first * out->channels]);
    }
}

static void rectify(Tensor *out, const Tensor *added)
{
    typedef int32_t Signs __attribute__((vector_size(sizeof(Lanes))));
    Lanes *values = (Lanes *)out->values;
    for (size_t i = 0, end = size_of(out) * sizeof(float) / sizeof(Lanes); i < end; i++) {
        Lanes sum = added ? values[i] + ((const Lanes *)added->values)[i] : values[i];
        values[i] = (Lanes)((Signs)sum & (sum > 0));
    }
}

static Tensor run_layer(const Convolution *layer, const Tensor *input, bool is_last)
{
    Tensor padded = pad(input, layer->padding);
    int sides[2] = {padded.height, padded.width};
    for (int i = 0; i < 2; i++)
        sides[i] = (sides[i] - layer->dilation * (layer->kernel[i] - 1) - 1) / layer->stride[i] + 1;
    Tensor out = {input->count, sides[0], sides[1], layer->outputs, NULL};
    if (padded.values)
        out.values = calloc(size_of(&out) + POINT_BLOCK * out.channels, sizeof(float));
    if (out.values)
        convolve(layer, &padded, &out);
    if (out.values && !is_last)
        rectify(&out, layer->adds_input ? input : NULL);
    free(padded.values);
    return out;
}

Tensor network_run(NetworkName name, const Tensor *input)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, unpack);
    const Stack *stack = &stacks[name];
    Tensor values = run_layer(&stack->layers[0], input, false);
    for (int i = 1; i < stack->count && values.values; i++) {
        Tensor next = run_layer(&stack->layers[i], &values, i == stack->count - 1);
        free(values.values);
        values = next;
    }
    return values;
}

void network_normalise(const Colour *colours, int count, float *values)
{
    const float noise = 4; /* levels */
    Colour mean = {0}, spread = {0};
    for (int i = 0; i < count; i++)
        colour_add(&mean, &colours[i], 1.0F / count);
    for (int i = 0; i < count; i++)
        spread.lanes += (colours[i].lanes - mean.lanes) * (colours[i].lanes - mean.lanes);
    float variance =
        (spread.channel[0] + spread.channel[1] + spread.channel[2]) / (CHANNELS * count);
    float gain = 1 / (sqrtf(variance) + noise);
    for (int i = 0; i < count; i++)
        for (int c = CHANNELS; c-- > 0;)
            *values++ = gain * (colours[i].channel[c] - mean.channel[c]);
}

void network_softmax(const float *scores, int count, float *probabilities)
{
    float most = scores[0], sum = 0;
    for (int i = 1; i < count; i++)
        most = scores[i] > most ? scores[i] : most;
    for (int i = 0; i < count; i++)
        sum += probabilities[i] = expf(scores[i] - most);
    for (int i = 0; i < count; i++)
        probabilities[i] /= sum;
}
