/* An outlook: a position summed up in a few dozen figures, from which its value is judged. */
#ifndef XSAPPER_SOLVER_OUTLOOK_H
#define XSAPPER_SOLVER_OUTLOOK_H

#include "solver/census.h"

enum { OUTLOOK_FEATURES = 70, MAX_NOOKS = 48, NOOK_NEIGHBOURS = 4 };

/* What is found by a pass over the whole board, once for all the positions imagined from it. */
typedef struct {
    int settled_count;
    int unknown_on_edge;
    int nooks[MAX_NOOKS]; /* cells off the frontier with few unknown neighbours */
    int nook_count;
} Terrain;

/* What a cell may tell if it is safe, taking its neighbours as independent. */
typedef struct {
    double all_clear, all_mined; /* the chances that it settles its neighbours outright */
    double doubt;                /* the variance of its number */
    double mines;                /* the mean of its number, less the proved mines */
    int outside;                 /* neighbours off the frontier */
    bool dead;                   /* it seems able to show only one number */
} Prospect;

static inline double progress_of(Prospect prospect)
{
    return prospect.all_clear + prospect.all_mined;
}

/* A rule of thumb for which guesses deserve a closer look. */
static inline double promise_of(double risk, double progress)
{
    const double progress_bonus = 0.15;
    return (1 - risk) * (1 + progress_bonus * progress);
}

typedef struct {
    /* The chance to survive the next click and the 50/50s in sight. */
    double survival;
    bool decided;  /* nothing is left to learn, so `survival` is the chance to win */
    int safe_site; /* the most promising cell that is safe and living, or NO_CELL */
    float features[OUTLOOK_FEATURES];
} Outlook;

void terrain_survey(const Chart *chart, Terrain *terrain);

/* Both need the risks of `census` to be the latest. */
Prospect prospect_of(const Engine *engine, const Census *census, int site);
void outlook_of(const Engine *engine, const Census *census, const Terrain *terrain,
                Outlook *outlook);

#endif
