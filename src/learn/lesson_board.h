/* The game in front of the learner: a board of looks that answers to clicks. Every wait is
 * bounded, and a false return means that the screen has ended or stayed blocked. */
#ifndef XSAPPER_LEARN_LESSON_BOARD_H
#define XSAPPER_LEARN_LESSON_BOARD_H

#include "driver/habits.h"
#include "driver/recovery.h"
#include "learn/tile_clusters.h"

#define DISMISS_KEY "Escape"
#define NO_MINESWEEPER "this is no Minesweeper that can be learned: "

typedef struct {
    Recovery recovery; /* whose reader is the board itself */
    Habits habits;
    Profile profile; /* says how to start a new game, and how to close a drawn dialog */
    Clusters *clusters;
    Reading reading; /* its grid is the board's; looks with no name are unreadable */
    Image frame;     /* the window as it was last read */
    LookBoard looks; /* of `frame`; it has none until board_read_all */
    int *before;     /* the looks when the last clicks were sent */
    double slowest;  /* the longest that the game has lately taken to answer */
} LessonBoard;

/* Call board_close afterwards. */
void board_open(LessonBoard *board, GameScreen *screen, Clusters *clusters, Action new_game);
void board_close(LessonBoard *board);

int board_cells(const LessonBoard *board);
Tile board_tile(const LessonBoard *board, int cell);
/* How many cells have another look than before the last clicks. */
int board_changes(const LessonBoard *board);
bool board_has_dialog(const LessonBoard *board);

/* Takes the look of every cell of `frame`, on the reading's grid. */
bool board_read_all(LessonBoard *board, const Image *frame, Error *error);
/* Reads the board once nothing has been drawn on it for `quiet` seconds. */
bool board_rest(LessonBoard *board, double quiet, Error *error);
/* Clicks the cells, waits until they have all changed or the game has had its time, and reads the
 * board with the pointer off it. BUTTON_NONE leaves the pointer on the cell. */
bool board_click(LessonBoard *board, const int *cells, int count, MouseButton button, Error *error);
/* In mid-game it soon gives up, since some games restart only when over, or ask first. */
bool board_restart(LessonBoard *board, bool in_mid_game, Error *error);
/* Closes those inside the window too. */
bool board_clear_dialogs(LessonBoard *board, Error *error);

#endif
