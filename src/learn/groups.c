/* Sorts the cells of one picture into groups. */
#include "learn/groups.h"

#include <stdlib.h>

#include "base/util.h"

enum { MAX_GROUPS = 250 };
static const float SAME_BLANK = 5, SAME_FACE = 22, SAME_INK = 40, SAME_SHAPE = 0.8F;

static bool belongs(const Group *group, const Imprint *imprint, const Likeness *likeness)
{
    if (imprint->inked != group->imprint.inked)
        return false;
    if (!imprint->inked)
        return ground_distance(&imprint->ground, &group->imprint.ground) < SAME_BLANK;
    return likeness_best(likeness, 1, TILE_WRONG_FLAG) ==
               likeness_best(&group->likeness, 1, TILE_WRONG_FLAG) &&
           shade_distance(imprint->ground.face, group->imprint.ground.face) < SAME_FACE &&
           shade_distance(imprint->colour, group->imprint.colour) < SAME_INK &&
           figure_likeness(&imprint->figure, &group->imprint.figure) > SAME_SHAPE;
}

static bool place_cell(Grouping *grouping, int cell, const Shapes *shapes)
{
    const Imprint *imprint = &grouping->imprints[cell];
    Likeness likeness = imprint->inked ? shapes_compare(shapes, &imprint->figure) : (Likeness){0};
    int index = 0;
    while (index < grouping->count && !belongs(&grouping->groups[index], imprint, &likeness))
        index++;
    if (index == MAX_GROUPS)
        return false;
    Group *group = &grouping->groups[index];
    if (group->cells++ == 0) {
        group->imprint = *imprint;
        grouping->count++;
    }
    for (int tile = 0; tile < COUNT_OF(likeness.to); tile++)
        group->likeness.to[tile] += (likeness.to[tile] - group->likeness.to[tile]) / group->cells;
    grouping->board.looks[cell] = index;
    return true;
}

static void join(Grouping *grouping, int kept, int dropped)
{
    const LookBoard *board = &grouping->board;
    for (int cell = 0; cell < board->width * board->height; cell++)
        if (board->looks[cell] == dropped)
            board->looks[cell] = kept;
    grouping->groups[kept].cells += grouping->groups[dropped].cells;
    grouping->groups[dropped].cells = 0;
}

/* A 0 never touches a covered cell, so blank cells that touch mean the same, however they look.
 * That joins the shades of a chequer or of a gradient. */
static void join_touching_blanks(Grouping *grouping)
{
    const int *looks = grouping->board.looks;
    Position shape = {.width = grouping->board.width, .height = grouping->board.height};
    for (int cell = 0; cell < position_size(&shape); cell++) {
        int around[MAX_NEIGHBOURS], count = position_neighbours(&shape, cell, around);
        for (int i = 0; i < count && !grouping->imprints[cell].inked; i++)
            if (!grouping->imprints[around[i]].inked && looks[around[i]] != looks[cell])
                join(grouping, looks[cell], looks[around[i]]);
    }
}

bool grouping_make(Grouping *grouping, const Image *image, const Grid *grid, const Shapes *shapes,
                   Error *error)
{
    int size = grid->columns * grid->rows;
    *grouping = (Grouping){{grid->columns, grid->rows, calloc(size, sizeof(int))},
                           .imprints = calloc(size, sizeof(Imprint)),
                           .groups = calloc(MAX_GROUPS, sizeof(Group))};
    if (!grouping->board.looks || !grouping->imprints || !grouping->groups)
        return OUT_OF_MEMORY(error);
    for (int cell = 0; cell < size; cell++) {
        grouping->imprints[cell] = imprint_of_cell(image, grid_cell(grid, cell));
        if (!place_cell(grouping, cell, shapes))
            return FAIL(error, "its cells are too varied to be tiles");
    }
    join_touching_blanks(grouping);
    return true;
}

void grouping_free(Grouping *grouping)
{
    free(grouping->board.looks);
    free(grouping->imprints);
    free(grouping->groups);
    *grouping = (Grouping){0};
}
