/* One look of a clone, as CLONE/THEME/theme.ini describes it; docs/themes.md gives the format.
 * A theme names its pictures and holds no pixels. It owns its strings and arrays. */
#ifndef XSAPPER_CLONE_THEME_H
#define XSAPPER_CLONE_THEME_H

#include "base/error.h"
#include "board/position.h"

#define THEME_FILE "theme.ini"

enum { THEME_FORMAT = 1, MAX_COUNTER_PLACES = 8 };

/* What a cell shows. 0 to 8 are the numbers. */
typedef enum {
    TILE_OPEN_UNKNOWN = MAX_NEIGHBOURS + 1,
    TILE_COVERED,
    TILE_FLAG,
    TILE_QUESTION,
    TILE_MINE,
    TILE_EXPLODED,
    TILE_WRONG_FLAG,
    TILE_UNREADABLE,
} Tile;

/* As theme.ini spells it. */
const char *tile_name(Tile tile);

/* A digit or a mark, which no bare wall can pass for. */
static inline bool tile_has_glyph(Tile tile)
{
    return (tile > 0 && tile < TILE_OPEN_UNKNOWN) || tile == TILE_FLAG || tile == TILE_QUESTION;
}

static inline bool tile_means_loss(Tile tile)
{
    return tile >= TILE_MINE && tile <= TILE_WRONG_FLAG;
}

/* What tells one tile from another. */
typedef enum {
    MATCH_PICTURE, /* all of it, as it is drawn to the cell's size */
    MATCH_GLYPH,   /* the shape and colour of the ink on a flat ground, whatever its size */
    MATCH_COLOUR,  /* the colours of the ground and of the ink, whatever its shape */
} MatchMode;

typedef struct {
    int left, top, right, bottom;
} Percentages;

/* A picture that holds equally wide samples side by side. */
typedef struct {
    char *file;
    int line;        /* where theme.ini first names it */
    uint8_t *labels; /* one for each sample */
    int count;
} Sheet;

typedef struct {
    Sheet *sheets;
    int count;
} SheetList;

typedef enum {
    COUNTER_NONE,
    COUNTER_LED,           /* mines less flags, in digits at a fixed place */
    COUNTER_TEXT_LEFT,     /* mines less flags, as the last number of a line */
    COUNTER_TEXT_FRACTION, /* "flags/mines" */
} CounterStyle;

/* A row of LED digits, in the pixels of a window whose cells are `pitch` wide. */
typedef struct {
    int pitch, digits;
    bool from_right; /* x counts from the grid's top right corner, and not its top left */
    int x, y, width, height, step;
} CounterPlace;

typedef struct {
    CounterPlace places[MAX_COUNTER_PLACES];
    int count;
} CounterPlaces;

/* Labels of the sheets that tell a window with no board. */
typedef enum { SIGN_PAUSED, SIGN_START_SCREEN, SIGN_HEXAGONS, SIGN_TRIANGLES, SIGN_DIALOG } Sign;

typedef struct {
    char *name, *folder;
    int format;
    MatchMode match;
    Percentages focus; /* the part of a cell that tells the tiles apart */
    int tolerance;     /* percent of the usual */
    bool translucent, pressed_looks_open, even_cells, levels_only, fine_print, bare_zeros;
    int smallest_cell; /* the pitch at which the game scrolls its board rather than shrink it */
    SheetList tiles, lost;

    CounterStyle counter;
    unsigned counter_sides; /* a bit for each Side; with none, above */
    bool counter_stops_at_zero;
    CounterPlaces counter_places;
    SheetList signs;
    SheetList glyphs; /* a counter's characters; older themes list them, and they are not needed */
} Theme;

/* A damaged or newer theme is ERROR_INVALID, with the file, the line and the cause. */
bool theme_load(Theme *theme, const char *folder, Error *error);
void theme_free(Theme *theme);

#endif
