/* The rules of the test game. */
#include "field.h"

#include <stdlib.h>
#include <string.h>

static bool measure_layout(const char *layout, BoardSize *size, Error *error)
{
    int width = (int)strcspn(layout, "/"), length = (int)strlen(layout) + 1;
    *size = (BoardSize){width, length / (width + 1), 0};
    for (int i = 0; i < length; i++) {
        bool at_end = i % (width + 1) == width;
        if (at_end != (layout[i] == '/' || !layout[i]))
            return INVALID(error, "the rows of the layout differ in length");
        size->mines += layout[i] == '*';
    }
    return true;
}

bool field_init(Field *field, const FieldRules *rules, Error *error)
{
    *field = (Field){.rules = *rules};
    BoardSize *size = &field->rules.size;
    if (rules->layout && !measure_layout(rules->layout, size, error))
        return false;
    if (!rules->layout && size->mines > size->width * size->height - MAX_NEIGHBOURS - 1)
        return INVALID(error, "too many mines to leave room for an opening");
    if (!position_init(&field->position, size->width, size->height, size->mines, error))
        return false;
    field->mined = calloc(position_size(&field->position), sizeof *field->mined);
    field->queried = calloc(position_size(&field->position), sizeof *field->queried);
    if (!field->mined || !field->queried) {
        field_free(field);
        return OUT_OF_MEMORY(error);
    }
    field_restart(field);
    return true;
}

void field_free(Field *field)
{
    position_free(&field->position);
    free(field->mined);
    free(field->queried);
    *field = (Field){0};
}

void field_restart(Field *field)
{
    int size = position_size(&field->position);
    memset(field->position.cells, CELL_COVERED, size);
    memset(field->mined, 0, size);
    memset(field->queried, 0, size);
    field->game++;
    field->state = FIELD_PLAYING;
    field->dealt = false;
    field->hit = NO_CELL;
    if (field->rules.starts_open)
        field_click(field, field->position.width * (field->position.height / 2) + 2, BUTTON_OPEN);
}

static bool is_spared(const Field *field, int cell, int first)
{
    int width = field->position.width;
    if (field->rules.first_click == FIRST_CLICK_OPENING || field->rules.starts_open)
        return abs(cell % width - first % width) <= 1 && abs(cell / width - first / width) <= 1;
    return field->rules.first_click == FIRST_CLICK_SAFE && cell == first;
}

static void deal(Field *field, int first)
{
    int size = position_size(&field->position);
    field->dealt = true;
    if (field->rules.layout) {
        for (int cell = 0; cell < size; cell++)
            field->mined[cell] = field->rules.layout[cell + cell / field->position.width] == '*';
        return;
    }
    Random random = random_seeded(field->rules.seed, field->game);
    for (int placed = 0; placed < field->position.mines;) {
        int cell = random_below(&random, size);
        if (!field->mined[cell] && !is_spared(field, cell, first)) {
            field->mined[cell] = true;
            placed++;
        }
    }
}

static int mines_beside(const Field *field, int cell)
{
    int around[MAX_NEIGHBOURS], mines = 0;
    for (int n = position_neighbours(&field->position, cell, around); n-- > 0;)
        mines += field->mined[around[n]];
    return mines;
}

static void open_cell(Field *field, int cell)
{
    if (field->position.cells[cell] != CELL_COVERED || field->state != FIELD_PLAYING)
        return;
    if (field->mined[cell]) {
        field->state = FIELD_LOST;
        field->hit = cell;
        return;
    }
    int around[MAX_NEIGHBOURS], count = position_neighbours(&field->position, cell, around);
    int mines = field->position.cells[cell] = mines_beside(field, cell);
    for (int i = 0; i < count && mines == 0 && !field->rules.zeros_stay_shut; i++)
        open_cell(field, around[i]);
}

static void chord(Field *field, int cell)
{
    int around[MAX_NEIGHBOURS], count = position_neighbours(&field->position, cell, around);
    int flags = 0;
    for (int i = 0; i < count; i++)
        flags += field->position.cells[around[i]] == CELL_FLAGGED;
    for (int i = 0; i < count && flags == field->position.cells[cell]; i++)
        open_cell(field, around[i]);
}

static void mark(Field *field, int cell)
{
    Cell *seen = &field->position.cells[cell];
    if (*seen == CELL_FLAGGED) {
        *seen = field->rules.flags_stick ? CELL_FLAGGED : CELL_COVERED;
        field->queried[cell] = field->rules.questions;
    } else if (field->queried[cell]) {
        field->queried[cell] = false;
    } else {
        *seen = CELL_FLAGGED;
    }
}

void field_click(Field *field, int cell, FieldButton button)
{
    if (field->state != FIELD_PLAYING)
        return;
    button = field->rules.any_button ? BUTTON_OPEN : button;
    if (field->rules.flags_stick && button == BUTTON_OPEN &&
        field->position.cells[cell] == CELL_FLAGGED)
        field->position.cells[cell] = CELL_COVERED;
    if (!cell_is_covered(field->position.cells[cell])) {
        if (button != BUTTON_MARK)
            chord(field, cell);
    } else if (button == BUTTON_MARK) {
        mark(field, cell);
    } else if (button == BUTTON_OPEN && field->position.cells[cell] == CELL_COVERED) {
        if (!field->dealt)
            deal(field, cell);
        open_cell(field, cell);
    }
    int mines = field->position.mines;
    if (field->state == FIELD_PLAYING && position_count_covered(&field->position) == mines &&
        (!field->rules.win_needs_flags || field_flags(field) == mines))
        field->state = FIELD_WON;
}

static bool is_on_frontier(const Field *field, int cell)
{
    int around[MAX_NEIGHBOURS], count = position_neighbours(&field->position, cell, around);
    for (int i = 0; i < count && field->position.cells[cell] == CELL_COVERED; i++)
        if (!cell_is_covered(field->position.cells[around[i]]))
            return true;
    return false;
}

void field_advance(Field *field, int moves, double flag_share)
{
    Position *position = &field->position;
    int size = position_size(position);
    Random random = random_seeded(~field->rules.seed, field->game);
    field_click(field, position->height / 2 * position->width + position->width / 2, BUTTON_OPEN);
    for (int move = 0; move < moves; move++) {
        int start = random_below(&random, size);
        for (int i = 0; i < size; i++) {
            int cell = (start + i) % size;
            if (!field->mined[cell] && is_on_frontier(field, cell)) {
                field_click(field, cell, BUTTON_OPEN);
                break;
            }
        }
    }
    for (int cell = 0; cell < size; cell++)
        if (field->mined[cell] && is_on_frontier(field, cell) &&
            random_fraction(&random) < flag_share)
            field_click(field, cell, BUTTON_MARK);
}

Tile field_tile(const Field *field, int cell)
{
    Cell seen = field->position.cells[cell];
    bool shown = field->state == FIELD_LOST && !field->rules.hide_mines;
    if (field->state == FIELD_LOST && field->rules.loss_opens_all)
        return field->mined[cell] ? TILE_MINE : (Tile)mines_beside(field, cell);
    if (cell == field->hit)
        return TILE_EXPLODED;
    if (cell_is_number(seen))
        return (Tile)seen;
    if (seen == CELL_FLAGGED)
        return shown && !field->mined[cell] ? TILE_WRONG_FLAG : TILE_FLAG;
    if (field->state == FIELD_WON)
        return field->rules.win_shows_mines ? TILE_MINE : TILE_FLAG;
    if (shown && field->mined[cell])
        return TILE_MINE;
    return field->queried[cell] ? TILE_QUESTION : TILE_COVERED;
}

int field_flags(const Field *field)
{
    int flags = 0;
    for (int cell = 0; cell < position_size(&field->position); cell++)
        flags += field->position.cells[cell] == CELL_FLAGGED;
    return field->state == FIELD_WON ? field->position.mines : flags;
}
