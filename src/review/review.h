/* The review of a game: its figures, the grade of each move, and who is to blame for a loss. */
#ifndef XSAPPER_REVIEW_REVIEW_H
#define XSAPPER_REVIEW_REVIEW_H

#include "replay/recording.h"
#include "review/grade.h"

enum { NO_FIGURE = -1, VERDICT_TEXT_SIZE = 512 };

typedef enum { OUTCOME_UNFINISHED, OUTCOME_WON, OUTCOME_LOST } Outcome;

/* A click or a chord that opened something. */
typedef struct {
    int cell;
    bool chord;
    int ms;    /* since the first; or NO_FIGURE */
    int input; /* its index in the recording */
    MoveGrade grade;
} ReviewedMove;

/* A figure that the input cannot give is NO_FIGURE. */
typedef struct {
    Outcome outcome;
    Position position; /* at the end */
    int exploded;      /* or NO_CELL */
    bool partial;      /* the player may have seen more of the board than we did */
    int ms, three_bv, three_bv_solved, clicks, fewest_clicks;
    bool graded, from_start;
    ReviewedMove *moves;
    int move_count;
    /* Of a board with no moves: a first click from which no guess is needed, or NO_CELL. */
    bool only_board;
    int no_guess_start;
} Review;

/* Each leaves a review for review_free, whatever its result. */
bool review_recording(Review *review, const Recording *recording, Error *error);
/* The same without the grades, which take the time. */
bool review_figures(Review *review, const Recording *recording, Error *error);
/* Just the fatal click. `mined` is the layout, or NULL if the game has not shown it. */
bool review_loss(Review *review, const Position *before, int exploded, const bool *mined,
                 Error *error);
/* Adds `fewest_clicks`, where the layout is known. It takes a search. */
bool review_find_fewest_clicks(Review *review, const Recording *recording, Error *error);
void review_free(Review *review);

const char *outcome_name(Outcome outcome);
/* NULL unless the game was lost and graded. */
const ReviewedMove *review_fatal_move(const Review *review);
/* "luck", "fault", or NULL. */
const char *review_verdict(const Review *review);
/* A sentence or two on how the game ended. Returns `text`. */
char *review_verdict_text(const Review *review, char text[VERDICT_TEXT_SIZE]);

int review_count(const Review *review, Grade grade);
int review_faults(const Review *review);
/* These are NAN where the input cannot give them. */
double review_3bv_per_second(const Review *review);
double review_efficiency(const Review *review);
/* The chance of having survived all the guesses that were taken. */
double review_survival(const Review *review);

#endif
