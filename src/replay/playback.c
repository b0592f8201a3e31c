/* Opening, marking and chording. */
#include "replay/playback.h"

#include <stdlib.h>
#include <string.h>

bool playback_init(Playback *playback, const Recording *recording, Error *error)
{
    *playback = (Playback){recording, .exploded = NO_CELL};
    if (!position_init(&playback->position, recording->width, recording->height,
                       recording->count_unknown ? MINES_UNKNOWN : recording->mines, error))
        return false;
    int size = position_size(&playback->position), around[MAX_NEIGHBOURS];
    playback->numbers = calloc(size, sizeof *playback->numbers);
    playback->questioned = calloc(size, sizeof *playback->questioned);
    playback->opened = calloc(size, sizeof *playback->opened);
    if (!playback->numbers || !playback->questioned || !playback->opened)
        return OUT_OF_MEMORY(error);
    for (int cell = 0; cell < size; cell++)
        if (recording->mined[cell])
            for (int i = position_neighbours(&playback->position, cell, around); i-- > 0;)
                playback->numbers[around[i]]++;
    return true;
}

void playback_free(Playback *playback)
{
    position_free(&playback->position);
    free(playback->numbers);
    free(playback->questioned);
    free(playback->opened);
    *playback = (Playback){0};
}

void playback_rewind(Playback *playback)
{
    memset(playback->position.cells, CELL_COVERED, position_size(&playback->position));
    memset(playback->questioned, false, position_size(&playback->position));
    playback->opened_count = 0;
    playback->exploded = NO_CELL;
}

bool playback_is_won(const Playback *playback)
{
    return playback->exploded == NO_CELL &&
           playback->opened_count ==
               position_size(&playback->position) - playback->recording->mines;
}

bool playback_is_over(const Playback *playback)
{
    return playback->exploded != NO_CELL || playback_is_won(playback);
}

int playback_targets(const Playback *playback, PlayerInput input, int targets[MAX_NEIGHBOURS])
{
    const Cell *cells = playback->position.cells;
    if (input.cell == NO_CELL || input.kind == INPUT_MARK)
        return 0;
    if (cell_is_covered(cells[input.cell])) {
        targets[0] = input.cell;
        return input.kind == INPUT_OPEN && cells[input.cell] == CELL_COVERED ? 1 : 0;
    }
    if (input.kind == INPUT_OPEN && !playback->recording->left_click_chords)
        return 0;
    int count = 0, flags = 0, all = position_neighbours(&playback->position, input.cell, targets);
    for (int i = 0; i < all; i++) {
        flags += cells[targets[i]] == CELL_FLAGGED;
        if (cells[targets[i]] == CELL_COVERED)
            targets[count++] = targets[i];
    }
    return flags == cells[input.cell] ? count : 0;
}

static void uncover(Playback *playback, int cell)
{
    if (playback->position.cells[cell] == CELL_COVERED) {
        playback->position.cells[cell] = playback->numbers[cell];
        playback->opened[playback->opened_count++] = cell;
    }
}

/* An opening stops at a flag. */
static void open_cell(Playback *playback, int cell)
{
    int next = playback->opened_count, around[MAX_NEIGHBOURS];
    for (uncover(playback, cell); next < playback->opened_count; next++)
        if (playback->numbers[playback->opened[next]] == 0)
            for (int i = position_neighbours(&playback->position, playback->opened[next], around);
                 i-- > 0;)
                uncover(playback, around[i]);
}

static bool turn_mark(Playback *playback, int cell)
{
    if (cell == NO_CELL || !cell_is_covered(playback->position.cells[cell]))
        return false;
    bool flagged = playback->position.cells[cell] == CELL_FLAGGED;
    playback->position.cells[cell] =
        flagged || playback->questioned[cell] ? CELL_COVERED : CELL_FLAGGED;
    playback->questioned[cell] = flagged && playback->recording->question_marks;
    return true;
}

bool playback_apply(Playback *playback, PlayerInput input)
{
    if (input.kind == INPUT_MARK)
        return turn_mark(playback, input.cell);
    int targets[MAX_NEIGHBOURS], count = playback_targets(playback, input, targets);
    for (int i = 0; i < count; i++)
        if (!playback->recording->mined[targets[i]])
            open_cell(playback, targets[i]);
        else if (playback->exploded == NO_CELL)
            playback->exploded = targets[i];
    return count > 0;
}

/* Clears the board afresh, openings first. An opening is solved once all its 0s are open. */
bool playback_3bv(const Playback *playback, ThreeBv *count, Error *error)
{
    Playback fresh;
    bool made = playback_init(&fresh, playback->recording, error);
    *count = (ThreeBv){0};
    for (int pass = 0; made && pass < 2; pass++)
        for (int cell = 0; cell < position_size(&fresh.position); cell++) {
            if (fresh.recording->mined[cell] || !cell_is_covered(fresh.position.cells[cell]) ||
                (pass == 0 && fresh.numbers[cell] > 0))
                continue;
            int first = fresh.opened_count;
            bool solved = !cell_is_covered(playback->position.cells[cell]);
            for (open_cell(&fresh, cell); first < fresh.opened_count; first++)
                solved &= fresh.numbers[fresh.opened[first]] > 0 ||
                          !cell_is_covered(playback->position.cells[fresh.opened[first]]);
            count->all++;
            count->solved += solved;
        }
    playback_free(&fresh);
    return made;
}
