/* Every certain cell gets a proof, the proofs hold, and they are the simplest of their kind.
 * The solver is the witness: it is shown only what a proof cites. */
#include "unit.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "base/util.h"
#include "explain/focus.h"
#include "explain/odds.h"
#include "notation/notation.h"
#include "sim/dealer.h"

enum { KINDS = STEP_EXHAUSTIVE + 1 };

typedef struct {
    Solver *solver, *witness;
    const Position *position;
    const Analysis *analysis;
    Proofs *proofs;
    int seen[KINDS];
} Study;

static Study study_new(void)
{
    const SolverSettings fast = {.effort = EFFORT_FAST, .brisk = true};
    return (Study){.solver = solver_new(&fast, NULL), .witness = solver_new(&fast, NULL)};
}

static void study_position(Study *study, const Position *position)
{
    proofs_free(study->proofs);
    study->position = position;
    study->analysis = solver_analyse(study->solver, position, NULL);
    ck_assert_ptr_nonnull(study->analysis);
    study->proofs = proofs_find(position, study->analysis, NULL);
    ck_assert_ptr_nonnull(study->proofs);
}

static void study_free(Study *study)
{
    proofs_free(study->proofs);
    solver_free(study->solver);
    solver_free(study->witness);
}

static void take_as_known(const Study *study, Position *part, int cell)
{
    part->cells[cell] = CELL_OPEN_UNKNOWN;
    if (study->analysis->verdicts[cell] != VERDICT_MINED)
        return;
    part->mines -= part->mines != MINES_UNKNOWN;
    int around[MAX_NEIGHBOURS], count = position_neighbours(part, cell, around);
    for (int i = 0; i < count; i++)
        part->cells[around[i]] -= cell_is_number(part->cells[around[i]]);
}

/* Whether the step's conclusions follow when all else on the board is blanked out. */
static bool follows(Study *study, const Step *step, int without_number)
{
    Position part = {0};
    REQUIRE(position_copy(&part, study->position, NULL), "no memory");
    if (step->kind < STEP_COUNT)
        part.mines = MINES_UNKNOWN;
    for (int cell = 0; cell < position_size(&part); cell++)
        if (cell_is_number(part.cells[cell]))
            part.cells[cell] = CELL_OPEN_UNKNOWN;
    for (int i = 0; i < step->numbers.count; i++)
        if (i != without_number)
            part.cells[step->numbers.cells[i]] = study->position->cells[step->numbers.cells[i]];
    for (int i = 0; i < step->premises.count; i++)
        take_as_known(study, &part, step->premises.cells[i]);
    const Analysis *seen = solver_analyse(study->witness, &part, NULL);
    bool all = seen != NULL;
    for (int i = 0; all && i < step->conclusions.count; i++) {
        int cell = step->conclusions.cells[i];
        all = seen->verdicts[cell] == study->analysis->verdicts[cell];
    }
    position_free(&part);
    return all;
}

static void check_words(const Study *study, const Step *step)
{
    for (Naming naming = NAMING_COORDINATES; naming <= NAMING_OUTLINES; naming++) {
        Reason reason = reason_for_step(study->position, study->analysis, step, naming);
        const char *first = strchr(reason.text, '.'), *last = strrchr(reason.text, '.');
        REQUIRE(last && !last[1] && (first == last || strchr(first + 1, '.') == last),
                "not one or two sentences: %s", reason.text);
    }
}

static void check_step(Study *study, int index)
{
    const Step *step = proofs_step(study->proofs, index);
    study->seen[step->kind]++;
    check_words(study, step);
    if (step->kind == STEP_FLAGS) {
        for (int i = 0; i < step->conclusions.count; i++)
            REQUIRE(study->position->cells[step->conclusions.cells[i]] == CELL_FLAGGED &&
                        study->analysis->verdicts[step->conclusions.cells[i]] == VERDICT_MINED,
                    "a cell that is no proved mine with a flag is taken as known");
        return;
    }
    for (int i = 0; i < step->premises.count; i++) {
        int earlier = proofs_step_of(study->proofs, step->premises.cells[i]);
        REQUIRE(earlier != NO_STEP && earlier < index, "step %d rests on a later one", index);
    }
    REQUIRE(follows(study, step, -1), "step %d does not follow", index);
    if (step->kind == STEP_CASES || step->kind == STEP_COUNT)
        for (int i = 0; i < step->numbers.count; i++)
            REQUIRE(!follows(study, step, i), "step %d can spare a number", index);
}

static void check_trail(Study *study, int cell)
{
    Proofs *proofs = proofs_without_flags(study->proofs, study->position, study->analysis);
    int index = proofs_step_of(proofs, cell);
    Trail trail;
    REQUIRE(proofs_trace(proofs, index, position_size(study->position), &trail), "no trail");
    Step whole = {.kind = proofs_use_count(proofs, index) ? STEP_COUNT : STEP_CASES,
                  .numbers = trail.numbers,
                  .conclusions = {&cell, 1}};
    REQUIRE(follows(study, &whole, -1), "the numbers cited for cell %d do not prove it", cell);
}

static void check_position(Study *study, const Position *position)
{
    study_position(study, position);
    for (int index = 0; index < proofs_step_count(study->proofs); index++)
        check_step(study, index);
    for (int cell = 0; cell < position_size(position); cell++) {
        Verdict verdict = study->analysis->verdicts[cell];
        bool certain = verdict == VERDICT_SAFE || verdict == VERDICT_MINED;
        REQUIRE(certain == (proofs_step_of(study->proofs, cell) != NO_STEP), "cell %d", cell);
        if (certain)
            check_trail(study, cell);
    }
}

static void check_every_kind_was_met(const Study *study)
{
    for (StepKind kind = STEP_FLAGS; kind < STEP_EXHAUSTIVE; kind++)
        ck_assert_msg(study->seen[kind] > 0, "no step of kind %s", step_kind_name(kind));
    ck_assert_int_eq(study->seen[STEP_EXHAUSTIVE], 0);
}

START_TEST(every_certain_cell_of_played_games_is_proved)
{
    glob_t files;
    ck_assert_int_eq(glob(unit_source_path("tests/data/positions/games/*.mine"), 0, NULL, &files),
                     0);
    Study study = study_new();
    const NotationSettings settings = {legend_usual(), MINES_UNKNOWN};
    for (size_t i = 0; i < files.gl_pathc; i++) {
        LineSource source = {.file = fopen(files.gl_pathv[i], "r")};
        Written written;
        ck_assert(source.file && notation_read(&source, &settings, &written, NULL));
        fclose(source.file);
        check_position(&study, &written.position);
        position_free(&written.position);
    }
    ck_assert_int_gt(study.seen[STEP_EQUATIONS], 0);
    ck_assert_int_eq(study.seen[STEP_EXHAUSTIVE], 0);
    study_free(&study);
    globfree(&files);
}
END_TEST

/* Opening cells at random, unlike playing, leaves hard deductions lying about. */
static void scatter(Dealer *dealer, Random *random, double share)
{
    int size = position_size(&dealer->position);
    dealer_start(dealer, random_seeded(random_next(random), 0));
    dealer_open(dealer, random_below(random, size));
    for (int cell = 0; cell < size && dealer->state == DEAL_PLAYING; cell++)
        if (cell_is_covered(dealer->position.cells[cell]) && !dealer_is_mine(dealer, cell) &&
            random_fraction(random) < share)
            dealer_open(dealer, cell);
}

START_TEST(cited_numbers_prove_their_cells_on_random_boards)
{
    Study study = study_new();
    Random random = random_seeded(3, 0);
    /* Boards of one size come together, because a solver starts afresh for each new size. */
    for (int board = 0; board < 1600; board++) {
        BoardSize size = {3 + board / 100 % 4 * 2, 2 + board / 400 * 2, 0};
        size.mines = 1 + random_below(&random, size.width * size.height * 2 / 5);
        Dealer dealer;
        ck_assert(dealer_init(&dealer, size, FIRST_CLICK_SAFE, NULL));
        scatter(&dealer, &random, 0.1 + 0.4 * random_fraction(&random));
        if (board % 5 == 0)
            dealer.position.mines = MINES_UNKNOWN;
        check_position(&study, &dealer.position);
        for (int cell = 0; board % 4 == 0 && cell < position_size(&dealer.position); cell++)
            if (dealer_is_mine(&dealer, cell) && cell % 3)
                dealer.position.cells[cell] = CELL_FLAGGED;
        if (board % 4 == 0)
            check_position(&study, &dealer.position);
        dealer_free(&dealer);
    }
    check_every_kind_was_met(&study);
    study_free(&study);
}
END_TEST

START_TEST(flags_on_cells_that_are_no_proved_mines_change_no_proof)
{
    Study plain = study_new(), flagged = study_new();
    Random random = random_seeded(4, 0);
    Dealer dealer;
    Position copy = {0};
    ck_assert(dealer_init(&dealer, (BoardSize){9, 9, 18}, FIRST_CLICK_SAFE, NULL));
    for (int board = 0; board < 50; board++) {
        scatter(&dealer, &random, 0.4);
        ck_assert(position_copy(&copy, &dealer.position, NULL));
        study_position(&plain, &dealer.position);
        for (int cell = 0; cell < position_size(&copy); cell++)
            if (cell_is_covered(copy.cells[cell]) && random_below(&random, 2) &&
                plain.analysis->verdicts[cell] != VERDICT_MINED)
                copy.cells[cell] = CELL_FLAGGED;
        study_position(&flagged, &copy);
        ck_assert_int_eq(proofs_step_count(plain.proofs), proofs_step_count(flagged.proofs));
        for (int i = 0; i < proofs_step_count(plain.proofs); i++) {
            Reason a = reason_for_step(plain.position, plain.analysis, proofs_step(plain.proofs, i),
                                       NAMING_COORDINATES);
            Reason b = reason_for_step(&copy, flagged.analysis, proofs_step(flagged.proofs, i),
                                       NAMING_COORDINATES);
            ck_assert_str_eq(a.text, b.text);
        }
    }
    position_free(&copy);
    dealer_free(&dealer);
    study_free(&plain);
    study_free(&flagged);
}
END_TEST

/* Marks the cells that single numbers settle, taken in turn until nothing changes. */
static void settle_by_single_numbers(const Position *position, Verdict *settled)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int cell = 0; cell < position_size(position); cell++) {
            int around[MAX_NEIGHBOURS], open[MAX_NEIGHBOURS], room = 0,
                                                              need = position->cells[cell];
            int count = cell_is_number(need) ? position_neighbours(position, cell, around) : 0;
            for (int i = 0; i < count; i++) {
                need -= settled[around[i]] == VERDICT_MINED;
                if (cell_is_covered(position->cells[around[i]]) && !settled[around[i]])
                    open[room++] = around[i];
            }
            for (int i = 0; i < room && (need == 0 || need == room); i++, changed = true)
                settled[open[i]] = need ? VERDICT_MINED : VERDICT_SAFE;
        }
    }
}

START_TEST(what_single_numbers_can_prove_is_proved_by_nothing_harder)
{
    Study study = study_new();
    Random random = random_seeded(5, 0);
    Dealer dealer;
    ck_assert(dealer_init(&dealer, (BoardSize){12, 12, 30}, FIRST_CLICK_SAFE, NULL));
    for (int board = 0; board < 100; board++) {
        scatter(&dealer, &random, 0.45);
        study_position(&study, &dealer.position);
        Verdict settled[12 * 12] = {VERDICT_OPEN};
        settle_by_single_numbers(&dealer.position, settled);
        for (int cell = 0; cell < COUNT_OF(settled); cell++) {
            Trail trail = {0};
            if (settled[cell])
                proofs_trace(study.proofs, proofs_step_of(study.proofs, cell), COUNT_OF(settled),
                             &trail);
            for (int i = 0; i < trail.step_count; i++)
                REQUIRE(proofs_step(study.proofs, trail.steps[i])->kind == STEP_NUMBER,
                        "cell %d of board %d has a needlessly hard proof", cell, board);
        }
    }
    dealer_free(&dealer);
    study_free(&study);
}
END_TEST

static const struct {
    const char *rows;
    int mines, cell;
    const char *title, *text;
} captions[] = {
    {"H2/H2/H1", 2, 0, "Mine", "The outlined 2 touches only two covered cells, so both are mines."},
    {"H2/H2/F1", 2, 4, "Wrong flag",
     "The outlined 2 already touches two proved mines, so its other covered neighbour is safe."},
    {"HHH/H21/H10", 2, 0, "Safe", "A+B=1, D+E=1, A+B+C+D+E=2, so C is safe."},
    {"HHHHH/HHHHH/HH5HH/H2HH1/H11HH", 7, 23, "Safe",
     "If A were a mine, then B, C, D and E would be safe, then F safe, and an outlined 5 would "
     "lack a mine. So A is safe."},
    {"1HH1H/HHH2H/3HH2H/2H5H2/H2HHH", 8, 12, "Mine",
     "Every way to satisfy the four outlined numbers puts a mine on A."},
    {"1HHH", 1, 3, "Safe",
     "Mine counting: no mine is left to find, so every other covered cell is safe."},
    {"H1HHH", 1, 4, "Safe",
     "Mine counting: there is one mine left to find, and the outlined 1 needs it. "
     "So every cell away from that number is safe."},
    {"H1HHH", 3, 4, "Mine",
     "Mine counting: there are three mines left to find, and the outlined 1 can take only one. "
     "So the two cells elsewhere are mines."},
};

START_TEST(captions_say_the_proof_plainly)
{
    Position position = unit_position(captions[_i].mines, captions[_i].rows);
    Study study = study_new();
    study_position(&study, &position);
    Focus focus = focus_on_cell(&position, study.analysis, study.proofs, captions[_i].cell);
    ck_assert_str_eq(topic_title(focus.topic), captions[_i].title);
    ck_assert_str_eq(focus.reason.text, captions[_i].text);
    study_free(&study);
    position_free(&position);
}
END_TEST

/* A verdict that does not follow stands in for one whose proof would take too much work. */
START_TEST(a_verdict_with_no_short_proof_cites_the_whole_board)
{
    Position position = unit_position(1, "H1H");
    const uint8_t verdicts[] = {VERDICT_SAFE, VERDICT_OPEN, VERDICT_MINED};
    Proofs *proofs = proofs_find(&position, &(Analysis){.verdicts = verdicts}, NULL);
    ck_assert_int_eq(proofs_step_count(proofs), 1);
    const Step *step = proofs_step(proofs, proofs_step_of(proofs, 2));
    ck_assert_int_eq(step->kind, STEP_EXHAUSTIVE);
    ck_assert(step->numbers.count == 1 && step->conclusions.count == 2);
    proofs_free(proofs);
    position_free(&position);
}
END_TEST

START_TEST(a_hint_gives_the_numbers_but_not_the_cell)
{
    Position position = unit_position(2, "HHH/H21/H10");
    Study study = study_new();
    study_position(&study, &position);
    Focus hint = focus_on_hint(study.position, study.analysis, study.proofs);
    ck_assert_int_eq(hint.numbers.count, 3);
    ck_assert_int_eq(hint.cell, NO_CELL);
    ck_assert_int_eq(hint.premises.count + hint.reason.letter_count, 0);
    ck_assert_str_eq(hint.reason.text, "To find a safe cell, compare the outlined numbers.");
    study_free(&study);
    position_free(&position);
}
END_TEST

START_TEST(a_riskier_guess_says_why_it_is_better)
{
    Position position = unit_position(2, "H1HHHH");
    const uint8_t verdicts[] = {VERDICT_UNCERTAIN, VERDICT_OPEN,      VERDICT_UNCERTAIN,
                                VERDICT_UNCERTAIN, VERDICT_UNCERTAIN, VERDICT_UNCERTAIN};
    const double risks[] = {0.5, 0, 0.5, 1 / 3.0, 1 / 3.0, 1 / 3.0};
    Analysis analysis = {.exact = true,
                         .verdicts = verdicts,
                         .probability = risks,
                         .move = {MOVE_GUESS, 2, 0.5, 0.25, GUESS_SEARCHED}};
    Reason reason = reason_for_guess(&position, &analysis);
    ck_assert_str_eq(reason.text, "The risk of a mine here is 50%. The safest cell has 33.3%, but "
                                  "this one wins most often when every ending is played out; the "
                                  "best play from here wins 25% of games.");
    analysis.exact = false;
    analysis.move = (Move){MOVE_GUESS, 3, risks[3], NOT_SEARCHED, GUESS_SAFEST};
    reason = reason_for_guess(&position, &analysis);
    ck_assert_str_eq(reason.text,
                     "The estimated risk of a mine here is 33.3%, and no cell is safer.");
    position_free(&position);
}
END_TEST

START_TEST(a_risk_is_never_rounded_to_certainty)
{
    char text[PERCENT_SIZE];
    ck_assert_int_eq(whole_percent(0.001), 1);
    ck_assert_int_eq(whole_percent(0.999), 99);
    ck_assert_int_eq(whole_percent(0), 0);
    ck_assert_str_eq(percent_text(1e-6, text), "under 0.1%");
    ck_assert_str_eq(percent_text(0.99999, text), "over 99.9%");
    ck_assert_str_eq(percent_text(1, text), "100%");
}
END_TEST

UNIT_SUITE(explain)
{
    tcase_add_test(tests, every_certain_cell_of_played_games_is_proved);
    tcase_add_test(tests, cited_numbers_prove_their_cells_on_random_boards);
    tcase_add_test(tests, flags_on_cells_that_are_no_proved_mines_change_no_proof);
    tcase_add_test(tests, what_single_numbers_can_prove_is_proved_by_nothing_harder);
    tcase_add_loop_test(tests, captions_say_the_proof_plainly, 0, COUNT_OF(captions));
    tcase_add_test(tests, a_verdict_with_no_short_proof_cites_the_whole_board);
    tcase_add_test(tests, a_hint_gives_the_numbers_but_not_the_cell);
    tcase_add_test(tests, a_riskier_guess_says_why_it_is_better);
    tcase_add_test(tests, a_risk_is_never_rounded_to_certainty);
}
