/* Our own text form of a position: a line WxHxM, then rows of 0-8, H and F. */
#ifndef XSAPPER_BOARD_MINE_TEXT_H
#define XSAPPER_BOARD_MINE_TEXT_H

#include <stdio.h>

#include "board/position.h"

extern const Side sides_as_listed[SIDE_COUNT];

/* An unknown cell is written as a covered one, and named in the first line. */
char mine_text_symbol(Cell cell);
/* Spells row y and returns `text`. */
char *mine_text_row(const Position *position, int y, char text[MAX_BOARD_SIDE + 1]);
void mine_text_write(const Position *position, FILE *file);

#endif
