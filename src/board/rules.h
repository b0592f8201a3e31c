/* The rules that differ between versions of the game, and its standard boards. */
#ifndef XSAPPER_BOARD_RULES_H
#define XSAPPER_BOARD_RULES_H

#include <stdbool.h>

#include "base/error.h"

typedef enum {
    FIRST_CLICK_SAFE,    /* never a mine ("classic") */
    FIRST_CLICK_OPENING, /* no mine beside it either ("modern") */
    FIRST_CLICK_NONE,    /* can be a mine */
} FirstClick;
#define FIRST_CLICK_CHOICES "safe|opening|none"

typedef enum { LEVEL_BEGINNER, LEVEL_INTERMEDIATE, LEVEL_EXPERT, LEVEL_COUNT } Level;
#define LEVEL_CHOICES "beginner|intermediate|expert"

typedef struct {
    int width, height, mines;
} BoardSize;

const char *first_click_name(FirstClick rule);
const char *level_name(Level level);
BoardSize level_size(Level level);

/* The usual mine count for a standard size, either way up; else MINES_UNKNOWN. */
int standard_mines(int width, int height);
/* Reads "WxHxM" or a level's name. */
bool board_size_parse(const char *text, BoardSize *size, Error *error);

#endif
