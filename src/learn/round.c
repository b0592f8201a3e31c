/* One game of a lesson. A board is evidence only while the game is certainly in play: a look
 * never seen before may be a digit, but also a mine, a banner or a fade. */
#include "learn/round.h"

#include <stdlib.h>
#include <string.h>

#include "learn/ending.h"
#include "learn/pulse.h"

enum { MOST_DOUBTS = 4, MOST_IDLE_STEPS = 4, MINES_TO_SHOW = 3 };
static const double LONGEST_QUIET = 0.4, SECOND_LOOK = 0.15;

typedef struct {
    int covered, flags, losses, strange;
} Census;

static Census take_census(const Table *table)
{
    Census census = {0};
    for (int cell = 0; cell < table_size(table); cell++) {
        Tile tile = table_tile(table, cell);
        census.covered += tile == TILE_COVERED;
        census.flags += tile == TILE_FLAG || tile == TILE_QUESTION;
        census.losses += tile_means_loss(tile);
        census.strange += album_is_strange(table->album, table->board.looks[cell]);
    }
    return census;
}

static bool is_in_play(Round *round, bool suspect, bool *alive, Error *error)
{
    Table *table = round->table;
    Census census = take_census(table);
    *alive = !census.losses && !table->dialog_met &&
             (census.strange || census.covered + census.flags != round->mines_to_win);
    if (*alive &&
        (suspect || census.strange || census.flags || !album_has(table->album, TILE_FLAG)))
        return pulse_take(table, alive, error);
    return true;
}

/* Takes the board as evidence, and plans the next clicks. NULL if it breaks the rules. */
static const Plan *study_board(Round *round)
{
    Table *table = round->table;
    Album *album = table->album;
    Meanings meanings = album->meanings;
    if (!meanings_narrow(&meanings, &table->board))
        return NULL;
    meanings_apply(&meanings, &table->board, &round->position);
    const Plan *plan = solver_plan(round->solver, &round->position, NULL);
    if (!plan || !image_copy(&round->frame, &table->frame, NULL))
        return NULL;
    album->meanings = meanings;
    for (int cell = 0; cell < table_size(table); cell++)
        album->looks[round->looks[cell] = table->board.looks[cell]].sightings++;
    round->steps++;
    return plan;
}

/* Leaves `plan` NULL when the game is over. A board that breaks the rules may be half drawn. */
static bool look_at_board(Round *round, bool suspect, const Plan **plan, Error *error)
{
    Table *table = round->table;
    for (int doubts = 0; doubts < MOST_DOUBTS; doubts++) {
        bool alive;
        *plan = NULL;
        if (!is_in_play(round, suspect || doubts, &alive, error))
            return false;
        if (!alive || (*plan = study_board(round)))
            return true;
        table->quiet = fmin(LONGEST_QUIET, 1.5 * table->quiet);
        if (!table_rest(table, SECOND_LOOK * (1 << doubts), error))
            return false;
    }
    return FAIL(error, "no numbering of its tiles obeys the rules of Minesweeper");
}

static bool try_hovering(Round *round, Error *error)
{
    for (int cell = 0; cell < table_size(round->table); cell++) {
        Tile tile = table_tile(round->table, cell);
        if (tile == TILE_UNREADABLE || round->hovered >> tile & 1)
            continue;
        round->hovered |= 1U << tile;
        if (!table_hover(round->table, cell, tile, error))
            return false;
    }
    return true;
}

/* Every covered cell is a mine. Either the game is won, or it wants them flagged. */
static bool finish_cleared(Round *round, const Plan *plan, Error *error)
{
    bool alive;
    if (!pulse_take(round->table, &alive, error))
        return false;
    round->mines = plan->mined_count;
    round->outcome = alive ? OUTCOME_FLAGGED : OUTCOME_WON;
    return !alive || table_click(round->table, plan->mined, plan->mined_count, BUTTON_RIGHT, error);
}

static bool finish_ended(Round *round, const Plan *last, Error *error)
{
    Census census = take_census(round->table);
    if (census.losses && last && last->move.kind == MOVE_SAFE)
        return FAIL(error, "a cell that the numbers proved safe held a mine, so they are misread");
    if (!census.losses && last)
        round->mines = ending_count_mines(round->table, &round->position, last);
    round->outcome = round->mines == MINES_UNKNOWN ? OUTCOME_LOST : OUTCOME_WON;
    return true;
}

static bool allocate(Round *round, Error *error)
{
    const Table *table = round->table;
    if (round->looks)
        return true;
    round->looks = calloc(table_size(table), sizeof *round->looks);
    return (round->looks || OUT_OF_MEMORY(error)) &&
           position_init(&round->position, table->grid.columns, table->grid.rows, MINES_UNKNOWN,
                         error);
}

bool round_play(Round *round, Error *error)
{
    Table *table = round->table;
    const Plan *plan, *last = NULL;
    round->mines = MINES_UNKNOWN;
    round->steps = 0;
    round->outcome = OUTCOME_ABANDONED;
    if (!allocate(round, error))
        return false;
    for (int idle = 0; table_now(table) < round->deadline; last = plan) {
        if (idle == MOST_IDLE_STEPS)
            return FAIL(error, "the game takes flags, but its cells no longer open");
        if (!look_at_board(round, idle > 0, &plan, error))
            return false;
        if (!plan)
            return finish_ended(round, last, error);
        if (plan->mined_count == position_count_covered(&round->position))
            return finish_cleared(round, plan, error);
        if (!try_hovering(round, error))
            return false;
        if (round->show_mines && plan->mined_count >= MINES_TO_SHOW && plan->safe_count > 0) {
            round->outcome = OUTCOME_SHOWN;
            return ending_show_mines(table, round->looks, plan, error);
        }
        bool guessing = plan->safe_count == 0;
        if (!table_click(table, guessing ? &plan->move.cell : plan->safe,
                         guessing ? 1 : plan->safe_count, BUTTON_LEFT, error))
            return false;
        idle = table->changed ? 0 : idle + 1;
    }
    return true;
}

void round_free(Round *round)
{
    position_free(&round->position);
    image_free(&round->frame);
    free(round->looks);
    round->looks = NULL;
}
