/* Dealt games that put the hints and the grades on trial: for coach-bench, and on a smaller scale
 * for the unit tests. Each game is named by a seed and a number. */
#ifndef XSAPPER_TOOLS_COACH_TRIALS_H
#define XSAPPER_TOOLS_COACH_TRIALS_H

#include "review/review.h"

enum { SHORT_HINT = 400 };

typedef struct {
    int hints, unsound, short_ones, longest;
    int guesses, wrong_flags, named;
} HintTally;

/* Plays by the hints alone. A player who flags also sets a wrong flag now and then. */
bool trial_of_hints(BoardSize size, bool flags, uint64_t seed, int number, HintTally *tally,
                    Error *error);

typedef struct {
    int games, moves;
    int planted[GRADE_COUNT];
    int missed;                    /* mistakes that got another grade than their own */
    int false_faults;              /* moves of the solver's that were called faults */
    double seconds, worst_seconds; /* of processor time for the reviews */
} GradeTally;

/* Has the solver play, with or without mistakes among its moves, and reviews the RAWVF of that. */
bool trial_of_grades(BoardSize size, SolverSettings settings, bool mistakes, uint64_t seed,
                     int number, GradeTally *tally, Error *error);

#endif
