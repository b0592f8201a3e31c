/* All the clones that we know: the user's own profiles first, then the shipped ones. */
#ifndef XSAPPER_CLONE_CATALOGUE_H
#define XSAPPER_CLONE_CATALOGUE_H

#include "clone/profile.h"

typedef struct {
    Profile *profiles;
    int count;
} Catalogue;

bool catalogue_load(Catalogue *catalogue, Error *error);
void catalogue_free(Catalogue *catalogue);

/* An unknown name is ERROR_INVALID, with a suggestion. */
const Profile *catalogue_find(const Catalogue *catalogue, const char *name, Error *error);

#endif
