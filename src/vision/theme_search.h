/* Looks for a board of any known theme, of any size, where a picture repeats. */
#ifndef XSAPPER_VISION_THEME_SEARCH_H
#define XSAPPER_VISION_THEME_SEARCH_H

#include "vision/find.h"
#include "vision/grid/lattice.h"

enum { MOST_GROWTHS = 120 }; /* bounds the work on a picture that is full of near misses */

typedef struct {
    bool (*is_asked)(void *context); /* may be NULL */
    void *context;
} Interrupt;

typedef struct {
    const Skin *skin;
    float pitch;
    Box bounds;
} Attempt;

/* In a window that is not known to be a clone's, its theme counts only where the pixels fit: any
 * new board is much like a clone's. */
typedef struct {
    bool applies;
    const Profile *exempt; /* may be NULL */
} ThemeDoubt;

/* Starts zeroed, but for the first four. */
typedef struct {
    const Skins *skins;
    const Image *image;
    Interrupt interrupt;
    ThemeDoubt doubt;
    bool interrupted;
    Find best; /* at least half of whose cells can be read */
    Attempt attempts[MOST_GROWTHS];
    int attempt_count;
} ThemeSearch;

/* Does nothing once the best board is convincing. */
void theme_search_try(ThemeSearch *search, const Lattice *lattice);
/* Tries the themes on a grid that was found without them. */
void theme_search_try_grid(ThemeSearch *search, const Edges *edges);
bool theme_search_is_interrupted(ThemeSearch *search);

bool theme_is_in_doubt(ThemeDoubt doubt, const Find *find);

/* Whether every cell is read with ease, so that nothing could read the board better. */
bool find_is_flawless(const Find *find);

/* Changes the find's theme to the one of the same clone that suits its cells best. */
void search_theme(const Skins *skins, const Image *image, Find *find);

#endif
