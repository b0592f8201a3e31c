/* xsapper solve: analyses a position from a file, a screenshot or a stream. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/analysis_json.h"
#include "cli/analysis_text.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/picture_output.h"
#include "cli/reasons_text.h"
#include "cli/report.h"
#include "render/picture.h"

typedef struct {
    InputSettings input;
    int effort, first_click, style;
    const char *png;
    bool explain, stream, keep_going, json;
} SolveFlags;

/* With proofs, the picture also shows the reason for the move. */
static bool save_picture(const Input *input, const Analysis *analysis, Proofs *proofs,
                         const char *path, Error *error)
{
    const Position *position = &input->position;
    Focus focus = {.cell = NO_CELL};
    if (proofs && analysis->move.kind != MOVE_NONE)
        focus = focus_on_cell(position, analysis, proofs, analysis->move.cell);
    Scene scene = {input->reading ? &input->reading->grid : NULL, position, analysis, &focus};
    Image picture = {0};
    bool saved = (scene.grid ? picture_over_screenshot(&picture, &input->image, &scene, error)
                             : picture_of_board(&picture, &scene, error)) &&
                 picture_output_write(&picture, path, error);
    image_free(&picture);
    return saved;
}

static bool print_answer(const Position *position, const Analysis *analysis, Proofs *proofs,
                         bool json, Error *error)
{
    if (json) {
        analysis_json_write(stdout, position, analysis, proofs);
        return true;
    }
    print_analysis(position, analysis);
    return !proofs || print_reasons(position, analysis, proofs, error);
}

static bool present(const Input *input, const Analysis *analysis, const SolveFlags *flags,
                    Error *error)
{
    Proofs *proofs = flags->explain ? proofs_find(&input->position, analysis, error) : NULL;
    bool done = (proofs || !flags->explain) &&
                (!flags->png || save_picture(input, analysis, proofs, flags->png, error)) &&
                (picture_output_is_stdout(flags->png) ||
                 print_answer(&input->position, analysis, proofs, flags->json, error));
    proofs_free(proofs);
    return done;
}

static Solver *make_solver(const SolveFlags *flags, Error *error)
{
    return solver_new(&(SolverSettings){.effort = flags->effort,
                                        .first_click = flags->first_click,
                                        .style = flags->style},
                      error);
}

static const Analysis *analyse(Solver *solver, const Input *input, const SolveFlags *flags,
                               Error *error)
{
    const Analysis *analysis = solver_analyse(solver, &input->position, error);
    if (!analysis && flags->stream)
        error_locate(error, "line %d", input->line);
    if (!analysis)
        error_locate(error, "%s", input->name);
    return analysis;
}

/* Works on a copy of the analysis, so that the solver's memory, which a large and tangled board
 * fills, is free again for the proofs. */
static bool answer_one(const Input *input, const SolveFlags *flags, Error *error)
{
    Solver *solver = make_solver(flags, error);
    const Analysis *found = solver ? analyse(solver, input, flags, error) : NULL;
    size_t size = position_size(&input->position);
    uint8_t *verdicts = malloc(size);
    double *probability = malloc(size * sizeof *probability);
    bool done = found && ((verdicts && probability) || OUT_OF_MEMORY(error));
    Analysis copy = {0};
    if (done)
        copy = (Analysis){found->exact, memcpy(verdicts, found->verdicts, size),
                          memcpy(probability, found->probability, size * sizeof *probability),
                          found->move, found->clicks};
    solver_free(solver);
    done = done && present(input, &copy, flags, error);
    free(verdicts);
    free(probability);
    return done;
}

/* Tells of a bad position in the place of its answer, if the stream is to go on. */
static bool pass_over(const Input *input, const SolveFlags *flags, const Error *fault)
{
    if (!flags->keep_going || fault->kind != ERROR_INVALID || ferror(input->file))
        return false;
    report_note("%s", fault->message);
    if (flags->json)
        report_json(json_pack("{so}", "error", json_of_text(fault->message)));
    return true;
}

static bool answer_stream(Input *input, const SolveFlags *flags, int *refused, Error *error)
{
    Solver *solver = make_solver(flags, error);
    bool going = solver != NULL;
    for (LineResult result; going && (result = input_read_next(input, error)) != LINE_END;) {
        const Analysis *analysis =
            result == LINE_READ ? analyse(solver, input, flags, error) : NULL;
        going = analysis ? present(input, analysis, flags, error) : pass_over(input, flags, error);
        *refused += !analysis;
        if (going && analysis && !flags->json && !picture_output_is_stdout(flags->png))
            putchar('\n');
        if (going && (fflush(stdout) != 0 || ferror(stdout)))
            going = FAIL(error, "cannot write the results");
    }
    solver_free(solver);
    return going;
}

static int solve(const char *path, const SolveFlags *flags)
{
    Input input;
    Error error;
    int refused = 0;
    bool done =
        input_open(&input, path, &flags->input, &error) &&
        picture_output_check("png", flags->png, input.file, flags->json, &error) &&
        (flags->stream ? answer_stream(&input, flags, &refused, &error)
                       : input_read_position(&input, &error) && answer_one(&input, flags, &error));
    input_close(&input);
    if (!done)
        return report_error(&error);
    return refused ? STATUS_INVALID : STATUS_DONE;
}

static int run(int argc, char **argv)
{
    SolveFlags flags = {.input.mines = MINES_UNKNOWN, .effort = EFFORT_STRONG};
    const Option options[] = {
        INPUT_OPTIONS(&flags.input),
        {"explain", NULL, "give the reason for the move and each certain cell",
         .on = &flags.explain},
        {"png", "FILE", "draw the analysis, over any screenshot; - is stdout", .text = &flags.png},
        {"stream", NULL, "answer one position after another, as each arrives", .on = &flags.stream},
        {"keep-going", NULL, "with --stream, report a bad position and go on",
         .on = &flags.keep_going},
        {"effort", EFFORT_CHOICES, "how hard to think about a guess (default strong)",
         .choice = &flags.effort},
        {"style", STYLE_CHOICES, "efficient: flag and chord for the fewest clicks",
         .choice = &flags.style},
        {"first-click", FIRST_CLICK_CHOICES, "what the game promises of it (default safe)",
         .choice = &flags.first_click},
        {"json", NULL, "print one JSON object for each position", .on = &flags.json},
        {0},
    };
    Operands operands = command_parse(&solve_command, options, argc, argv);
    if (operands.count == 0 && !flags.stream && isatty(STDIN_FILENO))
        return report_usage("solve needs a position: give a file or a screenshot, or '-' to type "
                            "one; see 'xsapper solve --help'");
    if (flags.keep_going && !flags.stream)
        return report_usage("--keep-going goes with --stream");
    return solve(operands.count ? operands.words[0] : NULL, &flags);
}

const Command solve_command = {
    .name = "solve",
    .summary = "analyse a position from a text file or a screenshot",
    .operands = "[FILE | IMAGE | -]",
    .max_operands = 1,
    .description =
        "Shows which cells are safe, which are mines, which flags are wrong, and the best\n"
        "move; when nothing is safe, the risk of each cell. Cells are x,y from 0 at the\n"
        "top left. A position is a line WxHxM and then rows of 0-8, H (covered) and\n"
        "F (flagged). Most other notations are read too, and screenshots in PNG, JPEG,\n"
        "WebP, GIF, BMP or TIFF.",
    .examples = "xsapper solve screenshot.png --explain --png advice.png\n"
                "printf '3x3x2\\nHHH\\nH21\\nH10\\n' | xsapper solve --explain\n"
                "xsapper solve --stream --json < positions.mine",
    .run = run,
};
