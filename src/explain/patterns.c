/* A name is given only where the numbers lie as they do in that pattern. It is "reduced" when
 * they make it only once the known mines are taken from them. */
#include "explain/patterns.h"

#include <stdlib.h>

#include "explain/neighbours.h"

static int need_of(const Telling *telling, int number)
{
    return unknown_neighbours(telling, number, &(CellList){(int[MAX_NEIGHBOURS]){0}, 0});
}

NumberPair pair_of_step(const Telling *telling)
{
    const int *numbers = telling->step->numbers.cells;
    CellList cells[2] = {{(int[MAX_NEIGHBOURS]){0}, 0}, {(int[MAX_NEIGHBOURS]){0}, 0}};
    int needs[2] = {unknown_neighbours(telling, numbers[0], &cells[0]),
                    unknown_neighbours(telling, numbers[1], &cells[1])};
    int heavy = needs[0] != needs[1] ? needs[1] > needs[0] : cells[1].count < cells[0].count;
    NumberPair pair = {numbers[heavy], numbers[!heavy], needs[heavy], .light_need = needs[!heavy]};
    for (int i = 0; i < cells[0].count; i++)
        if (cell_list_has(cells[1], cells[0].cells[i]))
            pair.shared[pair.shared_count++] = cells[0].cells[i];
    pair.heavy_own = cells[heavy].count - pair.shared_count;
    pair.light_own = cells[!heavy].count - pair.shared_count;
    return pair;
}

static bool is_reduced(const Telling *telling)
{
    CellList numbers = telling->step->numbers;
    for (int i = 0; i < numbers.count; i++)
        if (need_of(telling, numbers.cells[i]) != telling->position->cells[numbers.cells[i]])
            return true;
    return false;
}

static bool side_by_side(const Position *position, int a, int b)
{
    int width = position->width;
    return abs(a % width - b % width) + abs(a / width - b / width) == 1;
}

/* One of the numbers stands in the gap between the two cells that they share. */
static bool is_hole(const NumberPair *pair)
{
    int between = pair->shared[0] + pair->shared[1];
    return pair->shared_count == 2 && pair->heavy_own == 0 &&
           (between == 2 * pair->light || between == 2 * pair->heavy);
}

static const char *name_pair(const Telling *telling)
{
    NumberPair pair = pair_of_step(telling);
    if (!side_by_side(telling->position, pair.heavy, pair.light))
        return NULL;
    if (is_hole(&pair))
        return "hole";
    if (pair.shared_count == 3)
        return "triangle";
    if (pair.light_need != 1 || pair.heavy_need > 2)
        return NULL;
    if (pair.heavy_need == 1)
        return is_reduced(telling) ? "reduced 1-1" : "1-1";
    return is_reduced(telling) ? "reduced 1-2" : "1-2";
}

/* Three numbers that bend round the middle one, which has five covered cells. */
static const char *name_corner(const Telling *telling)
{
    const int *numbers = telling->step->numbers.cells;
    for (int i = 0; i < 3; i++) {
        int middle = numbers[i], a = numbers[(i + 1) % 3], b = numbers[(i + 2) % 3];
        CellList cells = {(int[MAX_NEIGHBOURS]){0}, 0};
        int need = unknown_neighbours(telling, middle, &cells), end_need = need_of(telling, a);
        if (!side_by_side(telling->position, middle, a) ||
            !side_by_side(telling->position, middle, b) || a + b == 2 * middle ||
            cells.count != 5 || cell_list_has(cells, a + b - middle) ||
            end_need != need_of(telling, b))
            continue;
        if (need == 3 && end_need == 1)
            return is_reduced(telling) ? "reduced 1-3-1 corner" : "1-3-1 corner";
        if (need == 2 && end_need == 2)
            return is_reduced(telling) ? "reduced 2-2-2 corner" : "2-2-2 corner";
    }
    return NULL;
}

/* A 1 that touches nothing covered but the tip of a corner. */
static bool is_corner_one(const Telling *telling)
{
    int number = telling->step->numbers.cells[0], covered[MAX_NEIGHBOURS];
    return telling->position->cells[number] == 1 &&
           covered_neighbours(telling->position, number, covered) == 1 &&
           !side_by_side(telling->position, number, covered[0]);
}

const char *pattern_of_step(const Telling *telling)
{
    const Step *step = telling->step;
    if (step->kind == STEP_COUNT)
        return "mine counting";
    if (step->kind == STEP_NUMBER)
        return is_corner_one(telling) ? "corner" : NULL;
    if (step->kind != STEP_EQUATIONS)
        return NULL;
    if (step->along_wall && step->numbers.count == 3)
        return is_reduced(telling) ? "reduced 1-2-1" : "1-2-1";
    if (step->along_wall)
        return is_reduced(telling) ? "reduced 1-2-2-1" : "1-2-2-1";
    if (step->numbers.count == 2)
        return name_pair(telling);
    return step->numbers.count == 3 ? name_corner(telling) : NULL;
}
