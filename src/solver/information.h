/* What a cell may tell if it is safe: a quick guess that takes its neighbours as independent. */
#ifndef XSAPPER_SOLVER_INFORMATION_H
#define XSAPPER_SOLVER_INFORMATION_H

#include "solver/features.h"
#include "solver/probabilities.h"

typedef struct {
    double all_clear, all_mined; /* the chances that it settles its neighbours outright */
    double doubt;                /* the variance of its number */
    double mines;                /* the mean of its number, less the proved mines */
    int outside;                 /* neighbours off the frontier */
    int frees;                   /* cells that are safe whenever it is */
    Around questions;            /* the neighbours that its number would bear on */
    bool off_frontier;
    bool dead; /* it seems able to show only one number */
} Information;

/* The risks of `probabilities` must be the latest. */
Information information_of(const Engine *engine, const Probabilities *probabilities, int site);
/* Weighs those neighbours together, which takes longer. The probabilities must be exact. */
void information_refine(Information *information, const Engine *engine, int site);

/* The safest living site that is safe whenever this one is, or else this one. Opening that first
 * costs nothing, and may tell something. The probabilities must be exact. */
int information_safer_site(const Engine *engine, const Probabilities *probabilities, int site);

/* The best chance that the site's number, less one nearby, settles the cells that they do not
 * share. Counts those numbers in `shapes`, by their need and the cells that each side has to
 * itself. */
double information_subtract(const Engine *engine, int site, float shapes[OVERLAP_SHAPES]);

static inline double progress_of(Information information)
{
    return information.all_clear + information.all_mined;
}

/* A rule of thumb for which guesses deserve a closer look, from a least-squares fit to the
 * look-ahead's scores. */
static inline double promise_of(double risk, Information information)
{
    double progress = progress_of(information) < 1 ? progress_of(information) : 1;
    double by_freeing = information.frees > 0 ? 0.125 - 0.1 * progress : 0;
    return (1 - risk) * (1 + 0.065 * progress + by_freeing - 0.008 * information.outside +
                         0.026 * information.off_frontier);
}

/* No cell of this risk has more promise. */
static inline double most_promise(double risk)
{
    return (1 - risk) * 1.125;
}

#endif
