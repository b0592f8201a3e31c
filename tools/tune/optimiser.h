/* A network in training: what it remembers of recent games, and its steps of descent. */
#ifndef XSAPPER_TUNE_OPTIMISER_H
#define XSAPPER_TUNE_OPTIMISER_H

#include "base/random.h"
#include "solver/move.h"
#include "solver/network.h"

enum { LESSON_CLICKS = 6, LESSON_OUTCOMES = 36 };

/* One number that a click may show. */
typedef struct {
    float chance;
    float searched; /* its value by a deeper look, or NOT_SEARCHED */
    float seen;     /* the share of the lesson's boards on which it did */
    float value;    /* where it led, summed over those by the same shares */
    Evaluation evaluation;
} ClickOutcome;

/* A guess: the clicks worth trying, and how each turned out on the same few boards. */
typedef struct {
    int click_count;
    struct {
        int first, end; /* its outcomes */
    } clicks[LESSON_CLICKS];
    ClickOutcome outcomes[LESSON_OUTCOMES];
} TrainingGuess;

/* A position met between guesses, and where it led. */
typedef struct {
    float value;
    Evaluation evaluation;
} Remark;

typedef struct Optimiser Optimiser;

/* Starts from random weights. Free it with free(). */
Optimiser *optimiser_new(uint64_t seed);
/* A running mean of the weights, which plays and is the result. */
const Network *optimiser_network(const Optimiser *optimiser);

/* Each is for the caller to fill, in the place of the oldest. */
TrainingGuess *optimiser_next_lesson(Optimiser *optimiser);
Remark *optimiser_next_remark(Optimiser *optimiser);

/* Learns from memory, by as many steps as the new lessons call for. `progress` runs from 0 to 1. */
void optimiser_study(Optimiser *optimiser, double progress);

#endif
