/* A line of numbers along a straight wall of unproved cells. */
#include "explain/walls.h"

#include "explain/neighbours.h"

enum { LONGEST = 4, MAX_CELLS = LONGEST * MAX_NEIGHBOURS };

typedef struct {
    int x, y;             /* of the first number */
    int along_x, along_y; /* to the next */
    int wall_x, wall_y;   /* from a number to the cell that it faces */
    int length;
} Wall;

static int cell_at(const Position *position, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < position->width && y < position->height;
    return inside ? y * position->width + x : NO_CELL;
}

/* Adds the wall's next number to the step, if it needs what the pattern says. */
static bool take_number(const Prover *prover, const Wall *wall, Step *step)
{
    const Position *position = prover->position;
    int index = step->numbers.count, covered[MAX_NEIGHBOURS], on_wall = 0, off_wall = 0;
    int x = wall->x + index * wall->along_x, y = wall->y + index * wall->along_y;
    int number = cell_at(position, x, y);
    if (number == NO_CELL || !cell_is_number(position->cells[number]) ||
        position_is_beside_cut(position, number))
        return false;
    int need = position->cells[number];
    for (int i = 0, count = covered_neighbours(position, number, covered); i < count; i++) {
        int cell = covered[i];
        bool proved = prover_has_proved(prover, cell);
        if (!proved && !prover_owes(prover, cell))
            return false;
        bool faces = (cell % position->width - x) * wall->wall_x +
                         (cell / position->width - y) * wall->wall_y ==
                     1;
        need -= proved && prover->verdicts[cell] == VERDICT_MINED;
        on_wall += !proved && faces;
        off_wall += !proved && !faces;
        CellList *list = proved ? &step->premises : &step->conclusions;
        if (!cell_list_has(*list, cell))
            list->cells[list->count++] = cell;
    }
    step->numbers.cells[step->numbers.count++] = number;
    bool end = index == 0 || index == wall->length - 1;
    return end ? need == 1 : need == 2 && on_wall == 3 && off_wall == 0;
}

static void offer_wall(Prover *prover, const Wall *wall)
{
    int numbers[LONGEST], premises[MAX_CELLS], conclusions[MAX_CELLS];
    Step step = {STEP_EQUATIONS, {numbers, 0}, {premises, 0}, {conclusions, 0}, .along_wall = true};
    while (step.numbers.count < wall->length)
        if (!take_number(prover, wall, &step))
            return;
    prover_offer(prover, &step);
}

void offer_walls(Prover *prover, int mine)
{
    static const int sides[][2] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    int width = prover->position->width;
    for (int side = 0; side < 4; side++) {
        Wall wall = {.wall_x = sides[side][0], .wall_y = sides[side][1]};
        wall.along_x = wall.wall_x == 0;
        wall.along_y = wall.wall_y == 0;
        for (wall.length = 3; wall.length <= LONGEST; wall.length++) {
            wall.x = mine % width - wall.wall_x - (wall.length - 3) * wall.along_x;
            wall.y = mine / width - wall.wall_y - (wall.length - 3) * wall.along_y;
            offer_wall(prover, &wall);
        }
    }
}
