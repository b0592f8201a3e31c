/* Separates what is drawn on a cell from its ground, in terms that survive JPEG and rescaling. */
#ifndef XSAPPER_LEARN_IMPRINT_H
#define XSAPPER_LEARN_IMPRINT_H

#include "learn/swatch.h"

enum { FIGURE_SIDE = 16, RIM_MEASURES = 8 };

/* How much ink lies at each point, from 0 to 1. */
typedef struct {
    float at[SWATCH_SIDE][SWATCH_SIDE];
} Ink;

/* A glyph's shape alone: stretched to fill a square, with mean 0 and length 1. */
typedef struct {
    float at[FIGURE_SIDE * FIGURE_SIDE];
} Figure;

typedef struct {
    Shade face;
    /* At each side, how much lighter and how much darker than the face the rim's lines get. */
    float rim[RIM_MEASURES];
} Ground;

typedef struct {
    Ground ground;
    float rim;      /* the widest of its lines, gaps and bevels, as a share of the cell */
    float contrast; /* between the face and the most different point near the middle */
    bool inked;
    Shade colour; /* of the ink */
    Figure figure;
} Imprint;

Imprint imprint_of_swatch(const Swatch *swatch);
Imprint imprint_of_cell(const Image *image, Rect cell);

/* Returns false when there is too little ink to have a shape. */
bool figure_of_ink(Figure *figure, const Ink *ink);
/* The correlation: 1 for equal shapes. */
float figure_likeness(const Figure *a, const Figure *b);

/* Moves a mean of `count` - 1 grounds to take in one more. */
void ground_average(Ground *mean, const Ground *ground, int count);
float ground_distance(const Ground *a, const Ground *b);

#endif
