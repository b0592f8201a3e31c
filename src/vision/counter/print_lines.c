/* Edges are joined into blots, and blots of about one height into lines. */
#include "vision/counter/print_lines.h"

#include <stdlib.h>
#include <string.h>

#include "image/resample.h"

enum {
    MOST_BLOTS = 1 << 16,
    MOST_GLYPHS = 1500,
    LOWEST_PRINT = 6,
    LONGEST_LINE = 50 /* heights */
};

typedef struct {
    Rect box;
    int parent;
    int distance; /* from the board */
} Blot;

typedef struct {
    Blot *blots;
    int count;
} Blots;

static int gap_across(Rect a, Rect b)
{
    return max_int(a.x - b.x - b.width, b.x - a.x - a.width);
}

static int gap_down(Rect a, Rect b)
{
    return max_int(a.y - b.y - b.height, b.y - a.y - a.height);
}

int rect_gap(Rect a, Rect b)
{
    return max_int(gap_across(a, b), 0) + max_int(gap_down(a, b), 0);
}

static bool differ(uint32_t a, uint32_t b, int contrast)
{
    for (int c = 0; a != b && c < CHANNELS; c++)
        if (abs(pixel_channel(a, c) - pixel_channel(b, c)) >= contrast)
            return true;
    return false;
}

static int root_of(Blot *blots, int blot)
{
    while (blots[blot].parent != blot)
        blot = blots[blot].parent = blots[blots[blot].parent].parent;
    return blot;
}

/* `own` and the result are blots, where 0 is none. */
static int join(Blot *blots, int own, int other)
{
    other = root_of(blots, other);
    if (own && other && own != other) {
        blots[other].box = rect_union(blots[other].box, blots[own].box);
        blots[own].parent = other;
    }
    return other ? other : own;
}

/* `labels` holds the blot of each pixel of the row above, and takes those of this one. */
static void label_row(const Image *image, const PrintSearch *search, int y, int *labels,
                      Blots *found)
{
    const Rect *area = &search->area;
    const uint32_t *row = image_row(image, y) + area->x, *below = row + image->stride;
    for (int i = 0, own = 0, corner = 0; i < area->width - 1; i++) {
        int above = labels[i];
        if ((differ(row[i], row[i + 1], search->contrast) ||
             differ(row[i], below[i], search->contrast)) &&
            !rect_holds(search->board, area->x + i, y)) {
            own = join(found->blots, join(found->blots, join(found->blots, own, corner), above),
                       labels[i + 1]);
            if (!own && found->count < MOST_BLOTS) {
                own = found->count++;
                found->blots[own] = (Blot){.parent = own};
            }
            found->blots[own].box = rect_union(found->blots[own].box, (Rect){area->x + i, y, 1, 1});
        } else {
            own = 0;
        }
        labels[i] = own;
        corner = above;
    }
}

static int compare_distances(const void *first, const void *second)
{
    const Blot *a = first, *b = second;
    return a->distance != b->distance ? a->distance - b->distance
           : a->box.x != b->box.x     ? a->box.x - b->box.x
                                      : a->box.y - b->box.y;
}

/* Leaves the nearest blots that are neither specks nor frames. */
static void sift(Blots *found, const PrintSearch *search, int lowest, int most)
{
    int kept = 0;
    for (int i = 0; i < found->count; i++) {
        Blot blot = found->blots[i];
        blot.distance = rect_gap(blot.box, search->board);
        if (blot.parent == i && blot.box.height >= lowest && blot.box.height <= search->tallest &&
            blot.box.width >= 2 && blot.box.width <= LONGEST_LINE * blot.box.height)
            found->blots[kept++] = blot;
    }
    qsort(found->blots, kept, sizeof(Blot), compare_distances);
    found->count = min_int(kept, most);
    for (int i = 0; i < found->count; i++)
        found->blots[i].parent = i;
}

static bool is_bar(Rect box)
{
    return 2 * min_int(box.width, box.height) <= max_int(box.width, box.height);
}

static bool holds(Rect outer, Rect inner)
{
    return rect_equal(rect_union(outer, inner), outer);
}

/* The segments of an LED digit are bars whose ends nearly meet. */
static bool are_one_glyph(Rect a, Rect b)
{
    int length = min_int(max_int(a.width, a.height), max_int(b.width, b.height));
    int longer = max_int(max_int(a.width, a.height), max_int(b.width, b.height));
    return is_bar(a) && is_bar(b) && 2 * length > longer && gap_across(a, b) <= length / 8 &&
           gap_down(a, b) <= length / 5 &&
           min_int(a.width, b.width) < max_int(a.height, b.height) &&
           max_int(a.width, b.width) < 2 * max_int(a.height, b.height);
}

static bool are_side_by_side(Rect a, Rect b)
{
    return !holds(a, b) && !holds(b, a) && -3 * gap_down(a, b) >= 2 * min_int(a.height, b.height);
}

static bool are_one_word(Rect a, Rect b)
{
    int tall = max_int(a.height, b.height), low = min_int(a.height, b.height);
    return are_side_by_side(a, b) && 3 * low >= 2 * tall && gap_across(a, b) <= tall;
}

/* A colon or a minus sign lies within the height of the word beside it. */
static bool are_one_line(Rect a, Rect b)
{
    int tall = max_int(a.height, b.height);
    Rect low = a.height < b.height ? a : b;
    return are_one_word(a, b) || (are_side_by_side(a, b) && 2 * gap_across(a, b) < tall &&
                                  low.width < 2 * tall / 3 && 5 * low.height < 2 * tall);
}

/* Compares the blots as they were, so that a line that has grown takes in no more than its glyphs.
 */
static void gather(Blots *found, bool (*belong)(Rect, Rect), Rect *boxes)
{
    for (int i = 0; i < found->count; i++)
        boxes[i] = found->blots[i].box;
    for (int i = 0; i < found->count; i++)
        for (int j = 0; j < i; j++) {
            int own = belong(boxes[i], boxes[j]) ? root_of(found->blots, i) : -1;
            int other = own < 0 ? own : root_of(found->blots, j);
            if (own != other) {
                found->blots[other].box =
                    rect_union(found->blots[other].box, found->blots[own].box);
                found->blots[own].parent = other;
            }
        }
}

int print_lines_find(const Image *image, const PrintSearch *search, Rect lines[MOST_PRINT_LINES])
{
    Blots found = {malloc(MOST_BLOTS * sizeof(Blot)), 1};
    int *labels = calloc(search->area.width + 1, sizeof *labels), count = 0;
    Rect *boxes = malloc(MOST_GLYPHS * sizeof *boxes);
    if (found.blots && labels && boxes) {
        found.blots[0] = (Blot){0};
        for (int y = 0; y < search->area.height - 1; y++)
            label_row(image, search, search->area.y + y, labels, &found);
        found.blots[0].parent = -1;
        sift(&found, search, 2, MOST_GLYPHS);
        gather(&found, are_one_glyph, boxes);
        sift(&found, search, 2, MOST_GLYPHS);
        gather(&found, are_one_word, boxes);
        sift(&found, search, 2, MOST_GLYPHS);
        gather(&found, are_one_line, boxes);
        sift(&found, search, LOWEST_PRINT, MOST_PRINT_LINES);
        for (; count < found.count; count++)
            lines[count] = found.blots[count].box;
    }
    free(found.blots);
    free(labels);
    free(boxes);
    return count;
}
