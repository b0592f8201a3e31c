/* One board of a game as the learner understood it. */
#include "learn/record.h"

#include <stdlib.h>
#include <string.h>

bool record_init(Record *record, const Table *table, Error *error)
{
    int size = table_size(table);
    record->looks = calloc(size, sizeof *record->looks);
    record->verdicts = calloc(size, sizeof *record->verdicts);
    record->safe = calloc(size, sizeof *record->safe);
    record->mined = calloc(size, sizeof *record->mined);
    if (!record->looks || !record->verdicts || !record->safe || !record->mined)
        return OUT_OF_MEMORY(error);
    return image_copy(&record->frame, &table->frame, error) &&
           position_init(&record->position, table->grid.columns, table->grid.rows, MINES_UNKNOWN,
                         error);
}

void record_free(Record *record)
{
    image_free(&record->frame);
    position_free(&record->position);
    free(record->looks);
    free(record->verdicts);
    free(record->safe);
    free(record->mined);
    *record = (Record){0};
}

bool record_take(Record *record, const Table *table, Solver *solver)
{
    int size = table_size(table);
    record->meanings = table->album->meanings;
    if (!meanings_narrow(&record->meanings, &table->board))
        return false;
    meanings_apply(&record->meanings, &table->board, &record->position);
    const Analysis *analysis = solver_analyse(solver, &record->position, NULL);
    if (!analysis)
        return false;
    image_paste(&record->frame, 0, 0, &table->frame);
    memcpy(record->looks, table->board.looks, size * sizeof *record->looks);
    memcpy(record->verdicts, analysis->verdicts, size);
    record->safe_count = record->mined_count = 0;
    for (int cell = 0; cell < size; cell++)
        if (record->verdicts[cell] == VERDICT_SAFE)
            record->safe[record->safe_count++] = cell;
        else if (record->verdicts[cell] == VERDICT_MINED)
            record->mined[record->mined_count++] = cell;
    record->guess = analysis->move.kind == MOVE_GUESS ? analysis->move.cell : NO_CELL;
    return true;
}

void record_believe(const Record *record, Album *album)
{
    for (int cell = 0; cell < position_size(&record->position); cell++) {
        int look = record->looks[cell];
        album->meanings.of[look] = record->meanings.of[look];
        album->looks[look].sightings++;
    }
}

bool record_is_cleared(const Record *record)
{
    return record->safe_count == 0 && record->guess == NO_CELL;
}
