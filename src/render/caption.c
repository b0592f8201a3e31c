/* Wrapping, placing and drawing the caption. */
#include "render/caption.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/util.h"
#include "render/paint.h"

enum { SMALLEST_FONT = 13, LARGEST_FONT = 24, LINE_EMS = 25, COLOUR_CARD = 0x1d232d };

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

static Rect measure(const Scene *scene, int max_width)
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

static Rect subject_of(const Scene *scene)
{
    const Focus *focus = scene->focus;
    if (focus->cell == NO_CELL)
        return grid_bounds(scene->grid);
    Rect bounds = grid_cell(scene->grid, focus->cell);
    bounds = enclose(bounds, scene->grid, focus->numbers.cells, focus->numbers.count);
    bounds = enclose(bounds, scene->grid, focus->premises.cells, focus->premises.count);
    bounds = enclose(bounds, scene->grid, focus->reason.lettered, focus->reason.letter_count);
    return enclose(bounds, scene->grid, focus->earlier_numbers.cells, focus->earlier_numbers.count);
}

Rect caption_place(const Scene *scene, Rect room)
{
    Rect card = measure(scene, room.width), subject = subject_of(scene), best = card;
    int gap = metrics_of(scene).padding, least_hidden = INT_MAX;
    int middle_x = subject.x + (subject.width - card.width) / 2;
    int middle_y = subject.y + (subject.height - card.height) / 2;
    const int corners[][2] = {{middle_x, subject.y + subject.height + gap},
                              {subject.x + subject.width + gap, middle_y},
                              {subject.x - card.width - gap, middle_y},
                              {middle_x, subject.y - card.height - gap}};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        card.x = max_int(min_int(corners[i][0], room.x + room.width - card.width), room.x);
        card.y = max_int(min_int(corners[i][1], room.y + room.height - card.height), room.y);
        Rect hidden = rect_intersection(card, subject);
        if (hidden.width * hidden.height < least_hidden) {
            least_hidden = hidden.width * hidden.height;
            best = card;
        }
    }
    return best;
}

static Colour accent_of(Topic topic)
{
    static const Colour accents[] = {
        [TOPIC_SAFE] = COLOUR_SAFE,        [TOPIC_WRONG_FLAG] = COLOUR_WRONG_FLAG,
        [TOPIC_MINE] = COLOUR_MINE,        [TOPIC_GUESS] = COLOUR_GUESS,
        [TOPIC_ODDS] = COLOUR_BEYOND,      [TOPIC_HINT] = COLOUR_PROOF,
        [TOPIC_ESTIMATES] = COLOUR_BEYOND,
    };
    return colour_blend(accents[topic], COLOUR_WHITE, 0.3);
}

void render_caption(cairo_t *cairo, const Scene *scene, Rect place)
{
    paint_rounded(cairo, place, 1, metrics_of(scene).font / 2.0);
    paint_fill(cairo, COLOUR_CARD, accent_of(scene->focus->topic), 2);
    write_words(cairo, scene, place); /* the title takes the rim's colour */
}
