/* A separable box filter, in integers along the rows because that is where the time goes. */
#include "vision/resample.h"

#include <string.h>

#include "base/util.h"

/* A pixel's three channels are summed at once, in fields of one 64-bit word. */
enum { FIELD_BITS = 21, UNIT_WEIGHT = 1 << 12 };

/* The pixels that one value of the result averages: all weigh the same but the two at the ends. */
typedef struct {
    int first, last;
    uint32_t first_weight, weight, last_weight;
    float total; /* below 1 where a part lies outside the clip */
} Span;

static int nearest_int(float value)
{
    return (int)(value + (value < 0 ? -0.5F : 0.5F));
}

static float clamp_float(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

Rect box_pixels(Box box, const Image *image)
{
    int left = clamp_int(nearest_int(box.x), 0, image->width - 1);
    int top = clamp_int(nearest_int(box.y), 0, image->height - 1);
    int right = clamp_int(nearest_int(box.x + box.width), left + 1, image->width);
    int bottom = clamp_int(nearest_int(box.y + box.height), top + 1, image->height);
    return (Rect){left, top, right - left, bottom - top};
}

static Span make_span(float centre, float width, float low, float high, bool fills)
{
    const float sliver = 0.01F;
    float from = clamp_float(centre - width / 2, low, high - sliver);
    float to = clamp_float(centre + width / 2, from + sliver, high);
    float weight = UNIT_WEIGHT / (fills ? width : to - from);
    Span span = {.first = (int)from, .last = max_int((int)from, (int)(to - sliver / 2))};
    if (span.first == span.last) {
        span.first_weight = (uint32_t)nearest_int(weight * (to - from));
    } else {
        span.first_weight = (uint32_t)nearest_int(weight * (span.first + 1 - from));
        span.last_weight = (uint32_t)nearest_int(weight * (to - span.last));
    }
    int between = max_int(span.last - span.first - 1, 0);
    span.weight = between ? (uint32_t)nearest_int(weight) : 0;
    span.total =
        (float)(span.first_weight + span.last_weight + between * span.weight) / UNIT_WEIGHT;
    return span;
}

static void make_spans(const Resampling *how, bool vertical, int limit, Span *spans)
{
    const Box *window = &how->window, *clip = &how->clip;
    int count = vertical ? how->rows : how->columns;
    float start = vertical ? window->y : window->x;
    float step = (vertical ? window->height : window->width) / count;
    float low = clamp_float(vertical ? clip->y : clip->x, 0, limit - 1);
    float high =
        clamp_float(vertical ? clip->y + clip->height : clip->x + clip->width, low + 1, limit);
    float width = step * how->blur > 1 ? step * how->blur : 1;
    for (int i = 0; i < count; i++)
        spans[i] = make_span(start + (i + 0.5F) * step, width, low, high, how->ground);
}

static uint64_t spread(uint32_t pixel)
{
    return (pixel & 0xff) | (uint64_t)(pixel & 0xff00) << (FIELD_BITS - 8) |
           (uint64_t)(pixel & 0xff0000) << (2 * FIELD_BITS - 16);
}

static void filter_row(const uint32_t *row, const Span *spans, int count, Colour *out)
{
    for (int i = 0; i < count; i++) {
        const Span *span = &spans[i];
        uint64_t sum = 0;
        for (int x = span->first + 1; x < span->last; x++)
            sum += spread(row[x]);
        sum = sum * span->weight + spread(row[span->first]) * span->first_weight +
              spread(row[span->last]) * span->last_weight;
        const uint64_t field = (1 << FIELD_BITS) - 1;
        out[i] = (Colour){
            {(int)(sum & field), (int)(sum >> FIELD_BITS & field), (int)(sum >> 2 * FIELD_BITS)}};
    }
}

static void add_scaled(Colour *restrict sums, const Colour *restrict row, int count, float weight)
{
    for (int i = 0; i < count; i++)
        colour_add(&sums[i], &row[i], weight);
}

/* Makes up for the weight that fell outside the clip, or was lost in rounding. */
static void complete(Colour *colour, float total, const Colour *ground)
{
    for (int c = 0; c < CHANNELS; c++)
        colour->channel[c] = ground ? colour->channel[c] + (1 - total) * ground->channel[c]
                                    : colour->channel[c] * (2 - total);
}

void resample(const Image *image, const Resampling *how, Colour *out)
{
    Span across[MAX_RESAMPLED_SIDE], down[MAX_RESAMPLED_SIDE];
    int columns = how->columns, rows = how->rows;
    if (columns < 1 || rows < 1)
        return;
    make_spans(how, false, image->width, across);
    make_spans(how, true, image->height, down);
    memset(out, 0, sizeof *out * columns * rows);
    for (int y = down[0].first, top = 0; y <= down[rows - 1].last; y++) {
        Colour row[MAX_RESAMPLED_SIDE];
        filter_row(image_row(image, y), across, columns, row);
        while (top < rows - 1 && down[top].last < y)
            top++;
        for (int j = top; j < rows && down[j].first <= y; j++) {
            const Span *span = &down[j];
            uint32_t weight = y == span->first  ? span->first_weight
                              : y == span->last ? span->last_weight
                                                : span->weight;
            add_scaled(&out[j * columns], row, columns, (float)weight / UNIT_WEIGHT / UNIT_WEIGHT);
        }
    }
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++)
            complete(&out[j * columns + i], across[i].total * down[j].total, how->ground);
}
