/* Shows a reading on the picture that it came from. */
#include "vision/annotate.h"

#include <cairo.h>

#include "base/util.h"

enum { ROOMY_CELL = 28, CAIRO_LARGEST_SIDE = 32767 };
enum { GRID = 0x00e5ff, LABEL = 0xffffff, BADGE = 0x14181f, DOUBT = 0xffb000, REFUSAL = 0xff1744 };

static void use_colour(cairo_t *cairo, uint32_t colour, double opacity)
{
    cairo_set_source_rgba(cairo, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                          (colour & 0xff) / 255.0, opacity);
}

static int choose_zoom(const Image *frame, const Grid *grid)
{
    int pitch = grid->columns ? max_int(grid_bounds(grid).width / grid->columns, 1) : ROOMY_CELL;
    int zoom = (ROOMY_CELL + pitch - 1) / pitch;
    while (zoom > 1 && ((int64_t)frame->width * frame->height * zoom * zoom > MAX_IMAGE_PIXELS ||
                        max_int(frame->width, frame->height) * zoom > CAIRO_LARGEST_SIDE))
        zoom--;
    return zoom;
}

static void draw_label(cairo_t *cairo, Rect cell, Tile tile)
{
    static const char symbols[] = "012345678oHF?*X!_";
    const double share_of_cell = 0.4;
    double size = max_int((int)(share_of_cell * cell.height), 1);
    use_colour(cairo, BADGE, 0.85);
    cairo_rectangle(cairo, cell.x + 1, cell.y + 1, 0.8 * size, size);
    cairo_fill(cairo);
    use_colour(cairo, LABEL, 1);
    cairo_set_font_size(cairo, size);
    cairo_move_to(cairo, cell.x + 1 + 0.1 * size, cell.y + 1 + 0.86 * size);
    cairo_show_text(cairo, (char[]){symbols[tile], '\0'});
}

static void draw_border(cairo_t *cairo, Rect cell, uint32_t colour, double width)
{
    use_colour(cairo, colour, 1);
    cairo_set_line_width(cairo, width);
    cairo_rectangle(cairo, cell.x + 0.5, cell.y + 0.5, cell.width, cell.height);
    cairo_stroke(cairo);
}

static void draw_cells(cairo_t *cairo, const Reading *reading, int zoom)
{
    enum { BOLD = 3 };
    cairo_select_font_face(cairo, "monospace", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
    /* The warnings come last, so that no neighbour's line crosses them. */
    for (int warnings = 0; warnings < 2; warnings++)
        for (int i = 0; i < position_size(&reading->position); i++) {
            Rect cell = grid_cell(&reading->grid, i);
            cell = (Rect){cell.x * zoom, cell.y * zoom, cell.width * zoom, cell.height * zoom};
            if (!warnings) {
                draw_border(cairo, cell, GRID, 1);
                draw_label(cairo, cell, reading->tiles[i]);
            } else if (reading->confidence[i] <= DOUBTFUL_CONFIDENCE) {
                draw_border(cairo, cell, reading->tiles[i] == TILE_UNREADABLE ? REFUSAL : DOUBT,
                            BOLD);
            }
        }
}

bool annotate_reading(Image *picture, const Image *frame, const Reading *reading, Error *error)
{
    int zoom = choose_zoom(frame, &reading->grid);
    if (!image_init(picture, frame->width * zoom, frame->height * zoom, error))
        return false;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            image_row(picture, y)[x] = image_row(frame, y / zoom)[x / zoom];
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)picture->pixels, CAIRO_FORMAT_RGB24, picture->width, picture->height,
        picture->stride * (int)sizeof *picture->pixels);
    cairo_t *cairo = cairo_create(surface);
    draw_cells(cairo, reading, zoom);
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        return true;
    image_free(picture);
    return FAIL(error, "cannot draw on the picture: %s", cairo_status_to_string(status));
}
