/* The jobs of xsapper-tune. Each prints its result on standard output. */
#ifndef XSAPPER_TUNE_TUNE_H
#define XSAPPER_TUNE_TUNE_H

#include "tune/open_game.h"

/* How a duel judges a click: by short playouts, or by a deep look with no luck in it. */
typedef enum { JUDGE_SHORT, JUDGE_SEARCH } Judge;
#define JUDGE_CHOICES "short|search"

enum { MAX_SIDES = 24 };

typedef struct {
    BoardSize size;
    FirstClick rule;
    Style style;
    Style sides[MAX_SIDES]; /* of a duel */
    int side_count;
    int judge;  /* of a duel */
    int boards; /* on which a duel or a trial tries a click */
    uint64_t seed;
    int games;
    const char *save, *against; /* files of scores, for a trial */
} Job;

/* Fits the network to self-play from nothing, and prints src/solver/network.inc. */
int tune_network(const Job *job);
/* The same for the efficient style, and src/solver/clicks.inc. */
int tune_clicks(const Job *job);
/* Guesses in the commonest opening positions, and prints lines of src/solver/book.inc. */
int tune_book(const Job *job);
/* Measures what each style gains over the first, from the guesses in which they differ. */
int tune_duel(const Job *job);
/* Measures a style, alone or against the scores of another on the same boards. */
int tune_trial(const Job *job);

#endif
