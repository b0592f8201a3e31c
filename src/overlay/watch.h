/* Watches a person play, and keeps advice over the board. It sends no click and no key. */
#ifndef XSAPPER_OVERLAY_WATCH_H
#define XSAPPER_OVERLAY_WATCH_H

#include "overlay/advisor.h"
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

    /* Told of each new position, once it is drawn. Returning false ends the watch. */
    bool (*on_position)(Advisor *advisor, void *context, Error *error);
    /* Told, once, why there has been no advice for a while. */
    void (*on_trouble)(const char *trouble, void *context);
    void *context;
} WatchSettings;

/* Returns true when the game has been closed. */
bool watch_game(const WatchSettings *settings, Error *error);

#endif
