/* Cuts the samples out of a theme's pictures. */
#include "vision/sheets.h"

#include <limits.h>
#include <stdio.h>

enum { MIN_SAMPLE_SIDE = 4 };

int sheets_count_samples(const SheetList *list)
{
    int count = 0;
    for (int i = 0; i < list->count; i++)
        count += list->sheets[i].count;
    return count;
}

static bool cut(const Sheet *sheet, const Image *picture, TakeSample *take, void *context,
                Error *error)
{
    int width = picture->width / sheet->count, height = picture->height;
    if (picture->width % sheet->count != 0)
        return INVALID(error, "%s is %d pixels wide, which does not divide among %d samples",
                       sheet->file, picture->width, sheet->count);
    if (width < MIN_SAMPLE_SIDE || height < MIN_SAMPLE_SIDE || width > MAX_SAMPLE_SIDE ||
        height > MAX_SAMPLE_SIDE)
        return INVALID(error, "the samples in %s are %dx%d; a side must be %d to %d pixels",
                       sheet->file, width, height, MIN_SAMPLE_SIDE, MAX_SAMPLE_SIDE);
    for (int i = 0; i < sheet->count; i++) {
        Image sample = image_view(picture, (Rect){i * width, 0, width, height});
        if (!take(context, sheet->labels[i], &sample, error))
            return false;
    }
    return true;
}

bool sheets_read(const Theme *theme, const SheetList *list, TakeSample *take, void *context,
                 Error *error)
{
    for (int i = 0; i < list->count; i++) {
        const Sheet *sheet = &list->sheets[i];
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", theme->folder, sheet->file);
        Image picture;
        bool read = image_load(&picture, path, error) && cut(sheet, &picture, take, context, error);
        image_free(&picture);
        if (!read) {
            error_locate(error, "%s/" THEME_FILE ":%d", theme->folder, sheet->line);
            return false;
        }
    }
    return true;
}
