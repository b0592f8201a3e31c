/* An outlook: a position summed up in figures, from which its value is judged. */
#ifndef XSAPPER_SOLVER_OUTLOOK_H
#define XSAPPER_SOLVER_OUTLOOK_H

#include "solver/census.h"
#include "solver/features.h"
#include "solver/terrain.h"

typedef struct {
    /* The chance to survive the next click and the 50/50s in sight. */
    double survival;
    bool decided;  /* nothing is left to learn, so `survival` is the chance to win */
    int safe_site; /* the most promising cell that is safe and living, or NO_CELL */
    float features[FEATURE_COUNT];
} Outlook;

/* The census must be exact, and its risks the latest. The terrain may be a few clicks old. */
void outlook_of(Engine *engine, const Census *census, const Terrain *terrain, Outlook *outlook);

#endif
