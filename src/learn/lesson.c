/* Learns a clone: decides what each game is played for, and when enough is known. */
#include "learn/lesson.h"

#include "base/random.h"
#include "base/util.h"
#include "learn/first_steps.h"

enum {
    MOST_LOSSES_TO_SHOW = 3,      /* while a banner keeps hiding the mine */
    MOST_STILLBORN = 5,           /* first games that end at once, before it is no Minesweeper */
    FEWEST_GAMES_TO_GIVE_UP = 20, /* in a few, bad luck alone can hide a 2 */
    WINS_FOR_A_COUNT = 3,         /* some games deal another number of mines each time */
    HIGHEST_USUAL_DIGIT = 5,
};
static const double DOUBT = 0.002;     /* the accepted chance of a wrong first-click rule */
static const double LOW_DENSITY = 0.1; /* assumed until a board was cleared */
/* In seconds. */
static const double LAST_GAME = 3, SLOW_GAME = 240;

typedef struct {
    const LessonPlan *plan;
    Lesson *lesson;
    LessonBoard board;
    LessonGame game;
    FirstMove first;
    Random random;
    double start;
    int losses_shown, games_seen;
    bool restarts_only_when_over, mines_vary, wins_differ;
    int fewest_mines; /* of the boards that were cleared */
    int first_clicks, first_zeros, first_mines, first_unknowns;
} Study;

static void judge_first_click(Study *study)
{
    Lesson *lesson = study->lesson;
    double safe =
        1 - (lesson->won ? (double)study->fewest_mines / board_cells(&study->board) : LOW_DENSITY);
    bool always_zero = study->first_zeros == study->first_clicks;
    lesson->first_click = study->first_mines                    ? FIRST_CLICK_NONE
                          : study->first.by_game || always_zero ? FIRST_CLICK_OPENING
                                                                : FIRST_CLICK_SAFE;
    double by_luck = pow(safe, study->first_clicks * (always_zero ? MAX_NEIGHBOURS + 1 : 1));
    lesson->knows_first_click =
        study->first.by_game || study->first_mines || (!study->first_unknowns && by_luck < DOUBT);
}

/* A look that stays strange may be a mine that was never named. */
static void count_first_click(Study *study, int look)
{
    const Clusters *clusters = &study->lesson->clusters;
    Tile tile = clusters_tile(clusters, look);
    if (study->first.by_game || tile == TILE_COVERED)
        return;
    study->first_clicks++;
    study->first_zeros += tile == 0;
    study->first_mines += tile_means_loss(tile);
    study->first_unknowns += clusters_is_strange(clusters, look);
}

static bool knows_digits(const Study *study, int highest)
{
    for (int digit = 0; digit <= highest; digit++)
        if (!clusters_has(&study->lesson->clusters, digit))
            return false;
    return true;
}

static bool wants_loss(const Study *study)
{
    const Clusters *clusters = &study->lesson->clusters;
    bool seen = clusters_has(clusters, TILE_EXPLODED) || clusters_has(clusters, TILE_MINE);
    return study->losses_shown < MOST_LOSSES_TO_SHOW &&
           (!seen || study->board.habits.marks == MARKS_UNTRIED);
}

static bool wants_whole_game(const Study *study)
{
    /* That the first click opens an area takes only a few to show. */
    bool nearly_settled = study->first_zeros == study->first_clicks;
    return wants_loss(study) || !knows_digits(study, 2) || (!study->lesson->won && !nearly_settled);
}

static bool is_finished(const Study *study)
{
    const Lesson *lesson = study->lesson;
    if (lesson->seconds >= study->plan->seconds)
        return (knows_digits(study, 3) && !wants_loss(study)) ||
               lesson->games >= FEWEST_GAMES_TO_GIVE_UP || lesson->seconds >= SLOW_GAME;
    return !wants_whole_game(study) && lesson->knows_first_click &&
           lesson->won >= WINS_FOR_A_COUNT && knows_digits(study, HIGHEST_USUAL_DIGIT);
}

static bool keep_exhibit(Study *study, int place, const Image *frame, const int *looks,
                         Error *error)
{
    study->lesson->exhibit_count = max_int(study->lesson->exhibit_count, place + 1);
    return exhibit_keep(&study->lesson->exhibits[place], frame, looks, board_cells(&study->board),
                        error);
}

/* Opens cells until the game ends, since some will not restart in the middle. */
static bool throw_game(LessonBoard *board, Error *error)
{
    for (int cell = 0; cell < board_cells(board); cell++) {
        if (board_tile(board, cell) != TILE_COVERED)
            continue;
        if (!board_click(board, &cell, 1, BUTTON_LEFT, error))
            return false;
        if (!board_changes(board) || board->reading.sight != SIGHT_PLAYING ||
            board_has_dialog(board))
            break;
    }
    return true;
}

/* The driver takes any board in play for a new one if the last was hidden, as by a pause. */
static bool try_restart(Study *study, bool in_mid_game, Error *error)
{
    LessonBoard *board = &study->board;
    if (!board_restart(board, in_mid_game, error))
        return false;
    int others = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        others += board_tile(board, cell) != TILE_COVERED;
    return others == 0 || study->first.by_game ||
           FAIL(error, "the game does not start anew: check its new-game key or button");
}

static bool restart(Study *study, bool is_over, Error *error)
{
    LessonBoard *board = &study->board;
    bool restarted =
        (is_over || !study->restarts_only_when_over) && try_restart(study, !is_over, error);
    if (!restarted) {
        study->restarts_only_when_over |= !is_over;
        if (!board_clear_dialogs(board, error) || !throw_game(board, error) ||
            !try_restart(study, false, error))
            return false;
    }
    return keep_exhibit(study, 0, &board->frame, board->looks.looks, error);
}

/* A different inner cell each time, since some games deal the same board for a whole second. */
static bool click_first(Study *study, Error *error)
{
    const Grid *grid = &study->board.reading.grid;
    int x = 1 + random_below(&study->random, grid->columns - 2);
    int y = 1 + random_below(&study->random, grid->rows - 2);
    study->first.cell = y * grid->columns + x;
    return study->first.by_game ||
           board_click(&study->board, &study->first.cell, 1, BUTTON_LEFT, error);
}

static void record_win(Study *study)
{
    Lesson *lesson = study->lesson;
    const LessonGame *game = &study->game;
    study->mines_vary |= lesson->won && study->fewest_mines != game->mines;
    study->wins_differ |= lesson->won && lesson->win_needs_flags != game->needs_flags;
    study->fewest_mines = lesson->won++ ? min_int(study->fewest_mines, game->mines) : game->mines;
    lesson->win_needs_flags = game->needs_flags;
    lesson->knows_win = !study->wins_differ;
    lesson->board.mines =
        study->mines_vary || lesson->won < WINS_FOR_A_COUNT ? MINES_UNKNOWN : game->mines;
}

static bool play_game(Study *study, Error *error)
{
    Lesson *lesson = study->lesson;
    LessonGame *game = &study->game;
    game->shows_mine = wants_loss(study);
    game->deadline = study->start + (game->shows_mine || !knows_digits(study, 3)
                                         ? SLOW_GAME
                                         : study->plan->seconds + LAST_GAME);
    if (!lesson_game_play(game, error))
        return false;
    lesson->games++;
    study->losses_shown += game->lost_on_purpose;
    if (game->mines != MINES_UNKNOWN)
        record_win(study);
    if (!study->games_seen && !game->steps && lesson->games == MOST_STILLBORN)
        return FAIL(error, NO_MINESWEEPER "every game ends at the first click");
    return !game->steps || keep_exhibit(study, 1 + study->games_seen++ % (MAX_EXHIBITS - 1),
                                        &game->believed.frame, game->believed.looks, error);
}

/* Plays the game that has had its first click, or leaves it if only that click was of interest. */
static bool use_game(Study *study, Error *error)
{
    Lesson *lesson = study->lesson;
    int look = study->board.looks.looks[study->first.cell];
    bool plays = wants_whole_game(study) || lesson->knows_first_click || study->first_unknowns ||
                 study->restarts_only_when_over || clusters_is_strange(&lesson->clusters, look);
    if (plays && !play_game(study, error))
        return false;
    count_first_click(study, look);
    judge_first_click(study);
    bool is_over = plays ? study->game.ended : study->board.reading.sight == SIGHT_LOST;
    lesson->seconds = driver_now(&study->board.recovery.driver) - study->start;
    if (plays && study->plan->on_progress)
        study->plan->on_progress(lesson);
    return restart(study, is_over, error);
}

/* It ends on a new board. */
static bool study_games(Study *study, Error *error)
{
    Lesson *lesson = study->lesson;
    LessonBoard *board = &study->board;
    lesson->board = (BoardSize){board->looks.width, board->looks.height, MINES_UNKNOWN};
    lesson->new_game = driver_tie_to_board(&board->recovery.driver, study->plan->new_game);
    for (bool finished = false; !finished;)
        if (!use_game(study, error) ||
            (!(finished = is_finished(study)) && !click_first(study, error)))
            return false;
    lesson->drawn_dialogs = board->recovery.driver.drawn_dialog_met;
    lesson->has_flags = clusters_has(&lesson->clusters, TILE_FLAG);
    if (lesson->knows_win && lesson->win_needs_flags && board->habits.marks == MARKS_FAIL)
        return FAIL(error, "a win needs flags, but a right click sets none");
    return knows_digits(study, 2) ||
           FAIL(error, "%d games did not show for certain the look of the numbers 0, 1 and 2",
                lesson->games);
}

bool lesson_take(Lesson *lesson, const LessonPlan *plan, Error *error)
{
    *lesson = (Lesson){0};
    Study study = {plan, lesson, .random = random_seeded(0, 0),
                   .start = plan->screen->seconds(plan->screen)};
    board_open(&study.board, plan->screen, &lesson->clusters, plan->new_game);
    study.game = (LessonGame){
        &study.board, .solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST}, error)};
    bool ok = study.game.solver && first_steps_take(&study.first, &study.board, error) &&
              study_games(&study, error);
    solver_free(study.game.solver);
    exhibit_free(&study.game.believed);
    board_close(&study.board);
    return ok;
}

void lesson_free(Lesson *lesson)
{
    clusters_clear(&lesson->clusters);
    for (int i = 0; i < MAX_EXHIBITS; i++)
        exhibit_free(&lesson->exhibits[i]);
    *lesson = (Lesson){0};
}
