/* One step of a proof. */
#ifndef XSAPPER_EXPLAIN_STEP_H
#define XSAPPER_EXPLAIN_STEP_H

#include "board/position.h"
#include "solver/solver.h"

/* From the simplest to the hardest. */
typedef enum {
    STEP_FLAGS,      /* the flags that are right, which the player need not be shown again */
    STEP_NUMBER,     /* one number alone */
    STEP_EQUATIONS,  /* a few numbers, added and subtracted */
    STEP_CASES,      /* every way to satisfy a set of numbers, of which none can be spared */
    STEP_COUNT,      /* the same, with the count of mines on the board */
    STEP_EXHAUSTIVE, /* the work ran out: the solver's word, from all numbers and the count */
} StepKind;

typedef struct {
    int *cells;
    int count;
} CellList;

typedef struct {
    StepKind kind;
    CellList numbers;
    CellList premises;    /* certain cells that earlier steps proved */
    CellList conclusions; /* some of which an earlier step may have proved as well */
    bool along_wall;      /* 1-2-1 or 1-2-2-1, with the numbers in their order */
} Step;

enum { NO_STEP = -1 };

static inline bool cell_list_has(CellList list, int cell)
{
    for (int i = 0; i < list.count; i++)
        if (list.cells[i] == cell)
            return true;
    return false;
}

#endif
