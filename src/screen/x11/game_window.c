/* Joins capture, input, takeover and placement behind the screen interface. */
#include "screen/game_window.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/util.h"
#include "screen/x11/capture.h"
#include "screen/x11/click.h"
#include "screen/x11/consent.h"
#include "screen/x11/keys.h"
#include "screen/x11/placement.h"
#include "screen/x11/signals.h"
#include "screen/x11/window_tree.h"
#include "screen/x11/windows.h"

#define POINTER_POLL_SECONDS 0.005
/* After a map or a resize the picture is rubbish until the game has repainted it. */
#define REPAINT_QUIET_SECONDS 0.06
#define LONGEST_REPAINT_SECONDS 1.0
#define UNFOCUSED_SECONDS 0.15
#define SECONDS_BETWEEN_MOVES 1.0
#define GLIDE_STEP_SECONDS 0.008

struct GameWindow {
    GameScreen screen; /* first, so that each is the other */
    Connection *connection;
    Window id;
    Capture capture;
    Takeover takeover;
    bool closed, needs_repaint;
    double pointer_watched_at, moved_at;
};

static bool hear_structure(const XEvent *event, void *context)
{
    GameWindow *window = context;
    if (event->xany.window != window->id)
        return false;
    window->closed |= event->type == DestroyNotify;
    window->needs_repaint |= event->type == MapNotify;
    return event->type == ConfigureNotify || event->type == MapNotify || event->type == UnmapNotify;
}

static bool has_mouse(const GameWindow *window)
{
    return window->takeover.connection;
}

static bool can_go_on(GameWindow *window, Error *error)
{
    if (has_mouse(window) && clock_seconds() - window->pointer_watched_at >= POINTER_POLL_SECONDS) {
        takeover_watch_pointer(&window->takeover);
        window->pointer_watched_at = clock_seconds();
    }
    x11_dispatch(window->connection);
    /* A dying server destroys the game's window before it hangs up, but it answers no more. */
    if (window->closed)
        XSync(window->connection->display, False);
    if (!connection_check(window->connection, error))
        return false;
    if (window->takeover.stop_cause) {
        error_set(error, ERROR_STOPPED, "stopped by %s", window->takeover.stop_cause);
        return false;
    }
    return !window->closed || FAIL(error, "the game was closed");
}

/* Every call on the screen arms the watchdog, and ends here: a reason to end outranks its own. */
static ScreenStatus conclude(GameWindow *window, ScreenStatus status, Error *error)
{
    if (!can_go_on(window, error))
        status = SCREEN_ENDED;
    watchdog_disarm();
    return status;
}

static bool has_changed(const GameWindow *window)
{
    return window->connection->woken || capture_is_stale(&window->capture);
}

static ScreenStatus pass_time(GameWindow *window, double seconds, bool until_change, Error *error)
{
    double deadline = clock_seconds() + seconds;
    for (;;) {
        watchdog_arm();
        if (conclude(window, SCREEN_DONE, error) == SCREEN_ENDED)
            return SCREEN_ENDED;
        double left = deadline - clock_seconds();
        if (left <= 0 || (until_change && has_changed(window)))
            return SCREEN_DONE;
        bool polling = has_mouse(window) || !window->capture.damage;
        x11_poll(window->connection,
                 polling && left > POINTER_POLL_SECONDS ? POINTER_POLL_SECONDS : left);
    }
}

static ScreenStatus wait_for_change(GameScreen *screen, double seconds, bool *changed, Error *error)
{
    GameWindow *window = (GameWindow *)screen;
    ScreenStatus status = pass_time(window, seconds, true, error);
    *changed = has_changed(window);
    return status;
}

static ScreenStatus rest(GameScreen *screen, double seconds, Error *error)
{
    return pass_time((GameWindow *)screen, seconds, false, error);
}

static void await_repaint(GameWindow *window)
{
    double deadline = clock_seconds() + LONGEST_REPAINT_SECONDS, quiet_since;
    do {
        capture_rearm(&window->capture);
        quiet_since = clock_seconds();
    } while (pass_time(window, REPAINT_QUIET_SECONDS, false, NULL) == SCREEN_DONE &&
             window->capture.drawn_at > quiet_since && clock_seconds() < deadline);
    window->needs_repaint = false;
    capture_forget(&window->capture);
}

static void move_on_screen(GameWindow *window)
{
    if (clock_seconds() - window->moved_at < SECONDS_BETWEEN_MOVES)
        return;
    window->moved_at = clock_seconds();
    placement_move_on_screen(window->connection, window->id);
}

static bool is_on_show(GameWindow *window, XWindowAttributes *attributes)
{
    return XGetWindowAttributes(window->connection->display, window->id, attributes) &&
           attributes->map_state == IsViewable;
}

static ScreenStatus update_frame(GameWindow *window, Error *error)
{
    const Image *frame = &window->capture.frame;
    XWindowAttributes now;
    bool on_show = is_on_show(window, &now);
    x11_dispatch(window->connection);
    if (on_show &&
        (window->needs_repaint || now.width != frame->width || now.height != frame->height)) {
        await_repaint(window);
        on_show = is_on_show(window, &now);
    }
    window->connection->woken = false;
    if (on_show)
        return capture_update(&window->capture, &now, error);
    capture_skip(&window->capture);
    return screen_blocked(error, "the game's window is minimised or on another workspace");
}

static ScreenStatus grab(GameScreen *screen, const Image **frame, Error *error)
{
    GameWindow *window = (GameWindow *)screen;
    watchdog_arm();
    ScreenStatus status = update_frame(window, error);
    if (status == SCREEN_BLOCKED) {
        window->needs_repaint = true;
        if (has_mouse(window) && !window->connection->has_composite)
            move_on_screen(window);
    }
    *frame = &window->capture.frame;
    return conclude(window, status, error);
}

static bool may_send(GameWindow *window, Error *error)
{
    return can_go_on(window, error) &&
           (has_mouse(window) || FAIL(error, "input was sent without taking the mouse"));
}

/* For a game that looks at the buttons once a frame. A request to stop cuts it short. */
static void hold_and_release(GameWindow *window)
{
    pass_time(window, window->screen.press_seconds, false, NULL);
    watchdog_arm();
    devices_release(&window->takeover.devices);
    pass_time(window, window->screen.press_seconds, false, NULL);
}

static ScreenStatus click(GameScreen *screen, int x, int y, MouseButton button, Error *error)
{
    GameWindow *window = (GameWindow *)screen;
    const Image *frame = &window->capture.frame;
    WindowClick request = {
        window->id, frame->width, frame->height, x, y, button, screen->press_seconds > 0};
    bool off_screen = false;
    watchdog_arm();
    ScreenStatus status = may_send(window, error)
                              ? click_send(&window->takeover, &request, &off_screen, error)
                              : SCREEN_ENDED;
    if (window->takeover.devices.held)
        hold_and_release(window);
    if (off_screen)
        move_on_screen(window);
    return conclude(window, status, error);
}

/* It starts and stops gently, as a hand does. */
static int eased(int from, int to, double progress)
{
    return from + (int)lround((to - from) * progress * progress * (3 - 2 * progress));
}

static ScreenStatus glide(GameScreen *screen, int x, int y, double seconds, Error *error)
{
    GameWindow *window = (GameWindow *)screen;
    Rect rect = {0};
    watchdog_arm();
    if (has_mouse(window))
        takeover_show_pointer(&window->takeover);
    x11_window_rect(window->connection, window->id, &rect);
    watchdog_disarm();
    int from_x = clamp_int(window->takeover.pointer.x - rect.x, 0, rect.width - 1);
    int from_y = clamp_int(window->takeover.pointer.y - rect.y, 0, rect.height - 1);
    double end = clock_seconds() + seconds;
    for (double left = seconds; left > 0;) {
        if (rest(screen, fmin(left, GLIDE_STEP_SECONDS), error) == SCREEN_ENDED)
            return SCREEN_ENDED;
        left = end - clock_seconds();
        double progress = 1 - left / seconds;
        if (left > 0 && click(screen, eased(from_x, x, progress), eased(from_y, y, progress),
                              BUTTON_NONE, error) == SCREEN_ENDED)
            return SCREEN_ENDED;
    }
    return SCREEN_DONE;
}

static int user_inputs(GameScreen *screen)
{
    return ((GameWindow *)screen)->takeover.devices.user_presses;
}

static ScreenStatus press_key(GameScreen *screen, const char *key, Error *error)
{
    GameWindow *window = (GameWindow *)screen;
    watchdog_arm();
    ScreenStatus status = may_send(window, error)
                              ? keys_send(&window->takeover, window->id, key, error)
                              : SCREEN_ENDED;
    return conclude(window, status, error);
}

static Window find_dialog(GameWindow *window)
{
    watchdog_arm();
    Window dialog = x11_dialog_of(window->connection, window->id);
    watchdog_disarm();
    return dialog;
}

static bool has_dialog(GameScreen *screen)
{
    return find_dialog((GameWindow *)screen) != None;
}

static void close_dialog(GameScreen *screen)
{
    GameWindow *window = (GameWindow *)screen;
    watchdog_arm();
    Window dialog = find_dialog(window);
    if (dialog)
        placement_close(window->connection, dialog);
    conclude(window, SCREEN_DONE, NULL);
}

static ScreenStatus answer_dialog(GameScreen *screen, const char *key, Error *error)
{
    GameWindow *window = (GameWindow *)screen;
    Window dialog = find_dialog(window);
    watchdog_arm();
    ScreenStatus status = !may_send(window, error) ? SCREEN_ENDED
                          : dialog ? keys_send(&window->takeover, dialog, key, error)
                                   : screen_blocked(error, "the game's dialog has closed");
    return conclude(window, status, error);
}

static void close_menu(GameScreen *screen)
{
    GameWindow *window = (GameWindow *)screen;
    XSetInputFocus(window->connection->display, None, RevertToNone, CurrentTime);
    pass_time(window, UNFOCUSED_SECONDS, false, NULL);
    screen->focus(screen);
}

static void raise_window(GameScreen *screen)
{
    GameWindow *window = (GameWindow *)screen;
    watchdog_arm();
    placement_activate(window->connection, window->id);
    move_on_screen(window);
    conclude(window, SCREEN_DONE, NULL);
}

static bool focus(GameScreen *screen)
{
    GameWindow *window = (GameWindow *)screen;
    watchdog_arm();
    bool lacked = window->takeover.relayed ? placement_ask_for_focus(window->connection, window->id)
                                           : placement_focus(window->connection, window->id);
    conclude(window, SCREEN_DONE, NULL);
    return lacked;
}

static bool enlarge(GameScreen *screen)
{
    GameWindow *window = (GameWindow *)screen;
    watchdog_arm();
    bool asked = placement_enlarge(window->connection, window->id);
    conclude(window, SCREEN_DONE, NULL);
    return asked;
}

static double seconds_now(GameScreen *screen)
{
    (void)screen;
    return clock_seconds();
}

GameWindow *game_window_open(Connection *connection, WindowId id, Error *error)
{
    GameWindow *window = calloc(1, sizeof *window);
    if (!window) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    window->screen = (GameScreen){.grab = grab,
                                  .wait = wait_for_change,
                                  .rest = rest,
                                  .click = click,
                                  .glide = glide,
                                  .key = press_key,
                                  .user_inputs = user_inputs,
                                  .has_dialog = has_dialog,
                                  .close_dialog = close_dialog,
                                  .answer_dialog = answer_dialog,
                                  .close_menu = close_menu,
                                  .raise = raise_window,
                                  .focus = focus,
                                  .enlarge = enlarge,
                                  .seconds = seconds_now};
    window->connection = connection;
    window->id = id;
    watchdog_arm();
    x11_listen(connection, hear_structure, window);
    x11_select(connection, id, StructureNotifyMask);
    window->closed = x11_parent(connection, id) == None;
    capture_start(&window->capture, connection, id);
    watchdog_disarm();
    return window;
}

void game_window_close(GameWindow *window)
{
    if (!window)
        return;
    game_window_return_mouse(window);
    capture_stop(&window->capture);
    x11_unlisten(window->connection, window);
    free(window);
}

GameScreen *game_window_screen(GameWindow *window)
{
    return &window->screen;
}

bool game_window_take_mouse(GameWindow *window, ConsentNotice *on_asking, Error *error)
{
    if (!window->connection->has_xtest)
        return FAIL(error, "this X server lacks the XTEST extension, so nothing can click; "
                           "'xsapper overlay' works without it");
    watchdog_arm();
    takeover_begin(&window->takeover, window->connection, window->id);
    watchdog_disarm();
    if (window->connection->is_xwayland &&
        !consent_obtain(&window->takeover, window->id, on_asking, error)) {
        game_window_return_mouse(window);
        return false;
    }
    watchdog_arm();
    takeover_arm(&window->takeover);
    return conclude(window, SCREEN_DONE, error) == SCREEN_DONE;
}

void game_window_return_mouse(GameWindow *window)
{
    watchdog_arm();
    takeover_end(&window->takeover);
    watchdog_disarm();
}

bool game_window_hears_escape(const GameWindow *window)
{
    return window->takeover.escape_is_ours;
}
