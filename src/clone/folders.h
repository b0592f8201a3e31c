/* The user's folders, by the XDG base directory rules. */
#ifndef XSAPPER_CLONE_FOLDERS_H
#define XSAPPER_CLONE_FOLDERS_H

#include <limits.h>

#include "base/error.h"

typedef enum { FOLDER_DATA, FOLDER_CACHE } FolderKind;

/* The path of `name` in our part of one of the user's folders. Creates nothing. */
bool folders_path(FolderKind kind, const char *name, char path[PATH_MAX], Error *error);
/* Creates a folder and any that are missing above it. */
bool folders_create(const char *path, Error *error);

#endif
