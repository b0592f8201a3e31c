/* A move, and how hard it is thought about. */
#ifndef XSAPPER_SOLVER_MOVE_H
#define XSAPPER_SOLVER_MOVE_H

typedef enum { EFFORT_FAST, EFFORT_STRONG, EFFORT_MAX } Effort;
#define EFFORT_CHOICES "fast|strong|max"

/* What play aims at beside winning: nothing, or few clicks. */
typedef enum { STYLE_DEFAULT, STYLE_EFFICIENT } PlayStyle;
#define STYLE_CHOICES "default|efficient"

typedef enum { MOVE_NONE /* nothing in view is left to open */, MOVE_SAFE, MOVE_GUESS } MoveKind;

/* Why a guess was chosen over the others. */
typedef enum {
    GUESS_SAFEST,
    GUESS_FIRST_CLICK, /* nothing is open; the risk is 0 where the rule protects it */
    GUESS_FORCED,      /* waiting cannot improve the chances there, so it is taken now */
    GUESS_SEARCHED,    /* it wins most often when every way to go on is played out */
    GUESS_LOOK_AHEAD,  /* it leaves the best chances for the clicks after it */
} GuessReason;

#define NOT_SEARCHED (-1.0)

typedef struct {
    MoveKind kind;
    int cell;
    double risk;            /* the probability that the cell is a mine */
    double win_probability; /* under the best play to the end, or NOT_SEARCHED */
    GuessReason reason;
} Move;

typedef enum { ACTION_OPEN, ACTION_FLAG, ACTION_CHORD } MoveAction;

/* The clicks that make a move: an open, or a chord after the flags that it lacks. */
typedef struct {
    int count; /* 0 in the default style, which leaves them to the player */
    struct {
        MoveAction action;
        int cell;
    } list[8];
} MoveClicks;

/* The chances to win by some guess, and by the solver's own. */
typedef struct {
    enum { RATED_BY_NOTHING, RATED_BY_LOOK_AHEAD, RATED_BY_SEARCH /* exactly */ } by;
    double win, best_win;
} Rating;

#endif
