/* Turns each picture into the changes since the last. */
#include "review/chronicle.h"

#include <stdlib.h>
#include <string.h>

#include "review/aftermath.h"

enum { FIRST_ROOM = 1024 };

void chronicle_clear(Chronicle *chronicle)
{
    position_free(&chronicle->position);
    free(chronicle->tiles);
    free(chronicle->notes);
    *chronicle = (Chronicle){0};
}

static void add_note(Chronicle *chronicle, GameNote note)
{
    if (chronicle->note_count == chronicle->note_room) {
        int room = chronicle->note_room ? 2 * chronicle->note_room : FIRST_ROOM;
        GameNote *notes = reallocarray(chronicle->notes, room, sizeof *notes);
        chronicle->out_of_memory |= !notes;
        if (!notes)
            return;
        chronicle->notes = notes;
        chronicle->note_room = room;
    }
    chronicle->notes[chronicle->note_count++] = note;
}

/* A few cells that seem to close again were misread. A new game closes most. */
static bool is_other_board(const Position *known, const Reading *reading)
{
    const Position *seen = &reading->position;
    if (known->width != seen->width || known->height != seen->height || known->cut != seen->cut)
        return true;
    int kept = 0, changed = 0;
    for (int cell = 0; cell < position_size(known); cell++)
        if (cell_is_number(known->cells[cell]) && aftermath_cell(reading, cell) != CELL_UNKNOWN) {
            kept += seen->cells[cell] == known->cells[cell];
            changed += seen->cells[cell] != known->cells[cell];
        }
    return changed > kept;
}

bool chronicle_is_other_game(const Chronicle *chronicle, const Reading *reading)
{
    return (chronicle->sight != SIGHT_PLAYING && reading->sight == SIGHT_PLAYING) ||
           is_other_board(&chronicle->position, reading);
}

bool chronicle_is_cleared(const Chronicle *chronicle, const Reading *reading, int opened)
{
    const Position *known = &chronicle->position;
    if (is_other_board(known, reading))
        return false;
    int covered = 0, hidden = 0;
    for (int cell = 0; cell < position_size(known); cell++) {
        Cell seen = aftermath_cell(reading, cell);
        hidden += seen == CELL_UNKNOWN;
        covered += cell_is_covered(known->cells[cell]) && cell_is_covered(seen) &&
                   (cell != opened || seen != CELL_UNKNOWN);
    }
    return hidden > 0 && (chronicle->sight == SIGHT_WON || covered == known->mines);
}

static bool begin_game(Chronicle *chronicle, const Position *seen)
{
    chronicle_clear(chronicle);
    chronicle->end.cell = NO_CELL;
    chronicle->tiles = malloc(position_size(seen));
    chronicle->out_of_memory =
        !chronicle->tiles ||
        !position_init(&chronicle->position, seen->width, seen->height, MINES_UNKNOWN, NULL);
    if (chronicle->out_of_memory)
        return false;
    chronicle->position.cut = seen->cut;
    memset(chronicle->position.cells, CELL_UNKNOWN, position_size(seen));
    return true;
}

/* What a game does to its flags once it is over is no move of the player's. */
static void see_cell(Chronicle *chronicle, Cell seen, bool over, GameNote note)
{
    Cell *known = &chronicle->position.cells[note.cell];
    if (seen == CELL_UNKNOWN || seen == *known ||
        (over && cell_is_covered(seen) && *known != CELL_UNKNOWN))
        return;
    note.kind = !cell_is_covered(seen) ? NOTE_OPENED
                : seen == CELL_FLAGGED ? NOTE_FLAGGED
                                       : NOTE_UNFLAGGED;
    bool news = note.kind == NOTE_UNFLAGGED ? *known == CELL_FLAGGED : cell_is_covered(*known);
    if (news && !chronicle->uncovered_all)
        add_note(chronicle, note);
    *known = seen;
}

static void see_end(Chronicle *chronicle, const Reading *reading, GameNote now)
{
    if (chronicle->sight == SIGHT_PLAYING)
        chronicle->end = now;
    if (reading->sight != SIGHT_LOST)
        return;
    int exploded = aftermath_exploded(reading->tiles, position_size(&reading->position));
    int pointer = chronicle->end.pointer;
    bool on_mine = pointer != NO_CELL && (reading->tiles[pointer] == TILE_EXPLODED ||
                                          (reading->tiles[pointer] == TILE_MINE && exploded < 0));
    if (on_mine || exploded != NO_CELL)
        chronicle->end.cell = on_mine ? pointer : exploded;
    chronicle->uncovered_all |= aftermath_uncovers_all(reading);
}

void chronicle_see(Chronicle *chronicle, const Reading *reading, int mines, int pointer,
                   double time)
{
    const Position *seen = &reading->position;
    if (!chronicle || reading->sight > SIGHT_UNREADABLE ||
        (chronicle_is_other_game(chronicle, reading) && !begin_game(chronicle, seen)))
        return;
    bool over = reading->sight == SIGHT_WON || reading->sight == SIGHT_LOST;
    pointer = pointer < position_size(seen) ? pointer : NO_CELL; /* of an earlier, larger board */
    GameNote note = {
        .cell = NO_CELL, .picture = chronicle->pictures++, .pointer = pointer, .time = time};
    if (over)
        see_end(chronicle, reading, note);
    for (note.cell = 0; note.cell < position_size(seen); note.cell++)
        see_cell(chronicle, aftermath_cell(reading, note.cell), over, note);
    /* A counter may lag behind the flags, so the count that it gave first is the surest. */
    if (mines != MINES_UNKNOWN || chronicle->position.mines == MINES_UNKNOWN ||
        (chronicle->note_count == 0 && seen->mines != MINES_UNKNOWN))
        chronicle->position.mines = mines != MINES_UNKNOWN ? mines : seen->mines;
    memcpy(chronicle->tiles, reading->tiles, position_size(seen));
    chronicle->sight = over ? reading->sight : SIGHT_PLAYING;
}

void chronicle_click(Chronicle *chronicle, int cell, bool chord, double time)
{
    if (chronicle && cell < position_size(&chronicle->position))
        add_note(chronicle, (GameNote){chord ? NOTE_CHORD : NOTE_CLICK, cell, chronicle->pictures,
                                       cell, time});
}

bool chronicle_has_moves(const Chronicle *chronicle)
{
    for (int i = 0; i < chronicle->note_count; i++)
        if (chronicle->notes[i].picture > 0 && chronicle->notes[i].kind != NOTE_FLAGGED &&
            chronicle->notes[i].kind != NOTE_UNFLAGGED)
            return true;
    return chronicle->sight == SIGHT_LOST && chronicle->end.picture > 0;
}
