/* A game's window, laid out from the shipped tiles, and a reader that follows it. */
#ifndef XSAPPER_TESTS_MOCKUP_H
#define XSAPPER_TESTS_MOCKUP_H

#include "vision/reader.h"

typedef struct {
    const char *clone, *theme, *sheet;
    uint32_t wall;
    int smallest, largest; /* pitches to try */
} Look;

enum { GNOME, WINEMINE, GNOME_DEFAULT, GREEN, GRAVEYARD, SGT_MINES, XDEMINEUR, LOOK_COUNT };
extern const Look LOOKS[LOOK_COUNT];

enum { WIDTH = 640, HEIGHT = 520 };

typedef struct {
    const Look *look;
    Profile profile;
    Reader *reader;
    Image tiles[TILE_UNREADABLE], frame;
    Grid grid;
} Mockup;

void mockup_open(Mockup *mockup, const Look *look);
void mockup_close(Mockup *mockup);

void mockup_fill(Mockup *mockup, Rect rect, uint32_t colour);
void mockup_paint(Mockup *mockup, int cell, Tile tile);
/* Clears the frame and paints a covered board, whose first `wider` columns get one more pixel. */
void mockup_lay_out(Mockup *mockup, int columns, int rows, Rect first, int wider);
/* Rows such as "1F/H*" go into the top left corner. */
void mockup_paint_rows(Mockup *mockup, const char *rows);

const Reading *mockup_read(Mockup *mockup);
/* Each edge must lie within `slack` pixels of where it was painted. */
void mockup_assert_grid(const Mockup *mockup, const Reading *reading, int slack);

/* For sheets_read: keeps the first sample of each label in an array of images. */
bool mockup_keep_first(void *context, int label, const Image *sample, Error *error);

#endif
