/* What a player is told, and what it reports of a game. */
#ifndef XSAPPER_PLAY_SETTINGS_H
#define XSAPPER_PLAY_SETTINGS_H

#include "driver/recovery.h"
#include "review/chronicle.h"
#include "screen/windows.h"
#include "solver/solver.h"

/* A clone that needs flags for a win gets them whatever is chosen. */
typedef enum { FLAGS_NONE, FLAGS_ALL, FLAGS_AUTO /* where a chord saves time */ } FlagChoice;
#define FLAG_CHOICES "none|all|auto"

typedef struct {
    RecoverySettings recovery;
    /* A profile applies where its looks fit the board and it matches `window`, which may be NULL.
     * `named` is one that applies whatever the looks, or NULL. */
    const WindowInfo *window;
    const Profile *named;
    bool only_known;    /* a game that no profile applies to gets no click */
    Action new_game;    /* if given, in place of the profile's */
    bool just_launched; /* the game may take a while to paint its first board */
    Effort effort;
    PlayStyle style;
    FlagChoice flags;
    bool no_guess;
    double delay; /* seconds that the pointer takes to each click */
    int mines;    /* overrides what is read, unless MINES_UNKNOWN */
    /* Told, if not NULL, when play goes on without the number of mines. */
    void (*on_unknown_mines)(void);
    Chronicle *chronicle; /* takes notes on the game; may be NULL */
} PlayerSettings;

typedef enum { RESULT_STOPPED, RESULT_WON, RESULT_LOST } GameResult;

typedef struct {
    GameResult result;
    const Profile *profile; /* the player's own copy; NULL when no game was begun */
    BoardSize board;
    double seconds; /* from the first click to the end */
    int clicks, guesses;
    /* Of a won board that is wholly seen, and the part that was left when play began; else 0. */
    int three_bv, three_bv_played;
    bool blunder; /* lost, and neither by a guess nor by the user */
    Move guess;   /* the last one, or with no_guess the one not made; else MOVE_NONE */
} GameReport;

typedef struct Player Player;

#endif
