/* Learns a clone by playing it. The game's responses show what is covered, a mine and a flag;
 * the rules of Minesweeper leave each digit one value. The shapes of digits play no part. */
#ifndef XSAPPER_LEARN_LESSON_H
#define XSAPPER_LEARN_LESSON_H

#include "learn/lesson_game.h"

enum { MAX_EXHIBITS = 4 };

typedef struct {
    Clusters clusters;
    BoardSize board; /* the mines may be MINES_UNKNOWN */
    /* Each rule holds only if the flag before it says that it was seen. */
    bool knows_first_click;
    FirstClick first_click;
    bool knows_win;
    bool win_needs_flags;
    bool has_flags;     /* a right click sets one */
    bool drawn_dialogs; /* inside the window, where DISMISS_KEY closes them */
    Action new_game;
    int games, won;
    double seconds;
    Exhibit exhibits[MAX_EXHIBITS]; /* to check the profile with: a new board, the latest games */
    int exhibit_count;
} Lesson;

typedef struct {
    GameScreen *screen;
    Action new_game;
    double seconds;                            /* how long to go on for the rules and rare digits */
    void (*on_progress)(const Lesson *lesson); /* after each game; may be NULL */
} LessonPlan;

/* Fails, saying why, unless the profile will have what play needs. Every name is certain.
 * Call lesson_free whatever this returns. */
bool lesson_take(Lesson *lesson, const LessonPlan *plan, Error *error);
void lesson_free(Lesson *lesson);

#endif
