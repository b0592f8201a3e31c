/* Lays a grid exactly where a theme's samples were cut. */
#ifndef XSAPPER_VISION_ALIGN_H
#define XSAPPER_VISION_ALIGN_H

#include "vision/cell/cell_match.h"
#include "vision/grid/edges.h"

/* Moves the edges to where the tiles match best. The seed's size is the pitch that the picture as
 * a whole gave. */
void edges_refine(Edges *edges, Tileset *tileset, const Image *image, Box seed);

/* For a grid that was found without the theme: its lines lie in the middle of a border, and the
 * samples may have been cut at its side. */
void edges_take_cut(Edges *edges, const Tileset *tileset, const Image *image);

/* Slower, for a grid that has settled some pixels from its place. */
void edges_search_wider(Edges *edges, Tileset *tileset, const Image *image);

/* A glyph is read wherever it lies, so it can hold a grid at a place where the bevels of other
 * cells reach into their focus. Shifts the grid to where unreadable cells can be read, if it can.
 */
bool edges_clear_bevels(Edges *edges, Tileset *tileset, const Image *image);

#endif
