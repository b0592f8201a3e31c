/* What the last picture of a game tells of the fatal click, and of where the mines lay. */
#ifndef XSAPPER_REVIEW_AFTERMATH_H
#define XSAPPER_REVIEW_AFTERMATH_H

#include "vision/reading.h"

/* Many games show their mines on a win too, so in an unknown one only an explosion is a loss. */
Sight aftermath_sight(const Reading *reading);
/* As it was to the player: a shown mine is covered, and a crossed-out flag is a flag. */
Cell aftermath_cell(const Reading *reading, int cell);
/* NO_CELL if no mine is marked as the one that went off, or if they all are. */
int aftermath_exploded(const uint8_t *tiles, int count);
/* Whether the game has answered a loss by opening every cell. */
bool aftermath_uncovers_all(const Reading *reading);

/* Takes the mines from the tiles. False unless those fit the position and so are all there. */
bool aftermath_shows_layout(const Position *position, const uint8_t *tiles, bool won, bool *mined);
/* Lays mines that fit the position, one of them on `exploded` unless that is NO_CELL. `unique`
 * says whether no others would. */
bool aftermath_infer_layout(const Position *position, int exploded, bool *mined, bool *unique,
                            Error *error);

#endif
