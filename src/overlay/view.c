/* Renders the two layers. */
#include "overlay/view.h"

#include <string.h>

#include "base/rect.h"
#include "render/caption.h"

void view_free(View *view)
{
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        image_free(&view->pictures[layer]);
}

void view_hide(View *view, Layer layer)
{
    if (!rect_is_empty(view->places[layer]))
        overlay_window_hide(view->window, layer);
    view->places[layer] = (Rect){0};
}

void view_clear(View *view)
{
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        view_hide(view, layer);
}

void view_refresh(View *view, Layer layer)
{
    Rect place = view->places[layer];
    overlay_window_show(view->window, layer, &view->pictures[layer], place.x, place.y);
}

bool view_covers(const View *view, int x, int y)
{
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        Rect place = view->places[layer];
        if (rect_holds(place, x, y) &&
            overlay_pixel_is_solid(image_row(&view->pictures[layer], y - place.y)[x - place.x]))
            return true;
    }
    return false;
}

bool view_erase(View *view, Rect part)
{
    Rect board = view->places[LAYER_MARKS];
    part = rect_moved(rect_intersection(part, board), -board.x, -board.y);
    bool erased = false;
    for (int y = part.y; y < part.y + part.height; y++) {
        uint32_t *row = image_row(&view->pictures[LAYER_MARKS], y);
        for (int x = part.x; x < part.x + part.width; x++) {
            erased |= overlay_pixel_is_solid(row[x]);
            row[x] = 0;
        }
    }
    return erased;
}

static bool draw_layer(View *view, Layer layer, const Scene *scene, Rect place, Error *error)
{
    Image *picture = &view->pictures[layer];
    if (picture->width != place.width || picture->height != place.height) {
        view_hide(view, layer);
        image_free(picture);
        if (!image_init(picture, place.width, place.height, error))
            return false;
    }
    memset(picture->pixels, 0, sizeof *picture->pixels * picture->stride * picture->height);
    cairo_t *cairo = render_begin(picture, CAIRO_FORMAT_ARGB32);
    cairo_translate(cairo, -place.x, -place.y);
    if (layer == LAYER_MARKS)
        render_advice(cairo, scene);
    else
        render_caption(cairo, scene, place);
    view->places[layer] = place;
    return render_end(cairo, error);
}

/* Where we cannot see under our marks, a corner of each cell stays bare to show any change. */
static void cut_peepholes(View *view, const Grid *grid)
{
    for (int cell = 0; cell < grid->columns * grid->rows; cell++) {
        Rect rect = grid_cell(grid, cell);
        view_erase(view, (Rect){rect.x, rect.y, rect.width / 4, rect.height / 4});
    }
}

static bool show_marks(View *view, const Scene *scene, const Surroundings *surroundings,
                       Error *error)
{
    if (scene->focus->topic == TOPIC_VERDICT && scene->focus->numbers.count == 0) {
        view_hide(view, LAYER_MARKS);
        return true;
    }
    if (!draw_layer(view, LAYER_MARKS, scene, grid_bounds(scene->grid), error))
        return false;
    if (surroundings->hides_game)
        cut_peepholes(view, scene->grid);
    view_refresh(view, LAYER_MARKS);
    return true;
}

bool view_show(View *view, const Scene *scene, const Surroundings *surroundings, Error *error)
{
    if (!show_marks(view, scene, surroundings, error))
        return false;
    if (scene->focus->topic == TOPIC_NONE) {
        view_hide(view, LAYER_CAPTION);
        return true;
    }
    Rect place = caption_place(scene, surroundings->game, surroundings->screen);
    if (!draw_layer(view, LAYER_CAPTION, scene, place, error))
        return false;
    view_refresh(view, LAYER_CAPTION);
    return true;
}
