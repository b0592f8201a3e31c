/* The marks. Sizes are shares of the cell's side, snapped to whole pixels where edges must be
 * sharp. */
#include "render/marks.h"

#include <math.h>
#include <stdio.h>

#include "base/util.h"
#include "explain/odds.h"
#include "explain/reason.h"

enum {
    SMALLEST_FONT_CELL = 18,    /* smaller cells get pixel digits */
    SMALLEST_PERCENT_CELL = 30, /* smaller cells have no room for a sign */
    TINY_LABEL_SIDE = 13,       /* two pixel digits, a margin and a rim */
    LABEL_SIZE = 32,
};
static const double TINT_OPACITY = 0.22;

static double rim_width(Rect cell)
{
    return fmax(1, floor(rect_side(cell) / 28.0));
}

/* Too faint to survive without a compositor, and not needed there. */
static void tint(cairo_t *cairo, Rect cell, Rgba colour)
{
    paint_colour(cairo, colour, TINT_OPACITY);
    cairo_rectangle(cairo, cell.x + 1, cell.y + 1, cell.width - 2, cell.height - 2);
    cairo_fill(cairo);
}

void mark_safe(cairo_t *cairo, Rect cell)
{
    Point centre = rect_centre(cell);
    double radius = fmax(rect_side(cell) * 0.33, fmin(4.9, rect_side(cell) * 0.41));
    tint(cairo, cell, COLOUR_SAFE);
    cairo_arc(cairo, centre.x, centre.y, radius, 0, 2 * M_PI);
    paint_colour(cairo, COLOUR_SAFE, 1);
    cairo_fill_preserve(cairo);
    paint_rimmed_line(cairo, COLOUR_WHITE,
                      fmax(1, rect_side(cell) / 22.0)); /* some cells are green */
    cairo_move_to(cairo, centre.x - 0.48 * radius, centre.y + 0.04 * radius);
    cairo_rel_line_to(cairo, 0.34 * radius, 0.34 * radius);
    cairo_rel_line_to(cairo, 0.62 * radius, -0.72 * radius);
    paint_colour(cairo, COLOUR_WHITE, 1);
    cairo_set_line_width(cairo, fmax(1.5, 0.26 * radius));
    cairo_stroke(cairo);
}

void mark_mine(cairo_t *cairo, Rect cell, bool flagged)
{
    Point centre = rect_centre(cell);
    double side = rect_side(cell), radius = fmax(side * 0.27, fmin(4.5, side * 0.38));
    if (flagged) {
        radius = fmax(2.5, side * 0.13);
        centre = (Point){cell.x + cell.width - radius - 1, cell.y + radius + 1};
    }
    cairo_move_to(cairo, centre.x, centre.y - radius);
    cairo_rel_line_to(cairo, radius, radius);
    cairo_rel_line_to(cairo, -radius, radius);
    cairo_rel_line_to(cairo, -radius, -radius);
    cairo_close_path(cairo);
    paint_fill(cairo, COLOUR_MINE, colour_blend(COLOUR_MINE, COLOUR_INK, 0.75), rim_width(cell));
    if (flagged)
        return;
    cairo_arc(cairo, centre.x, centre.y, radius * 0.24, 0, 2 * M_PI);
    paint_colour(cairo, COLOUR_WHITE, 1);
    cairo_fill(cairo);
}

void mark_click(cairo_t *cairo, Rect cell, bool flag)
{
    double side = rect_side(cell), width = fmax(2, floor(side / 9));
    paint_rounded(cairo, cell, width / 2 + 1, side / 8);
    if (!flag) {
        paint_rimmed_line(cairo, COLOUR_GUESS, width);
        return;
    }
    paint_fill(cairo, COLOUR_GUESS, COLOUR_WHITE, rim_width(cell));
    Point centre = rect_centre(cell);
    cairo_move_to(cairo, centre.x - 0.14 * side, centre.y + 0.26 * side);
    cairo_rel_line_to(cairo, 0, -0.52 * side);
    cairo_rel_line_to(cairo, 0.36 * side, 0.15 * side);
    cairo_rel_line_to(cairo, -0.36 * side, 0.15 * side);
    paint_colour(cairo, COLOUR_WHITE, 1);
    cairo_set_line_width(cairo, fmax(1, side / 14));
    cairo_fill_preserve(cairo);
    cairo_stroke(cairo);
}

void mark_wrong_flag(cairo_t *cairo, Rect cell)
{
    Point centre = rect_centre(cell);
    double reach = rect_side(cell) * 0.3;
    tint(cairo, cell, COLOUR_WRONG_FLAG);
    for (int slope = -1; slope <= 1; slope += 2) {
        cairo_move_to(cairo, centre.x - reach, centre.y - slope * reach);
        cairo_line_to(cairo, centre.x + reach, centre.y + slope * reach);
    }
    paint_rimmed_line(cairo, COLOUR_WRONG_FLAG, fmax(2, rect_side(cell) * 0.11));
}

static Rgba risk_colour(double risk)
{
    enum { LOW = 0xc4f5c0, MIDDLE = 0xffe98a, HIGH = 0xff8577 };
    const double middle_risk = 0.3;
    if (risk < middle_risk)
        return colour_blend(LOW, MIDDLE, risk / middle_risk);
    return colour_blend(MIDDLE, HIGH, (risk - middle_risk) / (1 - middle_risk));
}

static void write_risk(cairo_t *cairo, Rect cell, double risk, bool exact)
{
    int side = rect_side(cell);
    if (side < SMALLEST_FONT_CELL) {
        paint_tiny_number(cairo, rect_centre(cell), min_int(whole_percent(risk), 99));
        return;
    }
    bool signs = side >= SMALLEST_PERCENT_CELL;
    char text[LABEL_SIZE];
    snprintf(text, sizeof text, "%s%d%s", signs && !exact ? "~" : "", whole_percent(risk),
             signs && exact ? "%" : "");
    paint_font(cairo, signs ? side * 0.33 : side * 0.53, true);
    paint_centred(cairo, rect_centre(cell), text);
}

static Rect label_within(Rect cells)
{
    int side = rect_side(cells), margin = side / 16, width = cells.width - 2 * margin;
    int height = side * (side < SMALLEST_PERCENT_CELL ? 12 : 10) / 16;
    if (side < SMALLEST_FONT_CELL) {
        height = min_int(side - 1, TINY_LABEL_SIDE);
        width = cells.width < 2 * side ? min_int(cells.width + 1, TINY_LABEL_SIDE) : width;
    }
    Point centre = rect_centre(cells);
    return (Rect){(int)floor(centre.x - width / 2.0), (int)floor(centre.y - height / 2.0), width,
                  height};
}

/* Leaves ink as the colour, for the text. Dashes would crowd the pixel digits. */
static void draw_label(cairo_t *cairo, Rect cells, Rgba fill, bool exact)
{
    double rim = rim_width(cells), side = rect_side(cells);
    paint_rounded(cairo, label_within(cells), rim / 2, side * 0.12);
    if (!exact && side >= SMALLEST_FONT_CELL)
        cairo_set_dash(cairo, (double[]){2 * rim, 3 * rim}, 2, 0);
    paint_fill(cairo, exact ? fill : colour_blend(fill, COLOUR_WHITE, 0.6), COLOUR_INK, rim);
    cairo_set_dash(cairo, NULL, 0, 0);
}

void mark_risk(cairo_t *cairo, Rect cell, double risk, bool exact)
{
    draw_label(cairo, cell, risk_colour(risk), exact);
    write_risk(cairo, cell, risk, exact);
}

void mark_beyond(cairo_t *cairo, Rect cells, double risk, bool exact)
{
    char text[LABEL_SIZE];
    snprintf(text, sizeof text, "elsewhere %s%d%%", exact ? "" : "~", whole_percent(risk));
    paint_font(cairo, fmax(10, cells.height * 0.36), true);
    int width = (int)paint_text_width(cairo, text) + cells.height * 2 / 3;
    if (width > cells.width) {
        Rect first = {cells.x, cells.y, min_int(cells.width, cells.height), cells.height};
        draw_label(cairo, first, COLOUR_BEYOND, exact);
        write_risk(cairo, first, risk, exact);
        return;
    }
    Rect label = {cells.x + (cells.width - width) / 2, cells.y, width, cells.height};
    draw_label(cairo, label, COLOUR_BEYOND, exact);
    paint_centred(cairo, rect_centre(label), text);
}

void mark_guess(cairo_t *cairo, Rect cell, double risk, bool exact)
{
    double frame = fmax(1, round(rect_side(cell) / 16.0));
    paint_rounded(cairo, cell, -frame / 2, rect_side(cell) * 0.22);
    paint_colour(cairo, COLOUR_GUESS, 1);
    cairo_fill_preserve(cairo);
    paint_rimmed_line(cairo, COLOUR_WHITE, frame);
    write_risk(cairo, cell, risk, exact);
}

void mark_letter(cairo_t *cairo, Rect cell, char letter, Rgba fill)
{
    int side = rect_side(cell), margin = side / 9 - (side < SMALLEST_FONT_CELL);
    paint_rounded(cairo, cell, margin + rim_width(cell) / 2, side * 0.16);
    paint_fill(cairo, fill, COLOUR_INK, rim_width(cell));
    paint_colour(cairo, fill == COLOUR_LETTER ? COLOUR_INK : COLOUR_WHITE, 1);
    paint_font(cairo, fmax(side * 0.55, fmin(10, side * 0.84)), true);
    paint_centred(cairo, rect_centre(cell), (char[]){letter, '\0'});
}

void mark_outline(cairo_t *cairo, Rect cell, Rgba colour, bool dashed)
{
    int side = rect_side(cell);
    double width = fmax(2, round(side / (dashed ? 16.0 : 12.0)));
    /* On small cells the frame straddles the edge, for the number needs all the room. */
    double inset = side < SMALLEST_FONT_CELL ? 0 : width / 2 + (side >= SMALLEST_PERCENT_CELL);
    paint_rounded(cairo, cell, inset, side * 0.16);
    if (!dashed) {
        paint_rimmed_line(cairo, colour, width);
        return;
    }
    cairo_save(cairo);
    cairo_set_line_width(cairo, width);
    paint_colour(cairo, COLOUR_INK, 1);
    cairo_stroke_preserve(cairo);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_BUTT);
    cairo_set_dash(cairo, (double[]){fmax(3, side / 6.0), fmax(2, side / 11.0)}, 2, 0);
    paint_colour(cairo, colour, 1);
    cairo_stroke(cairo);
    cairo_restore(cairo);
}
