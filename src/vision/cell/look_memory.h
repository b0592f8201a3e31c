/* The looks that the networks have read in earlier frames. They serve as templates for later ones.
 */
#ifndef XSAPPER_VISION_LOOK_MEMORY_H
#define XSAPPER_VISION_LOOK_MEMORY_H

#include "clone/theme.h"
#include "image/resample.h"

typedef struct RememberedLook RememberedLook;

/* Starts zeroed. */
typedef struct {
    RememberedLook *looks;
    int count;
} LookMemory;

/* TILE_UNREADABLE unless the cell looks just like one that was met. */
Tile look_memory_recall(const LookMemory *memory, const Image *image, Box cell);
/* A look that is given a second meaning is never recalled again. */
void look_memory_keep(LookMemory *memory, const Image *image, Box cell, Tile tile);
void look_memory_free(LookMemory *memory);

#endif
