/* Which mark goes on which cell. */
#include "render/advice.h"

#include <limits.h>

#include "base/util.h"
#include "explain/neighbours.h"
#include "render/marks.h"

/* How many cells the label of the cells beyond the frontier would like, and its shortest width. */
enum { BEYOND_CELLS = 4, BEYOND_PIXELS = 112 };

static bool shows_risks(const Scene *scene)
{
    const Move *move = &scene->analysis->move;
    return move->kind == MOVE_GUESS && move->reason != GUESS_FIRST_CLICK;
}

static bool is_guess(const Scene *scene, int cell)
{
    return scene->analysis->move.kind == MOVE_GUESS && scene->analysis->move.cell == cell;
}

bool scene_marks_cell(const Scene *scene, int cell)
{
    if (scene->position->cells[cell] == CELL_UNKNOWN)
        return false;
    if (scene->analysis->verdicts[cell] != VERDICT_UNCERTAIN)
        return scene->analysis->verdicts[cell] != VERDICT_OPEN;
    return is_guess(scene, cell) || (shows_risks(scene) && cell_on_frontier(scene->position, cell));
}

static bool is_beyond(const Scene *scene, int cell)
{
    return scene->analysis->verdicts[cell] == VERDICT_UNCERTAIN &&
           scene->position->cells[cell] != CELL_UNKNOWN && !scene_marks_cell(scene, cell);
}

static void draw_cell(cairo_t *cairo, const Scene *scene, int cell)
{
    Rect rect = grid_cell(scene->grid, cell);
    Verdict verdict = scene->analysis->verdicts[cell];
    bool flagged = scene->position->cells[cell] == CELL_FLAGGED;
    if (verdict == VERDICT_MINED)
        mark_mine(cairo, rect, flagged);
    else if (verdict == VERDICT_SAFE && flagged)
        mark_wrong_flag(cairo, rect);
    else if (verdict == VERDICT_SAFE)
        mark_safe(cairo, rect);
    else if (!is_guess(scene, cell))
        mark_risk(cairo, rect, scene->analysis->probability[cell], scene->analysis->exact);
}

static int beyond_centre(const Scene *scene)
{
    int width = scene->position->width;
    long x = 0, y = 0, count = 0;
    for (int cell = 0; cell < position_size(scene->position); cell++)
        if (is_beyond(scene, cell)) {
            x += cell % width;
            y += cell / width;
            count++;
        }
    return count ? (int)(y / count * width + x / count) : NO_CELL;
}

static bool is_well_beyond(const Scene *scene, int cell)
{
    int around[MAX_NEIGHBOURS], count = position_neighbours(scene->position, cell, around);
    while (count > 0 && is_beyond(scene, around[count - 1]))
        count--;
    return count == 0 && is_beyond(scene, cell);
}

typedef struct {
    int last, length;
} CellRun;

/* The longest row of such cells, up to the wanted length, as near as may be to the centre. */
static CellRun find_run(const Scene *scene, bool (*suits)(const Scene *, int), int wanted,
                        int centre)
{
    int width = scene->position->width, best_distance = INT_MAX;
    CellRun best = {0};
    for (int cell = 0, length = 0; cell < position_size(scene->position); cell++) {
        length = !suits(scene, cell) ? 0 : cell % width == 0 ? 1 : min_int(length + 1, wanted);
        int dx = cell % width - length / 2 - centre % width, dy = cell / width - centre / width;
        if (length > best.length || (length == best.length && dx * dx + dy * dy < best_distance)) {
            best = (CellRun){cell, length};
            best_distance = dx * dx + dy * dy;
        }
    }
    return best;
}

/* The cells on which the risk beyond the frontier is written; none if there is no such risk. */
static CellRun beyond_run(const Scene *scene)
{
    int centre = shows_risks(scene) ? beyond_centre(scene) : NO_CELL;
    if (centre == NO_CELL)
        return (CellRun){0};
    int wanted = max_int(BEYOND_CELLS, BEYOND_PIXELS / grid_cell(scene->grid, 0).width + 1);
    CellRun run = find_run(scene, is_well_beyond, wanted, centre);
    return run.length == wanted ? run : find_run(scene, is_beyond, wanted, centre);
}

static Rect rect_of_run(const Grid *grid, CellRun run)
{
    if (run.length == 0)
        return (Rect){0};
    return rect_union(grid_cell(grid, run.last - run.length + 1), grid_cell(grid, run.last));
}

Rect scene_beyond_label(const Scene *scene)
{
    return rect_of_run(scene->grid, beyond_run(scene));
}

static void draw_marks(cairo_t *cairo, const Scene *scene)
{
    const Reason *reason = &scene->focus->reason;
    const Move *move = &scene->analysis->move;
    CellList lettered = {(int *)reason->lettered, reason->letter_count};
    for (int cell = 0; cell < position_size(scene->position); cell++)
        if (scene_marks_cell(scene, cell) && !cell_list_has(lettered, cell))
            draw_cell(cairo, scene, cell);
    CellRun beyond = beyond_run(scene);
    if (beyond.length)
        mark_beyond(cairo, rect_of_run(scene->grid, beyond),
                    scene->analysis->probability[beyond.last], scene->analysis->exact);
    if (move->kind == MOVE_GUESS)
        mark_guess(cairo, grid_cell(scene->grid, move->cell), move->risk, scene->analysis->exact);
    const MoveClicks *clicks = &scene->analysis->clicks;
    for (int i = 0; move->kind == MOVE_SAFE && i < clicks->count; i++)
        mark_click(cairo, grid_cell(scene->grid, clicks->list[i].cell),
                   clicks->list[i].action == ACTION_FLAG);
}

static Rgba letter_colour(const Scene *scene, int cell)
{
    if (!cell_list_has(scene->focus->conclusions, cell))
        return COLOUR_LETTER;
    return scene->analysis->verdicts[cell] == VERDICT_SAFE ? COLOUR_SAFE : COLOUR_MINE;
}

static void draw_focus(cairo_t *cairo, const Scene *scene)
{
    const Focus *focus = scene->focus;
    const Grid *grid = scene->grid;
    for (int i = 0; i < focus->earlier_numbers.count; i++)
        if (!cell_list_has(focus->numbers, focus->earlier_numbers.cells[i]))
            mark_outline(cairo, grid_cell(grid, focus->earlier_numbers.cells[i]), COLOUR_PROOF,
                         true);
    for (int i = 0; i < focus->premises.count; i++)
        mark_outline(cairo, grid_cell(grid, focus->premises.cells[i]), COLOUR_WHITE, true);
    for (int i = 0; i < focus->reason.letter_count; i++) {
        int cell = focus->reason.lettered[i];
        mark_letter(cairo, grid_cell(grid, cell), reason_letter(i), letter_colour(scene, cell));
    }
    if (focus->topic >= TOPIC_SAFE && focus->topic <= TOPIC_MINE && !focus->reason.letter_count)
        mark_outline(cairo, grid_cell(grid, focus->cell), COLOUR_WHITE, false);
    for (int i = 0; i < focus->numbers.count; i++)
        mark_outline(cairo, grid_cell(grid, focus->numbers.cells[i]), COLOUR_PROOF, false);
}

void render_advice(cairo_t *cairo, const Scene *scene)
{
    cairo_save(cairo);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    if (scene->focus->topic != TOPIC_HINT && scene->focus->topic != TOPIC_VERDICT)
        draw_marks(cairo, scene);
    draw_focus(cairo, scene);
    cairo_restore(cairo);
}

cairo_t *render_begin(const Image *picture, cairo_format_t format)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)picture->pixels, format, picture->width, picture->height,
        picture->stride * (int)sizeof *picture->pixels);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

bool render_end(cairo_t *cairo, Error *error)
{
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return status == CAIRO_STATUS_SUCCESS ||
           FAIL(error, "cannot draw the advice: %s", cairo_status_to_string(status));
}
