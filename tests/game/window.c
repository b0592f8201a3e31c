/* The test game's X window. */
#include "window.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <cairo-xlib.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "cli/report.h"

enum { QUEUE_SIZE = 8192, TICK_MS = 10, MERGING_MS = 40, ZOOM = 5, SCROLL = 37, POPUP_SIDE = 140 };

typedef struct {
    Tile shown, before;
    double since; /* when the fade from `before` began */
    bool stale;
} CellView;

typedef struct {
    Field *field;
    Skin *skin;
    const Manners *manners;
    Display *display;
    Window window, popup; /* the second is the menu or the dialog, or None */
    cairo_surface_t *canvas, *screen;
    CellView *cells;
    struct {
        XEvent event;
        double due;
    } queue[QUEUE_SIZE]; /* input that is held back by the lag */
    int queued, handled;
    int clicks, hovered, cursor;
    int pointer_x, pointer_y;
    unsigned buttons; /* at the last frame */
    double frame_at;
    bool ready, paused, blank, closed;
} Game;

static void log_event(const Field *field, const char *name, json_t *details)
{
    static const char *const states[] = {"playing", "won", "lost"};
    json_t *line =
        json_pack("{ss si ss}", "event", name, "game", field->game, "state", states[field->state]);
    json_object_update_new(line, details ? details : json_object());
    json_object_update_new(line, json_of_position(&field->position));
    report_json(line);
}

void window_log_ready(const Field *field, const Skin *skin, unsigned long window)
{
    Rect first = skin_cell(skin, &field->position, 0), button = skin_button(skin, &field->position);
    log_event(field, "ready",
              json_pack("{sI s[ii] si s[ii]}", "window", (json_int_t)window, "origin", first.x,
                        first.y, "pitch", skin->pitch, "button", button.x + button.width / 2,
                        button.y + button.height / 2));
}

/* Returns whether the cell is still fading. */
static bool draw_cell(Game *game, cairo_t *cairo, int cell, double now)
{
    CellView *view = &game->cells[cell];
    Tile tile = field_tile(game->field, cell);
    if (tile != view->shown)
        *view = (CellView){tile, view->shown, now, true};
    if (!view->stale && !game->blank)
        return false;
    double progress =
        game->manners->fade_ms ? (now - view->since) * 1e3 / game->manners->fade_ms : 1;
    Rect area = skin_cell(game->skin, &game->field->position, cell);
    cairo_save(cairo);
    cairo_rectangle(cairo, area.x, area.y, area.width, area.height);
    cairo_clip(cairo);
    skin_draw_cell(game->skin, cairo, game->field, cell, tile);
    if (progress < 1) {
        cairo_push_group(cairo);
        skin_draw_cell(game->skin, cairo, game->field, cell, view->before);
        cairo_pop_group_to_source(cairo);
        cairo_paint_with_alpha(cairo, 1 - progress);
    } else if (game->manners->hover && cell == game->hovered && tile == TILE_COVERED) {
        cairo_set_source_rgb(cairo, 1, 1, 1);
        cairo_paint_with_alpha(cairo, 0.2);
    }
    cairo_restore(cairo);
    return view->stale = progress < 1;
}

static void draw_popups(const Game *game, cairo_t *cairo)
{
    const Position *position = &game->field->position;
    if (game->manners->label && game->hovered != NO_CELL) {
        char text[32];
        snprintf(text, sizeof text, "(%d,%d)", game->hovered % position->width,
                 game->hovered / position->width);
        skin_draw_label(game->skin, cairo, (Rect){game->pointer_x + 8, game->pointer_y + 8, 56, 22},
                        text);
    }
    if (game->manners->cursor && game->field->state == FIELD_PLAYING) {
        Rect cell = skin_cell(game->skin, position, game->cursor);
        cairo_set_source_rgb(cairo, 1, 1, 1);
        cairo_set_operator(cairo, CAIRO_OPERATOR_DIFFERENCE);
        cairo_rectangle(cairo, cell.x, cell.y, cell.width, cell.height);
        cairo_fill(cairo);
        cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
    }
    if (game->manners->banner && game->field->state != FIELD_PLAYING) {
        Rect first = skin_cell(game->skin, position, 0);
        int width = first.width * position->width, height = first.height * position->height;
        skin_draw_label(
            game->skin, cairo,
            (Rect){first.x + width / 5, first.y + height / 3, 3 * width / 5, height / 3},
            "Game over");
    }
}

/* Returns whether anything is still fading. */
static bool draw(Game *game)
{
    bool fading = false;
    double now = clock_seconds();
    cairo_t *cairo = cairo_create(game->canvas);
    if (game->blank)
        skin_draw_window(game->skin, cairo, game->field);
    skin_draw_header(game->skin, cairo, game->field);
    for (int cell = 0; cell < position_size(&game->field->position); cell++)
        fading |= draw_cell(game, cairo, cell, now);
    if (game->paused)
        skin_draw_pause(game->skin, cairo, game->field);
    game->blank = false;
    cairo_destroy(cairo);

    cairo = cairo_create(game->screen);
    cairo_push_group(cairo);
    cairo_set_source_surface(cairo, game->canvas, 0, 0);
    cairo_paint(cairo);
    draw_popups(game, cairo);
    cairo_pop_group_to_source(cairo);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_flush(game->screen);
    XSync(game->display, False);
    return fading;
}

static void allow_closing(Display *display, Window window)
{
    XSetWMHints(display, window, &(XWMHints){.flags = InputHint, .input = True});
    XSetWMProtocols(display, window, (Atom[]){XInternAtom(display, "WM_DELETE_WINDOW", False)}, 1);
}

static void open_popup(Game *game, bool is_menu)
{
    Display *display = game->display;
    Window root = DefaultRootWindow(display), ignored;
    int x, y;
    XTranslateCoordinates(display, game->window, root, game->pointer_x, game->pointer_y, &x, &y,
                          &ignored);
    XSetWindowAttributes attributes = {.override_redirect = is_menu,
                                       .event_mask = ButtonReleaseMask | KeyPressMask};
    game->popup = XCreateWindow(display, root, x + 1, y + 1, POPUP_SIDE, POPUP_SIDE, 0,
                                CopyFromParent, InputOutput, CopyFromParent,
                                CWOverrideRedirect | CWEventMask | CWBackPixel, &attributes);
    XSetTransientForHint(display, game->popup, game->window);
    allow_closing(display, game->popup);
    XMapRaised(display, game->popup);
    if (is_menu)
        XGrabPointer(display, game->popup, False, ButtonReleaseMask, GrabModeAsync, GrabModeAsync,
                     None, None, CurrentTime);
    log_event(game->field, is_menu ? "menu" : "dialog", NULL);
}

static void close_popup(Game *game)
{
    if (game->popup)
        XDestroyWindow(game->display, game->popup);
    game->popup = None;
}

static void zoom(Game *game)
{
    game->skin->pitch += game->skin->scroll ? -ZOOM : ZOOM;
    game->skin->scroll = SCROLL - game->skin->scroll;
    game->blank = true;
}

static void restart(Game *game)
{
    close_popup(game);
    field_restart(game->field);
    log_event(game->field, "new", NULL);
}

static void set_paused(Game *game, bool paused)
{
    game->paused = paused;
    game->blank = true;
    log_event(game->field, paused ? "paused" : "resumed", NULL);
}

static void click_cell(Game *game, int cell, int button)
{
    Field *field = game->field;
    bool playing = field->state == FIELD_PLAYING;
    bool dropped = game->manners->drop && ++game->clicks % game->manners->drop == 0;
    bool was_dealt = field->dealt;
    if (game->manners->menu && button == BUTTON_MARK) {
        open_popup(game, true);
        return;
    }
    game->cursor = cell;
    if (!dropped)
        field_click(field, cell, button);
    if (game->manners->zoom && field->dealt && !was_dealt)
        zoom(game);
    log_event(field, dropped ? "dropped" : "click",
              json_pack("{si si si}", "x", cell % field->position.width, "y",
                        cell / field->position.width, "button", button));
    if (playing && field->state != FIELD_PLAYING)
        log_event(field, "result", NULL);
    if (playing && field->state != FIELD_PLAYING && game->manners->dialog)
        open_popup(game, false);
}

static void click(Game *game, const XButtonEvent *event)
{
    Rect button = skin_button(game->skin, &game->field->position);
    int cell = skin_cell_at(game->skin, &game->field->position, event->x, event->y);
    if (event->window != game->window)
        log_event(game->field, "stray", NULL);
    else if (game->popup)
        log_event(game->field, "dropped", NULL);
    else if (game->paused)
        set_paused(game, false);
    else if (cell != NO_CELL && event->button <= BUTTON_MARK)
        click_cell(game, (cell + game->manners->astray) % position_size(&game->field->position),
                   (int)event->button);
    else if (event->x >= button.x && event->x < button.x + button.width && event->y >= button.y &&
             event->y < button.y + button.height)
        restart(game);
    else
        log_event(game->field, "stray", json_pack("{s[ii]}", "at", event->x, event->y));
}

static void press(Game *game, XKeyEvent *event)
{
    KeySym symbol;
    XLookupString(event, NULL, 0, &symbol, NULL);
    const char *name = XKeysymToString(symbol);
    name = name ? name : "";
    log_event(game->field, "key", json_pack("{ss}", "key", name));
    if (game->manners->dialog ? event->window == game->popup && strcmp(name, "Return") == 0
                              : strcmp(name, game->manners->restart_key) == 0)
        restart(game);
    else if (strcmp(name, "q") == 0 || strcmp(name, "Escape") == 0)
        game->closed = true;
}

static void hover(Game *game, int cell)
{
    if (game->hovered != NO_CELL)
        game->cells[game->hovered].stale = true;
    if (cell != NO_CELL)
        game->cells[cell].stale = true;
    game->hovered = cell;
}

static void hold_back(Game *game, const XEvent *event)
{
    bool merges = game->manners->last_click && event->type == ButtonRelease;
    if (merges)
        game->handled = game->queued;
    if (game->queued - game->handled == QUEUE_SIZE)
        return;
    game->queue[game->queued % QUEUE_SIZE].event = *event;
    game->queue[game->queued++ % QUEUE_SIZE].due =
        clock_seconds() + (game->manners->lag_ms + merges * MERGING_MS) / 1e3;
}

/* A button that has gone down since the last frame is a click, wherever the pointer is now. */
static void sample_buttons(Game *game)
{
    if (!game->manners->frame_ms || clock_seconds() < game->frame_at)
        return;
    game->frame_at = clock_seconds() + game->manners->frame_ms / 1e3;
    XButtonEvent now = {.type = ButtonRelease, .window = game->window};
    XQueryPointer(game->display, game->window, &now.root, &now.subwindow, &now.x_root, &now.y_root,
                  &now.x, &now.y, &now.state);
    for (now.button = Button1; now.button <= Button3; now.button++)
        if (now.state & ~game->buttons & Button1Mask << (now.button - Button1))
            hold_back(game, &(XEvent){.xbutton = now});
    game->buttons = now.state;
}

/* Returns whether the window must be drawn again. */
static bool receive(Game *game, const XEvent *event)
{
    switch (event->type) {
    case ButtonRelease:
    case KeyPress:
        if (event->type == KeyPress || !game->manners->frame_ms)
            hold_back(game, event);
        return false;
    case MotionNotify:
        game->pointer_x = event->xmotion.x;
        game->pointer_y = event->xmotion.y;
        hover(game,
              skin_cell_at(game->skin, &game->field->position, event->xmotion.x, event->xmotion.y));
        return true;
    case LeaveNotify:
        hover(game, NO_CELL);
        return true;
    case FocusOut: /* a keyboard grab is no loss of focus */
        if (event->xfocus.mode == NotifyGrab || event->xfocus.mode == NotifyUngrab)
            return false;
        if (game->manners->menu && !(game->manners->dialog && game->field->state != FIELD_PLAYING))
            close_popup(game);
        if (game->manners->pause_unfocused && !game->paused)
            set_paused(game, true);
        return true;
    case ClientMessage:
        game->closed = true;
        return false;
    default:
        return event->type == Expose;
    }
}

/* Returns whether any input was due. */
static bool handle_due_input(Game *game)
{
    int before = game->handled;
    while (game->handled < game->queued &&
           game->queue[game->handled % QUEUE_SIZE].due <= clock_seconds()) {
        XEvent *event = &game->queue[game->handled++ % QUEUE_SIZE].event;
        if (event->type == KeyPress)
            press(game, &event->xkey);
        else
            click(game, &event->xbutton);
    }
    return game->handled > before;
}

static void serve(Game *game)
{
    bool fading = false;
    while (!game->closed) {
        struct pollfd connection = {ConnectionNumber(game->display), POLLIN, 0};
        if (!XPending(game->display))
            poll(&connection, 1,
                 fading || game->handled < game->queued || game->manners->frame_ms ? TICK_MS : -1);
        bool stale = fading, exposed = false;
        while (XPending(game->display)) {
            XEvent event;
            XNextEvent(game->display, &event);
            stale |= receive(game, &event);
            exposed |= event.type == Expose;
        }
        sample_buttons(game);
        if (handle_due_input(game) || stale)
            fading = draw(game);
        if (exposed && !game->ready)
            window_log_ready(game->field, game->skin, game->window);
        game->ready |= exposed;
    }
}

static void open_window(Game *game)
{
    Display *display = game->display;
    Rect size = skin_window(game->skin, &game->field->position);
    game->window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, size.width,
                                       size.height, 0, 0, 0);
    XSetWindowBackground(display, game->window, game->skin->window);
    XStoreName(display, game->window, game->manners->title);
    XSetClassHint(display, game->window, &(XClassHint){"test-game", "Test-game"});
    allow_closing(display, game->window);
    XSelectInput(display, game->window,
                 ExposureMask | ButtonPressMask | ButtonReleaseMask | KeyPressMask |
                     FocusChangeMask |
                     (game->manners->hover || game->manners->label || game->manners->menu
                          ? PointerMotionMask | LeaveWindowMask
                          : 0));
    XMapWindow(display, game->window);
    game->canvas = cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.width, size.height);
    game->screen = cairo_xlib_surface_create(display, game->window,
                                             DefaultVisual(display, DefaultScreen(display)),
                                             size.width, size.height);
}

bool window_run(Field *field, Skin *skin, const Manners *manners, Error *error)
{
    Game *game = calloc(1, sizeof *game);
    CellView *cells = calloc(position_size(&field->position), sizeof *cells);
    Display *display = game && cells ? XOpenDisplay(NULL) : NULL;
    if (display) {
        for (int cell = 0; cell < position_size(&field->position); cell++)
            cells[cell].shown = field_tile(field, cell);
        *game = (Game){.field = field,
                       .skin = skin,
                       .manners = manners,
                       .display = display,
                       .cells = cells,
                       .hovered = NO_CELL,
                       .blank = true};
        open_window(game);
        serve(game);
        cairo_surface_destroy(game->canvas);
        cairo_surface_destroy(game->screen);
        XCloseDisplay(display);
    }
    free(cells);
    free(game);
    return display || FAIL(error, "cannot open the display");
}
