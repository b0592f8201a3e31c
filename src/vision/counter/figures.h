/* The numbers that are printed round a board, each with what its label says that it is. */
#ifndef XSAPPER_VISION_FIGURES_H
#define XSAPPER_VISION_FIGURES_H

#include "vision/counter/print_lines.h"

typedef enum {
    LABEL_NONE,
    LABEL_OTHER,
    LABEL_MINES,
    LABEL_MINE_ICON, /* which, unlike the word, seldom stands by a fixed total */
    LABEL_FLAGS,
    LABEL_LEFT,
    LABEL_TOTAL,
    LABEL_TIME, /* by a word, an icon or its own form */
    LABEL_COUNT,
} Label;

enum { MOST_FIGURES = 64, NO_DENOMINATOR = -1 };

typedef struct {
    int value, denominator, digits;
    Label label;
    float sureness;
    Rect box, line;
} Figure;

/* Returns how many there are. */
int figures_read(const Image *image, const PrintSearch *search, Figure figures[MOST_FIGURES],
                 bool *tells_of_win);

/* The same for one line, whose place is known. */
int figures_read_line(const Image *image, Rect line, Figure figures[MOST_FIGURES]);

#endif
