/* Lays the mines of a position anew, so that a guess can be tried on many boards. */
#ifndef XSAPPER_TUNE_REDEAL_H
#define XSAPPER_TUNE_REDEAL_H

#include "base/random.h"
#include "solver/census.h"

/* Sets `mined` for every site, with each arrangement that fits as likely as any other. The census
 * must be exact, and its components times its mines under two million. */
void redeal(Engine *engine, const Census *census, Random *random, bool *mined);

#endif
