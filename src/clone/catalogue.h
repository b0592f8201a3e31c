/* All the clones that we know, by name. A user's own profile hides a shipped one of that name. */
#ifndef XSAPPER_CLONE_CATALOGUE_H
#define XSAPPER_CLONE_CATALOGUE_H

#include <limits.h>

#include "clone/profile.h"

typedef struct {
    Profile *profiles;
    int count;
} Catalogue;

/* Looks in the user's folder, then in the shipped one: $XSAPPER_TEMPLATES, else the link
 * .templates beside the program, else the installed data folder. */
bool catalogue_load(Catalogue *catalogue, Error *error);
void catalogue_free(Catalogue *catalogue);

/* An unknown name is ERROR_INVALID, with a suggestion. */
const Profile *catalogue_find(const Catalogue *catalogue, const char *name, Error *error);

/* $XDG_DATA_HOME/xsapper/templates, which need not exist yet. */
bool catalogue_user_folder(char folder[PATH_MAX], Error *error);

#endif
