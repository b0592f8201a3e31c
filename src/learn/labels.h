/* Names the groups of one picture. Shapes propose, the rules of the game dispose, and what
 * neither settles is refused. */
#ifndef XSAPPER_LEARN_LABELS_H
#define XSAPPER_LEARN_LABELS_H

#include "learn/groups.h"

/* Gives each cell a Tile and a confidence. On failure the error says what was in doubt. */
bool labels_assign(const Grouping *grouping, uint8_t *tiles, float *confidence, Error *error);

#endif
