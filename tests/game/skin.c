/* The looks of the test game. */
#include "skin.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/util.h"

enum { HEADER_HEIGHT = 44, BUTTON_SIDE = 28, BLACK = 0x000000, WHITE = 0xffffff, RED = 0xe01010 };

static const Skin CLASSIC = {
    .pitch = 24,
    .gap = 1,
    .bevel = 2,
    .margin = 12,
    .window = 0xd4d0c8,
    .text = BLACK,
    .lines = 0x808080,
    .covered = 0xc0c0c0,
    .opened = 0xc0c0c0,
    .digits = {0, 0x0000ff, 0x008000, 0xff0000, 0x000080, 0x800000, 0x008080, BLACK, 0x606060},
    .flag = RED,
    .font = "DejaVu Sans",
    .bold = true,
    .glyph_height = 0.62,
};

static uint32_t blend(uint32_t from, uint32_t to, double share)
{
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |=
            (uint32_t)lround((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share)
            << shift;
    return colour;
}

/* A colour whose channels all lie between the limits. */
static uint32_t random_colour(Random *random, int low, int high)
{
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++)
        colour = colour << 8 | (low + random_below(random, high - low + 1));
    return colour;
}

static void choose_colours(Skin *skin, Random *random)
{
    bool dark = random_below(random, 2), one_colour = random_below(random, 3) == 0;
    skin->window = dark ? random_colour(random, 10, 50) : random_colour(random, 215, 255);
    skin->text = dark ? WHITE : BLACK;
    skin->opened = dark ? random_colour(random, 25, 65) : random_colour(random, 200, 245);
    skin->covered = dark ? random_colour(random, 85, 150) : random_colour(random, 110, 180);
    if (skin->bevel && random_below(random, 3) == 0)
        skin->covered = skin->opened;
    skin->lines = random_below(random, 2) ? skin->window : blend(skin->opened, skin->text, 0.4);
    for (int digit = 1; digit <= MAX_NEIGHBOURS; digit++) {
        uint32_t own = dark ? random_colour(random, 130, 255) : random_colour(random, 0, 140);
        skin->digits[digit] = one_colour && digit > 1 ? skin->digits[1] : own;
    }
    skin->flag = random_below(random, 2) ? RED : dark ? 0xffe040 : 0x202060;
}

Skin skin_from_seed(uint64_t seed)
{
    static const char *const fonts[] = {"DejaVu Sans", "DejaVu Serif",  "DejaVu Sans Mono",
                                        "Nimbus Sans", "Nimbus Roman",  "URW Bookman",
                                        "URW Gothic",  "Nimbus Mono PS"};
    if (seed == 0)
        return CLASSIC;
    Random random = random_seeded(seed, 0);
    Skin skin = {0};
    skin.pitch = 16 + random_below(&random, 29);
    skin.bevel = random_below(&random, 2) ? 1 + random_below(&random, skin.pitch / 10 + 1) : 0;
    skin.gap = !skin.bevel + random_below(&random, skin.pitch / 10 + 1);
    skin.margin = 4 + random_below(&random, 30);
    skin.font = fonts[random_below(&random, COUNT_OF(fonts))];
    skin.bold = random_below(&random, 2);
    skin.glyph_height = 0.5 + 0.22 * random_fraction(&random);
    choose_colours(&skin, &random);
    return skin;
}

static Rect game_area(const Skin *skin, const Position *position)
{
    int border = 2 * skin->margin + skin->gap;
    return (Rect){0, skin->scroll, position->width * (skin->pitch + skin->stretch) + border,
                  (position->height + skin->status_bar) * skin->pitch + border + HEADER_HEIGHT};
}

Rect skin_window(const Skin *skin, const Position *position)
{
    return skin->page ? (Rect){0, 0, skin->page, skin->page} : game_area(skin, position);
}

Rect skin_button(const Skin *skin, const Position *position)
{
    return (Rect){(game_area(skin, position).width - BUTTON_SIDE) / 2,
                  skin->scroll + (HEADER_HEIGHT - BUTTON_SIDE) / 2, BUTTON_SIDE, BUTTON_SIDE};
}

Rect skin_cell(const Skin *skin, const Position *position, int cell)
{
    int width = skin->pitch + skin->stretch, top = skin->scroll + skin->margin + HEADER_HEIGHT;
    return (Rect){skin->margin + cell % position->width * width,
                  top + cell / position->width * skin->pitch, width, skin->pitch};
}

int skin_cell_at(const Skin *skin, const Position *position, int x, int y)
{
    Rect first = skin_cell(skin, position, 0);
    int column = (x - first.x) / first.width, row = (y - first.y) / first.height;
    if (x < first.x || y < first.y || column >= position->width || row >= position->height)
        return NO_CELL;
    return row * position->width + column;
}

static void use_colour(cairo_t *cairo, uint32_t colour)
{
    cairo_set_source_rgb(cairo, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0);
}

static void fill(cairo_t *cairo, Rect area, uint32_t colour)
{
    use_colour(cairo, colour);
    cairo_rectangle(cairo, area.x, area.y, area.width, area.height);
    cairo_fill(cairo);
}

static void draw_raised(cairo_t *cairo, Rect area, int bevel, uint32_t colour)
{
    fill(cairo, area, blend(colour, BLACK, 0.45));
    use_colour(cairo, blend(colour, WHITE, 0.7));
    cairo_move_to(cairo, area.x, area.y);
    cairo_rel_line_to(cairo, area.width, 0);
    cairo_rel_line_to(cairo, -area.width, area.height);
    cairo_fill(cairo);
    fill(cairo,
         (Rect){area.x + bevel, area.y + bevel, area.width - 2 * bevel, area.height - 2 * bevel},
         colour);
}

static void draw_text(const Skin *skin, cairo_t *cairo, Rect area, const char *text, uint32_t ink)
{
    const double digit_height_in_ems = 0.72;
    cairo_select_font_face(cairo, skin->font, CAIRO_FONT_SLANT_NORMAL,
                           skin->bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, area.height * skin->glyph_height / digit_height_in_ems);
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, text, &extents);
    use_colour(cairo, ink);
    cairo_move_to(cairo, area.x + round((area.width - extents.width) / 2 - extents.x_bearing),
                  area.y + round((area.height - extents.height) / 2 - extents.y_bearing));
    cairo_show_text(cairo, text);
    cairo_new_path(cairo);
}

/* The three symbols are drawn in a square of side 1. */
static void draw_flag(const Skin *skin, cairo_t *cairo)
{
    use_colour(cairo, skin->text);
    cairo_rectangle(cairo, 0.52, 0.2, 0.08, 0.55);
    cairo_rectangle(cairo, 0.3, 0.72, 0.45, 0.1);
    cairo_fill(cairo);
    use_colour(cairo, skin->flag);
    cairo_move_to(cairo, 0.6, 0.16);
    cairo_line_to(cairo, 0.18, 0.36);
    cairo_line_to(cairo, 0.6, 0.56);
    cairo_fill(cairo);
}

static void draw_mine(const Skin *skin, cairo_t *cairo)
{
    use_colour(cairo, skin->text);
    cairo_arc(cairo, 0.5, 0.5, 0.26, 0, 2 * M_PI);
    cairo_fill(cairo);
    cairo_rectangle(cairo, 0.14, 0.46, 0.72, 0.08);
    cairo_rectangle(cairo, 0.46, 0.14, 0.08, 0.72);
    cairo_fill(cairo);
}

static void draw_cross(cairo_t *cairo)
{
    use_colour(cairo, RED);
    cairo_set_line_width(cairo, 0.1);
    cairo_move_to(cairo, 0.15, 0.15);
    cairo_line_to(cairo, 0.85, 0.85);
    cairo_move_to(cairo, 0.85, 0.15);
    cairo_line_to(cairo, 0.15, 0.85);
    cairo_stroke(cairo);
}

static void draw_pips(const Skin *skin, cairo_t *cairo, int number)
{
    static const int pips[] = {0, 0020, 0104, 0124, 0505, 0525, 0555, 0575, 0757}; /* row by row */
    use_colour(cairo, skin->text);
    for (int place = 0; place < 9; place++) {
        int column = place % 3, row = place / 3;
        if (pips[number] >> place & 1)
            cairo_arc(cairo, 0.27 + 0.23 * column, 0.27 + 0.23 * row, 0.09, 0, 2 * M_PI);
        cairo_fill(cairo);
    }
}

static void draw_symbol(const Skin *skin, cairo_t *cairo, Rect face, Tile tile)
{
    cairo_save(cairo);
    cairo_translate(cairo, face.x + skin->stretch / 2.0, face.y);
    cairo_scale(cairo, face.height, face.height);
    if (tile < TILE_OPEN_UNKNOWN)
        draw_pips(skin, cairo, tile);
    if (tile == TILE_FLAG)
        draw_flag(skin, cairo);
    if (tile >= TILE_MINE)
        draw_mine(skin, cairo);
    if (tile == TILE_WRONG_FLAG)
        draw_cross(cairo);
    cairo_restore(cairo);
}

void skin_draw_tile(const Skin *skin, cairo_t *cairo, Rect cell, Tile tile, bool shaded)
{
    Rect face = {cell.x + skin->gap, cell.y + skin->gap, cell.width - skin->gap,
                 cell.height - skin->gap};
    bool raised = tile == TILE_COVERED || tile == TILE_FLAG || tile == TILE_QUESTION;
    uint32_t colour = tile == TILE_EXPLODED ? RED : raised ? skin->covered : skin->opened;
    fill(cairo, cell, skin->no_lines ? skin->window : skin->lines);
    if (!skin->no_lines || tile == TILE_EXPLODED)
        draw_raised(cairo, face, raised ? skin->bevel : 0, blend(colour, BLACK, shaded ? 0.05 : 0));
    if (tile == TILE_COVERED && skin->no_lines)
        draw_text(skin, cairo, face, ".", skin->text);
    else if (tile == TILE_QUESTION)
        draw_text(skin, cairo, face, "?", skin->text);
    else if (tile >= TILE_COVERED || skin->dice)
        draw_symbol(skin, cairo, face, tile);
    else if (tile > 0 && tile < TILE_OPEN_UNKNOWN)
        draw_text(skin, cairo, face, (char[]){'0' + tile, 0}, skin->digits[tile]);
}

void skin_draw_cell(const Skin *skin, cairo_t *cairo, const Field *field, int cell, Tile tile)
{
    int width = field->position.width;
    skin_draw_tile(skin, cairo, skin_cell(skin, &field->position, cell), tile,
                   skin->chequered && (cell % width + cell / width) % 2);
}

void skin_draw_header(const Skin *skin, cairo_t *cairo, const Field *field)
{
    static const char *const faces[] = {":)", "B)", ":("};
    Rect button = skin_button(skin, &field->position);
    char counter[16];
    snprintf(counter, sizeof counter, "%d", field->position.mines - field_flags(field));
    fill(cairo, (Rect){0, skin->scroll, skin_window(skin, &field->position).width, HEADER_HEIGHT},
         skin->window);
    draw_text(skin, cairo, (Rect){skin->margin, button.y, 3 * BUTTON_SIDE / 2, BUTTON_SIDE},
              counter, skin->text);
    draw_raised(cairo, button, 2, 0xe8d040);
    draw_text(skin, cairo, (Rect){button.x, button.y + 5, BUTTON_SIDE, BUTTON_SIDE - 10},
              faces[field->state], BLACK);
}

static Rect board_area(const Skin *skin, const Position *position)
{
    Rect first = skin_cell(skin, position, 0);
    return (Rect){first.x, first.y, position->width * first.width + skin->gap,
                  (position->height + skin->status_bar) * skin->pitch + skin->gap};
}

void skin_draw_window(const Skin *skin, cairo_t *cairo, const Field *field)
{
    fill(cairo, skin_window(skin, &field->position), skin->window);
    Rect board = board_area(skin, &field->position);
    if (!skin->no_lines)
        fill(cairo, board, skin->lines);
    if (skin->status_bar) {
        Rect bar = skin_cell(skin, &field->position, position_size(&field->position));
        bar = (Rect){bar.x + skin->gap, bar.y + skin->gap, board.width - 2 * skin->gap,
                     bar.height - skin->gap};
        fill(cairo, bar, skin->opened);
        draw_text(skin, cairo, bar, "Good luck", skin->text);
    }
    skin_draw_header(skin, cairo, field);
}

void skin_draw_label(const Skin *skin, cairo_t *cairo, Rect area, const char *text)
{
    const int line = 18;
    draw_raised(cairo, area, 1, 0xffffe0);
    draw_text(skin, cairo, (Rect){area.x, area.y + (area.height - line) / 2, area.width, line},
              text, BLACK);
}

void skin_draw_pause(const Skin *skin, cairo_t *cairo, const Field *field)
{
    Rect board = board_area(skin, &field->position);
    fill(cairo, board, skin->covered);
    draw_text(skin, cairo, (Rect){board.x, board.y + board.height / 2 - 12, board.width, 24},
              "Paused", skin->text);
}

static cairo_t *start_picture(Image *image, Rect size, Error *error)
{
    if (!image_init(image, size.width, size.height, error))
        return NULL;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)image->pixels, CAIRO_FORMAT_RGB24, image->width, image->height,
        image->stride * (int)sizeof *image->pixels);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

bool skin_picture(const Skin *skin, const Field *field, Image *image, Error *error)
{
    cairo_t *cairo = start_picture(image, skin_window(skin, &field->position), error);
    if (!cairo)
        return false;
    skin_draw_window(skin, cairo, field);
    for (int cell = 0; cell < position_size(&field->position); cell++)
        skin_draw_cell(skin, cairo, field, cell, field_tile(field, cell));
    cairo_destroy(cairo);
    return true;
}

bool skin_tile_picture(const Skin *skin, Tile tile, bool shaded, Image *image, Error *error)
{
    Rect cell = {0, 0, skin->pitch + skin->stretch, skin->pitch};
    cairo_t *cairo = start_picture(image, cell, error);
    if (!cairo)
        return false;
    skin_draw_tile(skin, cairo, cell, tile, shaded);
    cairo_destroy(cairo);
    return true;
}
