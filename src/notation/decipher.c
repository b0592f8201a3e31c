/* Chooses among notations. A notation has one symbol for 0, so the readings of a sheet differ in
 * which blank symbol that is, if any. The numbers alone cannot decide: whatever fits them with
 * blanks as zeros also fits with blanks as covered cells. So a reading must also be tidy, having
 * no need of two symbols for a covered cell. */
#include "notation/decipher.h"

#include <string.h>

#include "notation/notation.h"

enum { MAX_READINGS = 8, NO_SYMBOL = 0 };

/* From the least likely reading to the most. */
typedef enum {
    RANK_HOPELESS,
    RANK_TIDY,
    RANK_POSSIBLE,
    RANK_MISTYPED,
    RANK_TIDY_AND_POSSIBLE
} Rank;

typedef struct {
    const Position *sheet;
    const Legend *given;
    int uses[SYMBOL_COUNT];
    char doubtful[SYMBOL_COUNT]; /* the symbols in use that notations disagree on */
} Puzzle;

static int count_meaning(const Puzzle *puzzle, const Legend *legend, int meaning)
{
    int symbols = 0;
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        symbols += puzzle->uses[symbol] && legend->meaning[symbol] == meaning;
    return symbols;
}

static int count_beside(const Position *sheet, int cell, char symbol)
{
    int neighbours[MAX_NEIGHBOURS], count = 0;
    for (int i = position_neighbours(sheet, cell, neighbours); i-- > 0;)
        count += sheet->cells[neighbours[i]] == (Cell)symbol;
    return count;
}

/* Whether the symbol could be a careful player's flags: no number has too many of them. */
static bool could_be_flags(const Puzzle *puzzle, const Legend *legend, char symbol)
{
    const Position *sheet = puzzle->sheet;
    if (sheet->mines != MINES_UNKNOWN && puzzle->uses[(int)symbol] > sheet->mines)
        return false;
    for (int cell = 0; cell < position_size(sheet); cell++) {
        int number = legend->meaning[sheet->cells[cell]];
        if (cell_is_number(number) && count_beside(sheet, cell, symbol) > number)
            return false;
    }
    return true;
}

/* A mark is covered if nothing else is. Otherwise it is a flag: a star always, others if they fit.
 */
static void settle_marks(const Puzzle *puzzle, Legend *legend)
{
    for (const char *mark = "#X*"; *mark; mark++) {
        if (!puzzle->uses[(int)*mark] || legend->meaning[(int)*mark] != MEANING_MARK)
            continue;
        bool flag = count_meaning(puzzle, legend, CELL_COVERED) > 0 &&
                    (*mark == '*' || (count_meaning(puzzle, legend, CELL_FLAGGED) == 0 &&
                                      could_be_flags(puzzle, legend, *mark)));
        legend->meaning[(int)*mark] = flag ? CELL_FLAGGED : CELL_COVERED;
    }
}

static Legend reading_with_zero(const Puzzle *puzzle, char zero)
{
    Legend legend = *puzzle->given;
    for (const char *symbol = puzzle->doubtful; *symbol; symbol++)
        if (legend.meaning[(int)*symbol] == MEANING_BLANK)
            legend.meaning[(int)*symbol] = *symbol == zero ? 0 : CELL_COVERED;
    settle_marks(puzzle, &legend);
    return legend;
}

/* Games open everything around a 0, so one beside a covered cell is a sign of a wrong reading. */
static bool zeros_touch_covered(const Position *sheet, const Legend *legend)
{
    for (int cell = 0; cell < position_size(sheet); cell++) {
        if (legend->meaning[sheet->cells[cell]] != 0)
            continue;
        int neighbours[MAX_NEIGHBOURS];
        for (int i = position_neighbours(sheet, cell, neighbours); i-- > 0;)
            if (cell_is_covered(legend->meaning[sheet->cells[neighbours[i]]]))
                return true;
    }
    return false;
}

static bool is_tidy(const Puzzle *puzzle, const Legend *legend)
{
    int covered = count_meaning(puzzle, legend, CELL_COVERED);
    /* Stars that overfill the numbers, with nothing else that could be covered, are not flags. */
    if (puzzle->uses['*'] && legend->meaning['*'] == CELL_FLAGGED &&
        !strpbrk(puzzle->doubtful, "#X?") && !could_be_flags(puzzle, legend, '*'))
        return false;
    return covered == 1 || (covered == 0 && count_meaning(puzzle, legend, CELL_FLAGGED) > 0);
}

static void translate(Position *sheet, const Legend *legend)
{
    for (int cell = 0; cell < position_size(sheet); cell++)
        sheet->cells[cell] = legend->meaning[sheet->cells[cell]];
}

static bool is_possible(const Position *sheet, const Legend *legend)
{
    Position position = {0};
    if (!position_copy(&position, sheet, NULL))
        return false;
    translate(&position, legend);
    bool possible = notation_is_possible(&position);
    position_free(&position);
    return possible;
}

/* A tidy reading whose zeros look like zeros stands even if it is impossible:
 * that is a typing mistake to report, not a reason to take every 0 for a covered cell. */
static Rank rank(const Puzzle *puzzle, const Legend *legend)
{
    bool tidy = is_tidy(puzzle, legend);
    if (is_possible(puzzle->sheet, legend))
        return tidy ? RANK_TIDY_AND_POSSIBLE : RANK_POSSIBLE;
    bool has_zeros = count_meaning(puzzle, legend, 0) > 0;
    bool has_covered = count_meaning(puzzle, legend, CELL_COVERED) > 0;
    if (tidy && has_zeros && has_covered && !zeros_touch_covered(puzzle->sheet, legend))
        return RANK_MISTYPED;
    return tidy ? RANK_TIDY : RANK_HOPELESS;
}

static int list_readings(const Puzzle *puzzle, Legend readings[MAX_READINGS])
{
    int count = 0;
    if (count_meaning(puzzle, puzzle->given, 0) == 0)
        for (const char *symbol = puzzle->doubtful; *symbol; symbol++)
            if (puzzle->given->meaning[(int)*symbol] == MEANING_BLANK)
                readings[count++] = reading_with_zero(puzzle, *symbol);
    readings[count++] = reading_with_zero(puzzle, NO_SYMBOL);
    return count;
}

static void survey(Puzzle *puzzle)
{
    for (int cell = 0; cell < position_size(puzzle->sheet); cell++)
        puzzle->uses[puzzle->sheet->cells[cell]]++;
    int count = 0;
    for (int symbol = ' '; symbol < SYMBOL_COUNT; symbol++)
        if (puzzle->uses[symbol] && !strchr("012345678HFU", symbol))
            puzzle->doubtful[count++] = (char)symbol;
}

/* Where H is the covered cell, a symbol left over for the same job is a slip, not a notation. */
static bool check_strays(const SymbolSheet *sheet, const Legend *given, const Legend *reading,
                         Error *error)
{
    const Position *symbols = &sheet->symbols;
    if (!memchr(symbols->cells, 'H', position_size(symbols)))
        return true;
    for (int cell = 0; cell < position_size(symbols); cell++) {
        Cell symbol = symbols->cells[cell];
        if (reading->meaning[symbol] == CELL_COVERED && given->meaning[symbol] != CELL_COVERED)
            return INVALID(error,
                           "line %d: unknown character '%c' in cell %d of the row; --notation can "
                           "say what it means",
                           sheet->row_line[cell / symbols->width], symbol,
                           cell % symbols->width + 1);
    }
    return true;
}

bool decipher_sheet(SymbolSheet *sheet, const Legend *legend, char chosen[LEGEND_TEXT_SIZE],
                    Error *error)
{
    Puzzle puzzle = {.sheet = &sheet->symbols, .given = legend};
    survey(&puzzle);
    Legend readings[MAX_READINGS];
    int count = list_readings(&puzzle, readings);
    int best = 0, rival = -1, best_rank = -1;
    for (int i = 0; i < count && count > 1; i++) {
        int this_rank = (int)rank(&puzzle, &readings[i]);
        if (this_rank == best_rank && this_rank >= RANK_POSSIBLE)
            rival = i;
        if (this_rank > best_rank) {
            best = i;
            best_rank = this_rank;
            rival = -1;
        }
    }
    legend_spell(&readings[best], puzzle.doubtful, chosen);
    if (rival >= 0) {
        char other[LEGEND_TEXT_SIZE];
        return INVALID(error, "two readings fit: choose --notation '%s' or --notation '%s'", chosen,
                       legend_spell(&readings[rival], puzzle.doubtful, other));
    }
    if (!check_strays(sheet, legend, &readings[best], error))
        return false;
    translate(&sheet->symbols, &readings[best]);
    return true;
}
