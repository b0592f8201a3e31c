/* Puts a proof, or a guess, into a few sentences. */
#include "explain/hint.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "explain/forced_guess.h"
#include "explain/neighbours.h"
#include "explain/odds.h"
#include "explain/reason.h"
#include "solver/clicks_text.h"

/* Past these, the earlier steps are summed up. */
enum { MAX_TOLD_STEPS = 4, MAX_TRACED_STEPS = 12, MAX_NAMED_NUMBERS = 6 };

typedef struct {
    const Position *position;
    const Analysis *analysis;
    Proofs *proofs;
    Tell tell;
    Hint hint;
} Hinting;

/* Adds a sentence, or with a format that begins in a blank or a stop, goes on with one. */
__attribute__((format(printf, 2, 3))) static void add(Hinting *hinting, const char *format, ...)
{
    char *text = hinting->hint.text;
    size_t length = strlen(text);
    if (length && length + 1 < HINT_SIZE && !strchr(" .,", *format))
        text[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, HINT_SIZE - length, format, arguments);
    va_end(arguments);
}

static void add_place(Hinting *hinting, int cell)
{
    add(hinting, " %d,%d", cell % hinting->position->width, cell / hinting->position->width);
}

/* " the 1 at 3,4 and the 2 at 4,4"; covered cells have only their place. */
static void add_cells(Hinting *hinting, CellList cells)
{
    int named = cells.count > MAX_NAMED_NUMBERS ? MAX_NAMED_NUMBERS - 1 : cells.count;
    for (int i = 0; i < named; i++) {
        if (i > 0)
            add(hinting, i == cells.count - 1 ? " and" : ",");
        if (cell_is_number(hinting->position->cells[cells.cells[i]]))
            add(hinting, " the %d at", hinting->position->cells[cells.cells[i]]);
        add_place(hinting, cells.cells[i]);
    }
    if (named < cells.count)
        add(hinting, " and %d more", cells.count - named);
}

static void look_at(Hint *hint, CellList cells)
{
    for (int i = 0; i < cells.count && hint->look_count < MAX_LOOK_AT; i++)
        if (!cell_list_has((CellList){hint->look_at, hint->look_count}, cells.cells[i]))
            hint->look_at[hint->look_count++] = cells.cells[i];
}

/* Letters would give the cell away, so below TELL_CELL only the method is told. */
static void add_step(Hinting *hinting, const Step *step)
{
    Reason reason = reason_for_step(hinting->position, hinting->analysis, step, NAMING_COORDINATES);
    bool withheld = reason.letter_count && hinting->tell < TELL_CELL;
    if (!withheld)
        add(hinting, "%s", reason.text);
    if (withheld && reason.pattern)
        add(hinting, "The pattern is %s.", reason.pattern);
    for (int i = 0; !withheld && i < reason.letter_count; i++) {
        add(hinting, i ? ", %c is" : " Here %c is", reason_letter(i));
        add_place(hinting, reason.lettered[i]);
    }
    if (!withheld && reason.letter_count)
        add(hinting, ".");
    if (!withheld)
        return;
    add(hinting, step->kind == STEP_EQUATIONS ? "Add and subtract the mines needed by"
                                              : "Try each way to satisfy");
    add_cells(hinting, step->numbers);
    add(hinting, step->kind == STEP_EQUATIONS ? ". The cells that they do not share are settled."
                 : step->kind == STEP_COUNT ? " with the mines that are left. All agree on a cell."
                                            : ". All the ways agree on a cell.");
}

/* A number that has just as many covered neighbours as it says. */
static bool is_plain_mine(const Hinting *hinting, const Step *step)
{
    return step->kind == STEP_NUMBER &&
           hinting->analysis->verdicts[step->conclusions.cells[0]] == VERDICT_MINED &&
           covered_neighbours(hinting->position, step->numbers.cells[0],
                              (int[MAX_NEIGHBOURS]){0}) ==
               hinting->position->cells[step->numbers.cells[0]];
}

/* What the last step rests on. Plain mines share one sentence. */
static void add_earlier_steps(Hinting *hinting, Trail trail)
{
    const Step *others[MAX_TRACED_STEPS];
    CellList plain = {(int[MAX_TRACED_STEPS]){0}, 0};
    int count = 0;
    for (int i = 0; i < trail.step_count - 1; i++) {
        const Step *step = proofs_step(hinting->proofs, trail.steps[i]);
        if (is_plain_mine(hinting, step))
            plain.cells[plain.count++] = step->numbers.cells[0];
        else if (step->kind != STEP_FLAGS)
            others[count++] = step;
    }
    if (plain.count) {
        add(hinting, "Every covered cell beside");
        add_cells(hinting, plain);
        add(hinting, " is a mine.");
    }
    for (int i = 0; i < count && count < MAX_TOLD_STEPS; i++)
        add_step(hinting, others[i]);
    if (count >= MAX_TOLD_STEPS)
        add(hinting, "Go on from there: %d more steps settle the cells that the last one needs.",
            count);
}

static void add_where(Hinting *hinting, const Step *last)
{
    Hint *hint = &hinting->hint;
    if (last->kind == STEP_EXHAUSTIVE) {
        add(hinting, "It takes the whole board to see that; start with");
    } else if (last->kind == STEP_COUNT) {
        add(hinting, last->numbers.count ? "Count the mines that are left, and look at"
                                         : "Count the mines that are left.");
        if (!last->numbers.count)
            return;
    } else {
        add(hinting, "Look at");
    }
    add_cells(hinting, (CellList){hint->look_at, hint->look_count});
    add(hinting, ".");
}

/* That of the last step, or else of the latest that is more than a single number. */
static const char *pattern_in(const Hinting *hinting, Trail trail)
{
    for (int i = trail.step_count - 1, told = 0; i >= 0 && told < MAX_TOLD_STEPS; i--, told++) {
        const Step *step = proofs_step(hinting->proofs, trail.steps[i]);
        if (step->kind > STEP_NUMBER)
            return reason_for_step(hinting->position, hinting->analysis, step, NAMING_COORDINATES)
                .pattern;
    }
    return NULL;
}

static void add_proof(Hinting *hinting, int cell)
{
    Hint *hint = &hinting->hint;
    int index = proofs_step_of(hinting->proofs, cell), numbers[MAX_NEIGHBOURS];
    const Step *last = proofs_step(hinting->proofs, index);
    Trail trail;
    bool traced = proofs_trace(hinting->proofs, index, MAX_TRACED_STEPS, &trail);
    if (!traced)
        trail = (Trail){&index, 1, last->numbers};
    hint->pattern = pattern_in(hinting, trail);
    look_at(hint, last->kind != STEP_EXHAUSTIVE
                      ? last->numbers
                      : (CellList){numbers, number_neighbours(hinting->position, cell, numbers)});
    if (last->kind < STEP_COUNT)
        look_at(hint, trail.numbers);
    else if (hint->look_count == 0)
        look_at(hint, last->kind == STEP_COUNT ? last->conclusions : last->numbers);
    if (hinting->tell == TELL_WHERE) {
        add_where(hinting, last);
        return;
    }
    if (!traced)
        add(hinting, "First find and flag the mines that can be proved.");
    add_earlier_steps(hinting, trail);
    add_step(hinting, last);
}

static void add_certain_cell(Hinting *hinting, int cell)
{
    Hint *hint = &hinting->hint;
    bool safe = hinting->analysis->verdicts[cell] == VERDICT_SAFE;
    hint->kind = MOVE_SAFE;
    hint->cell = cell;
    hint->wrong_flag = safe && hinting->position->cells[cell] == CELL_FLAGGED;
    int x = cell % hinting->position->width, y = cell / hinting->position->width;
    if (hinting->tell < TELL_CELL)
        add(hinting, hint->wrong_flag ? "One of your flags is wrong."
                     : safe           ? "There is a safe cell."
                                      : "There is a mine to flag, for a chord.");
    else if (hint->wrong_flag)
        add(hinting, "The flag at %d,%d is wrong: that cell is safe.", x, y);
    else
        add(hinting, "%d,%d is %s.", x, y, safe ? "safe" : "a mine");
    add_proof(hinting, cell);
}

/* The reason is for the first click: once its flags stand, a chord explains itself. */
static void add_efficient_move(Hinting *hinting)
{
    const MoveClicks *clicks = &hinting->analysis->clicks;
    hinting->hint.chords = clicks_end_in_chord(clicks);
    if (hinting->hint.chords && hinting->tell == TELL_CELL)
        add(hinting, "%s.",
            clicks_text(clicks, hinting->position->width, (char[CLICKS_TEXT_SIZE]){0}));
    int opened = hinting->analysis->move.cell;
    bool flags = hinting->hint.chords && clicks->list[0].action == ACTION_FLAG;
    add_certain_cell(hinting, flags ? clicks->list[0].cell : opened);
    hinting->hint.cell = opened;
}

static void add_guess(Hinting *hinting)
{
    Hint *hint = &hinting->hint;
    const Position *position = hinting->position;
    const Move *move = &hinting->analysis->move;
    SealedCells sealed = {0};
    if (move->reason != GUESS_FIRST_CLICK)
        sealed = sealed_cells_at(position, hinting->analysis, move->cell);
    Reason reason = reason_for_guess(position, hinting->analysis);
    *hint = (Hint){MOVE_GUESS, move->cell, .forced = sealed.count > 0, .pattern = reason.pattern};
    int around[MAX_NEIGHBOURS], count = number_neighbours(position, move->cell, around);
    count = count ? count : position_neighbours(position, move->cell, around);
    look_at(hint,
            sealed.count ? (CellList){sealed.cells, sealed.count} : (CellList){around, count});
    add(hinting, move->reason == GUESS_FIRST_CLICK ? "There is nothing to work out yet."
                 : position_is_partial(position)   ? "No cell in view can be proved safe."
                                                   : "No cell can be proved safe.");
    if (hinting->tell == TELL_CELL) {
        add(hinting, "%s", move->risk > 0 ? "The best guess is" : "Open");
        add_place(hinting, move->cell);
    } else if (sealed.count) {
        add(hinting, "Look at");
        add_cells(hinting, (CellList){sealed.cells, sealed.count});
    } else {
        add(hinting, "The best %s is beside", move->risk > 0 ? "guess" : "start");
        add_cells(hinting,
                  (CellList){around, cell_on_frontier(position, move->cell) ? count : count > 0});
    }
    add(hinting, ".");
    if (hinting->tell > TELL_WHERE)
        add(hinting, "%s", reason.text);
    else if (sealed.count)
        add(hinting, "It is a forced guess%s.", sealed.fifty_fifty ? ", a 50/50" : "");
}

/* Flags can be proved wrong together, though none of them is alone. */
static void warn_of_excess_flags(Hinting *hinting)
{
    const Position *position = hinting->position;
    char rest[HINT_SIZE];
    for (int cell = 0; cell < position_size(position); cell++) {
        int covered[MAX_NEIGHBOURS], flags = 0;
        if (!cell_is_number(position->cells[cell]))
            continue;
        for (int i = covered_neighbours(position, cell, covered); i-- > 0;)
            flags += position->cells[covered[i]] == CELL_FLAGGED;
        if (flags <= position->cells[cell])
            continue;
        memcpy(rest, hinting->hint.text, sizeof rest);
        hinting->hint.text[0] = '\0';
        add(hinting, "A flag is wrong:");
        add_cells(hinting, (CellList){&cell, 1});
        add(hinting, " has %d beside it. %s", flags, rest);
        return;
    }
}

int hint_choose_safe(const Position *position, const Analysis *analysis, const Proofs *proofs)
{
    int wrong = NO_CELL;
    for (int cell = 0; cell < position_size(position); cell++)
        if (position->cells[cell] == CELL_FLAGGED && analysis->verdicts[cell] == VERDICT_SAFE &&
            (wrong == NO_CELL || proofs_step_of(proofs, cell) < proofs_step_of(proofs, wrong)))
            wrong = cell;
    return wrong != NO_CELL ? wrong : proofs_easiest_safe(proofs);
}

Hint hint_for_cell(const Position *position, const Analysis *analysis, Proofs *proofs, int cell,
                   Tell tell)
{
    Hinting hinting = {position, analysis, proofs, .tell = tell};
    add_certain_cell(&hinting, cell);
    return hinting.hint;
}

Hint hint_for_position(const Position *position, const Analysis *analysis, Proofs *proofs,
                       Tell tell)
{
    Hinting hinting = {position, analysis, proofs, tell, {MOVE_NONE, .cell = NO_CELL}};
    int safe = hint_choose_safe(position, analysis, proofs);
    if (safe != NO_CELL && position->cells[safe] != CELL_FLAGGED && analysis->clicks.count > 0)
        add_efficient_move(&hinting);
    else if (safe != NO_CELL)
        add_certain_cell(&hinting, safe);
    else if (analysis->move.kind == MOVE_GUESS)
        add_guess(&hinting);
    else
        add(&hinting, position_is_partial(position) ? "Nothing in view is left to open."
                                                    : "Every safe cell is open: the game is won.");
    if (!hinting.hint.wrong_flag)
        warn_of_excess_flags(&hinting);
    return hinting.hint;
}
