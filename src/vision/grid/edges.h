/* Where the cells lie, to a fraction of a pixel. */
#ifndef XSAPPER_VISION_EDGES_H
#define XSAPPER_VISION_EDGES_H

#include "image/resample.h"
#include "vision/grid.h"

enum { ACROSS, DOWN, AXES };
enum { FEWEST_LINES = 3 }; /* of a board, either way */

/* As a Grid, but to a fraction of a pixel: a rescaled picture's edges fall between pixels. */
typedef struct {
    int count[AXES]; /* columns and rows */
    float at[AXES][MAX_BOARD_SIDE + 1];
} Edges;

static inline int edges_cells(const Edges *edges)
{
    return edges->count[ACROSS] * edges->count[DOWN];
}

/* Counting `i` up from 0 visits every cell once, and the first few are spread over the board. */
static inline int scattered_cell(int i, int cells)
{
    const int64_t prime_above_any_count = 1000003;
    return (int)(i * prime_above_any_count % cells);
}

static inline Box edges_cell(const Edges *edges, int cell)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a grid always has columns */
    const float *x = &edges->at[ACROSS][cell % edges->count[ACROSS]];
    const float *y = &edges->at[DOWN][cell / edges->count[ACROSS]];
    return (Box){x[0], y[0], x[1] - x[0], y[1] - y[0]};
}

static inline Box edges_bounds(const Edges *edges)
{
    const float *x = edges->at[ACROSS], *y = edges->at[DOWN];
    return (Box){x[0], y[0], x[edges->count[ACROSS]] - x[0], y[edges->count[DOWN]] - y[0]};
}

static inline float edges_pitch(const Edges *edges, int axis)
{
    return (edges->at[axis][edges->count[axis]] - edges->at[axis][0]) / edges->count[axis];
}

/* The sides are counted left, right, top, bottom. */
void edges_add_line(Edges *edges, int side, float pitch);
void edges_drop_line(Edges *edges, int side);

void edges_shift(Edges *edges, int axis, float pixels);

/* To whole pixels within the picture. */
void edges_round(const Edges *edges, const Image *image, Grid *grid);

#endif
