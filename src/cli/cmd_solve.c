/* xsapper solve: analyses a position from a file, a screenshot or a stream. */
#include <stdio.h>
#include <unistd.h>

#include "cli/analysis_json.h"
#include "cli/analysis_text.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/report.h"
#include "render/picture.h"

typedef struct {
    InputSettings input;
    int effort, first_click;
    const char *png;
    bool explain, stream, json;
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
                 image_save_png(&picture, path, error);
    image_free(&picture);
    return saved;
}

static bool print_answer(const Position *position, const Analysis *analysis, Proofs *proofs,
                         bool json, Error *error)
{
    if (json) {
        report_json(json_of_analysis(position, analysis, proofs));
        return true;
    }
    print_analysis(position, analysis);
    return !proofs || print_reasons(position, analysis, proofs, error);
}

static bool answer(Solver *solver, const Input *input, const SolveFlags *flags, Error *error)
{
    const Analysis *analysis = solver_analyse(solver, &input->position, error);
    if (!analysis) {
        if (flags->stream)
            error_locate(error, "line %d", input->line);
        error_locate(error, "%s", input->name);
        return false;
    }
    Proofs *proofs = flags->explain ? proofs_find(&input->position, analysis, error) : NULL;
    bool done = (proofs || !flags->explain) &&
                (!flags->png || save_picture(input, analysis, proofs, flags->png, error)) &&
                print_answer(&input->position, analysis, proofs, flags->json, error);
    proofs_free(proofs);
    return done;
}

static bool answer_stream(Solver *solver, Input *input, const SolveFlags *flags, Error *error)
{
    LineResult result;
    while ((result = input_read_next(input, error)) == LINE_READ) {
        if (!answer(solver, input, flags, error))
            return false;
        if (!flags->json)
            putchar('\n');
        if (fflush(stdout) != 0 || ferror(stdout))
            return FAIL(error, "cannot write the results");
    }
    return result == LINE_END;
}

static bool solve(Input *input, const SolveFlags *flags, Error *error)
{
    const SolverSettings settings = {.effort = flags->effort, .first_click = flags->first_click};
    Solver *solver = solver_new(&settings, error);
    if (!solver)
        return false;
    bool done = flags->stream
                    ? answer_stream(solver, input, flags, error)
                    : input_read_position(input, error) && answer(solver, input, flags, error);
    solver_free(solver);
    return done;
}

static int run(int argc, char **argv)
{
    SolveFlags flags = {.input.mines = MINES_UNKNOWN, .effort = EFFORT_STRONG};
    const Option options[] = {
        INPUT_OPTIONS(&flags.input),
        {"explain", NULL, "give the reason for the move and each certain cell",
         .on = &flags.explain},
        {"png", "FILE", "draw the analysis, over the screenshot if there is one",
         .text = &flags.png},
        {"stream", NULL, "answer one position after another, as each arrives", .on = &flags.stream},
        {"effort", EFFORT_CHOICES, "how hard to think about a guess (default strong)",
         .choice = &flags.effort},
        {"first-click", FIRST_CLICK_CHOICES, "what the game promises of it (default safe)",
         .choice = &flags.first_click},
        {"json", NULL, "print one JSON object for each position", .on = &flags.json},
        {0},
    };
    Operands operands = command_parse(&solve_command, options, argc, argv);
    if (operands.count == 0 && !flags.stream && isatty(STDIN_FILENO))
        return report_usage("solve needs a position: give a file or a screenshot, or '-' to type "
                            "one; see 'xsapper solve --help'");
    Input input;
    Error error;
    bool done =
        input_open(&input, operands.count ? operands.words[0] : NULL, &flags.input, &error) &&
        solve(&input, &flags, &error);
    input_close(&input);
    return done ? STATUS_DONE : report_error(&error);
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
        "F (flagged); most other notations, and PNG and JPEG screenshots, are read too.",
    .examples = "xsapper solve screenshot.png --explain --png advice.png\n"
                "printf '3x3x2\\nHHH\\nH21\\nH10\\n' | xsapper solve --explain\n"
                "xsapper solve --stream --json < positions.mine",
    .run = run,
};
