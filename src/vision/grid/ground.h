/* Where a board ends whose zeros are drawn as nothing, so that whole lines of it can be unseen. */
#ifndef XSAPPER_VISION_GROUND_H
#define XSAPPER_VISION_GROUND_H

#include "clone/profile.h"
#include "vision/grid/align.h"

/* Cuts the grid down to the lines that show something, and then adds the lines of zeros that put
 * it in the middle of its ground, and that make it one of the clone's levels if any can. It adds
 * none beside a covered cell, so the answer for every cell in view stays the same. */
void ground_place_board(Edges *edges, Tileset *tileset, const Profile *profile, const Image *image);

#endif
