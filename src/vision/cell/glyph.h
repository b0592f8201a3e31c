/* What one cell of any look shows, seen by itself. */
#ifndef XSAPPER_VISION_GLYPH_H
#define XSAPPER_VISION_GLYPH_H

#include "board/position.h"
#include "image/resample.h"

/* 0 to 8 are those digits. */
enum {
    SHOWS_NOTHING = MAX_NEIGHBOURS + 1,
    SHOWS_FLAG,
    SHOWS_QUESTION,
    SHOWS_MINE,
    SHOWS_CROSS,   /* over a flag or a mine */
    SHOWS_ODDITY,  /* some other symbol, which only the board can give a meaning */
    SHOWS_NO_CELL, /* several cells, a part of one, or whatever covers it */
    SHOWS_COUNT,
};

enum { THUMBNAIL_SIDE = 8, THUMBNAIL_POINTS = THUMBNAIL_SIDE * THUMBNAIL_SIDE };

typedef struct {
    float shows[SHOWS_COUNT]; /* probabilities */
    /* Across and down: the cosine and sine of how far the box lies past its cell, where a cell is
     * one turn. They shrink to 0 where the picture does not tell. */
    float phase[2][2];
    int likeliest;
    Colour thumbnail[THUMBNAIL_POINTS];
    Colour ground; /* the median */
} Sighting;

/* False when memory ran out. */
bool glyphs_see(const Image *image, const Box *cells, int count, Sighting *sightings);

/* In levels: the root of the mean square difference. */
float thumbnail_distance(const Colour *a, const Colour *b);

/* How far it lies from its ground, in levels. */
float sighting_contrast(const Sighting *sighting);

#endif
