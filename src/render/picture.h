/* A finished picture of an analysis, for saving. */
#ifndef XSAPPER_RENDER_PICTURE_H
#define XSAPPER_RENDER_PICTURE_H

#include "render/advice.h"

/* Both make `picture`, which the caller frees in any case, and add the caption if the scene has a
 * focus. */
bool picture_over_screenshot(Image *picture, const Image *screenshot, const Scene *scene,
                             Error *error);
/* Draws a board with rulers first, and so ignores the scene's grid. */
bool picture_of_board(Image *picture, const Scene *scene, Error *error);

#endif
