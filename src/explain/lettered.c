/* The reasons that call cells by letters: equations, and "if A were a mine ...". */
#include "explain/lettered.h"

#include <stdlib.h>

#include "explain/neighbours.h"

enum { MAX_SUPPOSITION_LINKS = 7 };

typedef struct {
    int x, y;
} Direction;

/* Between the two numbers that lie farthest apart: rightwards, or else downwards. */
static Direction long_axis(const Telling *telling)
{
    CellList numbers = telling->step->numbers;
    int width = telling->position->width;
    Direction axis = {0};
    for (int i = 0; i < numbers.count * numbers.count; i++) {
        int from = numbers.cells[i / numbers.count], to = numbers.cells[i % numbers.count];
        int x = to % width - from % width, y = to / width - from / width;
        if ((x > 0 || (x == 0 && y > 0)) && x * x + y * y > axis.x * axis.x + axis.y * axis.y)
            axis = (Direction){x, y};
    }
    return axis;
}

static int along(const Position *position, Direction axis, int cell)
{
    return cell % position->width * axis.x + cell / position->width * axis.y;
}

typedef struct {
    int cell;
    double numbers_along, itself_along;
} Rank;

static Rank rank_of(const Telling *telling, Direction axis, int cell)
{
    int around[MAX_NEIGHBOURS], count = position_neighbours(telling->position, cell, around);
    double sum = 0, numbers = 0;
    for (int i = 0; i < count; i++)
        if (cell_list_has(telling->step->numbers, around[i])) {
            sum += along(telling->position, axis, around[i]);
            numbers++;
        }
    return (Rank){cell, sum / numbers, along(telling->position, axis, cell)};
}

static int by_rank(const void *a, const void *b)
{
    const Rank *first = a, *second = b;
    if (first->numbers_along != second->numbers_along)
        return first->numbers_along < second->numbers_along ? -1 : 1;
    if (first->itself_along != second->itself_along)
        return first->itself_along < second->itself_along ? -1 : 1;
    return first->cell - second->cell;
}

/* Cells that touch the same numbers get letters that follow on, so that each equation tends to be
 * a run of the alphabet. */
static void order_letters(const Telling *telling)
{
    Reason *reason = telling->reason;
    Direction axis = long_axis(telling);
    Rank ranks[MAX_LETTERS];
    for (int i = 0; i < reason->letter_count; i++)
        ranks[i] = rank_of(telling, axis, reason->lettered[i]);
    qsort(ranks, reason->letter_count, sizeof *ranks, by_rank);
    for (int i = 0; i < reason->letter_count; i++)
        reason->lettered[i] = ranks[i].cell;
}

typedef struct {
    uint32_t letters; /* a bit for each */
    int mines;
} Equation;

static Equation equation_of(const Telling *telling, int number)
{
    CellList unknown = {(int[MAX_NEIGHBOURS]){0}, 0};
    Equation equation = {.mines = unknown_neighbours(telling, number, &unknown)};
    for (int i = 0; i < unknown.count; i++)
        equation.letters |= 1U << letter_of(telling->reason, unknown.cells[i]);
    return equation;
}

static int shortest_first(const void *a, const void *b)
{
    uint32_t first = ((const Equation *)a)->letters, second = ((const Equation *)b)->letters;
    int longer = __builtin_popcount(first) - __builtin_popcount(second);
    return longer ? longer : (first > second) - (first < second);
}

static void say_equation(Reason *reason, Equation equation)
{
    const char *plus = "";
    for (int i = 0; i < reason->letter_count; i++)
        if (equation.letters >> i & 1) {
            say(reason, "%s%c", plus, reason_letter(i));
            plus = "+";
        }
    say(reason, "=%d, ", equation.mines);
}

/* "C is safe", "A and B are mines", or nothing. Returns whether it said something. */
static bool say_concluded(const Telling *telling, Verdict verdict, const char *lead)
{
    Reason *reason = telling->reason;
    CellList cells = {(int[MAX_LETTERS]){0}, 0};
    for (int i = 0; i < reason->letter_count; i++)
        if (telling->verdicts[reason->lettered[i]] == verdict &&
            cell_list_has(telling->step->conclusions, reason->lettered[i]))
            cells.cells[cells.count++] = reason->lettered[i];
    if (cells.count == 0)
        return false;
    say(reason, "%s", lead);
    say_letters(reason, cells);
    if (verdict == VERDICT_SAFE)
        say(reason, cells.count == 1 ? " is safe" : " are safe");
    else
        say(reason, cells.count == 1 ? " is a mine" : " are mines");
    return true;
}

void tell_equations(const Telling *telling)
{
    Reason *reason = telling->reason;
    CellList numbers = telling->step->numbers;
    Equation equations[MAX_LETTERS];
    for (int i = 0; i < numbers.count; i++)
        equation_of(telling, numbers.cells[i]);
    order_letters(telling);
    for (int i = 0; i < numbers.count; i++)
        equations[i] = equation_of(telling, numbers.cells[i]);
    qsort(equations, numbers.count, sizeof *equations, shortest_first);

    if (telling->step->premises.count)
        say(reason, "Leaving out what is already proved, ");
    for (int i = 0; i < numbers.count; i++)
        say_equation(reason, equations[i]);
    bool mines = say_concluded(telling, VERDICT_MINED, "so ");
    say_concluded(telling, VERDICT_SAFE, mines ? ", and " : "so ");
    say(reason, ".");
}

/* What follows from a supposition: lettered cells are those that it has settled. */
typedef struct {
    const Telling *telling;
    bool mine[MAX_LETTERS];
} Assumption;

/* Like unknown_neighbours, but also leaves out what the supposition has settled. */
static int still_needed(const Assumption *supposition, int number, CellList *open)
{
    Reason *reason = supposition->telling->reason;
    int need = unknown_neighbours(supposition->telling, number, open), count = open->count;
    open->count = 0;
    for (int i = 0; i < count; i++)
        if (cell_list_has((CellList){reason->lettered, reason->letter_count}, open->cells[i]))
            need -= supposition->mine[letter_of(reason, open->cells[i])];
        else
            open->cells[open->count++] = open->cells[i];
    return need;
}

static bool say_contradiction(const Assumption *supposition)
{
    const Telling *telling = supposition->telling;
    CellList numbers = telling->step->numbers, open = {(int[MAX_NEIGHBOURS]){0}, 0};
    for (int i = 0; i < numbers.count; i++) {
        int need = still_needed(supposition, numbers.cells[i], &open);
        if (need >= 0 &&
            need <= open.count + neighbours_out_of_view(telling->position, numbers.cells[i]))
            continue;
        say(telling->reason, "and %s %d",
            telling->naming == NAMING_COORDINATES ? "the" : "an outlined",
            telling->position->cells[numbers.cells[i]]);
        say_place(telling, numbers.cells[i]);
        say(telling->reason, need < 0 ? " would have too many mines." : " would lack a mine.");
        return true;
    }
    return false;
}

static bool say_consequence(Assumption *supposition, bool first)
{
    Reason *reason = supposition->telling->reason;
    CellList numbers = supposition->telling->step->numbers, open = {(int[MAX_NEIGHBOURS]){0}, 0};
    for (int i = 0; i < numbers.count; i++) {
        int need = still_needed(supposition, numbers.cells[i], &open);
        int room =
            open.count + neighbours_out_of_view(supposition->telling->position, numbers.cells[i]);
        if (open.count == 0 || (need > 0 && need < room) ||
            reason->letter_count + open.count > MAX_LETTERS)
            continue;
        say(reason, "then ");
        say_letters(reason, open);
        for (int j = 0; j < open.count; j++)
            supposition->mine[letter_of(reason, open.cells[j])] = need > 0;
        const char *mines = open.count == 1 ? "a mine" : "mines";
        say(reason, "%s %s, ", first ? " would be" : "", need > 0 ? mines : "safe");
        return true;
    }
    return false;
}

bool tell_supposition(const Telling *telling)
{
    int cell = telling->step->conclusions.cells[0];
    bool safe = telling->verdicts[cell] == VERDICT_SAFE;
    Assumption supposition = {.telling = telling, .mine = {safe}};
    letter_of(telling->reason, cell);
    say(telling->reason, "If A were %s, ", safe ? "a mine" : "safe");
    for (int link = 0; link < MAX_SUPPOSITION_LINKS; link++) {
        if (!say_consequence(&supposition, link == 0))
            break;
        if (say_contradiction(&supposition)) {
            say(telling->reason, " So A is %s.", safe ? "safe" : "a mine");
            return true;
        }
    }
    *telling->reason = (Reason){0};
    return false;
}
