/* Writes positions as text. */
#include "board/mine_text.h"

char mine_text_symbol(Cell cell)
{
    return "012345678UHF"[cell];
}

char *mine_text_row(const Position *position, int y, char text[MAX_BOARD_SIDE + 1])
{
    for (int x = 0; x < position->width; x++)
        text[x] = mine_text_symbol(position->cells[y * position->width + x]);
    text[position->width] = '\0';
    return text;
}

void mine_text_write(const Position *position, FILE *file)
{
    fprintf(file, "%dx%d", position->width, position->height);
    if (position->mines != MINES_UNKNOWN)
        fprintf(file, "x%d", position->mines);
    fputc('\n', file);
    char row[MAX_BOARD_SIDE + 1];
    for (int y = 0; y < position->height; y++)
        fprintf(file, "%s\n", mine_text_row(position, y, row));
}
