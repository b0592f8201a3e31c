/* Safe and mined are proofs. A guess is compared with the solver's by the chance to win. */
#include "review/grade.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explain/forced_guess.h"
#include "explain/hint.h"
#include "explain/odds.h"

/* A guess is poor when it keeps less than this share of the best one's chance to win; */
static const double POOR_SHARE = 0.9;
/* or, where that is not known, of its chance to survive. */
static const double POOR_SHARE_OF_SURVIVAL = 0.8;
static const double SAME_RISK = 1e-9;
/* Reasons cost in proportion to the board, so they stop after this many cells in all. */
enum { CELLS_OF_DETAIL = 1000 * 1000 };

struct Grader {
    Solver *strong, *fast;
    bool *proved_safe; /* once proved, always; this spares most moves an analysis */
    int detail_left;
};

/* One move under study. */
typedef struct {
    const Position *position;
    const Analysis *analysis;
    const TriedCells *attempt;
    int cell; /* the riskiest of the attempt's */
    Rating rating;
} MoveStudy;

const char *grade_name(Grade grade)
{
    static const char *const names[GRADE_COUNT] = {"first", "safe",     "forced", "good",
                                                   "poor",  "needless", "mine"};
    return names[grade];
}

void move_grade_free(MoveGrade *grade)
{
    free(grade->reason);
    free(grade->percents);
    grade->reason = NULL;
    grade->percents = NULL;
}

Grader *grader_new(int cell_count, Error *error)
{
    Grader *grader = calloc(1, sizeof *grader);
    if (grader)
        *grader =
            (Grader){solver_new(&(SolverSettings){.effort = EFFORT_STRONG, .brisk = true}, error),
                     solver_new(&(SolverSettings){.effort = EFFORT_FAST, .brisk = true}, error),
                     calloc(cell_count, sizeof(bool)), CELLS_OF_DETAIL};
    if (grader && grader->strong && grader->fast && grader->proved_safe)
        return grader;
    grader_free(grader);
    (void)OUT_OF_MEMORY(error);
    return NULL;
}

void grader_free(Grader *grader)
{
    if (!grader)
        return;
    solver_free(grader->strong);
    solver_free(grader->fast);
    free(grader->proved_safe);
    free(grader);
}

static bool is_proved_safe(const Grader *grader, const TriedCells *attempt)
{
    for (int i = 0; i < attempt->count; i++)
        if (!grader->proved_safe[attempt->cells[i]])
            return false;
    return true;
}

static int riskiest_cell(const Analysis *analysis, const TriedCells *attempt)
{
    int riskiest = NO_CELL;
    for (int i = 0; i < attempt->count; i++) {
        int cell = attempt->cells[i];
        if (analysis->verdicts[cell] == VERDICT_MINED)
            return cell;
        if (analysis->verdicts[cell] == VERDICT_UNCERTAIN &&
            (riskiest == NO_CELL || analysis->probability[cell] > analysis->probability[riskiest]))
            riskiest = cell;
    }
    return riskiest;
}

/* The cells of a chord are not independent, so each is judged given that those before were safe. */
static bool find_joint_risk(Grader *grader, const MoveStudy *study, double *risk, Error *error)
{
    *risk = study->analysis->probability[study->cell];
    if (study->attempt->count == 1 || study->analysis->verdicts[study->cell] == VERDICT_MINED)
        return true;
    Position supposed = {0};
    bool found = position_copy(&supposed, study->position, error);
    double survival = 1;
    for (int i = 0; found && survival > 0 && i < study->attempt->count; i++) {
        int cell = study->attempt->cells[i];
        const Analysis *analysis = solver_analyse(grader->fast, &supposed, error);
        found = analysis != NULL;
        survival *= found ? 1 - analysis->probability[cell] : 0;
        supposed.cells[cell] = CELL_OPEN_UNKNOWN;
    }
    position_free(&supposed);
    *risk = 1 - survival;
    return found;
}

/* An estimate alone convicts nobody: the guess must be riskier too, and not one that we would make
 * ourselves when in a hurry. */
static bool is_poor(Grader *grader, MoveStudy *study, double risk)
{
    const Move *best = &study->analysis->move;
    double alone = study->analysis->probability[study->cell];
    bool single = risk < alone + SAME_RISK;
    if (single && study->cell == best->cell)
        return false;
    Rating *rating = &study->rating;
    *rating = solver_rate(grader->strong, study->position, study->cell);
    rating->win *= (1 - risk) / (1 - alone);
    if (rating->by == RATED_BY_NOTHING ? 1 - risk >= POOR_SHARE_OF_SURVIVAL * (1 - best->risk)
                                       : rating->win >= POOR_SHARE * rating->best_win - SAME_RISK)
        return false;
    if (rating->by != RATED_BY_SEARCH && risk < best->risk + SAME_RISK)
        return false;
    const Plan *hurried = single ? solver_plan(grader->fast, study->position, NULL) : NULL;
    return !hurried || hurried->move.cell != study->cell;
}

static bool is_safest_of(const SealedCells *sealed, const Analysis *analysis, double risk)
{
    for (int i = 0; i < sealed->count; i++)
        if (analysis->probability[sealed->cells[i]] < risk - SAME_RISK)
            return false;
    return sealed->count > 0;
}

static Grade grade_guess(Grader *grader, MoveStudy *study, MoveGrade *grade)
{
    const Analysis *analysis = study->analysis;
    bool single = grade->risk < analysis->probability[study->cell] + SAME_RISK;
    SealedCells sealed = sealed_cells_at(study->position, analysis, study->cell);
    /* A twin is either safe or half of a 50/50, and the mine has shown which. */
    grade->fifty_fifty =
        single && (sealed.fifty_fifty || (study->attempt->exploded == study->cell &&
                                          cell_has_twin(study->position, analysis, study->cell)));
    if (grade->fifty_fifty)
        return GRADE_FORCED;
    if (analysis->move.kind == MOVE_SAFE)
        return is_safest_of(&sealed, analysis, grade->risk) ? GRADE_FORCED : GRADE_NEEDLESS;
    if (is_poor(grader, study, grade->risk))
        return GRADE_POOR;
    return sealed.count && single ? GRADE_FORCED : GRADE_GOOD;
}

static void write_comparison(FILE *text, const MoveStudy *study)
{
    const Move *best = &study->analysis->move;
    char percent[2][PERCENT_SIZE];
    fprintf(text, "Nothing was safe, but %d,%d was a clearly better guess, at a risk of %s.",
            best->cell % study->position->width, best->cell / study->position->width,
            percent_text(best->risk, percent[0]));
    if (study->rating.by != RATED_BY_NOTHING)
        fprintf(text, " It wins %s%s of games, against %s.",
                study->rating.by == RATED_BY_SEARCH ? "" : "about ",
                percent_text(study->rating.best_win, percent[0]),
                percent_text(study->rating.win, percent[1]));
}

static bool write_proofs(FILE *text, const MoveStudy *study, MoveGrade *grade, Error *error)
{
    const Position *position = study->position;
    const Analysis *analysis = study->analysis;
    Proofs *proofs = proofs_find(position, analysis, error);
    if (!proofs)
        return false;
    int safe = proofs_easiest_safe(proofs);
    grade->better = safe != NO_CELL ? safe : grade->better;
    if (grade->grade == GRADE_NEEDLESS)
        fprintf(text, "There was no need to guess: %s",
                hint_for_cell(position, analysis, proofs, safe, TELL_CELL).text);
    else if (analysis->verdicts[study->cell] == VERDICT_MINED)
        fprintf(text, "It could be worked out: %s",
                hint_for_cell(position, analysis, proofs, study->cell, TELL_CELL).text);
    else
        fputs("The cells that this chord opened could not all be safe.", text);
    proofs_free(proofs);
    return true;
}

static bool add_reason(const MoveStudy *study, MoveGrade *grade, Error *error)
{
    size_t length;
    FILE *text = open_memstream(&grade->reason, &length);
    if (!text)
        return OUT_OF_MEMORY(error);
    bool written = true;
    if (grade->grade == GRADE_FORCED)
        fprintf(text, "A forced guess%s: no other cell could ever have settled it.",
                grade->fifty_fifty ? ", a 50/50" : "");
    else if (grade->grade == GRADE_GOOD)
        fprintf(text, "Nothing%s was safe, and this was %s.",
                position_is_partial(study->position) ? " in view" : "",
                study->cell == study->analysis->move.cell ? "the best guess"
                                                          : "about as good as the best guess");
    else if (grade->grade == GRADE_POOR)
        write_comparison(text, study);
    else
        written = write_proofs(text, study, grade, error);
    return (fclose(text) == 0 || OUT_OF_MEMORY(error)) && written;
}

static bool add_percents(const MoveStudy *study, MoveGrade *grade, Error *error)
{
    int size = position_size(study->position);
    grade->percents = malloc(size);
    for (int cell = 0; grade->percents && cell < size; cell++) {
        Verdict verdict = study->analysis->verdicts[cell];
        grade->percents[cell] =
            verdict == VERDICT_UNCERTAIN
                ? whole_percent(fmin(fmax(study->analysis->probability[cell], 0.01), 0.99))
                : 100 * (verdict == VERDICT_MINED);
    }
    return grade->percents || OUT_OF_MEMORY(error);
}

bool grader_grade(Grader *grader, const Position *before, const TriedCells *attempt,
                  MoveGrade *grade, Error *error)
{
    *grade = (MoveGrade){GRADE_SAFE, .exact = true, .better = NO_CELL};
    if (is_proved_safe(grader, attempt))
        return true;
    int size = position_size(before);
    if (position_count_covered(before) == size && !position_is_partial(before)) {
        grade->grade = GRADE_FIRST;
        return true;
    }
    const Analysis *analysis = solver_analyse(grader->strong, before, error);
    if (!analysis)
        return false;
    for (int cell = 0; cell < size; cell++)
        grader->proved_safe[cell] |= analysis->verdicts[cell] == VERDICT_SAFE;
    MoveStudy study = {before, analysis, attempt, .cell = riskiest_cell(analysis, attempt)};
    if (study.cell == NO_CELL)
        return true;
    if (!find_joint_risk(grader, &study, &grade->risk, error))
        return false;
    grade->exact = analysis->exact;
    grade->grade = grade->risk == 1 ? GRADE_MINE : grade_guess(grader, &study, grade);
    grade->better = grade_is_fault(grade->grade) ? analysis->move.cell : NO_CELL;
    if (grader->detail_left < size && attempt->exploded == NO_CELL)
        return true;
    grader->detail_left -= size;
    return add_reason(&study, grade, error) && add_percents(&study, grade, error);
}
