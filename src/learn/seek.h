/* A second opinion on where the board of a learned theme lies. Such a theme may have tiles too
 * plain to be told from a bare window, or lines too faint to place; the lines themselves then
 * find the board, as they did when it was learned. */
#ifndef XSAPPER_LEARN_SEEK_H
#define XSAPPER_LEARN_SEEK_H

#include "vision/search.h"

/* Replaces `find`, which may hold no board, if a grid of lines shows at least as many tiles. */
void seek_by_lines(const Skins *skins, const Image *image, Find *find);

#endif
