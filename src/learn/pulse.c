/* Tells whether a game is still in play. */
#include "learn/pulse.h"

enum {
    MOST_MARKS = 2,    /* a flag, and perhaps a question mark */
    MOST_SILENCES = 2, /* one click may just have been dropped */
    MOST_ATTEMPTS = 6,
};
static const double FLASH =
    0.5; /* some games flash the whole board at the end, for less than this */

/* Takes turns, so that the flags of a chequered or uneven board are all seen. */
static int choose_covered(const Table *table)
{
    const int stride = 7;
    for (int i = 0; i < table_size(table); i++) {
        int cell = (stride * table->clicks + i) % table_size(table);
        if (table_tile(table, cell) == TILE_COVERED)
            return cell;
    }
    return NO_CELL;
}

/* Clicks on until a cell that has just taken a mark is plain again. The marks are named only if
 * the first was one click's doing, since a late click and its repeat would skip the flag. */
static bool clear_mark(Table *table, int cell, bool in_step, bool *cleared, Error *error)
{
    int marks[MOST_MARKS], count = 0;
    for (int silences = 0; table_tile(table, cell) != TILE_COVERED;) {
        if (silences == MOST_SILENCES || (table->changed && count == MOST_MARKS))
            return true;
        if (table->changed)
            marks[count++] = table->board.looks[cell];
        if (!table_click(table, &cell, 1, BUTTON_RIGHT, error))
            return false;
        silences += !table->changed;
    }
    for (int i = 0; i < count && in_step; i++)
        album_name(table->album, marks[i], i == 0 ? TILE_FLAG : TILE_QUESTION);
    *cleared = true;
    return true;
}

bool pulse_take(Table *table, bool *alive, Error *error)
{
    *alive = false;
    for (int attempt = 0, silences = 0, cell = NO_CELL;
         attempt < MOST_ATTEMPTS && silences < MOST_SILENCES && !table->dialog_met; attempt++) {
        if (cell == NO_CELL || table_tile(table, cell) != TILE_COVERED)
            cell = choose_covered(table);
        if (cell == NO_CELL ? !table_rest(table, FLASH, error)
                            : !table_click(table, &cell, 1, BUTTON_RIGHT, error))
            return false;
        silences += !table->changed;
        if (cell == NO_CELL || table_tile(table, cell) == TILE_COVERED)
            continue;
        if (!clear_mark(table, cell, attempt == 0 && table->changed == 1, alive, error))
            return false;
        /* A flash also changes the cell and changes it back, but not that cell alone. */
        *alive &= table->changed == 1;
        if (*alive)
            break;
    }
    return true;
}
