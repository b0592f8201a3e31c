/* Watches a person play, and keeps advice over the board. It sends no click and no key. */
#ifndef XSAPPER_OVERLAY_WATCH_H
#define XSAPPER_OVERLAY_WATCH_H

#include "overlay/advisor.h"
#include "review/chronicle.h"
#include "review/review.h"
#include "screen/hotkey.h"
#include "screen/overlay_window.h"
#include "screen/screen.h"

typedef struct {
    GameScreen *screen;
    OverlayWindow *window;
    Reader *reader;
    Effort effort;
    PlayStyle style;
    int mines; /* overrides what is read; or MINES_UNKNOWN */
    bool hint;
    Hotkey *key; /* unless NULL, advice shows only from a press of it until the next move */
    Chronicle *chronicle;

    /* Told of each new position, once it is drawn. Returning false ends the watch. */
    bool (*on_position)(Advisor *advisor, void *context, Error *error);
    /* Told when the game in the chronicle is over or left, with the review of its last picture if
     * it is lost. It may put a fuller one there, whose verdict is then shown. */
    bool (*on_game_end)(Review *review, void *context, Error *error);
    /* Told, once, why there has been no advice for a while. */
    void (*on_trouble)(const char *trouble, void *context);
    void *context;
} WatchSettings;

/* Returns true when the game has been closed. */
bool watch_game(const WatchSettings *settings, Error *error);

#endif
