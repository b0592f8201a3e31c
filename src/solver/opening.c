/* Chooses the first click, and looks positions up in the book. */
#include "solver/opening.h"

#include <string.h>

#include "base/util.h"

static const BookEntry BOOK[] = {
#include "solver/book.inc"
};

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

bool opening_of(const Chart *chart, Opening *opening)
{
    if (chart->settled.count - chart->proved_mines > OPENING_CELLS)
        return false;
    *opening = (Opening){.size = {chart->width, chart->height, chart->mines}};
    for (int cell = 0; cell < chart->width * chart->height; cell++) {
        int site = chart->site_of[cell];
        if (chart->sites[site].state == SITE_SAFE)
            return false;
        if (chart->sites[site].state != SITE_NUMBER)
            continue;
        int number = (uint8_t)chart->sites[site].need;
        for (int d = 0; d < MAX_NEIGHBOURS; d++)
            number += chart->sites[site + chart->step[d]].state == SITE_MINE;
        opening->open[opening->count].x = cell % chart->width;
        opening->open[opening->count].y = cell / chart->width;
        opening->open[opening->count++].number = number;
    }
    return true;
}

int opening_from_book(const Chart *chart)
{
    Opening opening;
    if (opening_of(chart, &opening))
        for (int i = 0; i < COUNT_OF(BOOK); i++)
            if (memcmp(&BOOK[i].opening, &opening, sizeof opening) == 0)
                return chart->site_of[BOOK[i].y * chart->width + BOOK[i].x];
    return NO_CELL;
}
