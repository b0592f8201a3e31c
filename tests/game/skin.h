/* The looks of the test game, drawn into memory with no X server. */
#ifndef XSAPPER_TESTS_SKIN_H
#define XSAPPER_TESTS_SKIN_H

#include <cairo.h>

#include "field.h"

typedef struct {
    int pitch, gap, bevel, margin;                 /* pixels; the gap is part of the pitch */
    uint32_t window, text, lines, covered, opened; /* 0xRRGGBB */
    uint32_t digits[MAX_NEIGHBOURS + 1], flag;
    bool chequered; /* every other cell is a shade darker */
    const char *font;
    bool bold;
    double glyph_height; /* as a share of the tile */
    int stretch;         /* cells are this much wider than high */
    bool no_lines;       /* as in a terminal: a covered cell is a dot */
    bool status_bar;     /* under the board, whose lines it continues */
    bool dice;           /* in place of digits */
    int page, scroll;    /* the window's side, if it is a page; and how far down the game lies */
} Skin;

/* Seed 0 is the classic grey look. */
Skin skin_from_seed(uint64_t seed);

/* Where things lie in the window. */
Rect skin_window(const Skin *skin, const Position *position);
Rect skin_button(const Skin *skin, const Position *position);
Rect skin_cell(const Skin *skin, const Position *position, int cell);
int skin_cell_at(const Skin *skin, const Position *position, int x, int y);

void skin_draw_tile(const Skin *skin, cairo_t *cairo, Rect cell, Tile tile, bool shaded);
/* The window's background, mine counter and restart button; it paints over the cells. */
void skin_draw_window(const Skin *skin, cairo_t *cairo, const Field *field);
/* Only the strip that holds the counter and the button. */
void skin_draw_header(const Skin *skin, cairo_t *cairo, const Field *field);
void skin_draw_cell(const Skin *skin, cairo_t *cairo, const Field *field, int cell, Tile tile);
/* A box with this text, whose top left corner and size `area` gives. */
void skin_draw_label(const Skin *skin, cairo_t *cairo, Rect area, const char *text);
/* A slab that hides the board. */
void skin_draw_pause(const Skin *skin, cairo_t *cairo, const Field *field);

/* These draw the whole window, or one tile, into a new image, which the caller frees. */
bool skin_picture(const Skin *skin, const Field *field, Image *image, Error *error);
bool skin_tile_picture(const Skin *skin, Tile tile, bool shaded, Image *image, Error *error);

#endif
