/* Plays the game again on its layout, with the clicks that would give each picture. Where several
 * would, the player gets the benefit of the doubt: the safe ones came first, and then one that was
 * no fault. */
#include "review/reenact.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"
#include "replay/playback.h"
#include "review/aftermath.h"
#include "review/grade.h"

typedef struct {
    const Chronicle *chronicle;
    Recording *recording;
    Playback playback;
    Solver *solver;
    Grader *grader;
    int exploded;
    GameNote now;
    double started_at;       /* NAN until a cell is opened */
    int *shown, shown_count; /* the cells that the picture at hand has newly open */
    bool *is_shown;
} Reenactment;

static Cell cell_now(const Reenactment *game, int cell)
{
    return game->playback.position.cells[cell];
}

static bool act(Reenactment *game, InputKind kind, int cell, Error *error)
{
    if (playback_is_over(&game->playback))
        return true;
    if (isnan(game->started_at) && kind != INPUT_MARK)
        game->started_at = game->now.time;
    double seconds = isnan(game->started_at) ? 0 : game->now.time - game->started_at;
    PlayerInput input = {kind, cell, .ms = (int)lround(1000 * seconds)};
    playback_apply(&game->playback, input);
    return recording_add_input(game->recording, input, error);
}

static bool set_flag(Reenactment *game, int cell, bool flag, Error *error)
{
    return cell_now(game, cell) != (flag ? CELL_COVERED : CELL_FLAGGED) ||
           act(game, INPUT_MARK, cell, error);
}

static bool click(Reenactment *game, int cell, Error *error)
{
    return set_flag(game, cell, false, error) && act(game, INPUT_OPEN, cell, error);
}

/* A chord of ours follows its flags before any picture has shown them. */
static bool flag_and_chord(Reenactment *game, int cell, Error *error)
{
    int around[MAX_NEIGHBOURS];
    for (int i = position_neighbours(&game->playback.position, cell, around); i-- > 0;)
        if (!set_flag(game, around[i], game->recording->mined[around[i]], error))
            return false;
    return act(game, INPUT_CHORD, cell, error);
}

static bool is_pending(const Reenactment *game, int cell)
{
    return game->is_shown[cell] && cell_is_covered(cell_now(game, cell));
}

static bool is_pending_zero(const Reenactment *game, int cell)
{
    return is_pending(game, cell) && cell != game->exploded && game->playback.numbers[cell] == 0;
}

/* The rim of an opening needs no click of its own. */
static bool needs_click(const Reenactment *game, int cell)
{
    int around[MAX_NEIGHBOURS];
    if (!is_pending(game, cell) || cell == game->exploded)
        return false;
    for (int i = position_neighbours(&game->playback.position, cell, around); i-- > 0;)
        if (is_pending_zero(game, around[i]) && game->playback.numbers[cell] > 0)
            return false;
    return true;
}

/* A chord beside the cell that would open it, and only cells that did open. */
static int chord_for(const Reenactment *game, int cell)
{
    int around[MAX_NEIGHBOURS], targets[MAX_NEIGHBOURS], best = NO_CELL;
    for (int i = position_neighbours(&game->playback.position, cell, around); i-- > 0;) {
        int count = playback_targets(&game->playback, (PlayerInput){INPUT_CHORD, .cell = around[i]},
                                     targets);
        bool fits = count > 0 && cell_now(game, cell) == CELL_COVERED, lone = true;
        for (int t = 0; t < count; t++) {
            fits &=
                game->is_shown[targets[t]] || game->chronicle->tiles[targets[t]] == TILE_EXPLODED;
            lone &= targets[t] == cell || !needs_click(game, targets[t]) ||
                    (is_pending_zero(game, cell) && is_pending_zero(game, targets[t]));
        }
        if (fits && around[i] == game->now.pointer)
            return around[i];
        best = fits && !lone ? around[i] : best;
    }
    return best;
}

/* Of equals, the one under the pointer. */
static int safest_click(const Reenactment *game, const Analysis *analysis)
{
    const double same = 1e-9;
    int safest = NO_CELL;
    for (int i = 0; i < game->shown_count; i++) {
        int cell = game->shown[i];
        double riskier =
            safest == NO_CELL ? -1 : analysis->probability[cell] - analysis->probability[safest];
        if (needs_click(game, cell) &&
            (riskier < -same || (riskier < same && cell == game->now.pointer)))
            safest = cell;
    }
    return safest;
}

/* One of these cells was a guess. Leaves `chosen` as it is if each would have been a fault. */
static bool choose_guess(Reenactment *game, int best, int *chosen, Error *error)
{
    enum { MAX_TRIES = 12 };
    const int likeliest[] = {game->now.pointer, best, *chosen};
    for (int i = -COUNT_OF(likeliest), tries = 0; i < game->shown_count && tries < MAX_TRIES; i++) {
        int cell = i < 0 ? likeliest[COUNT_OF(likeliest) + i] : game->shown[i];
        if (cell == NO_CELL || !needs_click(game, cell))
            continue;
        MoveGrade grade;
        bool graded = grader_grade(game->grader, &game->playback.position,
                                   &(TriedCells){{cell}, 1, NO_CELL}, &grade, error);
        move_grade_free(&grade);
        tries++;
        if (!graded || !grade_is_fault(grade.grade)) {
            *chosen = cell;
            return graded;
        }
    }
    return true;
}

static bool choose_click(Reenactment *game, int *chosen, Error *error)
{
    int choices = 0;
    *chosen = NO_CELL;
    for (int i = 0; i < game->shown_count; i++)
        if (needs_click(game, game->shown[i])) {
            *chosen = game->shown[i];
            choices++;
        }
    if (choices < 2)
        return true;
    const Analysis *analysis = solver_analyse(game->solver, &game->playback.position, error);
    if (!analysis)
        return false;
    *chosen = safest_click(game, analysis);
    return analysis->verdicts[*chosen] == VERDICT_SAFE ||
           choose_guess(game, analysis->move.cell, chosen, error);
}

static bool open_by_click_or_chord(Reenactment *game, int cell, Error *error)
{
    int chord = chord_for(game, cell);
    return chord != NO_CELL ? act(game, INPUT_CHORD, chord, error) : click(game, cell, error);
}

static bool open_shown_cells(Reenactment *game, Error *error)
{
    /* Nobody is judged on the position at which we joined, so any order will do for that. */
    for (int i = 0; game->now.picture == 0 && i < game->shown_count; i++)
        if (needs_click(game, game->shown[i]) && !click(game, game->shown[i], error))
            return false;
    while (!playback_is_over(&game->playback)) {
        int cell;
        if (!choose_click(game, &cell, error))
            return false;
        if (cell == NO_CELL)
            break;
        if (!open_by_click_or_chord(game, cell, error))
            return false;
    }
    return true;
}

static void show(Reenactment *game, int cell)
{
    if (!game->is_shown[cell])
        game->shown[game->shown_count++] = cell;
    game->is_shown[cell] = true;
}

static bool take_note(Reenactment *game, GameNote note, Error *error)
{
    game->now = note;
    if (note.kind == NOTE_CLICK)
        return click(game, note.cell, error);
    if (note.kind == NOTE_CHORD)
        return flag_and_chord(game, note.cell, error);
    if (note.kind != NOTE_OPENED)
        return set_flag(game, note.cell, note.kind == NOTE_FLAGGED, error);
    if (!cell_is_covered(game->chronicle->position.cells[note.cell])) /* else it was misread */
        show(game, note.cell);
    return true;
}

/* A popup may have hidden the last move of a game that was won. */
static bool open_the_rest(Reenactment *game, Error *error)
{
    game->now = game->chronicle->end;
    for (int cell = 0; cell < position_size(&game->playback.position); cell++)
        if (!game->recording->mined[cell] && cell_is_covered(cell_now(game, cell)))
            show(game, cell);
    return open_shown_cells(game, error);
}

static bool play_notes(Reenactment *game, Error *error)
{
    const Chronicle *chronicle = game->chronicle;
    for (int i = 0; i < chronicle->note_count; i++) {
        GameNote note = chronicle->notes[i];
        if (!take_note(game, note, error))
            return false;
        if (i + 1 < chronicle->note_count && chronicle->notes[i + 1].picture == note.picture)
            continue;
        if (game->exploded != NO_CELL && note.picture == chronicle->end.picture)
            show(game, game->exploded);
        if (!open_shown_cells(game, error))
            return false;
        if (note.picture == 0 && game->playback.opened_count > 0)
            game->recording->given_inputs = game->recording->input_count;
        while (game->shown_count > 0)
            game->is_shown[game->shown[--game->shown_count]] = false;
    }
    if (game->exploded == NO_CELL)
        return chronicle->sight != SIGHT_WON || open_the_rest(game, error);
    game->now = chronicle->end;
    show(game, game->exploded);
    return open_by_click_or_chord(game, game->exploded, error);
}

static int find_fatal_cell(const Chronicle *chronicle)
{
    int cell = chronicle->end.cell;
    for (int i = chronicle->note_count; cell == NO_CELL && i-- > 0;)
        cell = chronicle->notes[i].kind == NOTE_CLICK ? chronicle->notes[i].cell : NO_CELL;
    return cell;
}

static bool find_layout(const Chronicle *chronicle, int exploded, Recording *recording,
                        Error *error)
{
    Position position = {0};
    if (!recording_set_size(recording, chronicle->position.width, chronicle->position.height,
                            error) ||
        !position_copy(&position, &chronicle->position, error))
        return false;
    recording->partly_seen = position_is_partial(&position);
    bool known = chronicle->sight != SIGHT_PLAYING &&
                 aftermath_shows_layout(&position, chronicle->tiles, chronicle->sight == SIGHT_WON,
                                        recording->mined);
    for (int cell = 0; cell < position_size(&position); cell++)
        if (position.cells[cell] == CELL_UNKNOWN)
            position.cells[cell] = CELL_COVERED;
    bool found =
        known || aftermath_infer_layout(&position, exploded, recording->mined, &known, error);
    for (int cell = 0; cell < position_size(&position); cell++)
        recording->mines += recording->mined[cell];
    recording->layout_inferred = !known;
    recording->count_unknown = !known && position.mines == MINES_UNKNOWN;
    position_free(&position);
    return found;
}

bool reenact_game(const Chronicle *chronicle, Recording *recording, Error *error)
{
    *recording = (Recording){.format = "RAWVF"};
    bool lost = chronicle->sight == SIGHT_LOST;
    Reenactment game = {chronicle, recording,
                        .exploded = lost ? find_fatal_cell(chronicle) : NO_CELL, .started_at = NAN};
    if (chronicle->out_of_memory)
        return OUT_OF_MEMORY(error);
    if (chronicle->position.cut)
        return FAIL(error, "a part of the board was out of view");
    if (lost && game.exploded == NO_CELL)
        return FAIL(error, "the game does not show which mine went off");
    game.shown = calloc(position_size(&chronicle->position), sizeof *game.shown);
    game.is_shown = calloc(position_size(&chronicle->position), sizeof *game.is_shown);
    game.solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST, .brisk = true}, error);
    game.grader = grader_new(position_size(&chronicle->position), error);
    bool done =
        ((game.shown && game.is_shown && game.solver && game.grader) || OUT_OF_MEMORY(error)) &&
        find_layout(chronicle, game.exploded, recording, error) &&
        playback_init(&game.playback, recording, error) && play_notes(&game, error);
    playback_free(&game.playback);
    solver_free(game.solver);
    grader_free(game.grader);
    free(game.shown);
    free(game.is_shown);
    return done;
}
