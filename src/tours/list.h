/* Visits every tour once, in the direction that leads from A to B. */
#ifndef TOURS_LIST_H
#define TOURS_LIST_H

#include "tours/strip.h"

/* Returns false to stop. The squares last until it returns. */
typedef bool TourVisitor(const Square *squares, int count, void *context);

/* False only for a lack of memory. */
bool list_tours(int columns, TourVisitor *visit, void *context);

#endif
