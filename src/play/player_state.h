/* What the parts of the player share. */
#ifndef XSAPPER_PLAY_PLAYER_STATE_H
#define XSAPPER_PLAY_PLAYER_STATE_H

#include "driver/care.h"
#include "play/batch.h"
#include "play/settings.h"

#define FIRST_ANSWER_SECONDS 0.4 /* how long an answer is taken to need, until one is timed */

struct Player {
    PlayerSettings settings;
    Recovery recovery;
    Profile profile; /* as it applies to this game; it owns nothing */
    Care care;       /* used if that is careful */
    Action new_game; /* that of the settings, tied to the board */
    Rect tied_cell;  /* the first of that board */
    Solver *solver;
    ClickTracker tracker;
    Batch batch;
    Position begun;   /* what the first batch was planned on */
    Position planned; /* what the batch was planned on */
    GameReport *report;
    Move answered_guess; /* the last that the game did not ignore */
    bool game_over;
    int boards;                    /* seen in this game: someone else may start another */
    int frame_width, frame_height; /* for which the batch was planned */
    int glided_to;                 /* the cell that the pointer has been taken to, or NO_CELL */
    int user_inputs;               /* the screen's count when the game began */
    double first_click_at, first_answer_at, batch_begun_at;
    double active_at; /* the last click or answer */
    double answer_seconds;
    bool awaiting_first_answer, timed_out, batch_is_retry, batch_answered, batch_reviewed;
};

typedef enum { TURN_GO_ON, TURN_OVER, TURN_FAILED } Turn;

static inline Turn go_on_if(bool well)
{
    return well ? TURN_GO_ON : TURN_FAILED;
}

static inline double now(const Player *player)
{
    return driver_now(&player->recovery.driver);
}

static inline bool rest(Player *player, double seconds, Error *error)
{
    player->recovery.progress_at += seconds;
    return driver_rest(&player->recovery.driver, seconds, error);
}

static inline int user_inputs(const Player *player)
{
    GameScreen *screen = player->settings.recovery.screen;
    return screen->user_inputs(screen);
}

static inline bool user_took_part(const Player *player)
{
    return user_inputs(player) != player->user_inputs;
}

#endif
