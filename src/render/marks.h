/* Private to render/: each kind of mark, drawn on one cell. They differ in shape and in colour. */
#ifndef XSAPPER_RENDER_MARKS_H
#define XSAPPER_RENDER_MARKS_H

#include "render/paint.h"

/* A green disc with a tick. */
void mark_safe(cairo_t *cairo, Rect cell);
/* A red diamond; small and in a corner where the player's flag already says so. */
void mark_mine(cairo_t *cairo, Rect cell, bool flagged);
/* A magenta cross over the flag. */
void mark_wrong_flag(cairo_t *cairo, Rect cell);
/* A label with the risk, from pale green to red. An estimate is paler and, where there is
 * room, has a dashed rim and a tilde. */
void mark_risk(cairo_t *cairo, Rect cell, double risk, bool exact);
/* The same for all the cells beyond the frontier, on a row of one or more of them. */
void mark_beyond(cairo_t *cairo, Rect cells, double risk, bool exact);
/* A blue tile in a white frame, with the risk. */
void mark_guess(cairo_t *cairo, Rect cell, double risk, bool exact);
/* A blue frame on a cell to click; on a mine, around a blue tile with a flag. */
void mark_click(cairo_t *cairo, Rect cell, bool flag);
void mark_letter(cairo_t *cairo, Rect cell, char letter, Rgba fill);
/* A frame along the cell's edge, which leaves its number readable. */
void mark_outline(cairo_t *cairo, Rect cell, Rgba colour, bool dashed);

#endif
