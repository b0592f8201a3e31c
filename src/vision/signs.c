/* One pass over the picture seeks many signs at once, by the two pixels of each that differ most.
 */
#include "vision/signs.h"

#include <stdlib.h>

#include "base/util.h"
#include "image/resample.h"
#include "vision/sheets.h"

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

static int levels_apart(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int c = 0; c < CHANNELS; c++)
        most = max_int(most, abs(pixel_channel(a, c) - pixel_channel(b, c)));
    return most;
}

static bool lies_at(const Image *sign, const Image *image, int left, int top, int allowed)
{
    for (int y = 0; y < sign->height; y++)
        for (int x = 0; x < sign->width; x++)
            if (levels_apart(image_row(sign, y)[x], image_row(image, top + y)[left + x]) > allowed)
                return false;
    return true;
}

/* Where a sign has its sharpest step, and by how much the picture may differ from it. */
typedef struct {
    int x, y, allowed;
} Anchor;

enum { SOUGHT_AT_ONCE = 64, GREEN = 1 };

typedef struct {
    const SignSample *samples[SOUGHT_AT_ONCE];
    Anchor anchors[SOUGHT_AT_ONCE];
    int count;
    uint64_t fit[2][LEVELS]; /* the signs that a level suits, before the step and after it */
} SignSearch;

static Anchor anchor_of(const Image *sign)
{
    enum { FLAT_ALLOWANCE = 2, CONTRAST_PER_LEVEL_ALLOWED = 8 };
    Anchor anchor = {1, 0, 0};
    int contrast = 0, sharpest = 0;
    for (int y = 0; y < sign->height; y++)
        for (int x = 1; x < sign->width; x++) {
            const uint32_t *at = image_row(sign, y) + x;
            contrast = max_int(contrast, levels_apart(at[0], sign->pixels[0]));
            if (levels_apart(at[0], at[-1]) > sharpest) {
                sharpest = levels_apart(at[0], at[-1]);
                anchor = (Anchor){x, y, 0};
            }
        }
    anchor.allowed = FLAT_ALLOWANCE + contrast / CONTRAST_PER_LEVEL_ALLOWED;
    return anchor;
}

static void seek_also(SignSearch *search, const SignSample *sample)
{
    Anchor anchor = search->anchors[search->count] = anchor_of(&sample->picture);
    for (int after = 0; after < 2; after++) {
        int own = pixel_channel(image_row(&sample->picture, anchor.y)[anchor.x - 1 + after], GREEN);
        for (int level = 0; level < LEVELS; level++)
            search->fit[after][level] |= (uint64_t)(abs(level - own) <= anchor.allowed)
                                         << search->count;
    }
    search->samples[search->count++] = sample;
}

static const SignSample *try_place(const SignSearch *search, uint64_t which, const Image *image,
                                   int x, int y)
{
    for (; which; which &= which - 1) {
        const SignSample *sample = search->samples[__builtin_ctzll(which)];
        const Anchor *anchor = &search->anchors[__builtin_ctzll(which)];
        int left = x - anchor->x, top = y - anchor->y;
        if (left >= 0 && top >= 0 && left + sample->picture.width <= image->width &&
            top + sample->picture.height <= image->height &&
            lies_at(&sample->picture, image, left, top, anchor->allowed))
            return sample;
    }
    return NULL;
}

static const SignSample *scan(const SignSearch *search, const Image *image)
{
    for (int y = 0; search->count > 0 && y < image->height; y++) {
        const uint32_t *row = image_row(image, y);
        for (int x = 1; x < image->width; x++) {
            uint64_t which = search->fit[0][pixel_channel(row[x - 1], GREEN)] &
                             search->fit[1][pixel_channel(row[x], GREEN)];
            const SignSample *sample = which ? try_place(search, which, image, x, y) : NULL;
            if (sample)
                return sample;
        }
    }
    return NULL;
}

bool signs_find(const Signs *signs, bool dialogs, const Image *image, Sign *sign)
{
    for (int next = 0; next < signs->count;) {
        SignSearch search = {0};
        for (; next < signs->count && search.count < SOUGHT_AT_ONCE; next++)
            if ((signs->samples[next].sign == SIGN_DIALOG) == dialogs)
                seek_also(&search, &signs->samples[next]);
        const SignSample *found = scan(&search, image);
        if (found) {
            *sign = found->sign;
            return true;
        }
    }
    return false;
}
