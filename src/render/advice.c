/* Which mark goes on which cell. */
#include "render/advice.h"

#include <limits.h>

#include "base/util.h"
#include "render/marks.h"

/* How many cells the label of the cells beyond the frontier would like, and its shortest width. */
enum { BEYOND_CELLS = 5, BEYOND_PIXELS = 108 };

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
    if (scene->analysis->verdicts[cell] != VERDICT_UNCERTAIN)
        return scene->analysis->verdicts[cell] != VERDICT_OPEN;
    return is_guess(scene, cell) || (shows_risks(scene) && cell_on_frontier(scene->position, cell));
}

static bool is_beyond(const Scene *scene, int cell)
{
    return scene->analysis->verdicts[cell] == VERDICT_UNCERTAIN && !scene_marks_cell(scene, cell);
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

/* Labels the longest row of such cells that is wanted, as near as may be to their centre. */
static void draw_beyond(cairo_t *cairo, const Scene *scene)
{
    int centre = beyond_centre(scene), width = scene->position->width;
    if (centre == NO_CELL)
        return;
    int wanted = max_int(BEYOND_CELLS, BEYOND_PIXELS / grid_cell(scene->grid, 0).width);
    int best_end = 0, best_length = 0, best_distance = INT_MAX;
    for (int cell = 0, run = 0; cell < position_size(scene->position); cell++) {
        run = !is_beyond(scene, cell) ? 0 : cell % width == 0 ? 1 : min_int(run + 1, wanted);
        int dx = cell % width - run / 2 - centre % width, dy = cell / width - centre / width;
        if (run > best_length || (run == best_length && dx * dx + dy * dy < best_distance)) {
            best_end = cell;
            best_length = run;
            best_distance = dx * dx + dy * dy;
        }
    }
    Rect row = grid_cell(scene->grid, best_end - best_length + 1);
    row.width = scene->grid->x[best_end % width + 1] - row.x;
    mark_beyond(cairo, row, scene->analysis->probability[best_end], scene->analysis->exact);
}

static void draw_marks(cairo_t *cairo, const Scene *scene)
{
    const Reason *reason = &scene->focus->reason;
    const Move *move = &scene->analysis->move;
    CellList lettered = {(int *)reason->lettered, reason->letter_count};
    for (int cell = 0; cell < position_size(scene->position); cell++)
        if (scene_marks_cell(scene, cell) && !cell_list_has(lettered, cell))
            draw_cell(cairo, scene, cell);
    if (shows_risks(scene))
        draw_beyond(cairo, scene);
    if (move->kind == MOVE_GUESS)
        mark_guess(cairo, grid_cell(scene->grid, move->cell), move->risk, scene->analysis->exact);
}

static Colour letter_colour(const Scene *scene, int cell)
{
    if (cell != scene->focus->cell)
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
    if (scene->focus->topic != TOPIC_HINT)
        draw_marks(cairo, scene);
    draw_focus(cairo, scene);
    cairo_restore(cairo);
}
