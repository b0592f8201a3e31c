/* Chooses the first click. */
#include "solver/opening.h"

#include "base/util.h"

/* A corner is likeliest to open an area. Where any cell will, one a little way in opens more, and
 * leaves room for the numbers between it and the edges. */
int opening_first_click(const Chart *chart, FirstClick rule)
{
    enum { SMALL_BOARD = 16 * 16 };
    int inset = rule != FIRST_CLICK_OPENING                  ? 0
                : chart->width * chart->height > SMALL_BOARD ? 3
                                                             : 2;
    int x = min_int(inset, (chart->width - 1) / 2), y = min_int(inset, (chart->height - 1) / 2);
    return chart->site_of[y * chart->width + x];
}
