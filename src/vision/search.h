/* Finds the best board in a picture, whatever its look. */
#ifndef XSAPPER_VISION_SEARCH_H
#define XSAPPER_VISION_SEARCH_H

#include "vision/cell/look_memory.h"
#include "vision/theme_search.h"

typedef struct {
    const Skins *skins;
    const LookMemory *memory;
    Interrupt interrupt;
    ThemeDoubt doubt;
    bool is_screenshot; /* it may have been cropped, so a theme's word on the sides is not enough */
    bool themes_only;
} SearchSettings;

/* The caller frees `*matches`, which is NULL for a theme's board in a window. False when the
 * search was interrupted. */
bool search_board(const SearchSettings *settings, const Image *image, Find *find, Match **matches);

#endif
