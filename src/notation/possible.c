/* A glance at each number, and then the solver. */
#include "notation/possible.h"

#include <stddef.h>

#include "solver/solver.h"

/* Most wrong readings fail here, which spares the solver. */
static bool numbers_have_room(const Position *position)
{
    for (int cell = 0; cell < position_size(position); cell++) {
        int neighbours[MAX_NEIGHBOURS], wanted = position->cells[cell];
        if (wanted == 0 || !cell_is_number(wanted) || position_is_beside_cut(position, cell))
            continue;
        for (int i = position_neighbours(position, cell, neighbours); i-- > 0;)
            wanted -= cell_is_covered(position->cells[neighbours[i]]);
        if (wanted > 0)
            return false;
    }
    return true;
}

bool notation_is_possible(const Position *position)
{
    if (!numbers_have_room(position))
        return false;
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST}, NULL);
    bool possible = solver && solver_plan(solver, position, NULL);
    solver_free(solver);
    return possible;
}
