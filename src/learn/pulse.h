/* Tells whether a game is still in play, with no knowledge of how it shows its end: only a live
 * game lets a flag be set and cleared. That also teaches the flag and the question mark. */
#ifndef XSAPPER_LEARN_PULSE_H
#define XSAPPER_LEARN_PULSE_H

#include "learn/table.h"

/* A live board is left with no mark on it, and with all earlier clicks answered. */
bool pulse_take(Table *table, bool *alive, Error *error);

#endif
