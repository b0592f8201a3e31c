/* A network in training: what it remembers of recent games, and its steps of descent. */
#ifndef XSAPPER_TUNE_PUPIL_H
#define XSAPPER_TUNE_PUPIL_H

#include "base/random.h"
#include "solver/network.h"

enum { LESSON_CLICKS = 6, LESSON_OUTCOMES = 36 };

/* One number that a click may show. */
typedef struct {
    float chance;
    float seen;  /* the share of the lesson's boards on which it did */
    float value; /* where it led, summed over those by the same shares */
    Outlook outlook;
} Outcome;

/* A guess: the clicks worth trying, and how each turned out on the same few boards. */
typedef struct {
    int click_count;
    struct {
        int first, end; /* its outcomes */
    } clicks[LESSON_CLICKS];
    Outcome outcomes[LESSON_OUTCOMES];
} Lesson;

/* A position met between guesses, and where it led. */
typedef struct {
    float value;
    Outlook outlook;
} Remark;

typedef struct Pupil Pupil;

/* Starts from random weights. Free it with free(). */
Pupil *pupil_new(uint64_t seed);
/* A running mean of the weights, which plays and is the result. */
const Network *pupil_network(const Pupil *pupil);

/* Each is for the caller to fill, in the place of the oldest. */
Lesson *pupil_next_lesson(Pupil *pupil);
Remark *pupil_next_remark(Pupil *pupil);

/* Learns from memory, by as many steps as the new lessons call for. `progress` runs from 0 to 1. */
void pupil_study(Pupil *pupil, double progress);

#endif
