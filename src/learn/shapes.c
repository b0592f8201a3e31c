/* The general shapes of glyphs, as pen strokes. */
#include "learn/shapes.h"

#include <cairo.h>
#include <stdlib.h>

#include "base/util.h"

/* Paths in a box of 100 by 100, with SVG's M, L, C and Z. What Z closes is filled. */
static const struct {
    int tile;
    const char *path;
} STROKES[] = {
    {1, "M50 0 L50 100"},
    {1, "M15 25 L65 0 L65 100"},
    {1, "M15 12 L52 0 L52 100 M10 100 L92 100"},
    {1, "M20 28 L50 0 L50 100 M8 100 L92 100"},
    {1, "M25 10 L52 0 L52 100 M25 100 L78 100"},
    {1, "M25 0 L62 0 L62 100"},
    {2, "M4 26 C4 -8 96 -8 96 27 C96 55 20 70 2 100 L100 100"},
    {2, "M4 10 C40 -10 92 0 92 30 C92 48 40 75 2 100 L100 100"},
    {2, "M0 20 C0 -6 100 -6 100 22 C100 55 0 55 0 100 L100 100"},
    {2, "M0 0 L100 0 L100 50 L0 50 L0 100 L100 100"},
    {3, "M4 22 C10 -8 92 -6 92 24 C92 42 65 47 42 47 C120 45 110 100 50 100 C20 100 3 92 0 76"},
    {3, "M4 6 C50 -8 92 2 92 24 C92 42 60 47 32 47 C120 45 115 100 45 100 C25 100 12 98 0 92"},
    {3, "M0 0 L70 0 C110 0 110 50 65 50 L35 50 L65 50 C110 50 110 100 70 100 L0 100"},
    {3, "M5 0 L92 0 L42 42 C120 38 112 100 48 100 C25 100 10 96 0 86"},
    {3, "M5 18 C30 -10 85 -4 85 20 C85 36 60 45 35 50 C115 30 120 100 35 100 L0 94"},
    {3, "M0 0 L100 0 L100 100 L0 100 M15 50 L100 50"},
    {4, "M74 100 L74 0 L0 72 L100 72"},
    {4, "M72 100 L72 0 L62 0 L0 66 L0 74 L100 74"},
    {4, "M28 0 L0 48 L100 48 M80 0 L80 100"},
    {4, "M0 0 L0 55 L100 55 M100 0 L100 100"},
    {4, "M45 0 L0 70 L100 70 M74 35 L74 100"},
    {5, "M90 0 L16 0 L8 46 C50 24 100 36 100 68 C100 108 14 110 0 78"},
    {5, "M90 0 L10 0 L10 42 C60 30 100 42 100 68 C100 102 40 106 0 92"},
    {5, "M100 0 L0 0 L0 48 L70 48 C110 48 110 100 70 100 L0 100"},
    {6, "M88 8 C30 -14 0 16 0 60 C0 114 100 112 100 68 C100 28 20 26 0 62"},
    {6, "M72 0 C20 2 0 30 0 64 C0 112 100 112 100 68 C100 30 20 28 0 62"},
    {6, "M85 0 L25 0 L0 14 L0 88 L20 100 L80 100 L100 88 L100 60 L80 48 L0 48"},
    {6, "M65 0 L8 55 C-20 110 100 118 100 68 C100 34 30 30 8 55"},
    {7, "M0 0 L100 0 L32 100"},
    {7, "M0 18 L0 0 L100 0 L42 100"},
    {7, "M0 0 L100 0 L100 25 L50 100"},
    {7, "M0 0 L100 0 L100 100"},
    {8, "M50 46 C-8 46 -8 0 50 0 C108 0 108 46 50 46 C-17 46 -17 100 50 100 C117 100 117 46 50 46"},
    {8, "M20 0 L80 0 L100 12 L100 38 L80 50 L20 50 L0 62 L0 88 L20 100 L80 100 L100 88 L100 62 "
        "L80 50 M20 50 L0 38 L0 12 L20 0"},
    {TILE_QUESTION, "M5 22 C5 -8 95 -8 95 24 C95 45 50 45 50 68 M50 96 L50 100"},
    {TILE_QUESTION, "M5 20 C30 -10 95 -6 95 32 C95 60 45 65 45 100"},
    {TILE_FLAG, "M60 0 L10 24 L60 48 Z M60 0 L60 90 M0 100 L55 82 L100 100 Z"},
    {TILE_FLAG, "M0 0 L100 28 L0 56 Z M0 0 L0 100"},
    {TILE_FLAG, "M10 0 L100 26 L10 52 Z M10 0 L10 100 M0 100 L25 100"},
    {TILE_FLAG, "M100 0 L0 32 L100 64 Z M100 0 L100 100"},
    {TILE_FLAG, "M0 0 L100 0 L100 55 L0 55 Z M0 0 L0 100"},
    {TILE_MINE, "M50 16 C95 16 95 84 50 84 C5 84 5 16 50 16 Z M50 0 L50 100 M0 50 L100 50 "
                "M18 18 L82 82 M82 18 L18 82"},
    {TILE_MINE, "M50 0 C117 0 117 100 50 100 C-17 100 -17 0 50 0 Z"},
    {TILE_WRONG_FLAG, "M0 0 L100 100 M100 0 L0 100"},
};

/* Each path is drawn with every pen, in every width; both are shares of the glyph's height. */
static const double PENS[] = {0.09, 0.17, 0.27};
static const double WIDTHS[] = {0.52, 0.7, 1};
enum { STYLES = COUNT_OF(PENS) * COUNT_OF(WIDTHS) };

struct Shapes {
    Figure figures[COUNT_OF(STROKES)][STYLES];
};

static void trace(cairo_t *cairo, const char *path)
{
    while (*path) {
        char command = *path++;
        double at[6] = {0};
        for (int i = 0; i < (command == 'C' ? 6 : command == 'Z' ? 0 : 2); i++)
            at[i] = strtol(path, (char **)&path, 10) / 100.0;
        if (command == 'M')
            cairo_move_to(cairo, at[0], at[1]);
        else if (command == 'L')
            cairo_line_to(cairo, at[0], at[1]);
        else if (command == 'C')
            cairo_curve_to(cairo, at[0], at[1], at[2], at[3], at[4], at[5]);
        else
            cairo_fill_preserve(cairo);
        path += *path == ' ';
    }
}

static void draw(Figure *figure, const char *path, double pen, double width)
{
    const double height = 0.66 * SWATCH_SIDE;
    unsigned char cover[SWATCH_SIDE][SWATCH_SIDE] = {0};
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        &cover[0][0], CAIRO_FORMAT_A8, SWATCH_SIDE, SWATCH_SIDE, SWATCH_SIDE);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, (SWATCH_SIDE - width * height) / 2, (SWATCH_SIDE - height) / 2);
    cairo_scale(cairo, width * height, height);
    trace(cairo, path);
    cairo_identity_matrix(cairo);
    cairo_set_line_width(cairo, pen * height / (1 - pen));
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_SQUARE);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);

    Ink ink;
    for (int y = 0; y < SWATCH_SIDE; y++)
        for (int x = 0; x < SWATCH_SIDE; x++)
            ink.at[y][x] = cover[y][x] / 255.0F;
    figure_of_ink(figure, &ink);
}

Shapes *shapes_new(void)
{
    Shapes *shapes = calloc(1, sizeof *shapes);
    for (int i = 0; shapes && i < COUNT_OF(STROKES); i++)
        for (int style = 0; style < STYLES; style++)
            draw(&shapes->figures[i][style], STROKES[i].path, PENS[style % COUNT_OF(PENS)],
                 WIDTHS[style / COUNT_OF(PENS)]);
    return shapes;
}

Likeness shapes_compare(const Shapes *shapes, const Figure *figure)
{
    Likeness likeness = {0};
    for (int i = 0; i < COUNT_OF(STROKES); i++)
        for (int style = 0; style < STYLES; style++) {
            float *best = &likeness.to[STROKES[i].tile];
            *best = fmaxf(*best, figure_likeness(figure, &shapes->figures[i][style]));
        }
    return likeness;
}

int likeness_best(const Likeness *likeness, int first, int last)
{
    int best = first;
    for (int tile = first; tile <= last; tile++)
        if (likeness->to[tile] > likeness->to[best])
            best = tile;
    return best;
}
