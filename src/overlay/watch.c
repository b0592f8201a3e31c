/* The overlay's loop: wait for the game to draw, read it, think, and show the result. */
#include "overlay/watch.h"

#include <stdio.h>

#include "base/rect.h"
#include "driver/driver.h"
#include "overlay/game_verdict.h"
#include "overlay/occlusion.h"
#include "overlay/passing_frames.h"
#include "overlay/view.h"
#include "review/aftermath.h"

/* In seconds. */
#define IDLE_POLL 0.15 /* of the pointer */
#define MOVING_POLL 0.05
#define POINTER_REST 0.2    /* on a cell, before its reason shows */
#define DOUBT_POLL 0.01     /* while a button is down, or a reading is in doubt */
#define BLIND_POLL 0.05     /* between looks, on a server that does not report drawing */
#define DRAWING_PAUSE 0.003 /* a game that has been still for this long may have finished */
#define LONGEST_DRAWING 0.02
#define EXPOSED_PAUSE 0.03 /* the same, for a repaint that we caused */
#define GRACE 0.25         /* old advice outlasts a fade or a slow redraw by at most this */
#define LONGEST_DOUBT 0.6
#define TROUBLE_DELAY 1.5
#define FADING_PAUSE 0.05 /* DRAWING_PAUSE for a game that no profile describes */
#define LONGEST_FADING 0.4

typedef enum {
    GLIMPSE_SOUND,
    GLIMPSE_DOUBTFUL, /* readable, but it may be a passing picture */
    GLIMPSE_BAD,      /* unreadable or impossible, which may pass too */
} Glimpse;

typedef struct {
    const WatchSettings *settings;
    Driver driver;
    Surroundings around;
    Advisor advisor;
    View view;
    Grid grid;
    Image unoccluded; /* see occlusion.h */

    GameVerdict verdict;
    bool asked; /* by the key, for advice on this position */
    bool unknown_look;
    int move_cell; /* under the pointer when the game began to draw its latest change */

    Glimpse glimpse;
    double sound_at; /* when the advice last matched the screen, or a button was down */
    char trouble[ERROR_MESSAGE_SIZE];
    bool trouble_told;

    int pointer_cell, focus_cell;
    double pointer_moved_at;
    bool clicked_here; /* since the pointer came to its cell */
    bool needs_look, needs_drawing, needs_telling;
    bool exposed; /* without Composite: the game has yet to repaint what we uncovered */
} Watch;

static double now(const Watch *watch)
{
    return driver_now(&watch->driver);
}

static void withdraw_advice(Watch *watch)
{
    watch->exposed |= !rect_is_empty(watch->view.places[LAYER_MARKS]);
    view_clear(&watch->view);
    watch->needs_drawing = true;
}

static int cell_under_pointer(const Watch *watch)
{
    const Surroundings *around = &watch->around;
    const Grid *grid = &watch->grid;
    if (!around->pointer_on_game ||
        !rect_holds(grid_bounds(grid), around->pointer_x, around->pointer_y))
        return NO_CELL;
    return grid_row_at(grid, around->pointer_y) * grid->columns +
           grid_column_at(grid, around->pointer_x);
}

static void follow(Watch *watch)
{
    Rect screen = watch->around.screen;
    watch->around = overlay_window_follow(watch->settings->window);
    /* A caption that has moved with the game may have left the screen. */
    watch->needs_drawing |= !rect_equal(screen, watch->around.screen) &&
                            !rect_is_empty(watch->view.places[LAYER_CAPTION]);
    int cell = cell_under_pointer(watch);
    if (cell != watch->pointer_cell) {
        watch->pointer_cell = cell;
        watch->pointer_moved_at = now(watch);
        watch->clicked_here = false;
    }
    watch->clicked_here |= watch->around.button_down;
    if (watch->around.taken_down) {
        withdraw_advice(watch);
        watch->glimpse = GLIMPSE_BAD;
        watch->needs_look = true;
    }
}

/* The solver calls this during a long thought. */
static bool keep_up(void *context)
{
    Watch *watch = context;
    if (now(watch) - watch->sound_at > GRACE)
        withdraw_advice(watch);
    watch->needs_look = true;
    return !driver_rest(&watch->driver, 0, NULL);
}

static void note_trouble(Watch *watch, const char *trouble)
{
    watch->glimpse = GLIMPSE_BAD;
    snprintf(watch->trouble, sizeof watch->trouble, "%s", trouble);
}

/* Damage says that the game is drawing, not that it has finished. */
static ScreenStatus grab_when_still(Watch *watch, Error *error)
{
    bool repainting = watch->exposed && watch->around.hides_game;
    watch->exposed = false;
    if (repainting && !driver_rest(&watch->driver, EXPOSED_PAUSE, error))
        return SCREEN_ENDED;
    Settling settling = {DRAWING_PAUSE, watch->around.hears_drawing ? LONGEST_DRAWING : 0,
                         .trusts_reports = true};
    if (watch->unknown_look && watch->around.hears_drawing)
        settling = (Settling){FADING_PAUSE, LONGEST_FADING, .area = grid_bounds(&watch->grid)};
    return driver_settle(&watch->driver, &settling, error);
}

static ScreenStatus grab_game(Watch *watch, const Image **frame, Error *error)
{
    ScreenStatus status = grab_when_still(watch, error);
    *frame = watch->driver.frame;
    follow(watch);
    if (status != SCREEN_DONE || !watch->around.hides_game)
        return status;
    bool lifted;
    if (!occlusion_see_through(&watch->unoccluded, *frame, &watch->view, &watch->grid, &lifted,
                               error))
        return SCREEN_ENDED;
    watch->exposed |= lifted;
    watch->needs_drawing |= lifted;
    *frame = &watch->unoccluded;
    return SCREEN_DONE;
}

static bool adopt(Watch *watch, const Position *position, Sight sight, const Profile *profile,
                  Error *error)
{
    Advisor *advisor = &watch->advisor;
    bool news = sight != advisor->sight || !position_equal(position, &advisor->position);
    FirstClick rule = profile ? profile->first_click : FIRST_CLICK_NONE;
    watch->asked &= !news || position_same_but_flags(position, &advisor->position);
    if (!advisor_consider(advisor, position, sight, rule, error)) {
        note_trouble(watch, error->message);
        return error->kind == ERROR_INVALID;
    }
    watch->glimpse = GLIMPSE_SOUND;
    watch->trouble_told = false;
    watch->needs_drawing |= news;
    watch->needs_telling |= news;
    return true;
}

/* Hands the game to the watch's owner, once. */
static bool end_game(Watch *watch, Error *error)
{
    const WatchSettings *settings = watch->settings;
    bool given = watch->verdict.given;
    watch->verdict.given = watch->needs_drawing = true;
    return given || settings->on_game_end(&watch->verdict.review, settings->context, error);
}

static bool take_notes(Watch *watch, const Reading *reading, Error *error)
{
    const WatchSettings *settings = watch->settings;
    if (chronicle_is_other_game(settings->chronicle, reading)) {
        if (!end_game(watch, error))
            return false;
        game_verdict_clear(&watch->verdict);
    }
    chronicle_see(settings->chronicle, reading, settings->mines, watch->move_cell, now(watch));
    game_verdict_see(&watch->verdict, reading, settings->chronicle, now(watch));
    return true;
}

/* A banner may hide a win, and the click that made it. */
static Sight sight_of(const Watch *watch, const Reading *reading)
{
    const Advisor *advisor = &watch->advisor;
    const Chronicle *chronicle = watch->settings->chronicle;
    int cell = watch->pointer_cell;
    bool safe_click = watch->clicked_here && advisor->analysed && cell != NO_CELL &&
                      cell < position_size(&advisor->position) &&
                      advisor->analysis.verdicts[cell] == VERDICT_SAFE;
    return reading->sight == SIGHT_PLAYING &&
                   chronicle_is_cleared(chronicle, reading, safe_click ? cell : NO_CELL)
               ? SIGHT_WON
               : aftermath_sight(reading);
}

static bool judge(Watch *watch, const Reading *reading, Error *error)
{
    const Position *before = &watch->advisor.position;
    bool hovered =
        !watch->clicked_here && reading_is_only_hovered(reading, before, watch->pointer_cell);
    Sight sight = hovered ? SIGHT_PLAYING : sight_of(watch, reading);
    if (sight > SIGHT_UNREADABLE || (sight == SIGHT_LOST && !watch->verdict.given) ||
        !grid_is_near(&reading->grid, &watch->grid))
        withdraw_advice(watch);
    if (sight >= SIGHT_UNREADABLE) {
        note_trouble(watch, reading->trouble);
        return true;
    }
    if (rect_is_empty(watch->view.places[LAYER_MARKS])) /* marks on show stay where they are */
        watch->grid = reading->grid;
    watch->pointer_cell = cell_under_pointer(watch);
    Position position = reading->position;
    watch->unknown_look = !reading->profile;
    if (watch->settings->mines != MINES_UNKNOWN && !position.cut)
        position.mines = watch->settings->mines;
    bool pressing = watch->around.button_down;
    if (sight == SIGHT_PLAYING && (pressing || now(watch) - watch->sound_at < LONGEST_DOUBT) &&
        position_is_doubtful(before, &position, pressing)) {
        watch->glimpse = GLIMPSE_DOUBTFUL;
        return true;
    }
    if (!adopt(watch, &position, sight, reading->profile, error))
        return false;
    Reading believed = *reading;
    believed.sight = sight;
    return (watch->glimpse != GLIMPSE_SOUND && sight != SIGHT_LOST) ||
           take_notes(watch, &believed, error);
}

static bool look(Watch *watch, Error *error)
{
    const Image *frame = NULL;
    watch->needs_look = false;
    ScreenStatus status = grab_game(watch, &frame, error);
    if (status == SCREEN_ENDED)
        return false;
    if (watch->around.button_down && watch->glimpse != GLIMPSE_BAD)
        watch->sound_at = now(watch);
    watch->needs_look |= watch->exposed && watch->around.hides_game;
    if (status == SCREEN_BLOCKED) {
        withdraw_advice(watch);
        note_trouble(watch, error->message);
        return true;
    }
    if (watch->needs_look) { /* the frame is out of date already */
        watch->glimpse = GLIMPSE_DOUBTFUL;
        return true;
    }
    const Reading *reading = reader_read(watch->settings->reader, frame, error);
    return reading && judge(watch, reading, error);
}

static void choose_focus(Watch *watch, const Scene *scene)
{
    int cell = watch->pointer_cell;
    if (cell != NO_CELL &&
        (watch->settings->hint || now(watch) - watch->pointer_moved_at < POINTER_REST ||
         !scene_marks_cell(scene, cell)))
        cell = NO_CELL;
    watch->needs_drawing |= cell != watch->focus_cell;
    watch->focus_cell = cell;
}

static bool advise(Watch *watch, Error *error)
{
    Advisor *advisor = &watch->advisor;
    Focus focus;
    const Scene scene = {&watch->grid, &advisor->position, &advisor->analysis, &focus};
    choose_focus(watch, &scene);
    if (!watch->needs_drawing)
        return true;
    bool playing = advisor->sight == SIGHT_PLAYING;
    focus = game_verdict_focus(&watch->verdict);
    if (playing ? watch->settings->key && !watch->asked : focus.topic == TOPIC_NONE) {
        withdraw_advice(watch);
    } else {
        watch->exposed = true;
        if ((playing &&
             !advisor_focus(advisor, watch->focus_cell, watch->settings->hint, &focus, error)) ||
            !view_show(&watch->view, &scene, &watch->around, error))
            return false;
    }
    watch->needs_drawing = false;
    if (!watch->needs_telling)
        return true;
    watch->needs_telling = false;
    return watch->settings->on_position(advisor, watch->settings->context, error);
}

static void bear_trouble(Watch *watch)
{
    double lasted = now(watch) - watch->sound_at;
    if (lasted > GRACE)
        withdraw_advice(watch);
    if (lasted > TROUBLE_DELAY && watch->glimpse == GLIMPSE_BAD && !watch->trouble_told &&
        watch->trouble[0]) {
        watch->trouble_told = true;
        watch->settings->on_trouble(watch->trouble, watch->settings->context);
    }
}

static double patience(const Watch *watch)
{
    if (watch->glimpse == GLIMPSE_DOUBTFUL)
        return DOUBT_POLL;
    bool moving = now(watch) - watch->pointer_moved_at < 2 * POINTER_REST;
    return moving || (watch->glimpse == GLIMPSE_BAD && now(watch) - watch->sound_at < GRACE)
               ? MOVING_POLL
               : IDLE_POLL;
}

static bool await_news(Watch *watch, Error *error)
{
    bool in_doubt = watch->glimpse == GLIMPSE_DOUBTFUL, changed = true;
    bool goes_on =
        watch->needs_look ||
        (watch->around.hears_drawing ? driver_wait(&watch->driver, patience(watch), &changed, error)
                                     : driver_rest(&watch->driver, BLIND_POLL, error));
    watch->needs_look |= changed || in_doubt;
    return goes_on;
}

static bool take_turn(Watch *watch, Error *error)
{
    if (watch->glimpse == GLIMPSE_SOUND)
        watch->sound_at = now(watch);
    bool was_pressing = watch->around.button_down;
    follow(watch);
    /* A quick hand has moved on by the time that the picture is whole. */
    if (watch->glimpse == GLIMPSE_SOUND || was_pressing ||
        now(watch) - watch->sound_at > LONGEST_DOUBT)
        watch->move_cell = watch->pointer_cell;
    if (watch->needs_look && !look(watch, error))
        return false;
    if (game_verdict_is_due(&watch->verdict, now(watch)) && !end_game(watch, error))
        return false;
    if (watch->settings->key && hotkey_take_presses(watch->settings->key) % 2) {
        watch->asked = !watch->asked;
        watch->needs_drawing = true;
    }
    if (watch->glimpse != GLIMPSE_SOUND)
        bear_trouble(watch);
    else if (!advise(watch, error))
        return false;
    return await_news(watch, error);
}

bool watch_game(const WatchSettings *settings, Error *error)
{
    Watch watch = {.settings = settings,
                   .driver = {.screen = settings->screen},
                   .view = {.window = settings->window},
                   .pointer_cell = NO_CELL,
                   .move_cell = NO_CELL,
                   .focus_cell = NO_CELL,
                   .needs_look = true};
    watch.advisor.settings = (SolverSettings){.effort = settings->effort,
                                              .style = settings->style,
                                              .brisk = true,
                                              .interrupted = keep_up,
                                              .context = &watch};
    while (take_turn(&watch, error))
        ;
    if (error->kind == ERROR_STOPPED) /* the solver was interrupted: the screen knows why */
        driver_rest(&watch.driver, 0, error);
    view_clear(&watch.view);
    Error last_game_error;
    bool kept = end_game(&watch, &last_game_error);
    if (!kept)
        *error = last_game_error;
    game_verdict_clear(&watch.verdict);
    view_free(&watch.view);
    advisor_free(&watch.advisor);
    image_free(&watch.unoccluded);
    return kept && error->kind != ERROR_STOPPED &&
           overlay_window_follow(settings->window).game_closed;
}
