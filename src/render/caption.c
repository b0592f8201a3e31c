/* Wrapping, placing and drawing the caption. */
#include "render/caption.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/util.h"
#include "render/paint.h"

enum { SMALLEST_FONT = 13, LARGEST_FONT = 20, LINE_EMS = 25, COLOUR_CARD = 0x1d232d };

/* The search for a place: its extent, and its costs, in units of one hidden number. */
enum {
    RINGS = 8,
    STOPS = 8,
    COST_OF_SUBJECT = 1000,
    COST_OF_LABEL = 40,
    COST_OF_ADVICE = 12,
    COST_OF_GAP = 4
};

typedef struct {
    int font, line, padding;
} Metrics;

static Metrics metrics_of(const Scene *scene)
{
    int font = clamp_int(rect_side(grid_cell(scene->grid, 0)) * 2 / 5, SMALLEST_FONT, LARGEST_FONT);
    return (Metrics){.font = font, .line = font * 7 / 5, .padding = font * 5 / 6};
}

/* Moves as many words as fit, and at least one, from `text` to `line`. */
static const char *take_line(cairo_t *cairo, const char *text, int width, char line[REASON_SIZE])
{
    int taken = 0;
    while (text[taken]) {
        int next = taken + 1 + (int)strcspn(text + taken + 1, " ");
        snprintf(line, REASON_SIZE, "%.*s", next, text);
        if (taken && paint_text_width(cairo, line) > width)
            break;
        taken = next;
    }
    line[taken] = '\0';
    return text + taken + (text[taken] == ' ');
}

/* Writes the words into a card of this width, and returns the card that they need. */
static Rect write_words(cairo_t *cairo, const Scene *scene, Rect card)
{
    Metrics metrics = metrics_of(scene);
    int left = card.x + metrics.padding, baseline = card.y + metrics.padding + metrics.font * 4 / 5;
    paint_font(cairo, metrics.font, true);
    cairo_move_to(cairo, left, baseline);
    cairo_show_text(cairo, topic_title(scene->focus->topic));
    int widest = (int)paint_text_width(cairo, topic_title(scene->focus->topic));

    paint_font(cairo, metrics.font, false);
    paint_colour(cairo, COLOUR_WHITE, 1);
    for (const char *text = scene->focus->reason.text; *text;) {
        char line[REASON_SIZE];
        text = take_line(cairo, text, card.width - 2 * metrics.padding, line);
        baseline += metrics.line;
        cairo_move_to(cairo, left, baseline);
        cairo_show_text(cairo, line);
        widest = max_int(widest, (int)paint_text_width(cairo, line) + 1);
    }
    cairo_new_path(cairo);
    return (Rect){card.x, card.y, widest + 2 * metrics.padding,
                  baseline + metrics.padding + metrics.font / 8 - card.y};
}

Rect caption_size(const Scene *scene, int max_width)
{
    cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
    cairo_t *cairo = cairo_create(nowhere);
    int width = min_int(max_width, LINE_EMS * metrics_of(scene).font);
    Rect card = write_words(cairo, scene, (Rect){.width = width});
    cairo_destroy(cairo);
    cairo_surface_destroy(nowhere);
    return card;
}

static Rect enclose(Rect bounds, const Grid *grid, const int *cells, int count)
{
    for (int i = 0; i < count; i++)
        bounds = rect_union(bounds, grid_cell(grid, cells[i]));
    return bounds;
}

static Rect subject_of(const Scene *scene, Rect game)
{
    const Focus *focus = scene->focus;
    if (focus->cell == NO_CELL)
        return game;
    Rect bounds = grid_cell(scene->grid, focus->cell);
    bounds = enclose(bounds, scene->grid, focus->numbers.cells, focus->numbers.count);
    bounds = enclose(bounds, scene->grid, focus->premises.cells, focus->premises.count);
    return enclose(bounds, scene->grid, focus->reason.lettered, focus->reason.letter_count);
}

static int cost_of_hiding(const Scene *scene, Rect subject, int cell)
{
    if (!rect_is_empty(rect_intersection(subject, grid_cell(scene->grid, cell))))
        return COST_OF_SUBJECT;
    if (scene->analysis->verdicts[cell] == VERDICT_OPEN)
        return cell_list_has(scene->focus->earlier_numbers, cell)
                   ? COST_OF_ADVICE
                   : scene->position->cells[cell] > 0;
    return scene_marks_cell(scene, cell) && scene->analysis->verdicts[cell] != VERDICT_MINED
               ? COST_OF_ADVICE
               : 0;
}

/* The gap between two spans of one axis. */
static int gap_between(int a, int a_length, int b, int b_length)
{
    return max_int(0, max_int(a - b - b_length, b - a - a_length));
}

static double cost_of_place(const Scene *scene, Rect subject, Rect card)
{
    const Grid *grid = scene->grid;
    Point here = rect_centre(card), there = rect_centre(subject);
    double gap = hypot(gap_between(card.x, card.width, subject.x, subject.width),
                       gap_between(card.y, card.height, subject.y, subject.height));
    double cost = (COST_OF_GAP * gap + hypot(here.x - there.x, here.y - there.y)) /
                  rect_side(grid_cell(grid, 0));
    int left = max_int(grid_column_at(grid, card.x), 0);
    int top = max_int(grid_row_at(grid, card.y), 0);
    for (int y = top; y < grid->rows && grid->y[y] < card.y + card.height; y++)
        for (int x = left; x < grid->columns && grid->x[x] < card.x + card.width; x++)
            cost += cost_of_hiding(scene, subject, y * grid->columns + x);
    return cost;
}

static Rect keep_within(Rect card, Rect room)
{
    card.x = max_int(min_int(card.x, room.x + room.width - card.width), room.x);
    card.y = max_int(min_int(card.y, room.y + room.height - card.height), room.y);
    return card;
}

/* Tries rings of places round the subject, one cell apart. */
Rect caption_place(const Scene *scene, Rect game, Rect room)
{
    Rect card = caption_size(scene, room.width), subject = subject_of(scene, game), best = card;
    Rect beyond = scene_beyond_label(scene);
    double least = INFINITY;
    for (int ring = 0; ring < RINGS; ring++) {
        int gap = metrics_of(scene).padding / 2 + ring * rect_side(grid_cell(scene->grid, 0));
        Rect corners = {subject.x - card.width - gap, subject.y - card.height - gap,
                        subject.width + card.width + 2 * gap,
                        subject.height + card.height + 2 * gap};
        for (int row = STOPS; row >= 0; row--)
            for (int column = STOPS; column >= 0; column -= row % STOPS ? STOPS : 1) {
                card.x = corners.x + corners.width * column / STOPS;
                card.y = corners.y + corners.height * row / STOPS;
                card = keep_within(card, room);
                double cost = cost_of_place(scene, subject, card) +
                              COST_OF_LABEL * !rect_is_empty(rect_intersection(card, beyond));
                /* A caption on the whole game stays up, so it must leave the buttons bare too. */
                if (scene->focus->cell == NO_CELL && !rect_is_empty(rect_intersection(card, game)))
                    cost += COST_OF_SUBJECT;
                if (cost < least) {
                    least = cost;
                    best = card;
                }
            }
    }
    return best;
}

static Rgba accent_of(Topic topic)
{
    static const Rgba accents[] = {
        [TOPIC_SAFE] = COLOUR_SAFE,        [TOPIC_WRONG_FLAG] = COLOUR_WRONG_FLAG,
        [TOPIC_MINE] = COLOUR_MINE,        [TOPIC_GUESS] = COLOUR_GUESS,
        [TOPIC_ODDS] = COLOUR_BEYOND,      [TOPIC_HINT] = COLOUR_PROOF,
        [TOPIC_ESTIMATES] = COLOUR_BEYOND, [TOPIC_VERDICT] = COLOUR_PROOF,
    };
    return colour_blend(accents[topic], COLOUR_WHITE, 0.3);
}

void render_caption(cairo_t *cairo, const Scene *scene, Rect place)
{
    paint_rounded(cairo, place, 1, metrics_of(scene).font / 2.0);
    paint_fill(cairo, COLOUR_CARD, accent_of(scene->focus->topic), 2);
    write_words(cairo, scene, place); /* the title takes the rim's colour */
}
