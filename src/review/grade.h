/* The grade of one move, by what could be known when it was made. */
#ifndef XSAPPER_REVIEW_GRADE_H
#define XSAPPER_REVIEW_GRADE_H

#include "solver/solver.h"

/* From the best to the worst. */
typedef enum {
    GRADE_FIRST,
    GRADE_SAFE,     /* could be proved safe */
    GRADE_FORCED,   /* a guess that could never have been avoided, whenever it was taken */
    GRADE_GOOD,     /* nothing was safe, and this was about as good as the best guess */
    GRADE_POOR,     /* nothing was safe, and a clearly better guess existed */
    GRADE_NEEDLESS, /* a guess, though a cell could be proved safe */
    GRADE_MINE,     /* could be proved a mine */
    GRADE_COUNT,
} Grade;

const char *grade_name(Grade grade);

static inline bool grade_is_fault(Grade grade)
{
    return grade >= GRADE_POOR;
}

/* The cells that a click or a chord tries to open. */
typedef struct {
    int cells[MAX_NEIGHBOURS], count;
    int exploded; /* or NO_CELL */
} TriedCells;

typedef struct {
    Grade grade;
    double risk; /* that any of the cells is a mine */
    bool exact;
    bool fifty_fifty;
    int better; /* for a fault, the cell to open instead; else NO_CELL */
    /* Both are NULL for a safe move, and past a limit on their number. */
    char *reason;
    uint8_t *percents; /* of risk for each cell, where only a proof is 0 or 100 */
} MoveGrade;

void move_grade_free(MoveGrade *grade);

/* Follows one game. */
typedef struct Grader Grader;

Grader *grader_new(int cell_count, Error *error);
void grader_free(Grader *grader);
/* The grade is to be freed whatever the result. */
bool grader_grade(Grader *grader, const Position *before, const TriedCells *attempt,
                  MoveGrade *grade, Error *error);

#endif
