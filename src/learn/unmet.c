/* Digits that a learned theme has no sample of. */
#include "learn/unmet.h"

#include <stdlib.h>
#include <string.h>

#include "learn/meanings.h"

/* Looks 0 to 8 are the known numbers, so that a Cell is its own look. */
enum { FIRST_UNMET = CELL_FLAGGED + 1, MOST_UNMET = 48 };
static const float PLAINLY = 0.75F, LEAD = 0.03F;
static const float SAME_FACE = 10, OTHER_FACE = 25;

static float distance_to_face(const Tileset *tileset, Tile blank, Shade face)
{
    float least = INFINITY;
    for (int i = 0; i < tileset->count; i++) {
        uint32_t pixel = 0;
        for (int c = 0; c < CHANNELS; c++)
            pixel |= (uint32_t)tileset->samples[i].detail.tone.mean.channel[c] << (8 * c);
        if (tileset->samples[i].tile == blank)
            least = fminf(least, shade_distance(face, shade_of(pixel)));
    }
    return least;
}

bool unmet_shows_digit(const Tileset *tileset, const Image *frame, Rect cell)
{
    Imprint imprint =
        cell.width > 0 && cell.height > 0 ? imprint_of_cell(frame, cell) : (Imprint){0};
    if (!imprint.inked)
        return false;
    Likeness likeness = shapes_compare(tileset->digit_shapes, &imprint.figure);
    int shape = likeness_best(&likeness, 1, TILE_WRONG_FLAG);
    float lead =
        likeness.to[shape] - likeness.to[likeness_best(&likeness, TILE_FLAG, TILE_WRONG_FLAG)];
    if (likeness.to[shape] < PLAINLY || lead < LEAD)
        return false;
    float to_covered = distance_to_face(tileset, TILE_COVERED, imprint.ground.face);
    float to_open = distance_to_face(tileset, 0, imprint.ground.face);
    /* A flag can pass for a 1, and a question mark for a 2 or a 7. */
    if (shape <= 2)
        return to_open < SAME_FACE && to_covered > OTHER_FACE;
    return to_covered > (shape == 7 ? OTHER_FACE : SAME_FACE) ||
           (shape != 7 && to_open < OTHER_FACE);
}

/* Cells that are drawn alike share a look. Returns how many looks there are, or 0 for too many. */
static int sort_cells(const Reading *reading, const Image *frame, Swatch *swatches, int *looks)
{
    int count = 0;
    for (int cell = 0; cell < position_size(&reading->position); cell++) {
        looks[cell] = reading->position.cells[cell];
        if (looks[cell] != CELL_OPEN_UNKNOWN)
            continue;
        if (count == MOST_UNMET)
            return 0;
        swatch_take(&swatches[count], frame, grid_cell(&reading->grid, cell));
        int look = 0;
        while (!swatch_alike(&swatches[look], &swatches[count], false))
            look++;
        count += look == count;
        looks[cell] = FIRST_UNMET + look;
    }
    return count;
}

static void settle(Reading *reading, const LookBoard *board, int count)
{
    Meanings meanings = {0};
    for (int look = 0; look < FIRST_UNMET + count; look++)
        meanings.of[look] = look >= FIRST_UNMET     ? MEANS_NUMBER
                            : cell_is_covered(look) ? MEANS_COVERED
                                                    : 1 << look;
    if (!meanings_narrow(&meanings, board))
        return;
    for (int cell = 0; cell < position_size(&reading->position); cell++)
        if (board->looks[cell] >= FIRST_UNMET)
            reading->tiles[cell] = reading->position.cells[cell] =
                meaning_cell(meanings.of[board->looks[cell]]);
}

void unmet_work_out(Reading *reading, const Image *frame)
{
    const Position *position = &reading->position;
    if (reading->sight > SIGHT_LOST ||
        !memchr(position->cells, CELL_OPEN_UNKNOWN, position_size(position)))
        return;
    LookBoard board = {position->width, position->height,
                       calloc(position_size(position), sizeof(int))};
    Swatch *swatches = malloc(MOST_UNMET * sizeof *swatches);
    int count = board.looks && swatches ? sort_cells(reading, frame, swatches, board.looks) : 0;
    if (count)
        settle(reading, &board, count);
    free(swatches);
    free(board.looks);
}
