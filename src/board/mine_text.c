/* Writes positions as text. */
#include "board/mine_text.h"

const Side sides_as_listed[SIDE_COUNT] = {SIDE_LEFT, SIDE_RIGHT, SIDE_ABOVE, SIDE_BELOW};

char mine_text_symbol(Cell cell)
{
    return "012345678UHFH"[cell];
}

char *mine_text_row(const Position *position, int y, char text[MAX_BOARD_SIDE + 1])
{
    for (int x = 0; x < position->width; x++)
        text[x] = mine_text_symbol(position->cells[y * position->width + x]);
    text[position->width] = '\0';
    return text;
}

static void write_what_is_unseen(const Position *position, FILE *file)
{
    const char *before = " cut:";
    for (int i = 0; i < SIDE_COUNT; i++)
        if (position_is_cut(position, sides_as_listed[i])) {
            fprintf(file, "%s%s", before, side_name(sides_as_listed[i]));
            before = ",";
        }
    before = " unknown:";
    for (int cell = 0; cell < position_size(position); cell++)
        if (position->cells[cell] == CELL_UNKNOWN) {
            fprintf(file, "%s%d,%d", before, cell % position->width, cell / position->width);
            before = ";";
        }
}

void mine_text_write(const Position *position, FILE *file)
{
    fprintf(file, "%dx%d", position->width, position->height);
    if (position->mines != MINES_UNKNOWN)
        fprintf(file, "x%d", position->mines);
    write_what_is_unseen(position, file);
    fputc('\n', file);
    char row[MAX_BOARD_SIDE + 1];
    for (int y = 0; y < position->height; y++)
        fprintf(file, "%s\n", mine_text_row(position, y, row));
}
