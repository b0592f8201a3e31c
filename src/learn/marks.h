/* What the right button does. It is tried last, since where it sets no flag it may open a menu. */
#ifndef XSAPPER_LEARN_MARKS_H
#define XSAPPER_LEARN_MARKS_H

#include "learn/record.h"

/* Names the flag and the question mark, on a board in play that has a safe cell. It leaves a
 * flag on one, in `flagged`, if it can. `hindered` says that the game can no longer be played. */
bool marks_learn(Table *table, const Record *record, int *flagged, bool *hindered, Error *error);

#endif
