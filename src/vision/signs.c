/* Slides each sign over the picture. */
#include "vision/signs.h"

#include <stdlib.h>

#include "vision/resample.h"
#include "vision/sheets.h"

enum { LEVELS_ALLOWED = 6 };

static bool add_sign(void *context, int label, const Image *picture, Error *error)
{
    Signs *signs = context;
    SignSample *sample = &signs->samples[signs->count++];
    sample->sign = (Sign)label;
    return image_copy(&sample->picture, picture, error);
}

bool signs_load(Signs *signs, const Theme *theme, Error *error)
{
    *signs = (Signs){calloc(sheets_count_samples(&theme->signs) + 1, sizeof(SignSample)), 0};
    if (!signs->samples)
        return OUT_OF_MEMORY(error);
    return sheets_read(theme, &theme->signs, add_sign, signs, error);
}

void signs_free(Signs *signs)
{
    for (int i = 0; i < signs->count; i++)
        image_free(&signs->samples[i].picture);
    free(signs->samples);
    *signs = (Signs){0};
}

static bool are_alike(uint32_t a, uint32_t b, int levels)
{
    for (int c = 0; c < CHANNELS; c++)
        if (abs(pixel_channel(a, c) - pixel_channel(b, c)) > levels)
            return false;
    return true;
}

static bool lies_at(const Image *sign, const Image *image, int left, int top)
{
    for (int y = 0; y < sign->height; y++)
        for (int x = 0; x < sign->width; x++)
            if (!are_alike(image_row(sign, y)[x], image_row(image, top + y)[left + x],
                           LEVELS_ALLOWED))
                return false;
    return true;
}

/* A pixel unlike the sign's first: with that one, it rules out all flat places at once. */
static Rect telling_pixel(const Image *sign)
{
    for (int y = 0; y < sign->height; y++)
        for (int x = 0; x < sign->width; x++)
            if (!are_alike(image_row(sign, y)[x], sign->pixels[0], 2 * LEVELS_ALLOWED))
                return (Rect){x, y, 1, 1};
    return (Rect){sign->width - 1, sign->height - 1, 1, 1};
}

static bool appears(const Image *sign, const Image *image)
{
    Rect telling = telling_pixel(sign);
    uint32_t colour = image_row(sign, telling.y)[telling.x];
    for (int y = 0; y + sign->height <= image->height; y++) {
        const uint32_t *row = image_row(image, y + telling.y) + telling.x;
        for (int x = 0; x + sign->width <= image->width; x++)
            if (are_alike(row[x], colour, LEVELS_ALLOWED) && lies_at(sign, image, x, y))
                return true;
    }
    return false;
}

bool signs_find(const Signs *signs, const Image *image, Sign *sign)
{
    for (int i = 0; i < signs->count; i++)
        if (appears(&signs->samples[i].picture, image)) {
            *sign = signs->samples[i].sign;
            return true;
        }
    return false;
}
