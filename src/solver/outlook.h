/* An outlook: a position summed up in a few dozen figures, from which its value is judged. */
#ifndef XSAPPER_SOLVER_OUTLOOK_H
#define XSAPPER_SOLVER_OUTLOOK_H

#include "solver/census.h"
#include "solver/terrain.h"

enum { OUTLOOK_FEATURES = 80 };

typedef struct {
    /* The chance to survive the next click and the 50/50s in sight. */
    double survival;
    bool decided;  /* nothing is left to learn, so `survival` is the chance to win */
    int safe_site; /* the most promising cell that is safe and living, or NO_CELL */
    float features[OUTLOOK_FEATURES];
} Outlook;

/* Of the position after a supposed click on `clicked`. The risks of `census` must be the latest. */
void outlook_of(const Engine *engine, const Census *census, const Terrain *terrain, int clicked,
                Outlook *outlook);

#endif
