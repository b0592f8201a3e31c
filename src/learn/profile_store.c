/* Puts a learned profile among the user's own. */
#include "learn/profile_store.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/util.h"
#include "clone/folders.h"

#define NAME_START "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
/* The catalogue passes over a name that starts with a dot. A process id follows. */
#define DRAFT_PREFIX "/.learning-"
#define NAME_TAKEN "the profile %s exists already; --force replaces it"

enum { LONGEST_NAME = 64, OPEN_FOLDERS = 8, CELLS_PER_DOUBT = 50, UNREADABLE_DOUBTS = 5 };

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
    *store = (Store){.replace = replace};
    snprintf(store->parent, sizeof store->parent, "%s", parent);
    snprintf(store->folder, sizeof store->folder, "%s/%s", parent, name);
    struct stat status;
    return replace || lstat(store->folder, &status) != 0 ||
           INVALID(error, NAME_TAKEN, store->folder);
}

/* Counts the cells that the reader is unsure of. A cell that it gets wrong is a failure. */
static bool compare(const Reading *reading, const Lesson *lesson, const int *looks, int *doubts,
                    Error *error)
{
    const Position *position = &reading->position;
    bool whole = position->width == lesson->board.width && position->height == lesson->board.height;
    if (reading->sight > SIGHT_UNREADABLE || (reading->sight == SIGHT_UNREADABLE && !whole)) {
        *doubts += UNREADABLE_DOUBTS * lesson->board.width * lesson->board.height;
        return true;
    }
    if (!whole)
        return FAIL(error, "with the tiles that were learned, the board is read as %dx%d",
                    position->width, position->height);
    for (int cell = 0; cell < position_size(position); cell++) {
        Tile tile = clusters_tile(&lesson->clusters, looks[cell]), read = reading->tiles[cell];
        if (tile == TILE_UNREADABLE || read == tile)
            continue;
        if (read != TILE_UNREADABLE && !(read == TILE_OPEN_UNKNOWN && tile < read))
            return FAIL(error, "the tiles are too much alike: a cell that shows %s is read as %s",
                        tile_name(tile), tile_name(read));
        *doubts += read == TILE_UNREADABLE ? UNREADABLE_DOUBTS : 1;
    }
    return true;
}

/* Reads the exhibits with one reader, as play would, or every second with a new one. */
static bool read_exhibits(const Profile *profile, const Lesson *lesson, bool afresh, int *doubts,
                          Error *error)
{
    Reader *reader = NULL;
    bool ok = true;
    for (int i = afresh; ok && i < lesson->exhibit_count; i += afresh ? 2 : 1) {
        if (afresh || !reader) {
            reader_free(reader);
            reader = reader_new(profile, 1, error);
        }
        const Reading *reading =
            reader ? reader_read(reader, &lesson->exhibits[i].frame, error) : NULL;
        ok = reading && compare(reading, lesson, lesson->exhibits[i].looks, doubts, error);
    }
    reader_free(reader);
    return ok;
}

/* A profile passes if it reads no cell wrongly, and can follow a game from its start. */
static bool examine(const char *folder, const Lesson *lesson, int *doubts, Error *error)
{
    Profile profile;
    if (!profile_load(&profile, folder, error))
        return false;
    *doubts = 0;
    int tolerated =
        lesson->board.width * lesson->board.height * lesson->exhibit_count / CELLS_PER_DOUBT;
    bool ok = read_exhibits(&profile, lesson, false, doubts, error) &&
              (*doubts <= tolerated ||
               FAIL(error, "the tiles that were learned do not read the board reliably")) &&
              read_exhibits(&profile, lesson, true, doubts, error);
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

/* Whole pictures suit few other sizes, and bare zeros leave the board's sides to be inferred. */
static bool is_first_choice(ThemeStyle style)
{
    return style.match == MATCH_GLYPH && !style.bare_zeros;
}

/* Tries ways of matching, and names the best draft. */
static bool write_draft(const Lesson *lesson, const Identity *identity, const char *aside,
                        char best[PATH_MAX], Error *error)
{
    static const ThemeStyle styles[] = {{MATCH_GLYPH, 18, false},  {MATCH_GLYPH, 13, false},
                                        {MATCH_GLYPH, 24, false},  {MATCH_PICTURE, 15, false},
                                        {MATCH_PICTURE, 0, false}, {MATCH_GLYPH, 13, true},
                                        {MATCH_PICTURE, 10, true}};
    int fewest = INT_MAX,
        negligible = lesson->board.width * lesson->board.height / CELLS_PER_DOUBT * 2;
    for (int i = 0, doubts; i < COUNT_OF(styles) && fewest > negligible &&
                            (is_first_choice(styles[i]) || fewest == INT_MAX);
         i++) {
        char draft[PATH_MAX];
        snprintf(draft, sizeof draft, "%.*s/draft-%d", PATH_MAX - NAME_MAX, aside, i);
        if (!folders_create(draft, error) ||
            !profile_write(lesson, identity, styles[i], draft, error))
            return false;
        if (examine(draft, lesson, &doubts, error) && doubts < fewest) {
            fewest = doubts;
            memcpy(best, draft, PATH_MAX);
        }
    }
    return fewest < INT_MAX;
}

/* Those of a lesson that was killed outright. */
static void remove_dead_drafts(const char *parent)
{
    char pattern[PATH_MAX];
    glob_t drafts = {0};
    snprintf(pattern, sizeof pattern, "%.*s" DRAFT_PREFIX "[0-9]*", PATH_MAX / 2, parent);
    glob(pattern, GLOB_NOSORT, NULL, &drafts);
    for (size_t i = 0; i < drafts.gl_pathc; i++)
        if (kill((pid_t)strtol(strrchr(drafts.gl_pathv[i], '-') + 1, NULL, 10), 0) != 0 &&
            errno == ESRCH)
            nftw(drafts.gl_pathv[i], remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    globfree(&drafts);
}

bool store_keep(const Store *store, const Lesson *lesson, const Identity *identity, Error *error)
{
    char aside[PATH_MAX], draft[PATH_MAX];
    snprintf(aside, sizeof aside, "%.*s" DRAFT_PREFIX "%d", PATH_MAX / 2, store->parent, getpid());
    bool had_parent = access(store->parent, F_OK) == 0;
    remove_dead_drafts(store->parent);
    bool ok = write_draft(lesson, identity, aside, draft, error) &&
              (!store->screen || store->screen->rest(store->screen, 0, error) != SCREEN_ENDED) &&
              move_into_place(store, draft, error);
    nftw(aside, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    if (!ok && !had_parent)
        rmdir(store->parent);
    return ok;
}
