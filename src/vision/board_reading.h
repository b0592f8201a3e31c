/* Gives each cell of a grid its likelihoods, from a theme or the networks or both, and lets the
 * rules of the game choose among them. */
#ifndef XSAPPER_VISION_BOARD_READING_H
#define XSAPPER_VISION_BOARD_READING_H

#include "vision/cell/look_memory.h"
#include "vision/find.h"

/* Each returns the cells' matches, which the caller frees; NULL means that there is no board, or no
 * memory. */

/* The board that the sites hold. */
Match *board_read_sites(const Sites *sites, const Extent *extent, const LookMemory *memory,
                        const Image *image, bool is_screenshot, Find *find);

/* The board that lies on the find's grid, and ends where that does. */
Match *board_read_again(const LookMemory *memory, const Image *image, Find *find);

/* A theme's board in a screenshot. The theme knows nothing of what may lie beyond the board, nor of
 * a cell that is highlighted; and only the rules can show that it took a pointer for a digit. */
Match *board_read_with_theme(const Image *image, Find *find);

#endif
