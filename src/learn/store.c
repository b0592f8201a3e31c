/* Puts a learned profile among the user's own. */
#include "learn/store.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/util.h"
#include "clone/folders.h"

#define NAME_START "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
#define NAME_TAKEN "the profile %s exists already; --force replaces it"

enum { LONGEST_NAME = 64, OPEN_FOLDERS = 8, CELLS_PER_UNKNOWN = 25 };

bool store_choose(Store *store, const char *parent, const char *name, bool replace, Error *error)
{
    size_t length = strlen(name);
    if (!strspn(name, NAME_START) || strspn(name, NAME_START "-_.") < length ||
        length > LONGEST_NAME)
        return INVALID(
            error,
            "'%s' cannot name a profile: use up to %d letters, digits, '-', '_' and '.', "
            "and start with a letter or a digit",
            name, LONGEST_NAME);
    if (strlen(parent) > PATH_MAX / 2)
        return INVALID(error, "the path of the data folder is too long");
    store->replace = replace;
    snprintf(store->parent, sizeof store->parent, "%s", parent);
    snprintf(store->folder, sizeof store->folder, "%s/%s", parent, name);
    struct stat status;
    return replace || lstat(store->folder, &status) != 0 ||
           INVALID(error, NAME_TAKEN, store->folder);
}

static bool reads_rightly(const Reading *reading, const Lesson *lesson, const int *looks,
                          Error *error)
{
    const Position *position = &reading->position;
    if (reading->sight > SIGHT_UNREADABLE || position->width != lesson->board.width ||
        position->height != lesson->board.height)
        return FAIL(error, "the tiles that were learned do not find the board again");
    for (int cell = 0, unknown = 0; cell < position_size(position); cell++) {
        Tile tile = album_tile(&lesson->album, looks[cell]), read = reading->tiles[cell];
        /* A rare look of a digit may have been left out of the theme. */
        bool vague = read == TILE_OPEN_UNKNOWN && tile < TILE_OPEN_UNKNOWN &&
                     ++unknown <= position_size(position) / CELLS_PER_UNKNOWN;
        if (tile != TILE_UNREADABLE && read != tile && !vague)
            return FAIL(error, "the tiles are too much alike: a cell that shows %s is read as %s",
                        tile_name(tile), tile_name(read));
    }
    return true;
}

static bool examine(const char *folder, const Lesson *lesson, Error *error)
{
    Profile profile;
    if (!profile_load(&profile, folder, error))
        return false;
    bool ok = true;
    for (int i = 0; ok && i < lesson->exhibit_count; i++) {
        Reader *reader = reader_new(&profile, 1, error);
        const Reading *reading =
            reader ? reader_read(reader, &lesson->exhibits[i].frame, error) : NULL;
        ok = reading && reads_rightly(reading, lesson, lesson->exhibits[i].looks, error);
        reader_free(reader);
    }
    profile_free(&profile);
    return ok;
}

/* A profile that is replaced ends up beside `draft`, or in its place. */
static bool move_into_place(const Store *store, const char *draft, Error *error)
{
    if (store->replace && renameat2(AT_FDCWD, draft, AT_FDCWD, store->folder, RENAME_EXCHANGE) == 0)
        return true;
    /* Where the file system cannot exchange, the old profile is first moved aside. */
    char old[PATH_MAX + sizeof ".old"];
    snprintf(old, sizeof old, "%s.old", draft);
    bool moved = store->replace && rename(store->folder, old) == 0;
    if (rename(draft, store->folder) == 0)
        return true;
    int cause = errno;
    if (moved)
        rename(old, store->folder);
    if (cause == ENOTEMPTY || cause == EEXIST)
        return INVALID(error, NAME_TAKEN, store->folder);
    return FAIL(error, "cannot create %s: %s", store->folder, strerror(cause));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

/* Matching by glyph suits more sizes, but needs a flat ground. */
static bool write_draft(const Lesson *lesson, const Identity *identity, const char *aside,
                        char draft[PATH_MAX], Error *error)
{
    static const MatchMode modes[] = {MATCH_GLYPH, MATCH_PICTURE};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        snprintf(draft, PATH_MAX, "%.*s/draft-%d", PATH_MAX - NAME_MAX, aside, i);
        if (!folders_create(draft, error) ||
            !dossier_write(lesson, identity, modes[i], draft, error))
            return false;
        if (examine(draft, lesson, error))
            return true;
    }
    return false;
}

bool store_keep(const Store *store, const Lesson *lesson, const Identity *identity, Error *error)
{
    /* The catalogue passes over a name that starts with a dot. */
    char aside[PATH_MAX], draft[PATH_MAX];
    snprintf(aside, sizeof aside, "%.*s/.learning-XXXXXX", PATH_MAX / 2, store->parent);
    if (!folders_create(store->parent, error))
        return false;
    if (!mkdtemp(aside))
        return FAIL(error, "cannot write in %s: %s", store->parent, strerror(errno));
    bool ok =
        write_draft(lesson, identity, aside, draft, error) && move_into_place(store, draft, error);
    nftw(aside, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return ok;
}
