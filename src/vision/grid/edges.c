/* Adding, dropping and moving a grid's lines. */
#include "vision/grid/edges.h"

#include <math.h>
#include <string.h>

void edges_add_line(Edges *edges, int side, float pitch)
{
    float *at = edges->at[side / 2];
    int count = ++edges->count[side / 2];
    if (side % 2) {
        at[count] = at[count - 1] + pitch;
    } else {
        memmove(at + 1, at, count * sizeof *at);
        at[0] -= pitch;
    }
}

void edges_drop_line(Edges *edges, int side)
{
    float *at = edges->at[side / 2];
    int count = edges->count[side / 2]--;
    if (side % 2 == 0)
        memmove(at, at + 1, count * sizeof *at);
}

void edges_shift(Edges *edges, int axis, float pixels)
{
    for (int i = 0; i <= edges->count[axis]; i++)
        edges->at[axis][i] += pixels;
}

void edges_round(const Edges *edges, const Image *image, Grid *grid)
{
    grid->columns = edges->count[ACROSS];
    grid->rows = edges->count[DOWN];
    for (int i = 0; i <= grid->columns; i++)
        grid->x[i] = clamp_int((int)lroundf(edges->at[ACROSS][i]), 0, image->width);
    for (int i = 0; i <= grid->rows; i++)
        grid->y[i] = clamp_int((int)lroundf(edges->at[DOWN][i]), 0, image->height);
}
