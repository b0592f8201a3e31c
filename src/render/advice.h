/* Draws advice over a board: the one renderer behind the overlay and `solve --png`. */
#ifndef XSAPPER_RENDER_ADVICE_H
#define XSAPPER_RENDER_ADVICE_H

#include <cairo.h>

#include "explain/focus.h"
#include "vision/grid.h"

typedef struct {
    const Grid *grid;
    const Position *position;
    const Analysis *analysis;
    const Focus *focus; /* with TOPIC_HINT or TOPIC_VERDICT, nothing else is drawn */
} Scene;

/* Drawing on a picture's own pixels lies between these two. */
cairo_t *render_begin(const Image *picture, cairo_format_t format);
bool render_end(cairo_t *cairo, Error *error);

/* Draws in the grid's coordinates. What is under half opaque is decoration, and may be lost. */
void render_advice(cairo_t *cairo, const Scene *scene);
/* Where the risk of the cells beyond the frontier is written, if it is. */
Rect scene_beyond_label(const Scene *scene);
/* Whether there is something to say when the pointer rests on this cell. */
bool scene_marks_cell(const Scene *scene, int cell);

#endif
