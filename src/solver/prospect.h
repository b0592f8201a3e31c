/* What a cell may tell if it is safe: a quick guess that takes its neighbours as independent. */
#ifndef XSAPPER_SOLVER_PROSPECT_H
#define XSAPPER_SOLVER_PROSPECT_H

#include "solver/census.h"

typedef struct {
    double all_clear, all_mined; /* the chances that it settles its neighbours outright */
    double doubt;                /* the variance of its number */
    double mines;                /* the mean of its number, less the proved mines */
    int outside;                 /* neighbours off the frontier */
    int frees;                   /* cells that are safe whenever it is */
    Around questions;            /* the neighbours that its number would bear on */
    bool off_frontier;
    bool dead; /* it seems able to show only one number */
} Prospect;

/* The risks of `census` must be the latest. */
Prospect prospect_of(const Engine *engine, const Census *census, int site);
/* Weighs those neighbours together, which takes longer. The census must be exact. */
void prospect_refine(Prospect *prospect, const Engine *engine, const Census *census, int site);

static inline double progress_of(Prospect prospect)
{
    return prospect.all_clear + prospect.all_mined;
}

/* A rule of thumb for which guesses deserve a closer look, from a least-squares fit to the
 * look-ahead's scores. */
static inline double promise_of(double risk, Prospect prospect)
{
    double progress = progress_of(prospect) < 1 ? progress_of(prospect) : 1;
    double by_freeing = prospect.frees > 0 ? 0.125 - 0.1 * progress : 0;
    return (1 - risk) * (1 + 0.065 * progress + by_freeing - 0.008 * prospect.outside +
                         0.026 * prospect.off_frontier);
}

/* No cell of this risk has more promise. */
static inline double most_promise(double risk)
{
    return (1 - risk) * 1.125;
}

#endif
