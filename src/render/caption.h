/* The card that holds the words of a scene's focus. */
#ifndef XSAPPER_RENDER_CAPTION_H
#define XSAPPER_RENDER_CAPTION_H

#include "render/advice.h"

/* The card's size, with its corner at 0,0. */
Rect caption_size(const Scene *scene, int max_width);
/* Where the card goes, in the grid's coordinates: within `room`, near the cells that it speaks of
 * but, if it can be, over none of them. A card that speaks of no one cell keeps off `game`. */
Rect caption_place(const Scene *scene, Rect game, Rect room);
void render_caption(cairo_t *cairo, const Scene *scene, Rect place);

#endif
