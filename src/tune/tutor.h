/* Draws lessons and remarks from self-play. */
#ifndef XSAPPER_TUNE_TUTOR_H
#define XSAPPER_TUNE_TUTOR_H

#include "tune/pupil.h"
#include "tune/table.h"

/* Plays a game with the pupil's network, up to its loss or its endgame. */
void tutor_play(Pupil *pupil, Table *table, Random deal);

#endif
