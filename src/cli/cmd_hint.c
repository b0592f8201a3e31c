/* xsapper hint: what to do next, in the game on screen or in any position. */
#include <stdlib.h>
#include <string.h>

#include "cli/await_board.h"
#include "cli/coaching.h"
#include "cli/report.h"
#include "cli/target.h"
#include "desktop/clipboard.h"
#include "desktop/session_bus.h"
#include "explain/hint.h"
#include "review/aftermath.h"
#include "solver/clicks_text.h"

typedef struct {
    TargetFlags target;
    const char *notation;
    int tell, style;
    bool clipboard, notify, json;
} HintFlags;

static json_t *json_of_hint(const Hint *hint, const Position *position, const Analysis *analysis,
                            Tell tell)
{
    int width = position->width;
    json_t *look_at = json_array();
    for (int i = 0; i < hint->look_count; i++)
        json_array_append_new(
            look_at, json_pack("[ii]", hint->look_at[i] % width, hint->look_at[i] / width));
    const char *kind = hint->kind == MOVE_NONE ? NULL : hint->kind == MOVE_SAFE ? "safe" : "guess";
    json_t *object = json_pack("{ss? so ss? ss sb sb}", "kind", kind, "look_at", look_at, "pattern",
                               hint->pattern, "text", hint->text, "wrong_flag", hint->wrong_flag,
                               "forced", hint->forced);
    if (tell < TELL_CELL || !kind)
        return object;
    int cell = hint->chords ? analysis->clicks.list[0].cell : hint->cell;
    json_object_update_new(
        object, json_pack("{si si ss sf}", "x", cell % width, "y", cell / width, "action",
                          action_name(hint->chords ? analysis->clicks.list[0].action : ACTION_OPEN),
                          "risk", hint->kind == MOVE_GUESS ? analysis->move.risk : 0));
    return object;
}

static const char *title_of(const Hint *hint)
{
    return hint->wrong_flag           ? "Wrong flag"
           : hint->forced             ? "Forced guess"
           : hint->kind == MOVE_GUESS ? "Guess"
                                      : "Hint";
}

static bool answer(const Position *position, FirstClick rule, const HintFlags *flags, Error *error)
{
    SolverSettings settings = {.effort = EFFORT_STRONG, .style = flags->style, .first_click = rule};
    Solver *solver = solver_new(&settings, error);
    const Analysis *analysis = solver ? solver_analyse(solver, position, error) : NULL;
    Proofs *proofs = analysis ? proofs_find(position, analysis, error) : NULL;
    bool done = proofs != NULL;
    if (done) {
        Hint hint = hint_for_position(position, analysis, proofs, flags->tell);
        if (flags->json)
            report_json(json_of_hint(&hint, position, analysis, flags->tell));
        else
            coaching_print(hint.text, 0);
        done = !flags->notify || bus_notify(title_of(&hint), hint.text, error);
    }
    proofs_free(proofs);
    solver_free(solver);
    return done;
}

static bool refuse_ended_game(const Reading *reading, Error *error)
{
    if (aftermath_sight(reading) != SIGHT_LOST)
        return FAIL(error, "this game is over: it shows its mines, and no cell is left to open");
    return FAIL(error,
                "this game is lost; 'xsapper review' on its picture says whose fault that was");
}

/* Of a file, or of bytes if there are any. */
static bool hint_on_input(const char *name, const FileBytes *bytes, const HintFlags *flags,
                          Error *error)
{
    Input input;
    InputSettings settings = {flags->target.mines, flags->notation, flags->target.clone};
    bool read = (bytes ? coaching_open_bytes(&input, name, bytes, &settings, error)
                       : input_open(&input, name, &settings, error)) &&
                input_read_position(&input, error);
    if (!read && input.reading && input.reading->sight == SIGHT_LOST)
        refuse_ended_game(input.reading, error);
    bool done = read && answer(&input.position, FIRST_CLICK_SAFE, flags, error);
    if (read && !done && error->kind == ERROR_INVALID)
        error_locate(error, "%s", input.name);
    input_close(&input);
    return done;
}

static bool hint_on_bytes(const char *name, bool (*fetch)(FileBytes *, Error *),
                          const HintFlags *flags, Error *error)
{
    FileBytes bytes = {0};
    bool done = fetch(&bytes, error) && hint_on_input(name, &bytes, flags, error);
    free(bytes.data);
    return done;
}

static bool hint_on_reading(const Reading *reading, const HintFlags *flags, Error *error)
{
    if (reading->sight >= SIGHT_UNREADABLE)
        return FAIL(error, "%s", reading->trouble);
    if (reading->sight == SIGHT_LOST)
        return refuse_ended_game(reading, error);
    Position position = reading->position;
    if (flags->target.mines != MINES_UNKNOWN && !position.cut)
        position.mines = flags->target.mines;
    return position_check_size(position.width, position.height, position.mines, error) &&
           answer(&position, reading->profile ? reading->profile->first_click : FIRST_CLICK_NONE,
                  flags, error);
}

/* On Wayland only X11 windows can be seen directly, so the portal shows us the rest. */
static bool hint_on_screen(const HintFlags *flags, Error *error)
{
    Target target;
    if (!target_open(&target, &flags->target, TARGET_WATCH, error))
        return error->kind == ERROR_FAILED && getenv("WAYLAND_DISPLAY") &&
               !target_flags_name_window(&flags->target) &&
               hint_on_bytes("the screen", bus_take_screenshot, flags, error);
    Reader *reader = target_reader(&target, error);
    bool launched = target_flags_launch(&flags->target);
    const Reading *reading =
        reader ? await_board(target.screen, reader, launched, NULL, error) : NULL;
    bool done = reading && hint_on_reading(reading, flags, error);
    reader_free(reader);
    target_close(&target);
    return done;
}

static int run(int argc, char **argv)
{
    HintFlags flags = {.target = TARGET_FLAGS_INIT, .tell = TELL_CELL};
    const Option options[] = {
        {"tell", TELL_CHOICES, "where to look; the reason; or that and the cell (default)",
         .choice = &flags.tell},
        {"clipboard", NULL, "take the picture or the text that you have copied",
         .on = &flags.clipboard},
        NOTIFY_OPTION(&flags.notify),
        TARGET_OPTIONS(&flags.target),
        {"notation", "LIST", "what a text's symbols mean, as for solve", .text = &flags.notation},
        {"style", STYLE_CHOICES, "efficient: flag and chord for the fewest clicks",
         .choice = &flags.style},
        {"json", NULL, "print the hint as a JSON object", .on = &flags.json},
        {0},
    };
    Operands operands = command_parse(&hint_command, options, argc, argv);
    if (operands.count + flags.clipboard + target_flags_name_window(&flags.target) > 1)
        return report_usage("give only one of a file, a window and --clipboard");
    Error error;
    bool done = operands.count    ? hint_on_input(operands.words[0], NULL, &flags, &error)
                : flags.clipboard ? hint_on_bytes("the clipboard", clipboard_read, &flags, &error)
                                  : hint_on_screen(&flags, &error);
    return done ? STATUS_DONE : coaching_report_error(&error, flags.notify);
}

const Command hint_command = {
    .name = "hint",
    .summary = "say what to do next, and why",
    .operands = "[FILE | IMAGE | -]",
    .max_operands = 1,
    .description =
        "Gives one hint for the game on screen, or for a position, a screenshot or the\n"
        "clipboard: a wrong flag, else the easiest safe cell, else the best guess. Cells\n"
        "are x,y from 0 at the top left. Bind 'xsapper hint --notify' to a key in your\n"
        "desktop's settings to ask while you play.",
    .examples = "xsapper hint --tell where\n"
                "xsapper hint screenshot.png\n"
                "xsapper hint --clipboard --notify",
    .run = run,
};
