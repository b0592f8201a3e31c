/* Puts a learned profile among the user's own: whole and checked, or not at all. */
#ifndef XSAPPER_LEARN_PROFILE_STORE_H
#define XSAPPER_LEARN_PROFILE_STORE_H

#include <limits.h>

#include "learn/profile_writer.h"

typedef struct {
    char parent[PATH_MAX], folder[PATH_MAX];
    bool replace;
    GameScreen *screen; /* if set, nothing is kept once the user has stopped it */
} Store;

/* Creates nothing. A name that could lead out of `parent`, or that is taken and may not be
 * replaced, is ERROR_INVALID. */
bool store_choose(Store *store, const char *parent, const char *name, bool replace, Error *error);

/* Writes the profile aside, has the reader read the lesson's exhibits with it, and only if every
 * cell is right moves it into place in one step. */
bool store_keep(const Store *store, const Lesson *lesson, const Identity *identity, Error *error);

#endif
