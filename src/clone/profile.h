/* A clone's profile: how to recognise, start and play it. Loaded from CLONE/clone.ini. */
#ifndef XSAPPER_CLONE_PROFILE_H
#define XSAPPER_CLONE_PROFILE_H

#include "base/error.h"
#include "board/rules.h"

typedef struct {
    char *name;
    char *folder; /* holds clone.ini, and one folder for each theme */
    FirstClick first_click;
    bool win_needs_flags;
} Profile;

bool profile_load(Profile *profile, const char *folder, Error *error);
void profile_free(Profile *profile);

/* The mine count of the clone's level of this size, or MINES_UNKNOWN. */
int profile_level_mines(const Profile *profile, int width, int height);

#endif
