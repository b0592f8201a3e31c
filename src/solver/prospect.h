/* What a cell may tell if it is safe: a quick guess that takes its neighbours as independent. */
#ifndef XSAPPER_SOLVER_PROSPECT_H
#define XSAPPER_SOLVER_PROSPECT_H

#include "solver/census.h"

typedef struct {
    double all_clear, all_mined; /* the chances that it settles its neighbours outright */
    double doubt;                /* the variance of its number */
    double mines;                /* the mean of its number, less the proved mines */
    int outside;                 /* neighbours off the frontier */
    bool dead;                   /* it seems able to show only one number */
} Prospect;

/* The risks of `census` must be the latest. */
Prospect prospect_of(const Engine *engine, const Census *census, int site);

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

#endif
