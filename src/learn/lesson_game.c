/* A look never seen before may be a digit, but also a mine or a banner. So a board that shows one
 * is believed only when the next click has opened a cell, which proves that it was still in play.
 */
#include "learn/lesson_game.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SILENCES = 2, /* one click may just have been dropped */
    MOST_MARKS = 2,    /* a flag, and perhaps a question mark */
    MOST_RESTYLED = 2, /* open cells that a click may change, as by moving a focus ring */
    MOST_BLANK_STEPS = 3,
    MOST_UNIFORM_STEPS = 12,
};
/* In seconds. Some games flash the whole board at the end, for less than FLASH. */
static const double LONGEST_QUIET = 0.4, FLASH = 0.5;

/* The board as it would be if it were in play. */
typedef struct {
    Exhibit seen;
    Meanings meanings;
    Position position;
    int *safe, *mined; /* the second from the outside in, as banners appear in the middle */
    int safe_count, mined_count, guess;
    bool familiar; /* every look has a name, or was seen in play */
    int silences, last_guess;
} LessonStep;

bool exhibit_keep(Exhibit *exhibit, const Image *frame, const int *looks, int cells, Error *error)
{
    if (!exhibit->looks && !(exhibit->looks = malloc(cells * sizeof *looks)))
        return OUT_OF_MEMORY(error);
    memcpy(exhibit->looks, looks, cells * sizeof *looks);
    return image_copy(&exhibit->frame, frame, error);
}

void exhibit_free(Exhibit *exhibit)
{
    image_free(&exhibit->frame);
    free(exhibit->looks);
    exhibit->looks = NULL;
}

static bool is_strange(const LessonBoard *board, int cell)
{
    return clusters_is_strange(board->clusters, board->looks.looks[cell]);
}

static int distance_from_middle(const Position *position, int cell)
{
    int x = 2 * (cell % position->width) + 1 - position->width;
    int y = 2 * (cell / position->width) + 1 - position->height;
    return x * x + 4 * y * y;
}

/* False when the board breaks the rules. */
static bool reason(const LessonGame *game, LessonStep *step)
{
    const LessonBoard *board = game->board;
    step->meanings = board->clusters->meanings;
    if (!meanings_narrow(&step->meanings, &board->looks))
        return false;
    meanings_apply(&step->meanings, &board->looks, &step->position);
    const Analysis *analysis = solver_analyse(game->solver, &step->position, NULL);
    step->safe_count = step->mined_count = 0;
    step->familiar = true;
    for (int cell = 0; analysis && cell < board_cells(board); cell++) {
        step->familiar &= !is_strange(board, cell);
        if (analysis->verdicts[cell] == VERDICT_SAFE)
            step->safe[step->safe_count++] = cell;
        if (analysis->verdicts[cell] != VERDICT_MINED)
            continue;
        int place = step->mined_count++;
        for (; place > 0 && distance_from_middle(&step->position, step->mined[place - 1]) <
                                distance_from_middle(&step->position, cell);
             place--)
            step->mined[place] = step->mined[place - 1];
        step->mined[place] = cell;
    }
    step->guess = analysis && analysis->move.kind == MOVE_GUESS ? analysis->move.cell : NO_CELL;
    return analysis;
}

/* A grid that merely takes a colour or a stone at each click would be played for long. */
static bool believe(LessonGame *game, const LessonStep *step, Error *error)
{
    Clusters *clusters = game->board->clusters;
    int cells = board_cells(game->board), open_looks = 0;
    for (int cell = 0; cell < cells; cell++) {
        int look = step->seen.looks[cell];
        clusters->meanings.of[look] = step->meanings.of[look];
        clusters->looks[look].sightings++;
    }
    bool inked = false;
    for (int look = 0; look < clusters->count; look++)
        if (clusters->looks[look].sightings && clusters->meanings.of[look] != MEANS_COVERED &&
            !open_looks++)
            inked = swatch_is_inked(&clusters->looks[look].swatch);
    if (++game->steps >= (inked ? MOST_UNIFORM_STEPS : MOST_BLANK_STEPS) && open_looks < 2)
        return FAIL(error, NO_MINESWEEPER "the cells that it opens show no numbers");
    return exhibit_keep(&game->believed, &step->seen.frame, step->seen.looks, cells, error);
}

/* Clicks a cell until it is plain again. Its marks are named only if the first was the doing of
 * one click, since a late click and its repeat would skip the flag. */
static bool cycle_marks(LessonBoard *board, int cell, Error *error)
{
    int marks[MOST_MARKS], count = 0;
    bool in_step = true;
    for (int silences = 0; silences < MOST_SILENCES;) {
        if (!board_click(board, &cell, 1, BUTTON_RIGHT, error))
            return false;
        silences = board_changes(board) ? 0 : silences + 1;
        in_step &= count > 0 || !silences;
        if (silences || board->habits.marks != MARKS_WORK)
            board->recovery.settings.screen->close_menu(board->recovery.settings.screen);
        if (silences)
            continue;
        if (board_tile(board, cell) == TILE_COVERED || count == MOST_MARKS)
            break;
        marks[count++] = board->looks.looks[cell];
    }
    bool took = count > 0 && board_tile(board, cell) == TILE_COVERED;
    for (int i = 0; i < count && took && in_step; i++)
        clusters_name(board->clusters, marks[i], i == 0 ? TILE_FLAG : TILE_QUESTION);
    if (count == 0 || (took && in_step))
        board->habits.marks = took ? MARKS_WORK : MARKS_FAIL;
    return true;
}

static bool name_hovered(LessonBoard *board, int cell, Error *error)
{
    if (!board_click(board, &cell, 1, BUTTON_NONE, error))
        return false;
    if (board_changes(board) == 1)
        clusters_name(board->clusters, board->looks.looks[cell], TILE_COVERED);
    return driver_park(&board->recovery.driver, error) != SCREEN_ENDED &&
           board_rest(board, 2 * board->recovery.quiet, error);
}

/* Some games draw every number anew when they are lost. A banner changes only a few. */
static bool is_restyled(const LessonBoard *board, const LessonStep *step, int cell)
{
    for (int other = 0; other < board_cells(board); other++)
        if (step->seen.looks[other] == step->seen.looks[cell] &&
            board->looks.looks[other] != board->looks.looks[cell])
            return false;
    return true;
}

/* Whether no banner hides the open cells beside this one. */
static bool is_in_view(const LessonBoard *board, const LessonStep *step, int cell)
{
    int around[MAX_NEIGHBOURS], count = position_neighbours(&step->position, cell, around);
    for (int i = 0; i < count; i++)
        if (!cell_is_covered(step->position.cells[around[i]]) && is_strange(board, around[i]) &&
            !is_restyled(board, step, around[i]))
            return false;
    return true;
}

static bool click_mine(LessonBoard *board, int mine, Error *error)
{
    for (int i = 0;
         i < MOST_SILENCES && board_tile(board, mine) == TILE_COVERED && !board_has_dialog(board);
         i++)
        if (!board_click(board, &mine, 1, BUTTON_LEFT, error))
            return false;
    if (is_strange(board, mine) && !board_rest(board, LONGEST_QUIET, error))
        return false;
    return board_tile(board, mine) > TILE_OPEN_UNKNOWN ||
           FAIL(error, "a cell that the numbers proved a mine held none");
}

static bool lose_on_purpose(LessonGame *game, const LessonStep *step, Error *error)
{
    LessonBoard *board = game->board;
    if (board->habits.marks == MARKS_UNTRIED &&
        !(name_hovered(board, step->safe[0], error) && cycle_marks(board, step->safe[0], error)))
        return false;
    if (!click_mine(board, step->mined[0], error))
        return false;
    game->lost_on_purpose = true;
    for (int i = step->mined_count - 1; i >= 0; i--)
        if (is_in_view(board, step, step->mined[i]))
            clusters_name(board->clusters, board->looks.looks[step->mined[i]],
                          i == 0 ? TILE_EXPLODED : TILE_MINE);
    return true;
}

/* Every covered cell is a mine. If one still goes off, the game was waiting for flags. */
static bool finish_cleared(LessonGame *game, const LessonStep *step, Error *error)
{
    LessonBoard *board = game->board;
    int mine = step->mined[0], guess = step->last_guess;
    if (step->mined_count == 0 ||
        (guess != NO_CELL && board_tile(board, guess) > TILE_OPEN_UNKNOWN))
        return true;
    bool was_plain = board_tile(board, mine) == TILE_COVERED;
    if (!click_mine(board, mine, error))
        return false;
    /* A game that was won may be slow to show its mines, but then they all change alike. */
    bool alone =
        step->mined_count > 1 && board->looks.looks[step->mined[1]] != board->looks.looks[mine];
    game->needs_flags = was_plain && alone && tile_means_loss(board_tile(board, mine));
    if (game->needs_flags || !was_plain || (!alone && !board_changes(board)))
        game->mines = step->mined_count;
    return true;
}

/* A board that breaks the rules may be half drawn, or show the end of the game. If it stays so,
 * one more click tells: a game that is over does not answer. */
static bool resolve_doubt(LessonGame *game, LessonStep *step, Error *error)
{
    LessonBoard *board = game->board;
    memcpy(board->before, board->looks.looks, board_cells(board) * sizeof *board->before);
    if (!board_rest(board, FLASH, error))
        return false;
    if (board_changes(board)) {
        board->recovery.quiet = fmin(LONGEST_QUIET, 1.5 * board->recovery.quiet);
        return true;
    }
    int cell = 0;
    while (cell < board_cells(board) - 1 && board_tile(board, cell) != TILE_COVERED)
        cell++;
    if (!board_click(board, &cell, 1, BUTTON_LEFT, error))
        return false;
    step->silences = board_changes(board) ? step->silences + 1 : MOST_SILENCES;
    return board_changes(board) != 1 || board_tile(board, cell) == TILE_COVERED ||
           FAIL(error, "no numbering of its tiles obeys the rules of Minesweeper");
}

/* Whether some of the cells have opened, and the board has not changed as a whole. */
static bool has_answered(const LessonBoard *board, const LessonStep *step, const int *cells,
                         int count)
{
    int opened = 0, restyled = 0;
    for (int i = 0; i < count; i++)
        opened += board_tile(board, cells[i]) != TILE_COVERED;
    for (int cell = 0; cell < board_cells(board); cell++)
        restyled += !cell_is_covered(step->position.cells[cell]) &&
                    board->looks.looks[cell] != step->seen.looks[cell];
    return opened && restyled <= MOST_RESTYLED;
}

static bool open_cells(LessonGame *game, LessonStep *step, Error *error)
{
    LessonBoard *board = game->board;
    const int *cells = step->safe_count ? step->safe : &step->guess;
    int count = step->safe_count ? step->safe_count : 1;
    step->last_guess = step->safe_count ? NO_CELL : step->guess;
    if (!board_click(board, cells, count, BUTTON_LEFT, error))
        return false;
    step->silences = board_changes(board) ? 0 : step->silences + 1;
    for (int i = 0; i < step->safe_count && step->familiar; i++)
        if (tile_means_loss(board_tile(board, step->safe[i])))
            return FAIL(error, "a cell that the numbers proved safe held a mine");
    return step->familiar || !has_answered(board, step, cells, count) || believe(game, step, error);
}

/* Looks at the board and makes one batch of clicks, or sets `ended`. */
static bool take_step(LessonGame *game, LessonStep *step, Error *error)
{
    LessonBoard *board = game->board;
    bool fits = board->reading.sight != SIGHT_DIALOG && reason(game, step);
    bool cleared = fits && step->safe_count == 0 && step->guess == NO_CELL;
    game->ended = true;
    if (cleared)
        return finish_cleared(game, step, error);
    if (board->reading.sight != SIGHT_PLAYING || board_has_dialog(board) ||
        step->silences >= MOST_SILENCES)
        return true;
    if (fits &&
        !(exhibit_keep(&step->seen, &board->frame, board->looks.looks, board_cells(board), error) &&
          (!step->familiar || believe(game, step, error))))
        return false;
    if (fits && game->shows_mine && step->familiar && step->safe_count > 0 && step->mined_count > 1)
        return lose_on_purpose(game, step, error);
    game->ended = false;
    return fits ? open_cells(game, step, error) : resolve_doubt(game, step, error);
}

bool lesson_game_play(LessonGame *game, Error *error)
{
    LessonBoard *board = game->board;
    LessonStep step = {.safe = calloc(board_cells(board), sizeof(int)),
                       .mined = calloc(board_cells(board), sizeof(int)),
                       .last_guess = NO_CELL};
    game->ended = game->lost_on_purpose = game->needs_flags = false;
    game->mines = MINES_UNKNOWN;
    game->steps = 0;
    bool ok = ((step.safe && step.mined) || OUT_OF_MEMORY(error)) &&
              position_copy(&step.position, &board->reading.position, error);
    while (ok && !game->ended && driver_now(&board->recovery.driver) < game->deadline)
        ok = take_step(game, &step, error);
    exhibit_free(&step.seen);
    position_free(&step.position);
    free(step.safe);
    free(step.mined);
    return ok;
}
