/* A theme's tiles, ready to be matched against cells of any size. */
#ifndef XSAPPER_VISION_TILESET_H
#define XSAPPER_VISION_TILESET_H

#include "vision/cell/match.h"
#include "vision/cell/nearest.h"

/* An outline with a smaller misfit than this is one of the theme's cells. */
#define CELL_MISFIT 0.5F
/* Past this strain a cell is not just out of place: something covers it. */
#define HOPELESS_STRAIN 1.6F

enum { REMEMBERED_MATCHES = 4096 };

typedef struct {
    uint64_t key;
    Match match;
} RememberedMatch;

typedef struct {
    const Theme *theme;
    Sample *samples;
    int count;
    Shelves live, lost;
    const Outline **shapes; /* the samples' outlines, less those that are much like another */
    int shape_count;
    bool lacks_digits;
    RememberedMatch *memory; /* most cells are pixel for pixel like one seen before */
} Tileset;

/* The theme must outlive the tileset. Call tileset_free whatever this returns. */
bool tileset_load(Tileset *tileset, const Theme *theme, Error *error);
void tileset_free(Tileset *tileset);

/* The least misfit of the outline with any tile, and at most 1. */
float tileset_misfit(const Tileset *tileset, const Outline *outline);
/* The same for a cell of a column or a row. A board's frame can have much of a tile's outline, but
 * it does not change along its length, and so gets 1. */
float tileset_misfit_in_line(const Tileset *tileset, const Outline *outline, bool in_column);

/* The least misfit with any sample of one tile. */
float tileset_misfit_with(const Tileset *tileset, const Outline *outline, Tile tile);
/* The same by outline_band_misfit, and at most 1. */
float tileset_band_misfit(const Tileset *tileset, const Outline *outline, Tile tile,
                          bool downwards);

typedef struct {
    bool lost; /* the game is known to be lost, which changes some clones' tiles */
    Fate fate;
    float pitch; /* on the screen */
} Occasion;

/* The tile that a cell shows: TILE_UNREADABLE unless one matches well and no other comes near. */
Match tileset_match_afresh(const Tileset *tileset, const Image *image, Box cell, Occasion occasion);

#endif
