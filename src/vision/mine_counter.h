/* Reads the mine counter beside a board. */
#ifndef XSAPPER_VISION_MINE_COUNTER_H
#define XSAPPER_VISION_MINE_COUNTER_H

#include "vision/edges.h"
#include "vision/lettering.h"

typedef struct {
    int label;
    Detail detail;
} LedDigit;

typedef struct {
    const Theme *theme;
    LedDigit *leds;
    int led_count;
    Font font;
} MineCounter;

typedef struct {
    bool found;
    bool shows_total; /* "flags/mines", and not just their difference */
    int flags, mines; /* when it shows the total */
    int left;         /* mines less flags */
    Box place;        /* where it was last found, with room to grow */
} Count;

/* The theme must outlive the counter. Call mine_counter_free whatever this returns. */
bool mine_counter_load(MineCounter *counter, const Theme *theme, Error *error);
void mine_counter_free(MineCounter *counter);

/* Both keep the count's place when they find nothing. */
void mine_counter_find(const MineCounter *counter, const Image *image, const Edges *edges,
                       Count *count);
/* Looks only where the counter was last found. */
void mine_counter_read_again(const MineCounter *counter, const Image *image, const Edges *edges,
                             Count *count);

#endif
