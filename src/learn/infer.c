/* Reads a picture of an unknown Minesweeper: tries each grid in it until one reads as a game. */
#include "learn/infer.h"

#include <stdlib.h>

#include "base/util.h"
#include "learn/labels.h"
#include "learn/survey.h"
#include "solver/solver.h"

enum { NUDGES_IN_CELL = 18 };

void infer_free(Reading *reading)
{
    position_free(&reading->position);
    free(reading->tiles);
    free(reading->confidence);
    reading->tiles = NULL;
    reading->confidence = NULL;
}

static void fill_position(Reading *reading)
{
    for (int cell = 0; cell < position_size(&reading->position); cell++) {
        int tile = reading->tiles[cell];
        reading->position.cells[cell] = tile <= MAX_NEIGHBOURS ? tile
                                        : tile == TILE_FLAG    ? CELL_FLAGGED
                                                               : CELL_COVERED;
        if (tile >= TILE_MINE)
            reading->sight = SIGHT_LOST;
    }
}

static bool read_grid(Reading *reading, const Image *image, const Grid *grid, const Shapes *shapes,
                      Solver *solver, Error *error)
{
    *reading = (Reading){.sight = SIGHT_PLAYING, .grid = *grid};
    reading->tiles = calloc(grid->columns * (size_t)grid->rows, sizeof *reading->tiles);
    reading->confidence = calloc(grid->columns * (size_t)grid->rows, sizeof *reading->confidence);
    Grouping grouping = {0};
    bool ok = ((reading->tiles && reading->confidence) || OUT_OF_MEMORY(error)) &&
              position_init(&reading->position, grid->columns, grid->rows, MINES_UNKNOWN, error) &&
              grouping_make(&grouping, image, grid, shapes, error) &&
              labels_assign(&grouping, reading->tiles, reading->confidence, error);
    grouping_free(&grouping);
    if (ok) {
        fill_position(reading);
        ok = solver_plan(solver, &reading->position, NULL) ||
             FAIL(error, "no layout of mines fits the numbers read from it");
    }
    if (!ok)
        infer_free(reading);
    return ok;
}

static void nudge(int *lines, int count, int pixels, int limit)
{
    for (int i = 0; i <= count; i++)
        lines[i] = clamp_int(lines[i] + pixels, 0, limit);
}

/* Blur leaves the lines a pixel in doubt, which is enough to cut the top off a small digit. But
 * more tries are more chances of a mistake, so they count only if several read the same. */
static bool read_nudged(Reading *reading, const Image *image, const Grid *grid,
                        const Shapes *shapes, Solver *solver)
{
    static const int nudges[][2] = {{0, -1}, {-1, 0}, {-1, -1}, {0, 1}, {1, 0}, {1, -1}};
    int step = max_int(1, (grid->x[1] - grid->x[0]) / NUDGES_IN_CELL), read = 0;
    bool agree = true;
    for (int i = 0; i < COUNT_OF(nudges) && agree; i++) {
        Reading other;
        Grid nudged = *grid;
        nudge(nudged.x, nudged.columns, step * nudges[i][0], image->width);
        nudge(nudged.y, nudged.rows, step * nudges[i][1], image->height);
        if (!read_grid(read ? &other : reading, image, &nudged, shapes, solver, NULL) ||
            read++ == 0)
            continue;
        agree = position_equal(&reading->position, &other.position);
        infer_free(&other);
    }
    if (read > 0 && (read == 1 || !agree))
        infer_free(reading);
    return read > 1 && agree;
}

static bool read_plot(Reading *reading, const Image *image, const Plot *plot, const Shapes *shapes,
                      Solver *solver, Error *error)
{
    if (plot->clipped)
        return FAIL(error, "part of it is cut off");
    return read_grid(reading, image, &plot->grid, shapes, solver, error) ||
           read_nudged(reading, image, &plot->grid, shapes, solver);
}

static bool read_best_plot(Reading *reading, const Image *image, Plot *plots, const Shapes *shapes,
                           Solver *solver, Error *error)
{
    int count = survey_picture(image, plots);
    if (count == 0)
        return INVALID(error, "the picture shows no grid of square cells");
    Error why;
    for (int i = 0; i < count; i++)
        if (read_plot(reading, image, &plots[i], shapes, solver, i == 0 ? &why : NULL))
            return true;
    return INVALID(error, "the picture has a grid of %dx%d cells, but %s", plots[0].grid.columns,
                   plots[0].grid.rows, why.message);
}

bool infer_reading(Reading *reading, const Image *image, Error *error)
{
    Plot *plots = calloc(MAX_PLOTS, sizeof *plots);
    Shapes *shapes = shapes_new();
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST}, error);
    bool ok = plots && shapes && solver
                  ? read_best_plot(reading, image, plots, shapes, solver, error)
                  : OUT_OF_MEMORY(error);
    if (solver)
        solver_free(solver);
    free(shapes);
    free(plots);
    return ok;
}
