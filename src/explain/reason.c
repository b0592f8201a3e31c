/* A step of a proof, in words. */
#include "explain/reason.h"

#include <ctype.h>

#include "explain/comparison.h"
#include "explain/lettered.h"
#include "explain/neighbours.h"
#include "explain/patterns.h"
#include "explain/wording.h"

static bool proves_safe(const Telling *telling)
{
    return telling->verdicts[telling->step->conclusions.cells[0]] == VERDICT_SAFE;
}

static void tell_satisfied_number(const Telling *telling, int number)
{
    Reason *reason = telling->reason;
    if (number == 0) {
        say(reason, " touches no mine, so everything around it is safe.");
        return;
    }
    say(reason, " already touches ");
    say_count(reason, number);
    CellList mines = telling->step->premises;
    int flags = 0;
    for (int i = 0; i < mines.count; i++)
        flags += telling->position->cells[mines.cells[i]] == CELL_FLAGGED;
    say(reason, " %s mine%s, so its other %s safe.", flags == number ? "flagged" : "proved",
        number == 1 ? "" : "s",
        telling->step->conclusions.count == 1 ? "covered neighbour is" : "covered neighbours are");
}

static void tell_cornered_number(const Telling *telling, int number)
{
    Reason *reason = telling->reason;
    say(reason, " touches only ");
    say_count(reason, number);
    say(reason, " covered cell%s", number == 1 ? "" : "s");
    if (telling->step->premises.count)
        say(reason, " besides %s proved safe",
            telling->step->premises.count == 1 ? "one" : "those");
    if (number <= 2)
        say(reason, number == 1 ? ", so that cell is a mine." : ", so both are mines.");
    else
        say(reason, ", so they are all mines.");
}

static void tell_number(const Telling *telling)
{
    int cell = telling->step->numbers.cells[0], number = telling->position->cells[cell];
    say(telling->reason, "The %s%d", telling->naming == NAMING_OUTLINES ? "outlined " : "", number);
    say_place(telling, cell);
    if (proves_safe(telling))
        tell_satisfied_number(telling, number);
    else
        tell_cornered_number(telling, number);
}

/* "the outlined 2", "the five outlined numbers", "these five numbers". */
static void say_numbers(const Telling *telling)
{
    CellList numbers = telling->step->numbers;
    const char *outlined = telling->naming == NAMING_OUTLINES ? "outlined " : "";
    if (numbers.count == 1) {
        say(telling->reason, "the %s%d", outlined, telling->position->cells[numbers.cells[0]]);
        say_place(telling, numbers.cells[0]);
        return;
    }
    say(telling->reason, *outlined ? "the " : "these ");
    say_count(telling->reason, numbers.count);
    say(telling->reason, " %snumbers", outlined);
}

static void say_every_way(const Telling *telling)
{
    letter_of(telling->reason, telling->step->conclusions.cells[0]);
    say_numbers(telling);
    say(telling->reason, proves_safe(telling) ? " leaves A safe." : " puts a mine on A.");
}

static void tell_cases(const Telling *telling)
{
    if (tell_supposition(telling))
        return;
    say(telling->reason, "%s way to satisfy ",
        telling->step->premises.count ? "Given what is already proved, every" : "Every");
    say_every_way(telling);
}

static bool touches_cited_number(const Telling *telling, int cell)
{
    int numbers[MAX_NEIGHBOURS], count = number_neighbours(telling->position, cell, numbers);
    for (int i = 0; i < count; i++)
        if (cell_list_has(telling->step->numbers, numbers[i]))
            return true;
    return false;
}

/* The count settles the cells that touch none of the step's numbers. */
static void tell_count_elsewhere(const Telling *telling, int mines_left)
{
    Reason *reason = telling->reason;
    int elsewhere = telling->step->conclusions.count;
    bool one_number = telling->step->numbers.count == 1;
    if (telling->step->numbers.count == 0) {
        say(reason, elsewhere == 1 ? ", and only one cell in which it can lie."
                                   : ", and just as many cells in which they can lie.");
        return;
    }
    say(reason, ", and ");
    say_numbers(telling);
    if (proves_safe(telling)) {
        say(reason, " need%s %s. So every cell away from %s is safe.", one_number ? "s" : "",
            mines_left == 1   ? "it"
            : mines_left == 2 ? "both"
                              : "them all",
            one_number ? "that number" : "those numbers");
        return;
    }
    say(reason, " can take only ");
    say_count(reason, mines_left - elsewhere);
    say(reason, ". So the ");
    if (elsewhere > 1)
        say_count(reason, elsewhere);
    say(reason, elsewhere == 1 ? "one cell elsewhere is a mine." : " cells elsewhere are mines.");
}

static void tell_count(const Telling *telling)
{
    Reason *reason = telling->reason;
    const Step *step = telling->step;
    int mines_left = telling->position->mines;
    for (int i = 0; i < step->premises.count; i++)
        mines_left -= telling->verdicts[step->premises.cells[i]] == VERDICT_MINED;
    if (mines_left == 0) {
        say(reason, "No mine is left to find, so every other covered cell is safe.");
        return;
    }
    say(reason, mines_left == 1 ? "There is " : "There are ");
    say_count(reason, mines_left);
    say(reason, " mine%s left to find", mines_left == 1 ? "" : "s");
    if (touches_cited_number(telling, step->conclusions.cells[0])) {
        say(reason, ". With that count, every way to satisfy ");
        say_every_way(telling);
    } else {
        tell_count_elsewhere(telling, mines_left);
    }
}

/* "Hole pattern: the 1 at ..." */
static Reason headed_by(const Reason *body, const char *pattern, const char *noun)
{
    Reason reason = *body;
    reason.length = 0;
    reason.pattern = pattern;
    bool word = islower(body->text[1]); /* and not the letter of a cell */
    say(&reason, "%c%s%s: %c%s", toupper(*pattern), pattern + 1, noun,
        word ? tolower(*body->text) : *body->text, body->text + 1);
    return reason;
}

Reason reason_for_step(const Position *position, const Analysis *analysis, const Step *step,
                       Naming naming)
{
    Reason reason = {0};
    const Telling telling = {position, analysis->verdicts, step, naming, &reason};
    switch (step->kind) {
    case STEP_FLAGS:
        say(&reason, "The flag is right: this cell can be proved a mine.");
        break;
    case STEP_NUMBER:
        tell_number(&telling);
        break;
    case STEP_EQUATIONS:
        if (step->along_wall)
            tell_wall(&telling);
        else if (step->numbers.count == 2)
            tell_pair(&telling);
        else
            tell_equations(&telling);
        break;
    case STEP_CASES:
        tell_cases(&telling);
        break;
    case STEP_COUNT:
        tell_count(&telling);
        break;
    case STEP_EXHAUSTIVE:
        say(&reason, "Every arrangement of mines that fits the whole board agrees on this. "
                     "The position is too tangled to find a short reason.");
        break;
    }
    const char *pattern = pattern_of_step(&telling);
    return pattern ? headed_by(&reason, pattern, step->kind == STEP_COUNT ? "" : " pattern")
                   : reason;
}
