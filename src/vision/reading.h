/* What the reader makes of one picture. */
#ifndef XSAPPER_VISION_READING_H
#define XSAPPER_VISION_READING_H

#include "board/position.h"
#include "clone/profile.h"
#include "vision/cell/match.h"
#include "vision/grid.h"

typedef enum {
    SIGHT_PLAYING,
    SIGHT_WON,
    SIGHT_LOST,
    SIGHT_UNREADABLE, /* there is a grid, but too many of its cells cannot be read */
    SIGHT_CLIPPED,    /* part of the board lies outside the window */
    SIGHT_PAUSED,     /* from here on there is no grid and no position */
    SIGHT_START_SCREEN,
    SIGHT_DIALOG,      /* drawn inside the window */
    SIGHT_UNSUPPORTED, /* a variant that we do not play */
    SIGHT_NO_BOARD,
} Sight;

/* As `read --json` spells it. */
const char *sight_name(Sight sight);

typedef enum { MINES_NOT_FOUND, MINES_FROM_COUNTER, MINES_FROM_LEVEL } MinesSource;

typedef struct {
    Sight sight;
    char trouble[ERROR_MESSAGE_SIZE]; /* from SIGHT_UNREADABLE on: what is wrong, what to do */
    const Profile *profile;           /* NULL when no clone was recognised */
    const char *theme;
    Grid grid;
    Position position; /* mines: from the counter, else the clone's levels, else unknown */
    MinesSource mines_source;
    uint8_t *tiles;    /* a Tile for each cell */
    float *confidence; /* 0 to 1 for each cell */
} Reading;

#endif
